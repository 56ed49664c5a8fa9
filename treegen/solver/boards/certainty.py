"""Quick proofs that several boards are won in time, or not, where an exact search is too much.

Boards can always be played one after another. If the guesses that each may waste alone add up to no
more than the game can spare, the win is certain.
"""

from collections.abc import Sequence
from functools import lru_cache

from lookup.treefile import MAX_GUESSES
from treegen.solver.boards.position import Board, Boards, alone, buckets_of
from treegen.solver.calling import memo_for
from treegen.solver.solver import Solver
from treegen.solver.winnability import WinSearch

_MOST_WORDS, _MOST_WASTE = 100, 2  # up to here, the search of one board needs no budget
_UNKNOWN = MAX_GUESSES + 1  # as a waste: more than any game can spare
_BOARDS_REMEMBERED = 1 << 16


def can_be_lost(boards: Boards) -> bool:
    """Whether some answers need more guesses than are left. False means only that none is seen."""
    may_be_wasted = all(len(board) > copies for board, copies in boards.copies.items())
    return boards.spare < (1 if may_be_wasted else 0)


class Certainty:
    """Shared by all threads. A yes is a proof, and a no means only that none was found."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._plan = lru_cache(_BOARDS_REMEMBERED)(self._find_plan)

    def sure_guess(self, boards: Boards) -> int | None:
        """Return the first guess of playing the boards one after another, if that must win."""
        plans = [self._plan(board) for board in boards.open]
        return plans[0][1] if sum(waste for waste, _ in plans) <= boards.spare else None

    def wins_after(self, boards: Boards, guesses: Sequence[int], wasted: int) -> bool:
        """Whether the win is certain after `guesses`, of which at most `wasted` win no board."""
        spare = boards.spare - wasted
        for board, copies in boards.copies.items():
            buckets = [board]
            for guess in guesses:
                buckets = [b for each in buckets for b in buckets_of(self._solver, each, guess)]
            worst = 0
            for bucket in buckets:
                worst = max(worst, self._plan(bucket)[0])
                if copies * worst > spare:
                    return False
            spare -= copies * worst
        return spare >= 0

    def _find_plan(self, board: Board) -> tuple[int, int]:
        """Return the most that the board alone must waste, and the guess to play."""
        solver = self._solver
        first = int(solver.matrix.guess_of[board[0]])
        if len(board) == 1 or (len(board) == 2 and solver.matrix.playable[first]):
            return len(board) - 1, first
        if len(board) <= _MOST_WORDS:
            search = WinSearch(solver, memo_for(alone(board, 1)))
            for waste in range(1, _MOST_WASTE + 1):
                if (guess := search.winning_guess(alone(board, waste + 1))) is not None:
                    return waste, guess
        return _UNKNOWN, first
