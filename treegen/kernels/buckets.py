"""Splitting a position into the buckets of one guess."""

from typing import Any

import numpy as np

from treegen.kernels.compiling import CHECKING, inner
from treegen.kernels.matrix import Array, row_start
from treegen.kernels.state import KernelPosition, KernelState

Bucket = Any  # a record of `state.BUCKET`

_LABEL_LIMIT = 1 << 24  # above every label


@inner
def split(state: KernelState, position: KernelPosition, guess: int) -> tuple[Array, int]:
    """Return the buckets of two or more words, largest first, and the weight of the lone words.

    A word that the guess wins is in neither. The buckets last until the next split at this level.
    """
    matrix, scratch, level = state.matrix, state.scratch, position.turn + 1
    tally, labels = scratch.tally, scratch.temporary
    scratch.played[position.turn] = guess
    scratch.meter[0]["work"] += len(position.words)

    # Step 1. Count the words with each label, and list the labels that two or more share. The
    # labels lie far apart in memory, and a loop without branches can wait for many at once.
    for index, word in enumerate(position.words):
        labels[index] = matrix.cells[np.uint64(row_start(matrix, word) + guess)]
    buckets, count = scratch.buckets[level], 0
    for label in labels[: len(position.words)]:
        tally[label]["size"] += 1
        if tally[label]["size"] == 2:
            buckets[count]["label"] = label
            count += 1
    buckets = buckets[:count]

    # Step 2. Sort those by size, and give each its own stretch of the level's words.
    for bucket in buckets:
        bucket["sort_key"] = _encode_sort_key(tally[bucket["label"]]["size"], bucket["label"])
    _sort_keys_falling(buckets)
    start = 0
    for index, bucket in enumerate(buckets):
        bucket["size"], bucket["label"] = _decode_sort_key(bucket["sort_key"])
        bucket["start"], bucket["weight"] = start, 0
        noted = tally[bucket["label"]]
        noted["bucket"], noted["cursor"] = index, start
        start += bucket["size"]

    # Step 3. Deal out the words in order, so that each bucket has its heaviest first.
    words, alone = scratch.words[level], 0
    for index, word in enumerate(position.words):
        noted = tally[labels[index]]
        if noted["size"] > 1:
            words[noted["cursor"]] = word
            noted["cursor"] += 1
            buckets[noted["bucket"]]["weight"] += state.weights[word]
        elif matrix.guess_of[word] != guess:
            alone += state.weights[word]
    for label in labels[: len(position.words)]:
        tally[label]["size"] = 0
    return buckets, alone


@inner
def position_after(state: KernelState, parent: KernelPosition, bucket: Bucket) -> KernelPosition:
    """Return the position in which only the words of one of the parent's buckets are left."""
    start = bucket["start"]
    words = state.scratch.words[parent.turn + 1][start : start + bucket["size"]]
    return KernelPosition(words, bucket["weight"], parent.turn + 1, parent.guesses_left - 1)


@inner
def _encode_sort_key(size: int, label: int) -> int:
    """Make one number that orders buckets by size and then by label, so that sorting is quick."""
    if CHECKING:
        assert label < _LABEL_LIMIT, "the label does not fit in a sort key"
    return size * _LABEL_LIMIT + label


@inner
def _decode_sort_key(key: int) -> tuple[int, int]:
    return key // _LABEL_LIMIT, key % _LABEL_LIMIT


@inner
def _sort_keys_falling(buckets: Array) -> None:
    """Sort the buckets' keys by insertion. Their other fields stay where they are."""
    for end in range(1, len(buckets)):
        key, at = buckets[end]["sort_key"], end
        while at > 0 and buckets[at - 1]["sort_key"] < key:
            buckets[at]["sort_key"] = buckets[at - 1]["sort_key"]
            at -= 1
        buckets[at]["sort_key"] = key
