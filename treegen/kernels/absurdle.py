"""Kernels for Absurdle, whose host keeps the largest bucket and, of equal ones, the lowest label.

They need a matrix whose labels `order_labels` has put in the host's order. Work is counted in
cells read one at a time; a block read at once counts as `_BLOCK_WORK`.
"""

from typing import NamedTuple

import numpy as np

from treegen.kernels import lanes
from treegen.kernels.blocks import BLOCK
from treegen.kernels.compiling import inner, kernel
from treegen.kernels.legality import forbid
from treegen.kernels.matrix import Array, Matrix, row_start
from treegen.kernels.state import NORMAL

NONE = -1  # no target, or no such guess
_BLOCK_WORK = 4


class Host(NamedTuple):
    """The rules that the host plays by, and the arrays that these kernels work in."""

    matrix: Matrix
    mode: int
    target: int  # the word that must stay in the kept bucket, or NONE
    tally: Array  # a count for each label, zero between calls
    bucket: Array  # scratch: the words that a guess leaves
    legal: Array  # scratch: the guesses that are legal after it
    work: Array  # one number, the work done so far


class Replies(NamedTuple):
    """For each guess, the label and size of the bucket kept. A size of zero rules the guess out."""

    labels: Array
    sizes: Array


def make_host(matrix: Matrix, mode: int, target: int) -> Host:
    return Host(
        matrix,
        mode,
        target,
        tally=np.zeros(matrix.label_counts[0], np.int64),
        bucket=np.zeros(len(matrix.guess_of), np.uint32),
        legal=np.zeros_like(matrix.playable),
        work=np.zeros(1, np.int64),
    )


def order_labels(labels: Array, preferences: Array) -> None:
    """Renumber each row of `labels` in place, so that they rise with `preferences`."""
    rows = np.arange(len(labels))[:, None]
    of_label = np.full((len(labels), int(labels.max()) + 1), np.iinfo(np.int32).max, np.int32)
    of_label[rows, labels] = preferences
    labels[:] = of_label.argsort().argsort().astype(labels.dtype)[rows, labels]


@kernel
def find_replies(host: Host, words: Array, guesses: Array, replies: Replies) -> None:
    """Find the reply to each guess. On entry, `replies.sizes` holds the most that it may leave."""
    for guess in guesses:
        label, size = _reply(host, words, guess, replies.sizes[guess])
        replies.labels[guess], replies.sizes[guess] = label, size


@inner
def _reply(host: Host, words: Array, guess: int, limit: int) -> tuple[int, int]:
    """Return the label and size of the bucket that the host keeps.

    The size is zero if the bucket has more than `limit` words, or does not hold the target.
    """
    matrix, tally = host.matrix, host.tally
    kept, size, read = 0, 0, 0
    while read < len(words) and size <= limit:
        label = np.int64(matrix.cells[np.uint64(row_start(matrix, words[read]) + guess)])
        count = tally[np.uint64(label)] + 1
        tally[np.uint64(label)] = count
        if count > size or (count == size and label < kept):
            kept, size = label, count  # type: ignore[assignment]
        read += 1
    # Clear the tally in whichever way is quicker.
    if 8 * read > len(tally):
        for each in range(len(tally)):
            tally[each] = 0
    else:
        for index in range(read):
            tally[matrix.cells[row_start(matrix, words[index]) + guess]] = 0
    host.work[0] += 4 * (read + 8)  # a guess's labels lie far apart
    is_lost = host.target != NONE and kept != matrix.cells[row_start(matrix, host.target) + guess]
    return kept, 0 if is_lost or size > limit else size


@kernel
def find_finish(host: Host, words: Array, legal: Array, guesses: Array, replies: Replies) -> int:
    """Return the first of `guesses` after which one more guess can leave one word, or NONE."""
    matrix = host.matrix
    for guess in guesses:
        size = 0
        for word in words:
            host.bucket[size] = word
            size += matrix.cells[row_start(matrix, word) + guess] == replies.labels[guess]
            if size == replies.sizes[guess]:
                break
        host.work[0] += len(words)
        found = _can_separate(host, size, legal)
        if found and host.mode != NORMAL:  # rare, so the mode is applied only now
            restrict(host, legal, guess, host.bucket[0], host.legal)
            found = _can_separate(host, size, host.legal)
        if found:
            return guess  # type: ignore[no-any-return]
    return NONE


@inner
def _can_separate(host: Host, size: int, legal: Array) -> bool:
    """Return whether a guess gives each word of the bucket its own label, the target's lowest."""
    matrix, words = host.matrix, host.bucket
    for start in range(0, len(legal), BLOCK):
        if matrix.label_counts[start // BLOCK] < size:
            continue
        alive = lanes.load(legal, start)
        index = 0
        while host.target != NONE and index < size and lanes.largest(alive):
            if words[index] != host.target:
                labels = lanes.load(matrix.cells, row_start(matrix, words[index]) + start)
                wanted = lanes.load(matrix.cells, row_start(matrix, host.target) + start)
                alive &= labels > wanted
            index += 1
        reads, index = 1 + 2 * index, 1
        while index < size and lanes.largest(alive):
            labels = lanes.load(matrix.cells, row_start(matrix, words[index]) + start)
            for earlier in range(index):
                others = lanes.load(matrix.cells, row_start(matrix, words[earlier]) + start)
                alive &= labels != others
            index += 1
            reads += index
        host.work[0] += _BLOCK_WORK * reads
        if lanes.largest(alive):
            return True
    return False


@kernel
def restrict(host: Host, legal: Array, guess: int, word: int, after: Array) -> None:
    """Flag in `after` the guesses that stay legal once `guess` has left `word` a candidate."""
    matrix = host.matrix
    for start in range(0, len(legal), BLOCK):
        lanes.store(after, start, lanes.load(legal, start))
    clue = np.int64(guess), np.int64(matrix.guess_of[word])
    # `forbid` reads only the matrix and the mode of its state, and a host has both.
    forbid(host, after, matrix.cells, matrix.stride, clue)  # type: ignore[arg-type]
    host.work[0] += _BLOCK_WORK * matrix.length**2 * len(legal) // BLOCK
