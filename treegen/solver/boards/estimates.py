"""Ranking the guesses for several boards by an estimate of what each would leave.

Alone, a board wastes more guesses the more words it has, and the more alike they are. Each other
open board lowers that, since its answer is a free probe. The estimate treats each board
apart, which makes it quick enough for many guesses. `lookahead.py` then tries the best of them.
"""

from functools import lru_cache

import numpy as np

from treegen.kernels.entry import LEFT_BY_ANOTHER_BOARD, SHARE_SCALE, Array, unscaled
from treegen.solver.boards.position import Board, Boards, alone
from treegen.solver.scores import measure
from treegen.solver.solver import Solver

_POWER = 0.7  # waste grows as this power of the logarithm of a count of words
_WASTE_BY_WORDS, _WASTE_BY_LOOKALIKES = 0.6, 0.75
_MOST_COMPARED = 100  # words: a larger board is judged by its size alone
_TYPICAL_ANSWERS = 128

_SHORTLISTED_PROBES, _SHORTLISTED_CANDIDATES, _SHORTLISTED_LIKELIEST = 80, 40, 5
_NATS_FOR_A_WIN = 4  # what the shortlist gives for winning a board at once
_BOARDS_REMEMBERED = 256


class Estimator:
    """Shared by all threads. `playable` has the guesses in the order that breaks ties."""

    def __init__(self, solver: Solver, playable: Array) -> None:
        self._solver, self._playable = solver, playable
        answers = solver.recipe.game.answers.words
        typical = answers[:: -(-len(answers) // _TYPICAL_ANSWERS)]
        self._typical = np.array([solver.column_of[word] for word in typical])
        # The same few boards follow the opener in game after game.
        self._entropy_left = lru_cache(_BOARDS_REMEMBERED)(self._find_entropy_left)
        self._likeness = lru_cache(_BOARDS_REMEMBERED)(self._find_likeness)

    def ranked(self, boards: Boards) -> list[int]:
        """Return the promising guesses, best first. Each tells something."""
        guesses = self._shortlist(boards)
        wasted, discount = np.ones((2, len(guesses)))
        later, tells = np.zeros(len(guesses)), np.zeros(len(guesses), np.bool_)
        for board, copies in boards.copies.items():
            stays_open, waste, splits = self._after(board, guesses)
            left_by_board = 1 - stays_open * (1 - LEFT_BY_ANOTHER_BOARD)
            wasted *= stays_open**copies
            discount *= left_by_board**copies
            later += copies * waste / left_by_board  # a board does not help itself
            tells |= splits
        waste = (wasted + discount * later).round(9)
        # With no guess to spare, only a guess that wins a board keeps the game alive.
        keys = [waste, wasted.round(9)] if boards.spare == 0 else [waste]
        return [int(guesses[index]) for index in np.lexsort(keys) if tells[index]]

    def _shortlist(self, boards: Boards) -> Array:
        """Choose by entropy, which the scan finds for every guess. Small boards count for more."""
        solver = self._solver
        entropy, chance = np.zeros((2, len(solver.guesses)))
        for board, copies in boards.copies.items():
            weights = solver.weights[list(board)]
            shares = weights / weights.sum()
            now = -(shares * np.log(shares)).sum()
            entropy += self._entropy_left(board) * (copies / (1 + now))
            chance[solver.matrix.guess_of[list(board)]] = 1 - (1 - shares) ** copies
        entropy, chance = entropy[self._playable], chance[self._playable]
        candidates = np.flatnonzero(chance)
        promise = (entropy - _NATS_FOR_A_WIN * chance)[candidates]
        chosen = (
            _least(entropy, _SHORTLISTED_PROBES),
            candidates[_least(promise, _SHORTLISTED_CANDIDATES)],
            candidates[_least(-chance[candidates], _SHORTLISTED_LIKELIEST)],
        )
        shortlist: Array = self._playable[np.unique(np.concatenate(chosen))]
        return shortlist

    def _after(self, board: Board, guesses: Array) -> tuple[Array, Array, Array]:
        """For each guess: the chance that the board stays open, its waste, and whether it splits.

        A word's *rivals* are the words of its bucket, by weight, with itself as one.
        """
        solver, rows = self._solver, np.array(board)
        weights = solver.weights[rows].astype(np.float64)
        labels = solver.labels[rows[:, None], guesses]
        if len(board) <= _MOST_COMPARED:
            together = labels[:, None] == labels
            bucket_weights = np.matmul(self._likeness(board)[:, None] * weights, together)[:, 0]
            scale = _WASTE_BY_LOOKALIKES
        else:
            buckets = labels + (int(labels.max()) + 1) * np.arange(len(guesses))
            bucket_weights = np.bincount(buckets.ravel(), weights.repeat(len(guesses)))[buckets]
            scale = _WASTE_BY_WORDS
        rivals = bucket_weights / weights[:, None]
        shares, wins = weights / weights.sum(), solver.matrix.guess_of[rows, None] == guesses
        waste = scale * shares @ np.log(rivals) ** _POWER
        return 1 - shares @ wins, waste, (labels != labels[0]).any(axis=0)

    def _find_likeness(self, board: Board) -> Array:
        """For each two words, the share of typical answers that would not tell them apart."""
        labels = self._solver.labels[np.array(board)[:, None], self._typical]
        likeness: Array = (labels[:, None] == labels).mean(axis=2)
        return likeness

    def _find_entropy_left(self, board: Board) -> Array:
        """For each guess, the entropy that it leaves, in nats, but for a constant."""
        solver, position = self._solver, alone(board, 1)
        cost = measure(solver, position, entropy=True).cost
        if len(solver.entropy_costs.table):
            return unscaled(cost) / solver.weight(position)
        return cost / SHARE_SCALE  # weights too large for a table are costed as shares


def _least(values: Array, count: int) -> Array:
    """Return the indices of the `count` least values. Of equal ones, the first are taken."""
    if len(values) <= count:
        return np.arange(len(values))
    values = values.round(9)
    within = np.flatnonzero(values <= np.partition(values, count)[count])
    return within[np.argsort(values[within], kind="stable")[:count]]
