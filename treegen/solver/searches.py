"""Starting a search of the kind that suits the problem."""

from treegen.kernels.entry import make_memo
from treegen.solver.position import Position
from treegen.solver.search import ALL, UNLIMITED, SolverSearch
from treegen.solver.solver import Solver
from treegen.solver.weighted import WeightedSearch

_LARGEST_OWN_MEMO = 1 << 21  # entries


def needs_weighted_search(solver: Solver, width: int) -> bool:
    """Only that search knows of two limits, and only it copes with weights under a width."""
    if solver.recipe.game.chances:
        return True
    return solver.weighted and width != ALL and not solver.covering


def search_for(
    solver: Solver, position: Position, width: int = ALL, budget: int = UNLIMITED
) -> SolverSearch:
    """A search with a memo of its own, of a size that suits `position`."""
    entries = min(_LARGEST_OWN_MEMO, 1 << (len(position.words) ** 2 + 1024).bit_length())
    kind = WeightedSearch if needs_weighted_search(solver, width) else SolverSearch
    return kind(solver, make_memo(entries), width, budget)
