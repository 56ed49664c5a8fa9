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
    return found if found.best else Prospects([Prospect(_any_candidate(solver, position))])


def prospect_of(solver: Solver, position: Position, guess: int) -> tuple[Prospect, bool]:
    """What follows any guess, even a useless one, and whether it is proven to lose some word.

    Raises NoResultError if the strategy cannot finish every game.
    """
    objective, whole = solver.objective, len(position.words)
    if budget := budgets.for_whole_report(objective, position, solver.recipe):
        for rated in rank(solver, position, objective, 1, budget, only=guess).best:
            return _safe_prospect(rated), False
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
                f"After {solver.guesses[guess]}, the strategy does not find some word within "
                f"{MAX_GUESSES} more guesses. Use another strategy, or more accepted words."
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
    objective = solver.objective
    budget = budget_for(objective, position)
    safe, guarantee, *_ = rank(solver, position, objective, top, budget, among=allowed, ties=ties)
    if safe and safe[0].figures is None and needs_figures:
        safe = rank(solver, position, objective, 1, ANY_WAY, only=safe[0].guess).best or safe
    best = [_safe_prospect(each) for each in safe]
    if len(best) == top or (best and (best[0].total is None or len(position.words) == 1)):
        return Prospects(best)
    if best:
        allowed = np.ones(len(solver.guesses), np.bool_) if allowed is None else allowed.copy()
        allowed[[each.guess for each in best]] = False
        return Prospects(
            best + _risky(solver, position, top - len(best), budget_for, allowed, ties)
        )

    has_time_for_each = len(position.words) <= position.guesses_left
    best = [] if has_time_for_each else _risky(solver, position, top, budget_for, allowed, ties)
    if not best:
        return Prospects(_despite_barred_words(solver, position, budget_for, allowed))
    is_best = best[0].guarantee == Guarantee.BEST
    return Prospects(best, guarantee == Guarantee.BEST or (is_best and bool(best[0].lost)))


def _risky(
    solver: Solver,
    position: Position,
    top: int,
    budget_for: BudgetFor,
    allowed: Marks | None,
    ties: TieRule | None = None,
) -> list[Prospect]:
    objective = solver.objective.playing_on(len(position.played))
    budget = budget_for(objective, position)._replace(securing=0)
    best, guarantee, *_ = rank(solver, position, objective, top, budget, among=allowed, ties=ties)
    if guarantee == Guarantee.NONE:
        best = rank(solver, position, objective, 1, ANY_WAY, among=allowed, ties=ties).best
    all_lost = _weight_at_stake(solver.objective, position) if position.guesses_left < 1 else 0
    return [
        Prospect(guess, figures.total, all_lost or figures.missed, 0, guarantee)
        for guess, figures, guarantee in best
        if figures
    ]


def _despite_barred_words(
    solver: Solver, position: Position, budget_for: BudgetFor, allowed: Marks | None
) -> list[Prospect]:
    """Where no word that may be played tells some barred words apart, those are tried last.

    The search lets them be played at any later turn, so its figures may be a little too good.
    """
    candidates = solver.marks(position)
    clean = solver.matrix.playable[: len(solver.guesses)] != 0
    if has_time_for_each := len(position.words) <= position.guesses_left:
        clean &= candidates
    for among in clean if allowed is None else clean & allowed, candidates:
        for best in _risky(solver.allowing(candidates), position, 1, budget_for, among):
            lost = 0 if has_time_for_each else max(best.lost or 0, 1)
            return [best._replace(lost=lost, guarantee=Guarantee.REACHED)]
    return []


def _safe_prospect(rated: Rated) -> Prospect:
    missed, total = rated.figures or (0, None)
    return Prospect(rated.guess, total, 0, missed, rated.guarantee)


def _any_candidate(solver: Solver, position: Position) -> int:
    """The likeliest that may be played, or else the likeliest."""
    guesses = solver.matrix.guess_of[position.words]
    return int(guesses[np.argmax(solver.matrix.playable[guesses] != 0)])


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
