"""Calling the kernels on one thread, and counting their work."""

import numpy as np

from treegen.kernels import entry
from treegen.kernels.entry import ALL, Array, Families, KernelPosition, KernelState, make_memo
from treegen.solver.budget import UNLIMITED, OverBudget
from treegen.solver.position import Position
from treegen.solver.solver import Solver

_LARGEST_OWN_MEMO = 1 << 21  # entries


class Stopped(Exception):
    """The solver was told to stop."""


def memo_for(position: Position, most_entries: int = UNLIMITED) -> Array:
    """An empty memo, of a size that suits `position`."""
    entries = min(len(position.words) ** 2 + 1024, most_entries)
    return make_memo(min(_LARGEST_OWN_MEMO, 1 << entries.bit_length()))


class Caller:
    """One line of questions, on one thread. Any number may share a solver, and a memo too.

    Work is counted in rows of one block scanned. With a memo of its own, a caller's work, and so
    whether it keeps its budget, is the same on every run and every machine.
    """

    def __init__(
        self, solver: Solver, weights: Array, gains: type, memo: Array, width: int
    ) -> None:
        self.solver, self.width = solver, width
        self.work = self.positions = 0
        self._most_work = UNLIMITED
        matrix = solver.matrix
        scratch = solver.per_thread(gains.__name__, lambda: entry.make_scratch(matrix, gains))
        self.state = KernelState(
            matrix, scratch, weights, solver.mode, width, memo, solver.stop_flag
        )

    @property
    def exact(self) -> bool:
        """Whether every guess is tried, so that the results are proofs."""
        return self.width == ALL

    @property
    def families(self) -> Families:
        """This thread's arrays for finding families of words."""
        solver = self.solver
        columns = len(solver.matrix.playable)
        return solver.per_thread(
            "families", lambda: entry.make_families(solver.family_numbers, columns)
        )

    def allow(self, work: int) -> None:
        """From now on, raise OverBudget after so much more work."""
        self._most_work = min(self.work + work, UNLIMITED)

    def enter(self, position: Position, weights: Array | None = None) -> KernelPosition:
        """Make this thread's scratch arrays ready for a kernel call."""
        words, played, guesses_left = position
        scratch = self.state.scratch
        scratch.played[: len(played)] = played
        meter = scratch.meter[0]
        meter["work"], meter["positions"] = self.work, self.positions
        meter["budget"] = self._most_work
        weight = len(words) if weights is None else int(np.add.reduce(weights[words]))
        return KernelPosition(words, weight, len(played), guesses_left)

    def leave(self) -> None:
        """Take the count of the work done, and refuse a result that was cut short."""
        meter = self.state.scratch.meter[0]
        self.work, self.positions = int(meter["work"]), int(meter["positions"])
        if self.solver.stop_flag[0]:
            raise Stopped
        if self.work > self._most_work:
            raise OverBudget
