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


def shared_total(solver: Solver, position: Position, guess: int, width: int, cutoff: int) -> int:
    """The total of one of many guesses that threads are comparing. It is exact below `cutoff`.

    The cutoff depends on the threads' timing, and the result must not.
    """
    if not needs_weighted_search(solver, width):
        return SolverSearch(solver, solver.shared_memo, width).total(position, guess, cutoff)
    search = search_for(solver, position, width)
    return search.total(position, guess, cutoff) if search.exact else search.total(position, guess)
