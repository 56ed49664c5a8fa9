"""The move for several boards: a sure win first, and then the fewest guesses."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from treegen.solver.boards.certainty import Certainty, can_be_lost
from treegen.solver.boards.endings import EndingSearch, is_ending
from treegen.solver.boards.estimates import Estimator
from treegen.solver.boards.lookahead import reordered
from treegen.solver.boards.position import Boards, RatedGuess, known_words
from treegen.solver.budget import attempt
from treegen.solver.calling import Stopped
from treegen.solver.solver import Solver

_TRIED_FOR_A_PROOF = 5  # of the guesses with the best estimates
_MOVES_REMEMBERED = 1 << 16


class Plan(NamedTuple):
    """`certain` says whether the first guess leads to a win in time, whatever the answers.

    If it is False, no guess does. None means that neither is shown.
    """

    rated: list[RatedGuess]
    certain: bool | None


class Planner:
    """Shared by all threads. A move depends on its position alone, never on what came before."""

    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        order = np.lexsort([solver.alphabetical, solver.unfamiliarity])
        self._playable = order[solver.matrix.playable[order] != 0]
        self._estimator, self._certainty = Estimator(solver, self._playable), Certainty(solver)
        self._searched = lru_cache(_MOVES_REMEMBERED)(lambda boards: self.plan(boards).rated[0])

    def move(self, boards: Boards) -> int:
        """Return the first guess of the plan, without the work that only explains it."""
        if self.solver.stop_flag[0]:
            raise Stopped
        known = known_words(self.solver, boards)
        return known[0] if known else self._searched(boards).guess

    def plan(self, boards: Boards, top: int = 1) -> Plan:
        """Return up to `top` guesses. While a board's word is known, only such words are given."""
        ending = None
        if is_ending(self.solver, boards):
            ending = EndingSearch(self.solver, boards, self._playable)
            if best := attempt(partial(ending.best, top), None):
                return Plan(best, best[0].risk == 0)

        ranked = known_words(self.solver, boards) or self._ranked(boards)
        if not ranked:  # only words on the never-play list would tell anything
            return Plan([RatedGuess(int(self.solver.matrix.guess_of[boards.open[0][0]]))], None)
        sure, certain = self._sure_guess(boards, ending, ranked[:_TRIED_FOR_A_PROOF])
        if sure is not None:
            ranked = [sure, *(guess for guess in ranked if guess != sure)]
        return Plan([RatedGuess(guess) for guess in ranked[:top]], certain)

    def _ranked(self, boards: Boards) -> list[int]:
        ranked = self._estimator.ranked(boards)
        # With no guess to spare, all that counts is the chance to win a board now.
        return ranked if boards.spare == 0 else reordered(self.solver, boards, ranked)

    def _sure_guess(
        self, boards: Boards, ending: EndingSearch | None, preferred: list[int]
    ) -> tuple[int | None, bool | None]:
        """Return a guess that is shown to win, if any is, and whether the win is certain."""
        if can_be_lost(boards):
            return None, False
        if ending and (found := attempt(lambda: [ending.sure_guess(preferred)], None)):
            return found[0], found[0] is not None
        if known := known_words(self.solver, boards):
            return None, self._certainty.wins_after(boards, known, wasted=0) or None
        for guess in preferred:
            if self._certainty.wins_after(boards, [guess], wasted=1):
                return guess, True
        sure = self._certainty.sure_guess(boards)
        return sure, sure is not None or None
