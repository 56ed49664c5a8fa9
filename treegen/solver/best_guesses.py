"""The best few guesses at a position, under any strategy."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from treegen.kernels.entry import in_order
from treegen.solver import budgets
from treegen.solver.budgets import Effort, prove_or_narrow
from treegen.solver.leaders import Leaders
from treegen.solver.outlook import Total, by_wins_in_two, total_after, wins_after
from treegen.solver.position import Position
from treegen.solver.search import (
    SHALLOWEST_UP_TO,
    UNWINNABLE,
    OverBudget,
    SolverSearch,
)
from treegen.solver.searches import search_for
from treegen.solver.solver import Marks, Solver

WORK_PER_CALL = 1_000  # entering the search takes time that it does not count

# A narrow search tries the shortlist, and the longlist only while too few guesses keep the limit.
_LONGLIST = 300
_RISKY_SHORTLIST, _RISKY_WIDTH = 10, 3


class Rated(NamedTuple):
    """`wins` is the weight won in time. If that is not all, `total` is for playing on."""

    guess: int
    total: Total | None = None
    wins: int | None = None


class BestGuesses(NamedTuple):
    """Under `optimal`, `proven` is of the first guess: the best, or that no win is certain."""

    rated: list[Rated]
    proven: bool = False
    narrowed: bool = False


def best_guesses(
    solver: Solver, position: Position, top: int, effort: Effort, candidates_only: bool = False
) -> BestGuesses:
    """Up to `top` guesses, best first, and at least one."""
    strategy = solver.recipe.strategy
    allowed = solver.marks(position)
    if not candidates_only and position.guesses_left != 1:
        allowed[:] = True
    best = BestGuesses([])
    if strategy == "optimal" or strategy == "imported":
        best = _optimal(solver, position, allowed, top, effort)
    elif len(position.words) > 1:
        ranked = filter(allowed.item, search_for(solver, position).ranked(position, strategy))
        best = BestGuesses([Rated(guess) for guess in islice(ranked, top)])
    return best if best.rated else BestGuesses([Rated(solver.likeliest(position))])


def _optimal(
    solver: Solver, position: Position, allowed: Marks, top: int, effort: Effort
) -> BestGuesses:
    """The guesses that keep the win certain by their totals, then the others by their chances."""
    if len(position.words) == 1:
        weight = solver.weight(position)
        wins = weight if position.guesses_left > 0 else 0
        last_word = Rated(solver.likeliest(position), Total(weight, exact=True), wins)
        return BestGuesses([last_word], proven=True)
    if position.guesses_left < 1:
        late = _optimal(solver, position.without_limit(), allowed, top, effort)
        return BestGuesses([each._replace(wins=0) for each in late.rated], True, late.narrowed)

    question = _CertainWins(position, allowed, top)
    best = prove_or_narrow(solver, position, effort, solver.recipe.width, question.ask)
    if len(best.rated) < top:
        risky = _risky(solver, position, _without(allowed, best.rated), top - len(best.rated))
        narrowed = best.narrowed or any(each.total and not each.total.exact for each in risky)
        best = BestGuesses(best.rated + risky, best.proven, narrowed)
    return best


class _CertainWins:
    """The best guesses among those that are sure to win in time.

    The best one is found first and kept, so that it stays proven if the rest must be narrowed.
    """

    def __init__(self, position: Position, allowed: Marks, top: int) -> None:
        self._position, self._allowed, self._top = position, allowed, top
        self._is_small = len(position.words) <= SHALLOWEST_UP_TO
        self._first: list[Rated] = []

    def ask(self, search: SolverSearch) -> BestGuesses:
        position, top, exact = self._position, self._top, search.exact
        if not self._first and self._allowed.all() and (exact or self._is_small):
            if (choice := search.best_guess(position)) is None:
                return BestGuesses([], proven=exact, narrowed=not exact)
            total = Total(search.total(position), exact)
            self._first = [Rated(choice.guess, total, search.solver.weight(position))]
            if top > 1 and 2 * search.work > search.budget:
                raise OverBudget  # the runners-up take longer than the best did

        count = top - len(self._first)
        if self._is_small and not self._first:
            # Among few candidates the shallower tree wins a tie, so each of them is looked at.
            count = max(top, SHALLOWEST_UP_TO)
        others = _without(self._allowed, self._first)
        rated = self._first + _least_totals(search, position, others, count)
        depths = {each: _depth(search, position, each) if self._is_small else 0 for each in rated}
        rated.sort(key=lambda each: (each.total and each.total.guesses, depths[each]))
        first_is_proven = any(each.total and each.total.exact for each in self._first)
        return BestGuesses(rated[:top], first_is_proven or exact, narrowed=not exact)


def _without(allowed: Marks, rated: list[Rated]) -> Marks:
    others = allowed.copy()
    others[[each.guess for each in rated]] = False
    return others


def _least_totals(
    search: SolverSearch, position: Position, allowed: Marks, count: int
) -> list[Rated]:
    """The `count` guesses with the least totals, of those that keep the limit."""
    if count == 0:
        return []
    solver = search.solver
    bounds = np.where(allowed, search.lower_bounds(position), UNWINNABLE)
    tie_places = solver.tie_places(position)
    guesses = in_order(np.flatnonzero(bounds < UNWINNABLE), [bounds, tie_places])
    most_tries = len(bounds)
    if not search.exact:
        guesses, most_tries = _shortlist(search, position, list(guesses), count)

    leaders: Leaders[int] = Leaders(count)
    for tried, guess in enumerate(guesses):
        tie_place = int(tie_places[guess])
        cutoff = leaders.cutoff(tie_place)
        if leaders.is_full and (bounds[guess] >= cutoff or tried >= most_tries):
            break
        search.work += WORK_PER_CALL
        if (total := search.total(position, guess, cutoff)) < cutoff:
            leaders.add(guess, total, tie_place)
    weight = solver.weight(position)
    return [Rated(each.guess, Total(each.total, search.exact), weight) for each in leaders.best]


def _shortlist(
    search: SolverSearch, position: Position, guesses: list[int], count: int
) -> tuple[Iterator[int], int]:
    """Entropy's choice, then the most promising of `guesses`; and how many of them to try."""
    width, pairs = search.solver.recipe.width, len(position.words) * len(search.solver.guesses)
    size = min(budgets.SHORTLIST, 1 + budgets.SHORTLIST_PAIRS // pairs)
    tries = max(width if isinstance(width, int) else size, count) + 1
    by_entropy = islice(filter(set(guesses).__contains__, search.ranked(position, "entropy")), 1)
    return iter(dict.fromkeys([*by_entropy, *guesses[: max(tries, _LONGLIST)]])), tries


def _depth(search: SolverSearch, position: Position, rated: Rated) -> int:
    """The fewest guesses left with which the guess keeps its total."""
    cutoff = rated.total.guesses + 1 if rated.total else UNWINNABLE
    for depth in range(2, position.guesses_left):
        if search.total(position.within(depth), rated.guess, cutoff) < cutoff:
            return depth
    return position.guesses_left


def _risky(solver: Solver, position: Position, allowed: Marks, count: int) -> list[Rated]:
    """Guesses that may lose, by their chance to win in time, then by their total."""
    search, playing_on = search_for(solver, position, _RISKY_WIDTH), position.without_limit()
    guesses = list(by_wins_in_two(search, position, allowed))
    if position.guesses_left == 1:
        guesses.sort(key=lambda guess: -solver.weights[solver.row_of[solver.guesses[guess]]])
    shortlist = guesses[: max(count, _RISKY_SHORTLIST)]
    wins = {guess: wins_after(search, position, guess) for guess in shortlist}
    totals = {guess: total_after(solver, playing_on, guess, budgets.MOVE) for guess in shortlist}
    shortlist.sort(key=lambda guess: (-wins[guess], totals[guess].guesses))
    return [
        Rated(guess, totals[guess] if totals[guess].guesses < UNWINNABLE else None, wins[guess])
        for guess in shortlist[:count]
    ]
