"""The hot loop, which finds the gain of every legal guess at a position.

A guess's *gain* is the sum, over its buckets, of the heaviest word's weight, plus its own weight
if it is a candidate. Without weights, that is its number of buckets, and one more for a candidate.
"""

import numpy as np

from treegen.kernels import lanes
from treegen.kernels.bits import count_bits, lowest_bit
from treegen.kernels.blocks import BLOCK, STRIP, Lanes
from treegen.kernels.compiling import CHECKING, inner
from treegen.kernels.matrix import Array
from treegen.kernels.sheets import column_of, guess_in, labels_at
from treegen.kernels.state import NOT_COPIED, KernelPosition, KernelState, is_playable
from treegen.kernels.weighing import is_first, weigh_block, weigh_one

# Comparing rows in pairs takes time in the square of the words, and marking labels in bit sets in
# words times labels. This is where the two were measured to meet.
_PAIRWISE_WORDS = 22
_PAIRWISE_WORDS_PER_32_LABELS = 10  # if every gain is wanted
_MOST_IN_A_BYTE = 255  # the pairwise count is kept in lanes that may be one byte wide
_MOST_SAMPLED = 28
_LANES_PER_PASS = 2  # counting so many guesses one by one costs as much as a pass over a strip


@inner
def scan(state: KernelState, position: KernelPosition, floor: int, best_only: bool) -> int:
    """Fill the level's `gains` for every block that may hold a gain above `floor`.

    Return the best gain, or `floor` if that is higher. The gains do not yet include the candidates'
    own weights, which `credit_candidates` adds. With `best_only`, skip the blocks that cannot beat
    the best so far, and stop at a guess that separates every word. A gain below the floor may be
    overstated, though not so far as to reach the floor. By weight, it may be given as 0.
    """
    scratch, level, words = state.scratch, position.turn + 1, position.words
    cells, rows = labels_at(state, position)
    legal, gains = scratch.legal[level], scratch.gains[level]
    ceilings, untried = scratch.ceilings[level], scratch.untried[level]

    is_copied = scratch.sheets[level]["owner"] != NOT_COPIED
    is_weighted = position.weight != len(words)
    best, scanned = floor, 0
    for block in range(scratch.sheets[level]["blocks"]):
        untried[block] = 0
        if ceilings[block] <= floor or (best_only and best >= position.weight):
            continue
        start = block * BLOCK
        labels = state.matrix.label_counts[0 if is_copied else block]
        if is_weighted:
            wanted = lanes.load(legal, start)
            weigh_block(state, position, cells[start:], rows, labels, wanted, floor, gains[start:])
            found = lanes.load(gains, start)
        elif len(words) <= _most_words_in_pairs(labels, floor):
            found = lanes.as_lanes(_count_firsts(cells[start:], rows), gains.dtype)
        else:
            for at in range(start, start + BLOCK, STRIP):
                strip = lanes.load_strip(legal, at)
                if lanes.flags(strip)[0]:
                    _count_labels(cells[at:], rows, labels, floor, strip, gains[at:], scratch.met)
            found = lanes.load(gains, start)
        found = lanes.where(found, lanes.load(legal, start))
        lanes.store(gains, start, found)
        untried[block] = lanes.largest(found)
        ceilings[block] = max(untried[block], floor * is_weighted)
        best = max(best, untried[block])
        floor = best if best_only else floor
        scanned += 1
    scratch.meter[0]["work"] += scanned * len(words)
    return best


@inner
def credit_candidates(state: KernelState, position: KernelPosition, floor: int) -> int:
    """After `scan`, add each candidate's own weight to its gain. Return the best such gain."""
    scratch, level, best = state.scratch, position.turn + 1, 0
    gains, untried = scratch.gains[level], scratch.untried[level]
    is_weighted = position.weight != len(position.words)
    cells, rows = labels_at(state, position)
    for word in position.words:
        if is_playable(state, word):
            column = column_of(state, level, state.matrix.guess_of[word])
            block, own = column // BLOCK, state.weights[word]
            gain = np.int64(gains[column]) if untried[block] else 0
            if is_weighted and gain == 0:  # its own weight may lift it above the floor
                gain = weigh_one(state, position, cells[column:], rows, max(0, floor - own))
            if gain:
                if not untried[block]:  # it was passed over, and may hold older gains
                    lanes.store(gains, block * BLOCK, lanes.as_lanes(0, np.uint8))
                gains[column] = gain + own
                untried[block] = max(untried[block], gain + own)
                best = max(best, gain + own)
                scratch.ceilings[level, block] = max(scratch.ceilings[level, block], gain + own)
    return best


@inner
def favour_splitting(state: KernelState, part: KernelPosition, factor: int) -> None:
    """After `scan`, move up the guesses that make more buckets of `part`, or of a sample of it."""
    scratch, level = state.scratch, part.turn + 1
    cells, rows = labels_at(state, part)
    sampled = min(len(rows), _MOST_SAMPLED)
    for index in range(sampled):
        rows[index] = rows[index * len(rows) // sampled]
    rows = rows[:sampled]
    gains, untried = scratch.gains[level], scratch.untried[level]
    for block in range(scratch.sheets[level]["blocks"]):
        if untried[block]:
            start = block * BLOCK
            old = lanes.load(gains, start)
            buckets = lanes.as_lanes(_count_firsts(cells[start:], rows), gains.dtype)
            new = lanes.where(old + (buckets - 1) * factor, old)
            lanes.store(gains, start, new)
            untried[block] = lanes.largest(new)


@inner
def take_best(state: KernelState, position: KernelPosition) -> tuple[int, int]:
    """Return the untried guess with the most gain, and that gain, and mark the guess as tried.

    Of equal guesses, the leftmost is taken. A gain of 0 means that no guess is left.
    """
    scratch, level = state.scratch, position.turn + 1
    untried, gains = scratch.untried[level], scratch.gains[level]
    best = gain = 0
    for block in range(scratch.sheets[level]["blocks"]):
        if untried[block] > gain:
            best, gain = block, untried[block]
    if gain == 0:
        return 0, 0
    column = best * BLOCK + first_lane(lanes.load(gains, best * BLOCK) == gain)
    if CHECKING:
        assert column // BLOCK == best, "`untried` holds a gain that its block does not have"
    gains[column] = 0
    untried[best] = lanes.largest(lanes.load(gains, best * BLOCK))
    return guess_in(state, level, column), gain


@inner
def first_lane(found: Lanes) -> int:
    """Return the index of the first lane that is not zero."""
    low, high = lanes.flags(found)
    lane: int = lowest_bit(low) if low else 64 + lowest_bit(high)
    return lane


@inner
def _most_words_in_pairs(labels: int, floor: int) -> int:
    """Return the most words for which `_count_firsts` is quicker than `_count_labels`."""
    if floor > 1:
        return _PAIRWISE_WORDS
    return min(_MOST_IN_A_BYTE, _PAIRWISE_WORDS_PER_32_LABELS * ((labels + 31) // 32))


@inner
def _count_firsts(cells: Array, rows: Array) -> Lanes:
    """Count each guess's buckets, as the words that share a label with no earlier word."""
    count = lanes.as_lanes(0, cells.dtype)
    for index, row in enumerate(rows):
        lanes.prefetch(cells, row, 2)
        count += is_first(cells, rows, index)
    return count


@inner
def _count_labels(
    cells: Array, rows: Array, labels: int, floor: int, legal: Lanes, gains: Array, met: Array
) -> None:
    """Count the buckets of a strip of guesses, or show that they are fewer than `floor`.

    Each pass marks 32 labels in bit sets. At best, every word with a later label has a bucket to
    itself, which gives an upper bound. The common labels come first, so that bound is close.
    """
    marked = lanes.strip_lanes(0, gains.dtype)
    for base in range(0, labels, 32):
        later = lanes.strip_lanes(0, cells.dtype)
        seen_0 = seen_8 = seen_16 = seen_24 = lanes.strip_lanes(0, np.uint8)
        for row in rows:
            lanes.prefetch_strip(cells, row, 1)
            label = lanes.load_strip(cells, row)
            low, high = lanes.one_hot(label ^ base)
            seen_0, seen_8 = seen_0 | low, seen_8 | high
            low, high = lanes.one_hot(label ^ (base + 16))
            seen_16, seen_24 = seen_16 | low, seen_24 | high
            later = lanes.capped_sum(later, label > base + 31)
        for seen in seen_0, seen_8, seen_16, seen_24:
            marked += lanes.bit_count(seen)
        most = marked + lanes.minimum(later, max(0, labels - base - 32))
        lanes.store(gains, 0, most)
        (unsure,) = lanes.flags(legal & (later > 1) & (most >= floor))
        if count_bits(unsure) <= _LANES_PER_PASS:
            break
    while unsure:
        lane = lowest_bit(unsure)
        gains[lane] = _count_one(cells[lane:], rows, labels, met)
        unsure &= unsure - np.uint64(1)  # clears the lowest bit


@inner
def _count_one(cells: Array, rows: Array, labels: int, met: Array) -> int:
    """Count the buckets of a single guess. The flags in `met` are clear between calls."""
    for row in rows:
        met[cells[row]] = 1
    count = 0
    for start in range(0, labels, BLOCK):
        low, high = lanes.flags(lanes.load(met, start))
        count += count_bits(low) + count_bits(high)
        lanes.store(met, start, lanes.as_lanes(0, np.uint8))
    return count
