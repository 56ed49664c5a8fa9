"""Whether words can all be won in time, and if not, which few of them stand in the way."""

from contextlib import suppress

import numpy as np

from treegen.solver import budgets
from treegen.solver.position import Position
from treegen.solver.search import OverBudget, SolverSearch
from treegen.solver.searches import search_for
from treegen.solver.solver import Solver

_FEW_GUESSES = 3  # with no more than this left, a full search for a win needs no budget


class WinChecker:
    """Looks for a win with a narrow search, and then with a full one while the budget lasts.

    The order is the reverse of that for a total, because a narrow search's yes is always true.
    """

    def __init__(self, solver: Solver, position: Position, budget: int, probes: bool = True):
        self._solver, self._probes = solver, probes
        self._narrow = search_for(solver, position, budgets.WINNABLE_WIDTH)
        self._full = search_for(solver, position, budget=budget)
        self.certain = True  # whether every no so far was a proof

    def can_win(self, position: Position) -> bool:
        """Where the answers have a tighter limit, a yes says only that each limit can be kept."""
        answers = self._solver.listed_part(position)
        if self._solver.spare and len(answers.words) and not self._can_win(answers):
            return False
        return self._can_win(position)

    def _can_win(self, position: Position) -> bool:
        if self._narrow.winning_guess(position, self._probes) is not None:
            return True
        try:
            return self.certain and self._full.winning_guess(position, self._probes) is not None
        except OverBudget:
            self.certain = False
            return False


def is_soon_lost(solver: Solver, position: Position, guess: int) -> bool:
    """Whether `guess` is proven to lose some word. This is tried only under a tight limit."""
    if position.guesses_left - 1 > _FEW_GUESSES:
        return False
    search = SolverSearch(solver, solver.shared_memo)
    return any(search.winning_guess(bucket) is None for bucket in solver.split(position, guess))


def words_in_the_way(solver: Solver, position: Position) -> tuple[str, ...]:
    """For words that could not all be won: as few of them as still cannot be."""
    search = search_for(solver, position, budgets.WINNABLE_WIDTH, budgets.NAMING_AN_OBSTACLE)
    answers = solver.listed_part(position)
    with suppress(OverBudget):
        if solver.spare and len(answers.words) and search.winning_guess(answers) is None:
            position = answers
        step = len(position.words) // 2
        while step:
            for start in reversed(range(0, len(position.words), step)):
                fewer = position.only(np.delete(position.words, slice(start, start + step)))
                if len(fewer.words) and search.winning_guess(fewer) is None:
                    position = fewer
            step //= 2
    return solver.words_in(position)
