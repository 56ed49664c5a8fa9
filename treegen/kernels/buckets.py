"""Splitting a position by one guess."""

from typing import Any

import numpy as np

from treegen.kernels.compiling import inner
from treegen.kernels.matrix import Array, row_start
from treegen.kernels.state import KernelPosition, KernelState

Bucket = Any  # a record of `state.BUCKET`

_LABEL_BITS = 24


@inner
def split(search: KernelState, position: KernelPosition, guess: int) -> tuple[Array, int]:
    """The buckets of two or more words, largest first, and the weight of the words left alone.

    A word that the guess wins is in neither.
    """
    matrix, scratch, level = search.matrix, search.scratch, position.turn + 1
    sizes, cursors, order = scratch.tally[0], scratch.tally[1], scratch.tally[2]
    labels, words = scratch.rows, scratch.words[level]
    scratch.played[position.turn] = guess
    scratch.meter[0]["work"] += len(position.words)

    count = 0
    for index, word in enumerate(position.words):
        label = labels[index] = matrix.cells[np.uint64(row_start(matrix, word) + guess)]
        sizes[label] += 1
        if sizes[label] == 2:
            order[count] = label
            count += 1
    for index in range(count):
        order[index] += sizes[order[index]] << _LABEL_BITS
    _sort_falling(order[:count])

    buckets, start = scratch.buckets[level, :count], 0
    for index, bucket in enumerate(buckets):
        label, size = order[index] & (1 << _LABEL_BITS) - 1, order[index] >> _LABEL_BITS
        bucket["start"], bucket["size"], bucket["weight"] = start, size, 0
        cursors[label], sizes[label] = start, -1 - index
        start += size

    alone = 0
    for index, word in enumerate(position.words):
        label = labels[index]
        if sizes[label] < 0:
            words[cursors[label]] = word
            cursors[label] += 1
            buckets[-1 - sizes[label]]["weight"] += search.weights[word]
        elif matrix.guess_of[word] != guess:
            alone += search.weights[word]
    for label in labels[: len(position.words)]:
        sizes[label] = 0
    return buckets, alone


@inner
def position_after(search: KernelState, parent: KernelPosition, bucket: Bucket) -> KernelPosition:
    start = bucket["start"]
    words = search.scratch.words[parent.turn + 1][start : start + bucket["size"]]
    return KernelPosition(words, bucket["weight"], parent.turn + 1, parent.guesses_left - 1)


@inner
def _sort_falling(numbers: Array) -> None:
    for end in range(1, len(numbers)):
        number, at = numbers[end], end
        while at > 0 and numbers[at - 1] < number:
            numbers[at] = numbers[at - 1]
            at -= 1
        numbers[at] = number
