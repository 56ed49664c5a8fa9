"""The best few guesses at a position, under any strategy."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np

from treegen.kernels.entry import Array, in_order
from treegen.solver import budgets
from treegen.solver.budgets import Effort, prove_or_narrow
from treegen.solver.leaders import Leaders
from treegen.solver.outlook import RISKY_WIDTH, Total, by_wins_in_two, total_after, wins_after
from treegen.solver.position import Position
from treegen.solver.search import (
    SHALLOWEST_UP_TO,
    UNWINNABLE,
    OverBudget,
    SolverSearch,
)
from treegen.solver.searches import search_for
from treegen.solver.solver import Marks, Solver
from treegen.solver.ties import Ties

WORK_PER_CALL = 1_000  # entering the search takes time that it does not count

# A narrow search tries the shortlist, and the longlist only while too few guesses keep the limit.
_LONGLIST = 300
_USUALLY_SHOWN = 10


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
    solver: Solver,
    position: Position,
    top: int,
    effort: Effort,
    among: Marks | None = None,
    ties: Ties | None = None,
) -> BestGuesses:
    """Up to `top` guesses from `among`, best first, and at least one.

    The first does not depend on `top`. Without `ties`, equal guesses come in a tree's order.
    """
    strategy = solver.recipe.strategy
    allowed = _allowed_guesses(solver, position, among)
    best = BestGuesses([])
    if strategy == "optimal" or strategy == "imported":
        best = _optimal(solver, position, allowed, top, effort, ties)
    elif len(position.words) > 1:
        every = search_for(solver, position).ranked(position, strategy)
        ranked: Iterable[int] = filter(allowed.item, every)
        if position.guesses_left == 1:
            ranked = sorted(ranked, key=lambda guess: -_weight_of(solver, guess))
        best = BestGuesses([Rated(guess) for guess in islice(ranked, top)])
    return best if best.rated else BestGuesses([Rated(solver.likeliest(position))])


def _allowed_guesses(solver: Solver, position: Position, among: Marks | None) -> Marks:
    """The last guess must be a candidate."""
    allowed = np.ones(len(solver.guesses), np.bool_) if among is None else among
    return allowed & solver.marks(position) if position.guesses_left == 1 else allowed


def _weight_of(solver: Solver, candidate: int) -> int:
    return int(solver.weights[solver.row_of[solver.guesses[candidate]]])


def _optimal(
    solver: Solver, position: Position, allowed: Marks, top: int, effort: Effort, ties: Ties | None
) -> BestGuesses:
    """The guesses that keep the win certain by their totals, then the others by their chances."""
    if len(position.words) == 1:
        weight = solver.weight(position)
        wins = weight if position.guesses_left > 0 else 0
        last_word = Rated(solver.likeliest(position), Total(weight, exact=True), wins)
        return BestGuesses([last_word], proven=True)
    if position.guesses_left < 1:
        late = _optimal(solver, position.without_limit(), allowed, top, effort, None)
        return BestGuesses([each._replace(wins=0) for each in late.rated], True, late.narrowed)

    places = ties.places(position) if ties else solver.tie_places(position)
    question = _CertainWins(position, allowed, top, places, ties)
    best = prove_or_narrow(solver, position, effort, solver.recipe.width, question.ask)
    if len(best.rated) < top:
        risky = _risky(
            solver, position, _without(allowed, best.rated), top - len(best.rated), places
        )
        narrowed = best.narrowed or any(each.total and not each.total.exact for each in risky)
        best = BestGuesses(best.rated + risky, best.proven, narrowed)
    return best


class _CertainWins:
    """The best guesses among those that are sure to win in time.

    The best one is found first and kept, so that it stays proven if the rest must be narrowed.
    """

    def __init__(
        self, position: Position, allowed: Marks, top: int, places: Array, ties: Ties | None
    ) -> None:
        self._position, self._allowed, self._top = position, allowed, top
        self._places, self._ties = places, ties
        self._is_small = len(position.words) <= SHALLOWEST_UP_TO
        self._first: Rated | None = None

    def ask(self, search: SolverSearch) -> BestGuesses:
        if self._first is None:
            self._first = self._best(search)
            if self._first is None:
                return BestGuesses([], proven=search.exact, narrowed=not search.exact)
            if self._ties and search.exact and self._allowed.all():
                with suppress(OverBudget):
                    guess = self._ties.best(search, self._position)
                    self._first = self._first._replace(guess=guess)
            if self._top > 1 and search.exact and 2 * search.work > search.budget:
                raise OverBudget  # the runners-up take longer than the best did
        rest = self._leaders(search, _without(self._allowed, [self._first]), self._top - 1)
        is_proven = bool(self._first.total and self._first.total.exact)
        return BestGuesses([self._first, *rest], is_proven, narrowed=not search.exact)

    def _best(self, search: SolverSearch) -> Rated | None:
        position = self._position
        if not (self._allowed.all() and (search.exact or self._is_small)):
            # Among few candidates the shallower tree wins a tie, so each of them is looked at.
            count = SHALLOWEST_UP_TO if self._is_small else 1
            return next(iter(self._leaders(search, self._allowed, count, is_first=True)), None)
        if (choice := search.best_guess(position)) is None:
            return None
        total = Total(search.total(position), search.exact)
        return Rated(choice.guess, total, search.solver.weight(position))

    def _leaders(
        self, search: SolverSearch, allowed: Marks, count: int, is_first: bool = False
    ) -> list[Rated]:
        tries = _shortlist_size(search.solver, self._position)
        # The first is chosen from all the guesses that are usually shown beneath it.
        tries = max(tries, _USUALLY_SHOWN) + 1 if is_first else max(tries, count)
        rated = _least_totals(search, self._position, allowed, count, self._places, tries)
        if self._is_small:
            rated.sort(key=lambda each: (each.total, _depth(search, self._position, each)))
        return rated


def _without(allowed: Marks, rated: list[Rated]) -> Marks:
    others = allowed.copy()
    others[[each.guess for each in rated]] = False
    return others


def _least_totals(
    search: SolverSearch,
    position: Position,
    allowed: Marks,
    count: int,
    tie_places: Array,
    tries: int,
) -> list[Rated]:
    """The `count` guesses with the least totals, of those that keep the limit.

    A narrow search stops after so many `tries`, if it has found enough.
    """
    if count == 0:
        return []
    solver = search.solver
    bounds = np.where(allowed, search.lower_bounds(position), UNWINNABLE)
    guesses = in_order(np.flatnonzero(bounds < UNWINNABLE), [bounds, tie_places])
    if search.exact:
        tries = len(bounds)
    else:
        guesses = _shortlist(search, position, list(guesses), max(tries, _LONGLIST))

    leaders: Leaders[int] = Leaders(count)
    for tried, guess in enumerate(guesses):
        tie_place = int(tie_places[guess])
        cutoff = leaders.cutoff(tie_place)
        if leaders.is_full and (bounds[guess] >= cutoff or tried >= tries):
            break
        search.work += WORK_PER_CALL
        if (total := search.total(position, guess, cutoff)) < cutoff:
            leaders.add(guess, total, tie_place)
    weight = solver.weight(position)
    return [Rated(each.guess, Total(each.total, search.exact), weight) for each in leaders.best]


def _shortlist_size(solver: Solver, position: Position) -> int:
    if isinstance(solver.recipe.width, int):
        return solver.recipe.width
    pairs = len(position.words) * len(solver.guesses)
    return min(budgets.SHORTLIST, 1 + budgets.SHORTLIST_PAIRS // pairs)


def _shortlist(
    search: SolverSearch, position: Position, guesses: list[int], size: int
) -> Iterator[int]:
    """Entropy's choice, and then the first `size` of `guesses`."""
    by_entropy = islice(filter(set(guesses).__contains__, search.ranked(position, "entropy")), 1)
    return iter(dict.fromkeys([*by_entropy, *guesses[:size]]))


def _depth(search: SolverSearch, position: Position, rated: Rated) -> int:
    """The fewest guesses left with which the guess keeps its total."""
    cutoff = rated.total.guesses + 1 if rated.total else UNWINNABLE
    for depth in range(2, position.guesses_left):
        if search.total(position.within(depth), rated.guess, cutoff) < cutoff:
            return depth
    return position.guesses_left


def _risky(
    solver: Solver, position: Position, allowed: Marks, count: int, places: Array
) -> list[Rated]:
    """Guesses that may lose, by their chance to win in time, then by their total."""
    search, playing_on = search_for(solver, position, RISKY_WIDTH), position.without_limit()
    guesses = list(by_wins_in_two(search, position, allowed))
    if position.guesses_left == 1:
        guesses.sort(key=lambda guess: (-_weight_of(solver, guess), places[guess]))
    shortlist = guesses[: max(count, _USUALLY_SHOWN)]
    wins = {guess: wins_after(search, position, guess) for guess in shortlist}
    totals = {guess: total_after(solver, playing_on, guess, budgets.MOVE) for guess in shortlist}

    def rank(guess: int) -> tuple[int, int, int]:
        return -wins[guess], totals[guess].guesses, places[guess]

    first = min(shortlist[:_USUALLY_SHOWN], key=rank, default=None)  # whatever `count` is
    shortlist.sort(key=lambda guess: (guess != first, rank(guess)))
    return [
        Rated(guess, totals[guess] if totals[guess].guesses < UNWINNABLE else None, wins[guess])
        for guess in shortlist[:count]
    ]
