"""The search for the shortest win. The host has no choices, so a win is one line of guesses."""

from collections.abc import Callable, Iterator
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from lookup import InputError
from lookup.console import counted
from treegen.game.absurdle_host import tie_order
from treegen.kernels import entry
from treegen.kernels.entry import BLOCK, NONE, NORMAL, Array, Challenge, Replies
from treegen.solver.budget import OverBudget, attempt
from treegen.solver.memory import available_memory
from treegen.solver.problem import Problem
from treegen.solver.solver import Solver

Report = Callable[
    [str, int, int, str], None
]  # is told a title, the work done, its total and a detail
Line = list[int]  # guesses, as columns of the matrix

_FIRST_WIDTH = 4
_WIDENING = 8
_WORK_PER_CALL = 10_000_000  # little enough for Ctrl-C to be felt
_POSITION_WORK = 50_000  # what Python spends on a position, in the kernels' units
_MOST_REMEMBERED = 1 << 20  # positions, of about 100 bytes each


class ShortestWin(NamedTuple):
    """`proven`: no win is shorter than `guesses`, or, if that is None, there is no win."""

    guesses: list[str] | None
    proven: bool


class WinFinder:
    """Searches from where the problem's game stands. Its work is the same on every machine.

    Absurdle has no limit, so a position here is just `words`, the rows that are left, and `legal`,
    a flag for each guess.
    """

    def __init__(self, problem: Problem, target: str | None, report: Report) -> None:
        self.report = report
        self.solver = solver = Solver(problem)
        self.matrix, self.labels = solver.matrix, solver.labels
        self._order_labels()
        row = NONE if target is None else solver.row_of[target]
        self.host = entry.make_host(self.matrix, solver.mode, row)
        self.challenge = None if target is None else self._make_challenge()
        self.first_words, self.first_legal = solver.start.words, self.matrix.playable
        for guess in solver.start.played:
            self.first_legal = self._legal_after(self.first_legal, guess, self.first_words)
        self.too_few: dict[bytes, int] = {}  # for a position, guesses that are proven too few
        self.openers: tuple[Array, Replies] | None = None
        self.turn = len(problem.played)
        self.width, self.cuts, self.budget = _FIRST_WIDTH, 0, float("inf")

    def shortest(self, limit: int, budget: float) -> ShortestWin:
        """Find any win within `limit`, then shorter ones, widening until no guess is left out."""
        found: list[list[str]] = []  # ever shorter
        # Playing candidates always wins in the end, so such a search never gives up without a win.
        is_sure = self.challenge is None and limit >= len(self.first_words)
        self.budget = float("inf") if is_sure else budget
        proven = attempt(lambda: self._shorten(found, limit, budget), False)
        return ShortestWin(found[-1] if found else None, proven)

    def _shorten(self, found: list[list[str]], limit: int, budget: float) -> bool:
        """Add wins to `found`, until it is proven that there is no shorter one."""
        start = self.first_words, self.first_legal
        self.openers = self._useful_guesses(*start, limit) if limit > 1 else None
        while True:
            cuts = self.cuts
            if line := self._win(*start, limit, has_win=bool(found)):
                found.append(list(self.solver.path(line)))
                limit, self.budget = len(line) - 1, budget
            elif self.cuts == cuts:
                return True
            else:
                self.width *= _WIDENING

    def _win(self, words: Array, legal: Array, limit: int, has_win: bool) -> Line | None:
        """A win within `limit` guesses. None is a proof unless `cuts` has grown."""
        # A useful guess removes a word, and any other only narrows what is legal.
        limit = min(limit, len(words))
        if len(words) == 1 and limit == 1:
            return [int(self.matrix.guess_of[words[0]])]
        key = blake2b(words.tobytes() + np.packbits(legal).tobytes(), digest_size=16).digest()
        self._spend(_POSITION_WORK)
        if limit <= self.too_few.get(key, 1):
            return None

        cuts = self.cuts
        guesses, replies = self._useful_guesses(words, legal, limit)
        if limit == 3 and len(guesses) and replies.sizes[guesses[0]] > 1:
            guesses = self._finishing_guess(words, legal, guesses, replies)
        if len(guesses) > self.width:
            self.cuts += 1
        for done, guess in enumerate(guesses[: self.width].tolist()):
            if words is self.first_words:
                self._report_search(limit, has_win, done, len(guesses))
            kept = words[self.labels[words, guess] == replies.labels[guess]]
            if rest := self._win(kept, self._legal_after(legal, guess, kept), limit - 1, has_win):
                return [guess, *rest]
        if self.cuts == cuts:
            if len(self.too_few) >= _MOST_REMEMBERED:
                self.too_few.clear()
            self.too_few[key] = limit
        return None

    def _useful_guesses(self, words: Array, legal: Array, limit: int) -> tuple[Array, Replies]:
        """The guesses that may win within `limit`, those that leave the fewest words first."""
        # The last guess needs one word, and each before it divides by its buckets at best.
        most = min(len(words) - 1, int(self.matrix.label_counts[0]) ** min(limit - 2, 32))
        if words is self.first_words and self.openers:  # the costliest position, and met again
            guesses, replies = self.openers
            return guesses[replies.sizes[guesses] <= most], replies
        replies = Replies(*np.zeros((2, len(legal)), np.int32))
        if self.challenge is None:
            replies.sizes[legal != 0] = most
        else:
            sieve = entry.make_sieve(self.challenge, words, legal, most, must_finish=limit == 3)
            entry.sift(self.challenge, sieve, replies.sizes)
        for some in self._batches(np.flatnonzero(replies.sizes), len(words)):
            entry.find_replies(self.host, words, some, replies)
        guesses = np.flatnonzero(replies.sizes)
        # Of guesses that leave as many words, listed answers are the more familiar.
        order = np.lexsort([~self.solver.listed[guesses], replies.sizes[guesses]])
        self._spend(50 * len(guesses))
        return guesses[order], replies

    def _finishing_guess(
        self, words: Array, legal: Array, guesses: Array, replies: Replies
    ) -> Array:
        """The first of `guesses` that wins in three, alone in an array, or an empty one."""
        for some in self._batches(guesses, len(words) + len(legal)):
            guess = entry.find_finish(self.host, words, legal, some, replies)
            if guess != NONE:
                return np.array([guess])
        return guesses[:0]

    def _batches(self, guesses: Array, work_each: int) -> Iterator[Array]:
        size = 1 + _WORK_PER_CALL // work_each
        for start in range(0, len(guesses), size):
            self._spend(0)
            yield guesses[start : start + size]

    def _legal_after(self, legal: Array, guess: int, kept: Array) -> Array:
        if self.host.mode == NORMAL:
            return legal
        after = np.empty_like(legal)
        entry.restrict(self.host, legal, guess, kept[0], after)
        return after

    def _spend(self, work: int) -> None:
        self.host.work[0] += work
        if self.host.work[0] > self.budget:
            raise OverBudget

    def _report_search(self, limit: int, has_win: bool, done: int, total: int) -> None:
        title, detail = "Looking for a win", f"{done:,} of {counted(total, 'guess', 'guesses')}"
        if has_win:
            title = f"Won in {self.turn + limit + 1}, trying {self.turn + limit}"
        self.report(title, done, total, detail)

    def _make_challenge(self) -> Challenge:
        labels = self.labels[:, : len(self.matrix.playable)]
        needed, available = entry.challenge_bytes(labels), available_memory()
        if needed > available:
            raise InputError(
                f"A target among {len(labels):,} answers needs {needed >> 20:,} MB more memory, "
                f"and {max(available, 0) >> 20:,} MB is free. Use shorter lists."
            )
        return entry.make_challenge(labels, self.host.target, self.host.work)

    def _order_labels(self) -> None:
        """Make each guess's labels follow the host's order of ties."""
        solver, length = self.solver, self.matrix.length
        preference = np.full(3**length, -1, np.int32)  # filled as met: long words use few
        guesses, places = solver.encode(solver.guesses), entry.by_place(solver.letters)
        patterns = np.empty((BLOCK, places.shape[1]), np.uint32)
        for start in range(0, len(guesses), BLOCK):
            self.report("Preparing", start, len(guesses), "")
            block = guesses[start : start + BLOCK]
            for guess, row in zip(block, patterns, strict=False):
                entry.fill_patterns(guess, places, row)
            met = patterns[: len(block), : len(self.labels)]
            for pattern in np.unique(met[preference[met] < 0]).tolist():
                preference[pattern] = tie_order(pattern, length)
            entry.order_labels(self.labels[:, start : start + len(block)].T, preference[met])
