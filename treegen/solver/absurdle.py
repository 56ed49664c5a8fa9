"""The search for the shortest win. The host has no choices, so a win is one line of guesses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from lookup import InputError
from lookup.console import counted
from treegen.game.absurdle_host import tie_order
from treegen.game.game import Game
from treegen.game.wordlist import WordList
from treegen.jobs.progress import Progress, Reporter
from treegen.kernels import absurdle as kernels
from treegen.kernels.absurdle import NONE, Replies
from treegen.kernels.absurdle_challenge import (
    Challenge,
    challenge_bytes,
    make_challenge,
    make_sieve,
    sift,
)
from treegen.kernels.lanes import BLOCK
from treegen.kernels.matrix import Array, by_place, fill_patterns
from treegen.kernels.state import NORMAL
from treegen.solver.memory import available_memory
from treegen.solver.search import OverBudget
from treegen.solver.solver import Solver
from treegen.tree.recipe import Recipe

Line = list[int]  # guesses, as columns of the matrix

_FIRST_WIDTH = 4
_WIDENING = 8
_WORK_PER_CALL = 10_000_000  # little enough for Ctrl-C to be felt
_POSITION_WORK = 50_000  # what Python spends on a position, in the kernels' units
_MOST_REMEMBERED = 1 << 20  # positions, of about 100 bytes each


class Outcome(NamedTuple):
    """`proven`: no win is shorter than `guesses`, or, if that is None, there is no win."""

    guesses: list[str] | None
    proven: bool


class _Position(NamedTuple):
    words: Array
    legal: Array  # a flag for each guess


class WinFinder:
    """Searches from where `played` has left `candidates`. Its work is the same on every machine."""

    def __init__(
        self,
        game: Game,
        candidates: Sequence[str],
        played: Sequence[str],
        target: str | None,
        progress: Reporter | None,
    ) -> None:
        self.report = progress or (lambda _: None)
        answers, guesses = WordList("", tuple(candidates)), WordList("", game.accepted)
        self.engine = engine = Solver(Recipe(replace(game, answers=answers, guesses=guesses)))
        self.matrix = matrix = engine.board.matrix
        self.labels = matrix.cells.reshape(-1, matrix.stride)[matrix.length :]
        self._order_labels()
        row = NONE if target is None else engine.row_of[target]
        self.host = kernels.make_host(matrix, engine.board.mode, row)
        self.challenge = None if target is None else self._make_challenge()
        self.start = _Position(np.arange(len(candidates), dtype=np.uint32), matrix.playable)
        for word in played:
            self.start = self._after(self.start, engine.column_of[word], self.start.words)
        # Of guesses that leave as many words, listed answers are the more familiar.
        listed = set(game.answers.words)
        self.unlisted = np.array([word not in listed for word in engine.guesses])
        self.too_few: dict[bytes, int] = {}  # for a position, guesses that are proven too few
        self.openers: tuple[Array, Replies] | None = None
        self.turn = len(played)
        self.width, self.cuts, self.budget = _FIRST_WIDTH, 0, float("inf")

    def shortest(self, limit: int, budget: float) -> Outcome:
        """Find any win within `limit`, then shorter ones, widening until no guess is left out."""
        best = None
        # Playing candidates always wins in the end, so such a search never gives up without a win.
        is_sure = self.challenge is None and limit >= len(self.start.words)
        self.budget = float("inf") if is_sure else budget
        try:
            self.openers = self._useful_guesses(self.start, limit) if limit > 1 else None
            while True:
                cuts = self.cuts
                if line := self._win(self.start, limit, has_win=best is not None):
                    best, limit = list(self.engine.path(line)), len(line) - 1
                    self.budget = budget
                elif self.cuts == cuts:
                    return Outcome(best, proven=True)
                else:
                    self.width *= _WIDENING
        except OverBudget:
            return Outcome(best, proven=False)

    def _win(self, position: _Position, limit: int, has_win: bool) -> Line | None:
        """A win within `limit` guesses. None is a proof unless `cuts` has grown."""
        words, legal = position
        # A useful guess removes a word, and any other only narrows what is legal.
        limit = min(limit, len(words))
        if len(words) == 1 and limit == 1:
            return [int(self.matrix.guess_of[words[0]])]
        key = blake2b(words.tobytes() + np.packbits(legal).tobytes(), digest_size=16).digest()
        self._spend(_POSITION_WORK)
        if limit <= self.too_few.get(key, 1):
            return None

        cuts = self.cuts
        guesses, replies = self._useful_guesses(position, limit)
        if limit == 3 and len(guesses) and replies.sizes[guesses[0]] > 1:
            guesses = self._finishing_guess(position, guesses, replies)
        self.cuts += len(guesses) > self.width
        for done, guess in enumerate(guesses[: self.width].tolist()):
            if position is self.start:
                self._report_search(limit, has_win, done, len(guesses))
            kept = words[self.labels[words, guess] == replies.labels[guess]]
            if rest := self._win(self._after(position, guess, kept), limit - 1, has_win):
                return [guess, *rest]
        if self.cuts == cuts:
            if len(self.too_few) >= _MOST_REMEMBERED:
                self.too_few.clear()
            self.too_few[key] = limit
        return None

    def _useful_guesses(self, position: _Position, limit: int) -> tuple[Array, Replies]:
        """The guesses that may win within `limit`, those that leave the fewest words first."""
        words, legal = position
        # The last guess needs one word, and each before it divides by its buckets at best.
        most = min(len(words) - 1, int(self.matrix.label_counts[0]) ** min(limit - 2, 32))
        if position is self.start and self.openers:  # the costliest position, and met again
            guesses, replies = self.openers
            return guesses[replies.sizes[guesses] <= most], replies
        replies = Replies(*np.zeros((2, len(legal)), np.int32))
        if self.challenge is None:
            replies.sizes[legal != 0] = most
        else:
            sieve = make_sieve(self.challenge, words, legal, most, must_finish=limit == 3)
            sift(self.challenge, sieve, replies.sizes)
        for some in self._batches(np.flatnonzero(replies.sizes), len(words)):
            kernels.find_replies(self.host, words, some, replies)
        guesses = np.flatnonzero(replies.sizes)
        keys = 2 * replies.sizes[guesses] + self.unlisted[guesses]
        self._spend(50 * len(guesses))
        return guesses[np.argsort(keys, kind="stable")], replies

    def _finishing_guess(self, position: _Position, guesses: Array, replies: Replies) -> Array:
        """The first of `guesses` that wins in three, alone in an array, or an empty one."""
        for some in self._batches(guesses, len(position.words) + len(position.legal)):
            guess = kernels.find_finish(self.host, *position, some, replies)
            if guess != NONE:
                return np.array([guess])
        return guesses[:0]

    def _batches(self, guesses: Array, work_each: int) -> Iterator[Array]:
        size = 1 + _WORK_PER_CALL // work_each
        for start in range(0, len(guesses), size):
            self._spend(0)
            yield guesses[start : start + size]

    def _after(self, position: _Position, guess: int, kept: Array) -> _Position:
        if self.host.mode == NORMAL:
            return _Position(kept, position.legal)
        legal = np.empty_like(position.legal)
        kernels.restrict(self.host, position.legal, guess, kept[0], legal)
        return _Position(kept, legal)

    def _spend(self, work: int) -> None:
        self.host.work[0] += work
        if self.host.work[0] > self.budget:
            raise OverBudget

    def _report_search(self, limit: int, has_win: bool, done: int, total: int) -> None:
        title, detail = "Looking for a win", f"{done:,} of {counted(total, 'guess', 'guesses')}"
        if has_win:
            title = f"Won in {self.turn + limit + 1}, trying {self.turn + limit}"
        self.report(Progress(title, done, total, detail))

    def _make_challenge(self) -> Challenge:
        labels = self.labels[:, : len(self.matrix.playable)]
        needed, available = challenge_bytes(labels), available_memory()
        if needed > available:
            raise InputError(
                f"A target among {len(labels):,} answers needs {needed >> 20:,} MB more memory, "
                f"and {max(available, 0) >> 20:,} MB is free. Use shorter lists."
            )
        return make_challenge(labels, self.host.target, self.host.work)

    def _order_labels(self) -> None:
        """Make each guess's labels follow the host's order of ties."""
        engine, length = self.engine, self.matrix.length
        preference = np.full(3**length, -1, np.int32)  # filled as met: long words use few
        guesses, places = engine.encode(engine.guesses), by_place(engine.board.letters)
        patterns = np.empty((BLOCK, places.shape[1]), np.uint32)
        for start in range(0, len(guesses), BLOCK):
            self.report(Progress("Preparing", start, len(guesses)))
            block = guesses[start : start + BLOCK]
            for guess, row in zip(block, patterns, strict=False):
                fill_patterns(guess, places, row)
            met = patterns[: len(block), : len(self.labels)]
            for pattern in np.unique(met[preference[met] < 0]).tolist():
                preference[pattern] = tie_order(pattern, length)
            kernels.order_labels(self.labels[:, start : start + len(block)].T, preference[met])
