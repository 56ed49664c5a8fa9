"""The coach's choice among guesses with equal totals: the safer one, and then the more familiar.

A total counts only the candidates, and other accepted words may fit the clues too. Advice is *safe*
if following it to the end wins all of those in time. Each later piece of advice is chosen here as
well, so that can be found out by playing it ahead.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice

import numpy as np

from treegen.game.familiar import familiarity_in, offensive_words
from treegen.kernels.entry import Array, in_order
from treegen.solver import budgets
from treegen.solver.position import Position
from treegen.solver.safety import can_win_after, is_plainly_won
from treegen.solver.search import ALL, SHALLOWEST_UP_TO, UNWINNABLE, OverBudget, SolverSearch
from treegen.solver.searches import search_for
from treegen.solver.solver import Marks, Solver

_TRIED = 10  # of the most familiar equal guesses, and as many of those that split the words best


def candidates_in(solver: Solver, position: Position) -> Position:
    """The position for the problem's candidates, without its other words."""
    return position.only(position.words[position.words < solver.scored])


def offensive_guesses(solver: Solver) -> Marks:
    marks = np.zeros(len(solver.guesses), np.bool_)
    words = offensive_words(solver.recipe.game.length) & solver.column_of.keys()
    marks[[solver.column_of[word] for word in words]] = True
    return marks


class Ties:
    """Breaks ties at the start of one solver's problem."""

    def __init__(self, solver: Solver) -> None:
        self._solver, self._offensive = solver, offensive_guesses(solver)
        # Each turn may do more work than the last, so what one turn found, the next finds again.
        turn = len(solver.start.played) + 1
        self._search = search_for(solver, solver.start, ALL, turn * budgets.SAFETY)
        self._steps_left = turn * budgets.SAFETY_STEPS
        self._is_safe_after: dict[int, bool] = {}

    def places(self, candidates: Position) -> Array:
        """Each guess's place among equals: a candidate first, and then by familiarity."""
        places = self._familiar_places
        return np.where(self._solver.marks(candidates), places, places + len(places))

    @cached_property
    def _familiar_places(self) -> Array:
        solver = self._solver
        familiarity = np.array(familiarity_in(solver.recipe.game, solver.guesses))
        keys = self._offensive, ~solver.listed, -familiarity, solver.alphabetical
        return np.argsort(np.lexsort(keys[::-1]))

    def best(self, search: SolverSearch, candidates: Position) -> int:
        """The guess to advise. `search` is exact, and has found that the candidates can be won."""
        solver, start = self._solver, self._solver.start
        familiar, splitting = self._equal_guesses(search, start)
        if len(candidates.words) == len(start.words):
            return next(familiar)
        preferred = list(familiar)
        splitters = list(splitting)
        equals = list(dict.fromkeys(preferred + splitters))
        if len(equals) == 1:
            return equals[0]
        if (safe := next(filter(self.is_safe, equals), None)) is not None:
            return safe
        return next(
            (guess for guess in splitters if can_win_after(solver, start, guess)), splitters[0]
        )

    def is_safe(self, guess: int) -> bool:
        """Whether `guess`, and then the advice, was found to win every word in time."""
        if guess not in self._is_safe_after:
            self._is_safe_after[guess] = False
            with suppress(OverBudget):
                self._is_safe_after[guess] = self._wins_after(self._solver.start, guess)
        return self._is_safe_after[guess]

    def _wins_after(self, position: Position, guess: int) -> bool:
        self._steps_left -= 1
        if self._steps_left < 0:
            raise OverBudget
        return position.guesses_left > 0 and all(
            map(self._wins, self._solver.split(position, guess))
        )

    def _wins(self, position: Position) -> bool:
        solver, search = self._solver, self._search
        candidates = candidates_in(solver, position)
        if is_plainly_won(solver, position):
            return True
        if position.guesses_left < 2:
            return False
        if len(candidates.words) == 0:  # the other words become the candidates
            return search.winning_guess(position) is not None
        if len(candidates.words) == 1:
            return self._wins_after(position, solver.likeliest(candidates))
        if search.total(candidates) == UNWINNABLE:
            return False
        equals = chain(*self._equal_guesses(search, position))
        return any(self._wins_after(position, guess) for guess in equals)

    def _equal_guesses(
        self, search: SolverSearch, position: Position
    ) -> tuple[Iterator[int], Iterator[int]]:
        """A few of the guesses with the least total: the most familiar, and the best splitters.

        Neither list depends on the order of the matrix, which changes from turn to turn.
        """
        candidates = candidates_in(self._solver, position)
        total, places = search.total(candidates), self.places(candidates)
        contenders = np.flatnonzero(search.lower_bounds(candidates) <= total)

        def reaching_total(limited: Position, keys: list[Array]) -> Iterator[int]:
            ordered = in_order(contenders, keys)
            equals = (each for each in ordered if search.total(limited, each, total + 1) <= total)
            return islice(equals, _TRIED)

        shallowest = candidates
        if len(candidates.words) <= SHALLOWEST_UP_TO:
            limits = map(candidates.within, range(2, candidates.guesses_left + 1))
            shallowest = next(
                each for each in limits if search.total(each, None, total + 1) <= total
            )
        by_splitting = [self._offensive, search.lower_bounds(position), places]
        return reaching_total(shallowest, [places]), reaching_total(candidates, by_splitting)
