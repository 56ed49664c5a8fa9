"""Solving one branch of a tree: all the games from one position, by any strategy."""

from functools import partial
from typing import NamedTuple

from treegen.solver import budget as budgets
from treegen.solver.budget import UNLIMITED, WIN, Budget, attempt
from treegen.solver.greedy import greedy_paths
from treegen.solver.position import Position
from treegen.solver.ranking import Guarantee, rank
from treegen.solver.rescuing import rescued_paths
from treegen.solver.solver import Solver
from treegen.solver.unfolding import play, unfold
from treegen.solver.winnability import WinChecker
from treegen.tree.assemble import GamePath
from treegen.tree.recipe import Greedy, Strategy


class Branch(NamedTuple):
    """The games of a branch, or None; and whether their cost, or the None, is proven."""

    paths: list[GamePath] | None
    proven: bool


def solve_branch(solver: Solver, position: Position, strategy: Strategy, budget: Budget) -> Branch:
    objective, probes = solver.objective, strategy != "positional"
    wins = WinChecker(solver, objective, position, budget.securing, probes=probes)
    if strategy != "optimal":
        found = [_greedy_games(wins, position, strategy, budget)]
    else:
        best = _best_games(solver, position, budget, wins)
        if best.proven:
            return best
        found = [best.paths or rescued_paths(wins, position, partial(_rescued_part, solver))]
        # A narrow search can miss entropy's games. Beside a slow one, they only add to the time.
        if not (found[0] and objective.has_long_tail):
            found.append(_greedy_games(wins, position, "entropy", budget))
    if paths := min(filter(None, found), key=objective.cost_of, default=None):
        return Branch(paths, proven=False)
    if not probes:  # a strategy that never probes can fail where another would not
        wins = WinChecker(solver, objective, position, budget.securing)
    return Branch(None, proven=wins.is_lost(position))


def answers_optimum(solver: Solver, position: Position, budget: Budget) -> int | None:
    """The least total of the answers alone, from the game's start; None if no proof is found."""
    alone = solver.objective.within(solver.objective.listed_limit)
    best = rank(solver, position, alone, 1, budget).best
    if not (best and best[0].figures):
        return None
    return best[0].figures.total + len(position.played) * alone.weight(position)


def _best_games(
    solver: Solver, position: Position, budget: Budget, wins: WinChecker | None = None
) -> Branch:
    objective = solver.objective
    best, guarantee, search, guesses_left = rank(solver, position, objective, 1, budget, wins=wins)
    if search is None:
        return Branch(None, proven=guarantee == Guarantee.BEST)
    go_on = partial(unfold, solver, objective, choose=search.best_guess)
    paths = attempt(
        partial(play, solver, position.within(guesses_left), best[0].guess, go_on), None
    )
    return Branch(paths, proven=guarantee == Guarantee.BEST and paths is not None)


def _rescued_part(solver: Solver, position: Position) -> list[GamePath] | None:
    return _best_games(solver, position, budgets.for_rescue(position)).paths


def _greedy_games(
    wins: WinChecker, position: Position, strategy: Greedy, budget: Budget
) -> list[GamePath] | None:
    """Where the strategy's own look-ahead gives up, `wins` supplies a move."""
    solver, objective = wins.solver, wins.objective

    def games(here: Position) -> list[GamePath] | None:
        return greedy_paths(solver, objective, here, strategy, budgets.for_rescue(here).widening)

    work = 3 * WIN // 2
    # A rescue holds every word to the tighter of two limits, and so seldom helps there.
    if objective.has_two_limits or budget.securing == UNLIMITED:
        work = max(work, budget.securing)
    paths = greedy_paths(solver, objective, position, strategy, work)
    return paths or rescued_paths(wins, position, games)
