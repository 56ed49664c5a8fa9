"""What a solver is asked to solve: a recipe, and the words that it must win."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate, compress

from treegen.game.familiar import weighted_by_familiarity
from treegen.game.game import Game
from treegen.game.prior import first_tier, tiers
from treegen.game.rules import Row, feedbacks
from treegen.game.wordlist import WordList
from treegen.tree.recipe import Recipe

_LIKELIEST_SHARE = 0.95


@dataclass(frozen=True)
class Problem:
    """The recipe gives the rules and the lists. The other fields say where the game stands.

    The total is counted over `candidates`, by their weights. The `others` are the later tiers of
    `game/prior.py`: they must be won in time too, but add nothing to the total.
    """

    recipe: Recipe
    candidates: WordList
    others: tuple[WordList, ...] = ()
    played: tuple[str, ...] = ()

    @cached_property
    def guesses(self) -> tuple[str, ...]:
        """The accepted words, and any word that was played although it is on no list, sorted."""
        accepted = self.recipe.game.accepted
        unknown = set(self.played).difference(accepted)
        return tuple(sorted((*accepted, *unknown))) if unknown else accepted

    @property
    def word_count(self) -> int:
        return len(self.candidates) + sum(map(len, self.others))

    def without_others(self) -> "Problem":
        return replace(self, others=())

    def likeliest_part(self) -> "Problem":
        """The problem for the few candidates that hold nearly all the weight."""
        weights = self.candidates.weight_of()
        heaviest_first = sorted(weights, key=weights.__getitem__, reverse=True)
        kept = set(heaviest_first[: count_likeliest([weights[word] for word in heaviest_first])])
        return replace(self, candidates=self.candidates.where(kept.__contains__), others=())

    def counted_part(self) -> "Problem":
        """The problem without the other words, unless the recipe asks for them to be won."""
        return self if self.recipe.cover_within else self.without_others()


def count_likeliest(weights: Sequence[int]) -> int:
    """How many of the falling `weights` hold nearly all their sum. Even ones have no light part."""
    running = list(accumulate(weights))
    last = bisect_left(running, _LIKELIEST_SHARE * running[-1])
    return sum(map(bool, weights)) if weights[last] == weights[0] else last + 1


def whole_game(recipe: Recipe, settled: Collection[str] = ()) -> Problem:
    """The problem of building a tree. `settled` are words whose games are known already."""
    if not recipe.cover_within:
        return Problem(recipe, first_tier(recipe.game))
    first, *later = tiers(recipe.game)
    return Problem(recipe, first, tuple(tier.where(lambda w: w not in settled) for tier in later))


def after_rows(recipe: Recipe, rows: Sequence[Row]) -> Problem:
    """The problem of finishing a game. If no word of the first tier fits, any other may be it.

    The other accepted words that fit are its later tiers.
    """
    candidates, *others = _fitting_tiers(recipe.game, tuple(rows))
    return Problem(recipe, candidates, tuple(others), tuple(guess for guess, _ in rows))


@lru_cache(maxsize=16)  # the coach asks about each turn several times
def _fitting_tiers(game: Game, rows: tuple[Row, ...]) -> tuple[WordList, ...]:
    fitting = game.accepted
    for guess, pattern in rows:
        fitting = tuple(compress(fitting, (each == pattern for each in feedbacks(guess, fitting))))
    fits = set(fitting).__contains__
    found = tuple(tier.where(fits) for tier in tiers(game))
    return found if found[0].words else (weighted_by_familiarity(game, fitting),)
