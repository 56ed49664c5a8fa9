"""What follows a guess: how many guesses the game takes, and how likely it is to be won in time."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from lookup.treefile import MAX_GUESSES
from treegen.kernels.greedy import in_order
from treegen.kernels.matrix import Array
from treegen.kernels.state import UNWINNABLE
from treegen.solver.board import Board, Situation
from treegen.solver.budgets import Total, least_total
from treegen.solver.search import Greedy, SolverSearch
from treegen.solver.solver import Solver
from treegen.solver.strategies import unfold

# In a small endgame, several guesses are tried for the best chance. Elsewhere, one.
_ENDGAME_WORDS, _ENDGAME_GUESSES, _ENDGAME_WIDTH = 20, 4, 3


def playing_on(situation: Situation) -> Situation:
    """`situation` with the limit lifted."""
    return situation._replace(guesses_left=MAX_GUESSES)


def weight_of(board: Board, situation: Situation) -> int:
    return int(board.weights[situation.words].sum())


def tie_keys(board: Board, situation: Situation) -> list[Array]:
    """Among equals: a candidate, then a listed answer, then the alphabet."""
    return [~board.marks(situation.words), ~board.listed, board.alphabetical]


def last_resort(board: Board, situation: Situation) -> int:
    """The likeliest candidate: played as the last word left, or if nothing else tells anything."""
    return int(board.matrix.guess_of[situation.words[0]])


def total_after(engine: Solver, situation: Situation, guess: int, effort: int) -> Total:
    """For any guess, even one that is illegal or tells nothing, and the strategy from there on."""
    if situation.guesses_left < 1:
        return Total(UNWINNABLE, exact=True)
    total, exact = weight_of(engine.board, situation), True
    for bucket in engine.board.split(situation, guess):
        rest = strategy_total(engine, bucket, effort)
        if rest.guesses >= UNWINNABLE:
            return rest
        total, exact = total + rest.guesses, exact and rest.exact
    return Total(total, exact)


def strategy_total(engine: Solver, situation: Situation, effort: int) -> Total:
    """What the recipe's strategy takes from `situation`. A greedy one has no use for the limit."""
    strategy = engine.recipe.strategy
    if strategy == "optimal" or strategy == "imported":
        return least_total(engine, situation, effort)
    return _greedy_total(engine, playing_on(situation), strategy)


def _greedy_total(engine: Solver, situation: Situation, strategy: Greedy) -> Total:
    searcher = engine.searcher(situation)

    def first_choice(situation: Situation) -> tuple[int, int] | None:
        if situation.guesses_left < 2:
            return None
        guess = next(searcher.ranked(situation, strategy), last_resort(engine.board, situation))
        return guess, situation.guesses_left

    if (paths := unfold(engine, situation, first_choice)) is None:
        return Total(UNWINNABLE, exact=True)
    before = len(situation.played) * weight_of(engine.board, situation)
    return Total(engine.cost(paths) - before, exact=True)


def by_wins_in_two(searcher: SolverSearch, situation: Situation, allowed: Array) -> Iterator[int]:
    """The guesses that tell something, by the weight that they and one more guess can win."""
    board, bounds = searcher.board, searcher.lower_bounds(situation)
    useful = np.flatnonzero(allowed & (bounds < UNWINNABLE))
    # A bound credits a candidate's own weight twice: as a bucket, and for winning a turn sooner.
    bounds[board.matrix.guess_of[situation.words]] += board.weights[situation.words]
    return in_order(useful, [bounds, *tie_keys(board, situation)])


def wins_after(searcher: SolverSearch, situation: Situation, guess: int) -> int:
    """A weight of words that can be won in time after `guess`: with two guesses left, the most."""
    if situation.guesses_left < 1:
        return 0
    board = searcher.board
    buckets = board.split(situation, guess)
    lost = sum(weight_of(board, bucket) - _wins(searcher, bucket) for bucket in buckets)
    return weight_of(board, situation) - lost


def _wins(searcher: SolverSearch, situation: Situation) -> int:
    board, (words, _, guesses_left) = searcher.board, situation
    if guesses_left < 1:
        return 0
    if searcher.total(situation) < UNWINNABLE:
        return weight_of(board, situation)
    if guesses_left == 1:
        playable = board.matrix.playable[board.matrix.guess_of[words]] != 0
        return int(board.weights[words[playable]].max(initial=0))
    endgame = len(words) <= _ENDGAME_WORDS and 2 < guesses_left <= _ENDGAME_GUESSES
    guesses = by_wins_in_two(searcher, situation, np.ones_like(board.listed))
    tried = islice(guesses, _ENDGAME_WIDTH if endgame else 1)
    return max((wins_after(searcher, situation, guess) for guess in tried), default=0)
