"""The order of values in play: keep a certain win, or else lose as seldom as can be; be quick."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from lookup import NoResultError
from lookup.treefile import MAX_GUESSES
from treegen.solver import budget as budgets
from treegen.solver.budget import ANY_WAY, Budget
from treegen.solver.objective import Objective
from treegen.solver.position import Position
from treegen.solver.ranking import Guarantee, Rated, TieRule, rank
from treegen.solver.scores import greedy_order
from treegen.solver.search import Choice
from treegen.solver.solver import Marks, Solver
from treegen.solver.unfolding import unfold
from treegen.tree.recipe import Greedy

BudgetFor = Callable[[Objective, Position], Budget]


class Prospect(NamedTuple):
    """A guess, and what follows it. A figure is None if it is not known.

    `total` is for playing on past the limit. `lost` is the weight that passes the limit, in the
    units of `Objective.playing_on`, and `missed` is the weight that passes only a tighter aim.
    """

    guess: int
    total: int | None = None
    lost: int | None = None
    missed: int = 0
    guarantee: Guarantee = Guarantee.NONE


class Prospects(NamedTuple):
    """`is_lost` says that it is proven that none of the allowed guesses wins every word in time."""

    best: list[Prospect]
    is_lost: bool = False


def best_guesses(
    solver: Solver,
    position: Position,
    top: int,
    budget_for: BudgetFor,
    allowed: Marks | None = None,
    ties: TieRule | None = None,
) -> Prospects:
    """Up to `top` of the `allowed` guesses by the recipe's strategy, and at least one."""
    if position.guesses_left == 1:  # the last guess must be able to win
        allowed = solver.marks(position) if allowed is None else allowed & solver.marks(position)
    if (strategy := solver.recipe.greedy) is None:
        found = _optimal(solver, position, top, budget_for, allowed, ties)
    else:
        found = Prospects(_greedy(solver, position, top, strategy, allowed))
    return found if found.best else found._replace(best=[Prospect(solver.likeliest(position))])


def prospect_of(solver: Solver, position: Position, guess: int) -> tuple[Prospect, bool]:
    """What follows any guess, even a useless one, and whether it is proven to lose some word.

    Raises NoResultError if the strategy cannot finish every game.
    """
    objective, whole = solver.objective, len(position.words)
    total, lost, missed, is_lost = objective.weight(position), 0, 0, position.guesses_left < 1
    guarantee = Guarantee.EXACT
    for bucket in solver.split(position, guess):
        if (strategy := solver.recipe.greedy) is not None:
            rest = _played_out(solver, bucket, strategy)
        else:
            budget_for = budgets.for_report(solver.recipe.width, whole, len(position.played))
            found = _optimal(solver, bucket, 1, budget_for, needs_figures=True)
            rest, is_lost = next(iter(found.best), Prospect(guess)), is_lost or found.is_lost
            if rest.guarantee < Guarantee.BEST:
                guarantee = Guarantee.REACHED
        if rest.total is None:
            raise NoResultError(
                f"After {solver.guesses[guess]}, the strategy has no word that it may play to tell "
                "some answers apart. Use a shorter never-play list, or another strategy."
            )
        total, lost, missed = total + rest.total, lost + (rest.lost or 0), missed + rest.missed
    if position.guesses_left < 1:
        lost = _weight_at_stake(objective, position)
    return Prospect(guess, total, lost, missed, guarantee), is_lost


def _optimal(
    solver: Solver,
    position: Position,
    top: int,
    budget_for: BudgetFor,
    allowed: Marks | None = None,
    ties: TieRule | None = None,
    needs_figures: bool = False,
) -> Prospects:
    """The guesses that keep the win certain, and then the others by their chances."""

    def ranked(
        objective: Objective, count: int, budget: Budget, among: Marks | None
    ) -> tuple[list[Rated], Guarantee]:
        return rank(solver, position, objective, count, budget, among=among, ties=ties)[:2]

    objective = solver.objective
    safe, guarantee = ranked(objective, top, budget_for(objective, position), allowed)
    if safe and safe[0].figures is None and needs_figures:
        safe = rank(solver, position, objective, 1, ANY_WAY, only=safe[0].guess).best
    best = [_safe_prospect(each) for each in safe]
    is_lost = not safe and guarantee == Guarantee.BEST
    if len(best) == top or (best and (best[0].total is None or len(position.words) == 1)):
        return Prospects(best)

    if best:
        allowed = np.ones(len(solver.guesses), np.bool_) if allowed is None else allowed.copy()
        allowed[[each.guess for each in best]] = False
    objective = objective.playing_on(len(position.played))
    budget = budget_for(objective, position)._replace(securing=0)
    risky, _ = ranked(objective, top - len(best), budget, allowed)
    if not (best or risky):
        risky, _ = ranked(objective, 1, ANY_WAY, allowed)
    for guess, figures, guarantee in risky:
        assert figures is not None
        lost = figures.missed
        if position.guesses_left < 1:
            lost = _weight_at_stake(solver.objective, position)
        best.append(Prospect(guess, figures.total, lost, 0, guarantee))
    is_best = bool(best) and best[0].guarantee == Guarantee.BEST
    return Prospects(best, is_lost or (is_best and bool(best[0].lost)))


def _safe_prospect(rated: Rated) -> Prospect:
    missed, total = rated.figures or (0, None)
    return Prospect(rated.guess, total, 0, missed, rated.guarantee)


def _weight_at_stake(objective: Objective, position: Position) -> int:
    return int(objective.loss_weights[position.words].sum())


def _greedy(
    solver: Solver, position: Position, top: int, strategy: Greedy, allowed: Marks | None
) -> list[Prospect]:
    if len(position.words) == 1:
        return []
    order: Iterable[int] = greedy_order(solver, position, strategy)
    if allowed is not None:
        order = filter(allowed.item, order)
    if position.guesses_left == 1:
        order = sorted(order, key=lambda g: -solver.weights[solver.row_of[solver.guesses[g]]])
    return [Prospect(guess) for guess in islice(order, top)]


def _played_out(solver: Solver, position: Position, strategy: Greedy) -> Prospect:
    """A greedy strategy has no use for the limit, and so knows of no loss."""
    turn = len(position.played)
    endless = solver.objective.within(turn + MAX_GUESSES)

    def first_choice(here: Position) -> Choice | None:
        guess = next(greedy_order(solver, here, strategy), solver.likeliest(here))
        return None if here.guesses_left < 2 else Choice(guess, here.guesses_left)

    paths = unfold(solver, endless, endless.limited(position), first_choice)
    total = None if paths is None else endless.cost_of(paths) - turn * endless.weight(position)
    return Prospect(solver.likeliest(position), total)
