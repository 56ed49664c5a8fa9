"""The search that gives each word as much effort as its weight deserves."""

from collections.abc import Iterable

import numpy as np

from treegen.kernels import entry
from treegen.kernels.entry import (
    ALL,
    MAX_TURNS,
    NO_GUESS,
    UNWINNABLE,
    Array,
    Limits,
    Scratch,
    Weighted,
)
from treegen.solver.position import Position
from treegen.solver.search import SHALLOWEST_UP_TO, UNLIMITED, Choice, SolverSearch
from treegen.solver.solver import Solver

# A position tries the whole width if it holds this share of the problem's weight, and a lighter
# position tries fewer guesses in proportion.
FULL_WIDTH_SHARE = 1 / 1000
WINNABLE_WIDTH = 50
MISS_WIDTH = 8
LONG_TAIL = 3000  # light words, which together hold little weight but make a search slow

_LIKELIEST_SHARE = 0.95


def likeliest_part(solver: Solver) -> Position:
    """The start of the game for the few words that hold nearly all the weight, with no limit."""
    running = np.cumsum(solver.weights[: solver.scored])
    count = 1 + int(np.searchsorted(running, _LIKELIEST_SHARE * running[-1]))
    return solver.start.only(solver.start.words[: max(count, 2)]).without_limit()


def has_long_tail(solver: Solver) -> bool:
    """Whether so many words are light that openers are best compared without them first."""
    return not solver.covering and solver.scored - len(likeliest_part(solver).words) >= LONG_TAIL


class WeightedSearch(SolverSearch):
    """Answers the questions about totals with `kernels/weighted.py`.

    Under a width, its totals depend on the cutoffs that it has met, so its memo must be its own.
    """

    def __init__(
        self, solver: Solver, memo: Array, width: int = ALL, budget: int = UNLIMITED
    ) -> None:
        super().__init__(solver, memo, width, budget)
        scratch, self._listed_words = solver.per_thread("weighted", self._make_arrays)
        self._unweighted = self.state._replace(
            scratch=scratch, weights=solver.unit_weights, width=max(width, WINNABLE_WIDTH)
        )
        self._weight_per_try = max(1, int(int(solver.weights.sum()) * FULL_WIDTH_SHARE / width))
        self._listed = solver.listed[solver.matrix.guess_of]

    def limits(self, position: Position) -> Limits:
        """No aim, and for the listed answers `spare` guesses fewer than `position` has left."""
        solver = self.solver
        return Limits(
            self._unweighted,
            self.families,
            self._listed,
            listed_limit=len(position.played) + position.guesses_left - solver.spare,
            listed_words=self._listed_words,
            aim=MAX_TURNS,
            miss_weights=solver.miss_weights,
            miss_width=ALL if self.exact else MISS_WIDTH,
        )

    def _make_arrays(self) -> tuple[Scratch, Array]:
        """The search for a win shares the guesses played, and the count of work."""
        own, solver = self.state.scratch, self.solver
        scratch = entry.make_scratch(solver.matrix, solver.gain_type)
        listed_words = np.zeros((MAX_TURNS, len(solver.words)), np.uint32)
        return scratch._replace(played=own.played, meter=own.meter), listed_words

    def _first_below(
        self, position: Position, guesses: Iterable[int], cutoff: int
    ) -> tuple[int, int]:
        entered, columns = self.enter(position), np.fromiter(guesses, np.int64)
        limits, miss_cost = self.limits(position), self.solver.miss_cost
        search = Weighted(self.state, limits, self._weight_per_try, miss_cost)
        guess, total = entry.find_weighted_total(search, entered, columns, cutoff)
        self.leave()
        return guess, min(total, UNWINNABLE)

    def best_guess(self, position: Position) -> Choice | None:
        solver, likeliest = self.solver, self.solver.likeliest(position)
        if solver.out_of_time(position):
            return None
        if len(position.words) == 2 and not solver.spare and solver.matrix.playable[likeliest]:
            return Choice(likeliest, position.guesses_left)
        guess, total = self._first_below(position, [], UNWINNABLE)
        if total == UNWINNABLE:
            return None
        if guess != likeliest and len(rivals := self._preferred(position, guess, total)):
            rival, _ = self._first_below(position, rivals, total + 1)
            guess = guess if rival == NO_GUESS else rival
        return Choice(guess, position.guesses_left)

    def _preferred(self, position: Position, guess: int, total: int) -> Array:
        """The guesses that would win a tie with `guess`, and may have its total, in order."""
        solver, bounds = self.solver, self.lower_bounds(position)
        # Among many words of different weights, a tie nearly always comes with the same gain.
        is_small = len(position.words) <= SHALLOWEST_UP_TO
        may_tie = bounds <= total if is_small or self.exact else bounds == bounds[guess]
        guesses = np.flatnonzero(may_tie)
        ordered = guesses[np.lexsort([key[guesses] for key in solver.tie_keys(position)[::-1]])]
        return ordered[: np.flatnonzero(ordered == guess)[0]]
