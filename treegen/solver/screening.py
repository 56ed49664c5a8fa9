"""Ruling out poor openers before they are searched, in a proof over many of them."""

from collections.abc import Sequence

import numpy as np

from treegen.kernels import entry
from treegen.kernels.entry import UNWINNABLE, Screen
from treegen.solver.budget import UNLIMITED
from treegen.solver.search import Search
from treegen.solver.solver import Solver
from treegen.solver.winnability import is_soon_lost

_TIGHT_LIMIT = 4  # up to this, a full search for a win is always quick


def may_cost_less(solver: Solver, openers: Sequence[int], cutoff: int) -> Sequence[int]:
    """Return `openers`, less some that are proven to reach `cutoff` or to break the limit."""
    objective, start, memo = solver.objective, solver.start, solver.shared_memo
    if cutoff < UNWINNABLE and objective.is_plain(start):
        search = Search(solver, objective, start, memo=memo)
        return [guess for guess in openers if opener_bound(search, guess, cutoff) < cutoff]
    # Without a cutoff no total prunes yet, and under a tight limit perhaps none ever will.
    if cutoff >= UNWINNABLE and objective.limit <= _TIGHT_LIMIT:
        return [g for g in openers if not is_soon_lost(solver, start, g, memo, UNLIMITED)]
    return openers


def opener_bound(search: Search, guess: int, cutoff: int) -> int:
    """A lower bound on the plain total after `guess`.

    It soon reaches `cutoff` for a poor opener, if many are asked about with one memo.
    """
    solver = search.solver
    rows, labels = len(solver.words), int(solver.matrix.label_counts[0])
    screen = solver.per_thread(
        "screen", lambda: Screen(*solver.letter_sets, np.empty(rows, np.uint32), np.zeros(labels))
    )
    bound: int = entry.opener_bound(search.state, screen, search.enter(solver.start), guess, cutoff)
    search.leave()
    return min(bound, UNWINNABLE)
