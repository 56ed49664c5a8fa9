"""What a solver is asked to solve: a recipe, and the words that it must win."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from treegen.game.rules import Row, fits
from treegen.game.wordlist import WordList
from treegen.tree.recipe import Recipe


@dataclass(frozen=True)
class Problem:
    """The recipe gives the rules and the lists. The other fields say where the game stands.

    The total is counted over `candidates`, by their weights. The `others` must be won in time too,
    but add nothing to the total. The recipe's listed answers serve only to break ties.
    """

    recipe: Recipe
    candidates: WordList
    others: frozenset[str] = frozenset()
    played: tuple[str, ...] = ()

    @cached_property
    def guesses(self) -> tuple[str, ...]:
        """The accepted words, and any word that was played although it is on no list, sorted."""
        accepted = self.recipe.game.accepted
        unknown = set(self.played).difference(accepted)
        return tuple(sorted((*accepted, *unknown))) if unknown else accepted

    @property
    def word_count(self) -> int:
        return len(self.candidates) + len(self.others)


def whole_game(recipe: Recipe, settled: Collection[str] = ()) -> Problem:
    """The problem of building a tree. `settled` are unlisted words that already have their game."""
    answers = recipe.game.answers
    others = frozenset(recipe.words_to_win).difference(answers.words, settled)
    return Problem(recipe, answers, others)


def after_rows(recipe: Recipe, rows: Sequence[Row]) -> Problem:
    """The problem of finishing a game. If no listed answer fits, any accepted word may be it."""
    game = recipe.game
    candidates = _fitting(game.answers, rows)
    if not candidates.words:
        candidates = _fitting(WordList(game.guesses.name, game.accepted), rows)
    return Problem(recipe, candidates, played=tuple(guess for guess, _ in rows))


def _fitting(words: WordList, rows: Sequence[Row]) -> WordList:
    keep = [fits(word, rows) for word in words.words]
    weights = tuple(compress(words.weights or (), keep))
    return WordList(words.name, tuple(compress(words.words, keep)), weights or None)
