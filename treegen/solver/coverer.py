"""The cover search, as Python asks it."""

import numpy as np

from treegen.kernels import entry
from treegen.kernels.cover import Cover
from treegen.kernels.matrix import Array
from treegen.kernels.state import UNWINNABLE, Scratch, make_scratch
from treegen.solver.board import Board, Situation
from treegen.solver.search import UNLIMITED, SolverSearch, thread_families


class Coverer:
    """Minimises the total of the words below `scored`. `winnable` sets the beam and the memo."""

    def __init__(
        self, winnable: SolverSearch, totals: SolverSearch, width: int, scored: int, spare: int
    ) -> None:
        board, played = winnable.board, winnable.search.scratch.played
        own, for_totals = board.per_thread("cover", lambda: _make_scratches(board, played))
        rows = np.arange(len(board.weights))
        self._winnable = winnable
        self._cover = Cover(
            own=winnable.search._replace(
                scratch=own, weights=board.weights * (rows < scored), width=width
            ),
            totals=totals.search._replace(scratch=for_totals),
            winnable=winnable.search._replace(weights=board.unit_weights),
            families=thread_families(board),
            scored=scored,
            spare=spare,
        )

    def best_guess(self, situation: Situation) -> int | None:
        """For two or more words, the first of them scored."""
        position = self._winnable.enter(situation)._replace(weight=len(situation.words))
        total, guess = entry.find_cover(self._cover, position)
        self._winnable.leave()
        return guess if total < UNWINNABLE else None


def _make_scratches(board: Board, played: Array) -> list[Scratch]:
    wide_gains = True, board.weighted
    scratches = [make_scratch(board.matrix, wide)._replace(played=played) for wide in wide_gains]
    for scratch in scratches:
        scratch.meter["budget"] = UNLIMITED
    return scratches
