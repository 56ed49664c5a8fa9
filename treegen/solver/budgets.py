"""How hard the coach searches: a proof where that is quick, and else ever narrower.

Budgets are in the searcher's units of work, so one question narrows alike on every machine.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from treegen.kernels.state import ALL
from treegen.solver.board import Situation
from treegen.solver.search import OverBudget, SolverSearch
from treegen.solver.solver import Solver

# Multiples of the budgets: for a player who is waiting to move, and for a report.
QUICK, THOROUGH = 1, 8

_PROOF_BUDGET = 36_000_000  # under half a second
_NARROW_WIDTH, _NARROW_BUDGET = 20, 30_000_000
_NARROWEST_WIDTH = 3
_MOST_WORDS_TO_PROVE = 700  # beyond this, the budget would only be wasted


class Total(NamedTuple):
    """Guesses from a position on, summed over its words by weight. Unless exact, an upper bound."""

    guesses: int
    exact: bool


def searchers(engine: Solver, situation: Situation, effort: int) -> Iterator[SolverSearch]:
    """Each is for when the one before goes over its budget. The last has none."""
    if (width := engine.recipe.width) is not None:
        yield engine.searcher(situation, ALL if width == "all" else width)
        return
    if len(situation.words) <= _MOST_WORDS_TO_PROVE:
        yield engine.searcher(situation, budget=effort * _PROOF_BUDGET)
    yield engine.searcher(situation, _NARROW_WIDTH, effort * _NARROW_BUDGET)
    yield engine.searcher(situation, _NARROWEST_WIDTH)


def least_total(engine: Solver, situation: Situation, effort: int) -> Total:
    """UNWINNABLE guesses if no way to keep the limit is found."""
    for searcher in searchers(engine, situation, effort):
        with suppress(OverBudget):
            return Total(searcher.total(situation), searcher.width == ALL)
    raise AssertionError("the last searcher has no budget")
