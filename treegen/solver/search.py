"""The questions that Python can ask of a board."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

import numpy as np

from treegen.kernels import entry, greedy
from treegen.kernels.families import Families, make_families
from treegen.kernels.lanes import BLOCK
from treegen.kernels.matrix import Array
from treegen.kernels.state import (
    ALL,
    NO_GUESS,
    STRICT,
    UNWINNABLE,
    KernelPosition,
    KernelState,
    make_scratch,
)
from treegen.solver.board import Board, Situation

Greedy = Literal["entropy", "expected", "positional"]

UNLIMITED = 1 << 62
SHALLOWEST_UP_TO = 10  # candidates


class Stopped(Exception):
    """The board's stop flag was set."""


class OverBudget(Exception):
    """The search did as much work as it was allowed."""


class SolverSearch:
    """One line of questions, on one thread. Any number may share a board, and a memo too.

    Work is counted in rows of one block scanned. With a memo of its own, a searcher's work, and so
    whether it keeps its budget, is the same on every run and every machine.
    """

    def __init__(
        self, board: Board, memo: Array, width: int = ALL, budget: int = UNLIMITED
    ) -> None:
        self.board, self.width, self.budget = board, width, budget
        self.work = self.positions = 0
        scratch = board.per_thread("scratch", lambda: make_scratch(board.matrix, board.weighted))
        self.search = KernelState(
            board.matrix, scratch, board.weights, board.mode, width, memo, board.stop
        )

    def total(
        self, situation: Situation, guess: int | None = None, cutoff: int = UNWINNABLE
    ) -> int:
        """The least total, if need be after `guess`. It is exact if it is below `cutoff`."""
        position = self.enter(situation)
        if situation.guesses_left < min(2, len(situation.words)):
            return UNWINNABLE
        if guess is None and len(situation.words) == 1:
            return position.weight
        if situation.guesses_left == 1:
            wins = guess == self.board.matrix.guess_of[situation.words[0]]
            return position.weight if wins else UNWINNABLE
        return self._first_below(position, [] if guess is None else [guess], cutoff)[1]

    def _first_below(
        self, position: KernelPosition, guesses: Iterable[int], cutoff: int
    ) -> tuple[int, int]:
        guess, total = entry.find_total(
            self.search, position, np.fromiter(guesses, np.int64), cutoff
        )
        self.leave()
        return guess, min(total, UNWINNABLE)

    def lower_bounds(self, situation: Situation) -> Array:
        """For each guess, a bound on its total; UNWINNABLE if it is illegal or tells nothing."""
        position, scratch = self.enter(situation), self.search.scratch
        entry.find_gains(self.search, position)
        self.leave()
        gains = scratch.gains[position.turn + 1, : len(self.board.alphabetical)].astype(np.int64)
        useful = gains > self.board.weights[situation.words[0]]
        return np.where(useful, 3 * position.weight - gains, UNWINNABLE)

    def best_guess(self, situation: Situation) -> tuple[int, int] | None:
        """The optimal strategy's guess for two or more words, and the guesses that it needs."""
        first = int(self.board.matrix.guess_of[situation.words[0]])
        if (
            len(situation.words) == 2 <= situation.guesses_left
            and self.board.matrix.playable[first]
        ):
            return first, 2  # the heavier, or of equals the alphabet's first
        total = self.total(situation)
        if total == UNWINNABLE:
            return None
        if len(situation.words) <= SHALLOWEST_UP_TO:
            limits = (
                situation._replace(guesses_left=n) for n in range(2, situation.guesses_left + 1)
            )
            situation = next(
                limited for limited in limits if self.total(limited, None, total + 1) <= total
            )
            total = self.total(situation)  # under a width, a tighter limit can find a lower one
        contenders = self._contenders(situation, total)
        for guesses in islice(contenders, 1), contenders:  # the first comes without a sort
            guess, _ = self._first_below(self.enter(situation), guesses, total + 1)
            if guess != NO_GUESS:
                return guess, situation.guesses_left
        raise AssertionError("no guess reaches the best total")

    def _contenders(self, situation: Situation, total: int) -> Iterator[int]:
        """The guesses that may reach `total`: candidates, then listed answers, then the rest."""
        board, bounds = self.board, self.lower_bounds(situation)
        guesses = np.flatnonzero(bounds <= total)
        if self.width < len(guesses):
            guesses = guesses[np.argsort(bounds[guesses], kind="stable")]
            guesses = guesses[(np.arange(len(guesses)) < self.width) | (bounds[guesses] == total)]
        probes = ~board.marks(situation.words)
        return greedy.in_order(guesses, [probes, ~board.listed, board.alphabetical])

    def winning_guess(self, situation: Situation, probes: bool = True) -> int | None:
        """A guess that keeps every word winnable in time. At width ALL, None is a proof.

        Without `probes`, only candidates are played. A memo must not serve both kinds of question.
        """
        position = self.enter(situation)._replace(weight=len(situation.words))
        search = self.search._replace(weights=self.board.unit_weights)
        if not probes:  # the words that strict mode allows are the candidates
            search = search._replace(matrix=self.board.matrix_of_words, mode=STRICT)
        guess = entry.find_winning_guess(search, thread_families(self.board), position)
        self.leave()
        return None if guess < 0 else guess

    def measure(self, situation: Situation, entropy: bool) -> greedy.Measures:
        board, columns = self.board, len(self.board.matrix.playable)
        labels = board.matrix.label_counts[0]
        tally = board.per_thread("tally", lambda: np.zeros((labels, BLOCK), np.int64))
        measures = greedy.Measures(np.empty(columns, np.uint8), *np.empty((4, columns), np.int64))
        costs = board.entropy_costs if entropy else board.square_costs
        greedy.measure(self.search, self.enter(situation), costs, tally, measures)
        self.search.scratch.meter["work"][0] += len(situation.words) * columns // 8
        self.leave()
        return greedy.Measures(*(column[: len(board.alphabetical)] for column in measures))

    def ranked(self, situation: Situation, strategy: Greedy) -> Iterator[int]:
        """A greedy strategy's guesses for two or more words, best first. Each tells something."""
        board = self.board
        if strategy == "positional":
            guesses = board.matrix.guess_of[situation.words]
            guesses = guesses[board.matrix.playable[guesses] != 0]
            return greedy.in_order(guesses, [-board.positional, board.alphabetical])
        measures = self.measure(situation, entropy=strategy == "entropy")
        splits = measures.largest < board.weights[situation.words].sum()
        if strategy == "entropy":
            ties = [-measures.coloured, -measures.green]
        else:
            ties = [~board.marks(situation.words)]
        keys = [measures.cost, measures.largest, *ties, board.alphabetical]
        return greedy.in_order(np.flatnonzero(splits & (measures.legal != 0)), keys)

    def enter(self, situation: Situation) -> KernelPosition:
        """Make this thread's scratch arrays ready for a kernel call."""
        words, played, guesses_left = situation
        scratch = self.search.scratch
        scratch.played[: len(played)] = played
        meter = scratch.meter[0]
        meter["work"], meter["positions"], meter["budget"] = self.work, self.positions, self.budget
        weight = int(self.board.weights[words].sum()) if self.board.weighted else len(words)
        return KernelPosition(words, weight, len(played), guesses_left)

    def leave(self) -> None:
        """Take the count of the work done, and refuse a result that was cut short."""
        meter = self.search.scratch.meter[0]
        self.work, self.positions = int(meter["work"]), int(meter["positions"])
        if self.board.stop[0]:
            raise Stopped
        if self.work > self.budget:
            raise OverBudget


def thread_families(board: Board) -> Families:
    return board.per_thread("families", lambda: make_families(board.family_numbers))
