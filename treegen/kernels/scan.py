"""The hot loop: the gain of every legal guess at a position.

A guess's *gain* is the sum, over its buckets, of the heaviest word's weight, plus its own weight
if it is a candidate. Without weights, that is its number of buckets, and one more for a candidate.
"""

import numpy as np

from treegen.kernels import lanes
from treegen.kernels.bits import lowest_bit
from treegen.kernels.compiling import inlined, inner
from treegen.kernels.lanes import BLOCK, Lanes
from treegen.kernels.matrix import Array
from treegen.kernels.sheets import cells_of, column_of, guess_in, row_of
from treegen.kernels.state import KernelPosition, KernelState, is_playable

# Comparing rows in pairs takes time in the square of the words, and marking labels in bit sets in
# words times labels. This is where the two were measured to meet.
_PAIRWISE_WORDS_PER_64_LABELS = 24


@inner
def scan(search: KernelState, position: KernelPosition, floor: int, best_only: bool) -> int:
    """Find the gains above `floor`, as yet without the candidates' own weights.

    Returns the best gain, or `floor` if that is higher. `best_only` skips whatever cannot beat the
    best so far, and stops at a guess that separates every word.
    """
    scratch, level, words = search.scratch, position.turn + 1, position.words
    cells, rows = cells_of(search, level), list_rows(search, position)
    legal, gains = scratch.legal[level], scratch.gains[level]
    ceilings, untried = scratch.ceilings[level], scratch.untried[level]

    best, scanned = floor, 0
    for block in range(scratch.sheets[level]["blocks"]):
        untried[block] = 0
        if ceilings[block] <= floor or (best_only and best >= position.weight):
            continue
        start = block * BLOCK
        labels = search.matrix.label_counts[guess_in(search, level, start) // BLOCK]
        if position.weight != len(words):
            weighed = _weigh_firsts(cells[start:], rows, words, search.weights)
            found = lanes.as_lanes(weighed, gains.dtype)
        elif len(words) <= min(255, _PAIRWISE_WORDS_PER_64_LABELS * ((labels + 63) // 64)):
            found = lanes.as_lanes(_count_firsts(cells[start:], rows), gains.dtype)
        else:
            found = lanes.as_lanes(_count_labels(cells[start:], rows, labels), gains.dtype)
        found = lanes.where(found, lanes.load(legal, start))
        lanes.store(gains, start, found)
        ceilings[block] = untried[block] = lanes.largest(found)
        best = max(best, untried[block])
        floor = best if best_only else floor
        scanned += 1
    scratch.meter[0]["work"] += scanned * len(words)
    return best


@inner
def credit_candidates(search: KernelState, position: KernelPosition) -> int:
    """After `scan`, add each candidate's own weight to its gain. Returns the best such gain."""
    scratch, level, best = search.scratch, position.turn + 1, 0
    gains, untried = scratch.gains[level], scratch.untried[level]
    for word in position.words:
        if is_playable(search, word):
            column = column_of(search, level, search.matrix.guess_of[word])
            block = column // BLOCK
            if untried[block]:
                gain = np.int64(gains[column]) + search.weights[word]
                gains[column] = gain
                scratch.ceilings[level, block] = untried[block] = max(untried[block], gain)
                best = max(best, gain)
    return best


@inner
def favour_splitting(search: KernelState, part: KernelPosition, factor: int) -> None:
    """After `scan`, move up the guesses that make more buckets of `part`, a few of the words."""
    scratch, level = search.scratch, part.turn + 1
    cells, rows = cells_of(search, level), list_rows(search, part)
    gains, untried = scratch.gains[level], scratch.untried[level]
    for block in range(scratch.sheets[level]["blocks"]):
        if untried[block]:
            start = block * BLOCK
            old = lanes.load(gains, start)
            buckets = lanes.as_lanes(_count_firsts(cells[start:], rows), gains.dtype)
            new = lanes.where(
                lanes.add(old, lanes.multiply(lanes.subtract(buckets, 1), factor)), old
            )
            lanes.store(gains, start, new)
            untried[block] = lanes.largest(new)


@inner
def take_best(search: KernelState, position: KernelPosition) -> tuple[int, int]:
    """The untried guess with the most gain, the leftmost of equals, and its gain; else gain 0."""
    scratch, level = search.scratch, position.turn + 1
    untried, gains = scratch.untried[level], scratch.gains[level]
    best = gain = 0
    for block in range(scratch.sheets[level]["blocks"]):
        if untried[block] > gain:
            best, gain = block, untried[block]
    if gain == 0:
        return 0, 0
    column = best * BLOCK + first_lane(lanes.equal(lanes.load(gains, best * BLOCK), gain))
    gains[column] = 0
    untried[best] = lanes.largest(lanes.load(gains, best * BLOCK))
    return guess_in(search, level, column), gain


@inlined
def list_rows(search: KernelState, position: KernelPosition) -> Array:
    """Where each word's row starts in the position's sheet."""
    rows = search.scratch.rows[: len(position.words)]
    for index, word in enumerate(position.words):
        rows[index] = row_of(search, position.turn + 1, word)
    return rows


@inner
def first_lane(found: Lanes) -> int:
    low, high = lanes.flags(found)
    lane: int = lowest_bit(low) if low else 64 + lowest_bit(high)
    return lane


@inner
def _count_firsts(cells: Array, rows: Array) -> Lanes:
    """Count the words that share a label with no earlier word, two words at a time."""
    odd = len(rows) % 2
    count = lanes.as_lanes(odd, cells.dtype)
    for row in rows:
        lanes.prefetch(cells, row, 3)
    for index in range(odd, len(rows), 2):
        one, other = lanes.load(cells, rows[index]), lanes.load(cells, rows[index + 1])
        one_is_first = lanes.as_lanes(1, cells.dtype)
        other_is_first = lanes.minimum(one_is_first, lanes.differ(other, one))
        for row in rows[:index]:
            earlier = lanes.load(cells, row)
            one_is_first = lanes.minimum(one_is_first, lanes.differ(one, earlier))
            other_is_first = lanes.minimum(other_is_first, lanes.differ(other, earlier))
        count = lanes.add(count, lanes.add(one_is_first, other_is_first))
    return count


@inner
def _weigh_firsts(cells: Array, rows: Array, words: Array, weights: Array) -> Lanes:
    """The words come heaviest first, so the first with each label is its bucket's heaviest."""
    total = lanes.as_lanes(0, np.uint64)
    for index, row in enumerate(rows):
        lanes.prefetch(cells, row, 1)
        label, is_first = lanes.load(cells, row), lanes.as_lanes(1, cells.dtype)
        for earlier in rows[:index]:
            is_first = lanes.minimum(is_first, lanes.differ(label, lanes.load(cells, earlier)))
        weight = lanes.as_lanes(weights[words[index]], np.uint64)
        total = lanes.add(total, lanes.where(weight, is_first))
    return total


@inner
def _count_labels(cells: Array, rows: Array, labels: int) -> Lanes:
    """Mark the labels that occur, 64 of them in each pass, and count the marks."""
    count = lanes.as_lanes(0, np.uint32)
    for base in range(0, labels, 64):
        low = high = lanes.as_lanes(0, np.uint32)
        for row in rows:
            lanes.prefetch(cells, row, 1)
            label = lanes.subtract(lanes.as_lanes(lanes.load(cells, row), np.uint32), base)
            low = lanes.either(low, lanes.one_hot(label))
            high = lanes.either(high, lanes.one_hot(lanes.subtract(label, 32)))
        count = lanes.add(count, lanes.add(lanes.bit_count(low), lanes.bit_count(high)))
    return count
