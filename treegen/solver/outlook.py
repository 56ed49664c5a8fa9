"""What follows a guess: how many guesses the game takes, and how likely it is to be won in time."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from lookup import NoResultError
from treegen.kernels.entry import in_order
from treegen.solver.budgets import Effort, prove_or_narrow
from treegen.solver.position import Position
from treegen.solver.search import UNWINNABLE, Choice, Greedy, SolverSearch
from treegen.solver.searches import search_for
from treegen.solver.solver import Marks, Solver
from treegen.solver.unfolding import unfold

# In a small endgame, several guesses are tried for the best chance. Elsewhere, one is.
_ENDGAME_WORDS, _ENDGAME_GUESSES, _ENDGAME_WIDTH = 20, 4, 3
RISKY_WIDTH = 3  # of the search that tells which buckets can be won whole


class Total(NamedTuple):
    """Guesses from a position on, summed over its words by weight. Unless exact, an upper bound.

    `guesses` is UNWINNABLE if no way was found to keep the limit.
    """

    guesses: int
    exact: bool


class Outlook(NamedTuple):
    """Unless the win is certain, the expected `guesses` are for playing on past the limit."""

    guesses: float
    win_chance: float
    exact: bool


def outlook_after(solver: Solver, position: Position, guess: int, effort: Effort) -> Outlook:
    """What follows `guess`. Raises NoResultError if the strategy cannot finish every game."""
    weight = solver.weight(position)
    if (total := total_after(solver, position, guess, effort)).guesses < UNWINNABLE:
        return Outlook(total.guesses / weight, 1.0, total.exact)
    if (total := total_after(solver, position.without_limit(), guess, effort)).guesses < UNWINNABLE:
        wins = wins_after(search_for(solver, position, RISKY_WIDTH), position, guess)
        return Outlook(total.guesses / weight, wins / weight, total.exact)
    raise cannot_finish(solver, guess)


def cannot_finish(solver: Solver, guess: int) -> NoResultError:
    return NoResultError(
        f"After {solver.guesses[guess]}, the strategy has no word that it may play to tell some "
        "answers apart. Use a shorter never-play list, or another strategy."
    )


def total_after(solver: Solver, position: Position, guess: int, effort: Effort) -> Total:
    """The total of `guess` and then the strategy. The guess may be illegal, or tell nothing."""
    if position.guesses_left < 1:
        return Total(UNWINNABLE, exact=True)
    total, exact = solver.weight(position), True
    for bucket in solver.split(position, guess):
        rest = strategy_total(solver, bucket, effort)
        if rest.guesses >= UNWINNABLE:
            return rest
        total, exact = total + rest.guesses, exact and rest.exact
    return Total(total, exact)


def strategy_total(solver: Solver, position: Position, effort: Effort) -> Total:
    """What the recipe's strategy takes from `position`. A greedy one has no use for the limit."""
    strategy = solver.recipe.strategy
    if strategy != "optimal" and strategy != "imported":
        return _greedy_total(solver, position.without_limit(), strategy)

    def least_total(search: SolverSearch) -> Total:
        return Total(search.total(position), search.exact)

    return prove_or_narrow(solver, position, effort, solver.recipe.width, least_total)


def _greedy_total(solver: Solver, position: Position, strategy: Greedy) -> Total:
    search = search_for(solver, position)

    def first_choice(here: Position) -> Choice | None:
        if here.guesses_left < 2:
            return None
        guess = next(search.ranked(here, strategy), solver.likeliest(here))
        return Choice(guess, here.guesses_left)

    if (paths := unfold(solver, position, first_choice)) is None:
        return Total(UNWINNABLE, exact=True)
    already_played = len(position.played) * solver.weight(position)
    return Total(solver.total_of(paths) - already_played, exact=True)


def by_wins_in_two(search: SolverSearch, position: Position, allowed: Marks) -> Iterator[int]:
    """The guesses that tell something, by the weight that they and one more guess can win."""
    solver, bounds = search.solver, search.lower_bounds(position)
    useful = np.flatnonzero(allowed & (bounds < UNWINNABLE))
    # A bound credits a candidate's own weight twice: as a bucket, and for winning a turn sooner.
    bounds[solver.matrix.guess_of[position.words]] += solver.weights[position.words]
    return in_order(useful, [bounds, *solver.tie_keys(position)])


def wins_after(search: SolverSearch, position: Position, guess: int) -> int:
    """A weight of words that can be won in time after `guess`: with two guesses left, the most."""
    if position.guesses_left < 1:
        return 0
    solver = search.solver
    buckets = solver.split(position, guess)
    lost = sum(solver.weight(bucket) - _wins(search, bucket) for bucket in buckets)
    return solver.weight(position) - lost


def _wins(search: SolverSearch, position: Position) -> int:
    solver, (words, _, guesses_left) = search.solver, position
    if guesses_left < 1:
        return 0
    if search.total(position) < UNWINNABLE:
        return solver.weight(position)
    if guesses_left == 1:
        playable = solver.matrix.playable[solver.matrix.guess_of[words]] != 0
        return int(solver.weights[words[playable]].max(initial=0))
    is_endgame = len(words) <= _ENDGAME_WORDS and 2 < guesses_left <= _ENDGAME_GUESSES
    guesses = by_wins_in_two(search, position, np.ones(len(solver.guesses), np.bool_))
    tried = islice(guesses, _ENDGAME_WIDTH if is_endgame else 1)
    return max((wins_after(search, position, guess) for guess in tried), default=0)
