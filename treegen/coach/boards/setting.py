"""The game on several boards, and the words that fit one of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from lookup import InputError
from lookup.patterns import Pattern
from treegen.game.game import Game
from treegen.game.loading import GameSource, ListSource
from treegen.game.prior import first_tier
from treegen.game.rules import Row, feedback
from treegen.game.wordlist import WordList
from treegen.solver.problem import Problem, after_rows
from treegen.tree.defaults import for_boards, recipes_for
from treegen.tree.recipe import Recipe, make_recipe

MAX_BOARDS = 32
SPARE_GUESSES = 5  # the usual limit is this many more than the boards

Rows = tuple[Row, ...]  # of one board, up to its win
Candidates = dict[str, int]  # each with its weight

_SPLITS_REMEMBERED = 4096


class BoardsSetting:
    """A number of boards, with their lists and rules. Raises InputError if they are not valid."""

    def __init__(
        self,
        game: GameSource | None,
        boards: int,
        max_guesses: int | None = None,
        never_play: ListSource | None = None,
    ) -> None:
        if not (isinstance(boards, int) and 2 <= boards <= MAX_BOARDS):
            raise InputError(f"--boards must be from 2 to {MAX_BOARDS}. For one, leave it out.")
        game = for_boards(game)
        if game.mode != "normal":
            raise InputError(
                f"--boards cannot be used in {game.mode} mode, because one guess cannot follow "
                "the hints of every board. Leave out --mode."
            )
        if max_guesses is None:
            is_usual = game.max_guesses == Game.max_guesses
            max_guesses = boards + SPARE_GUESSES if is_usual else game.max_guesses
        self.boards, self.game = boards, replace(game, max_guesses=max_guesses)
        barred = recipes_for(self.game, never_play=never_play)[0].never_play
        self.recipe = Recipe(self.game, never_play=barred)
        self._first_tier = first_tier(game).weight_of()
        self._split = lru_cache(_SPLITS_REMEMBERED)(self._find_split)

    def describe(self) -> str:
        return f"{self.boards} boards. {self.game.describe()}"

    def opening(self, opener: str | Sequence[str]) -> tuple[str, ...]:
        """Return the words of `opener`. Raises InputError unless they may be played."""
        return make_recipe(self.game, opener=opener, never_play=self.recipe.never_play).opener

    def first_tier_after(self, rows: Rows) -> Candidates:
        """Return the listed answers that fit, or in a game with chances all the words that do."""
        if not rows:
            return self._first_tier
        guess, pattern = rows[-1]
        return self._split(rows[:-1], guess).get(pattern, {})

    def candidates_after(self, rows: Rows) -> Candidates:
        """If no listed answer fits, the candidates are the other accepted words that do."""
        return self.first_tier_after(rows) or after_rows(self.recipe, rows).candidates.weight_of()

    def problem(self, boards: Iterable[Candidates]) -> Problem:
        """Return the problem whose solver has a row for every candidate of `boards`."""
        weight_of = {word: weight for board in boards for word, weight in board.items()}
        words, weights = zip(*sorted(weight_of.items()), strict=True)
        return Problem(self.recipe, WordList(self.game.answers.name, words, weights))

    def _find_split(self, rows: Rows, guess: str) -> dict[Pattern, Candidates]:
        buckets: dict[Pattern, Candidates] = defaultdict(dict)
        for word, weight in self.first_tier_after(rows).items():
            buckets[feedback(guess, word)][word] = weight
        return buckets
