"""The totals of fixed pairs of opening words.

As in `build`, the second word is skipped where one word is left or the mode forbids it.
"""

from collections.abc import Sequence

import numpy as np

from treegen.game.rules import breach, rows_for
from treegen.solver.position import Position
from treegen.solver.search import UNWINNABLE, Search
from treegen.solver.solver import Solver


class Seconds:
    """The words that may follow `first`, with a lower bound on the total of each pair."""

    def __init__(self, solver: Solver, first: str, seconds: Sequence[str] | None) -> None:
        self._solver, self._first = solver, first
        self._search = Search(solver, solver.objective, solver.start, memo=solver.shared_memo)
        opener = solver.column_of[first]
        if seconds is None:
            columns = np.arange(len(solver.guesses))
        else:
            columns = np.array([solver.column_of[word] for word in seconds], np.int64)
        self._columns = columns[(columns != opener) & (solver.matrix.playable[columns] != 0)]

        buckets = solver.split(solver.start, opener)
        self._buckets = [bucket for bucket in buckets if len(bucket.words) > 1]
        lone = sum(self._search.total(bucket) for bucket in buckets if len(bucket.words) == 1)
        settled = solver.weight(solver.start) + lone
        # There is a row for each bucket and a column for each second word.
        self._bucket_bounds = np.empty((len(self._buckets), len(self._columns)), np.int64)
        for bucket, row in zip(self._buckets, self._bucket_bounds, strict=True):
            bounds = self._search.lower_bounds(bucket)
            # Where the word is illegal or tells nothing, some other guess must split the bucket.
            wasted = solver.weight(bucket) if solver.recipe.game.mode == "normal" else 0
            row[:] = np.where(bounds < UNWINNABLE, bounds, bounds.min() + wasted)[self._columns]
        self._bounds = settled + self._bucket_bounds.sum(0)

    def by_bound(self, count: int | None = None) -> list[tuple[int, str, int]]:
        """Return the most promising words first, each between its bound and its index."""
        order = np.lexsort((self._solver.alphabetical[self._columns], self._bounds))[:count]
        words = self._solver.path(self._columns[order].tolist())
        return list(zip(self._bounds[order].tolist(), words, order.tolist(), strict=True))

    def total(self, index: int, cutoff: int) -> int:
        """Return the least total with the second word at `index`. It is exact below `cutoff`."""
        total, second = int(self._bounds[index]), int(self._columns[index])
        for bucket, bound in zip(
            self._buckets, self._bucket_bounds[:, index].tolist(), strict=True
        ):
            if total >= cutoff:
                break
            total += self._total_of(bucket, second, bound + cutoff - total) - bound
        return total

    def _total_of(self, bucket: Position, second: int, cutoff: int) -> int:
        solver = self._solver
        rows = rows_for([self._first], solver.words[bucket.words[0]])
        if breach(solver.guesses[second], rows, solver.recipe.game.mode):
            return self._search.total(bucket, cutoff=cutoff)
        rest = solver.split(bucket, second)[0]
        if len(rest.words) < len(bucket.words):
            return self._search.total(bucket, second, cutoff)
        # The search would never play a word that tells nothing, but the pair does.
        weight = solver.weight(bucket)
        return weight + self._search.total(rest, cutoff=cutoff - weight)
