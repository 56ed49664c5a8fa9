"""The best guesses at a position, under any strategy."""

from bisect import insort
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np

from treegen.kernels.greedy import in_order
from treegen.kernels.matrix import Array
from treegen.kernels.state import ALL, UNWINNABLE
from treegen.solver.board import Situation
from treegen.solver.budgets import QUICK, Total, searchers
from treegen.solver.outlook import (
    by_wins_in_two,
    last_resort,
    playing_on,
    tie_keys,
    total_after,
    weight_of,
    wins_after,
)
from treegen.solver.search import SHALLOWEST_UP_TO, OverBudget, SolverSearch
from treegen.solver.solver import Solver

# A narrowed ranking tries the shortlist, and the longlist only while too few keep the limit.
_SHORTLIST, _LONGLIST = 24, 300
_SHORTLIST_PAIRS = 1_000_000_000  # guesses tried, times candidates, times accepted words
_RISKY_SHORTLIST, _RISKY_WIDTH = 10, 3
_WORK_PER_CALL = 1_000  # entering the search takes time that it does not count


class Rated(NamedTuple):
    """`wins` is the weight won in time. If that is not all, `total` is for playing on."""

    guess: int
    total: Total | None = None
    wins: int | None = None


class Ranking(NamedTuple):
    """Under `optimal`, `proven` is of the first guess: the best, or that no win is certain."""

    rated: list[Rated]
    proven: bool = False
    narrowed: bool = False


def rank(
    engine: Solver, situation: Situation, top: int, effort: int, candidates_only: bool = False
) -> Ranking:
    """Up to `top` guesses, best first, and at least one."""
    board, strategy = engine.board, engine.recipe.strategy
    allowed = board.marks(situation.words)
    if not candidates_only and situation.guesses_left != 1:
        allowed[:] = True
    ranking = Ranking([])
    if strategy == "optimal" or strategy == "imported":
        ranking = _optimal(engine, situation, allowed, top, effort)
    elif len(situation.words) > 1:
        ranked = engine.searcher(situation).ranked(situation, strategy)
        ranking = Ranking([Rated(guess) for guess in islice(filter(allowed.item, ranked), top)])
    if ranking.rated:
        return ranking
    return Ranking([Rated(last_resort(board, situation))])


def _optimal(
    engine: Solver, situation: Situation, allowed: Array, top: int, effort: int
) -> Ranking:
    """The guesses that keep the win certain by their totals, then the others by their chances."""
    board = engine.board
    if len(situation.words) == 1:
        weight = weight_of(board, situation)
        wins = weight if situation.guesses_left > 0 else 0
        word = last_resort(board, situation)
        return Ranking([Rated(word, Total(weight, exact=True), wins)], proven=True)
    if situation.guesses_left < 1:
        late = _optimal(engine, playing_on(situation), allowed, top, effort)
        return Ranking([each._replace(wins=0) for each in late.rated], True, late.narrowed)

    ranking = _certain(engine, situation, allowed, top, effort)
    if len(ranking.rated) < top:
        others = _without(allowed, ranking.rated)
        risky = _risky(engine, situation, others, top - len(ranking.rated))
        narrowed = ranking.narrowed or any(each.total and not each.total.exact for each in risky)
        ranking = Ranking(ranking.rated + risky, ranking.proven, narrowed)
    return ranking


def _certain(
    engine: Solver, situation: Situation, allowed: Array, top: int, effort: int
) -> Ranking:
    """The best guess is proven first, so that it stays proven if the rest must be narrowed."""
    small, proven = len(situation.words) <= SHALLOWEST_UP_TO, False
    leader: list[Rated] = []
    for searcher in searchers(engine, situation, effort):
        exact = searcher.width == ALL
        with suppress(OverBudget):
            if allowed.all() and (exact or small) and not leader:
                if (choice := searcher.best_guess(situation)) is None:
                    return Ranking([], proven=exact, narrowed=not exact)
                total = Total(searcher.total(situation), exact)
                leader = [Rated(choice[0], total, weight_of(engine.board, situation))]
                allowed, proven = _without(allowed, leader), exact
                if top > 1 and 2 * searcher.work > searcher.budget:
                    continue  # the runners-up take longer than the best did
            # Among few candidates the shallower tree wins a tie, so each of them is looked at.
            count = max(top, SHALLOWEST_UP_TO) if small and not leader else top - len(leader)
            rated = leader + _least_totals(engine, searcher, situation, allowed, count)
            depths = {each: _depth(searcher, situation, each) if small else 0 for each in rated}
            rated.sort(key=lambda each: (each.total and each.total.guesses, depths[each]))
            return Ranking(rated[:top], proven or exact, narrowed=not exact)
    raise AssertionError("the last searcher has no budget")


def _without(allowed: Array, rated: list[Rated]) -> Array:
    others = allowed.copy()
    others[[each.guess for each in rated]] = False
    return others


def _least_totals(
    engine: Solver, searcher: SolverSearch, situation: Situation, allowed: Array, count: int
) -> list[Rated]:
    """The best `count` guesses. Each is searched only until it falls out of them."""
    if count == 0:
        return []
    bounds = np.where(allowed, searcher.lower_bounds(situation), UNWINNABLE)
    places = np.argsort(np.lexsort(tie_keys(engine.board, situation)[::-1]))
    best: list[tuple[int, int, int]] = []
    guesses = in_order(np.flatnonzero(bounds < UNWINNABLE), [bounds, places])
    exact, tries = searcher.width == ALL, len(bounds)
    if not exact:
        guesses, tries = _shortlist(engine, searcher, situation, list(guesses), count)
    for tried, guess in enumerate(guesses):
        place, cutoff = int(places[guess]), UNWINNABLE
        if len(best) >= count:
            last_total, last_place, _ = best[count - 1]
            cutoff = last_total + (place < last_place)
            if bounds[guess] >= cutoff or tried >= tries:
                break
        searcher.work += _WORK_PER_CALL
        if (total := searcher.total(situation, guess, cutoff)) < cutoff:
            insort(best, (total, place, guess))
    weight = weight_of(engine.board, situation)
    return [Rated(guess, Total(total, exact), weight) for total, _, guess in best[:count]]


def _shortlist(
    engine: Solver, searcher: SolverSearch, situation: Situation, guesses: list[int], count: int
) -> tuple[Iterator[int], int]:
    """Entropy's choice, then the most promising of `guesses`; and how many of them to try."""
    width, pairs = engine.recipe.width, len(situation.words) * len(engine.guesses)
    size = width if isinstance(width, int) else min(_SHORTLIST, 1 + _SHORTLIST_PAIRS // pairs)
    tries = max(size, count) + 1
    by_entropy = islice(filter(set(guesses).__contains__, searcher.ranked(situation, "entropy")), 1)
    return iter(dict.fromkeys([*by_entropy, *guesses[: max(tries, _LONGLIST)]])), tries


def _depth(searcher: SolverSearch, situation: Situation, rated: Rated) -> int:
    """The fewest guesses left with which the guess keeps its total."""
    cutoff = rated.total.guesses + 1 if rated.total else UNWINNABLE
    for depth in range(2, situation.guesses_left):
        if searcher.total(situation._replace(guesses_left=depth), rated.guess, cutoff) < cutoff:
            return depth
    return situation.guesses_left


def _risky(engine: Solver, situation: Situation, allowed: Array, count: int) -> list[Rated]:
    """Guesses that may lose, by their chance to win in time, then by their total."""
    board, searcher = engine.board, engine.searcher(situation, _RISKY_WIDTH)
    guesses = list(by_wins_in_two(searcher, situation, allowed))
    if situation.guesses_left == 1:
        guesses.sort(key=lambda guess: -board.weights[engine.row_of[engine.guesses[guess]]])
    shortlist = guesses[: max(count, _RISKY_SHORTLIST)]
    wins = {guess: wins_after(searcher, situation, guess) for guess in shortlist}
    totals = {guess: total_after(engine, playing_on(situation), guess, QUICK) for guess in wins}
    shortlist.sort(key=lambda guess: (-wins[guess], totals[guess].guesses))
    return [
        Rated(guess, totals[guess] if totals[guess].guesses < UNWINNABLE else None, wins[guess])
        for guess in shortlist[:count]
    ]
