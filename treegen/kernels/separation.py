"""Winning with the last two guesses.

The first of the two must *separate* the words, which means giving each a pattern of its own.
"""

from treegen.kernels import lanes
from treegen.kernels.bits import count_bits
from treegen.kernels.blocks import BLOCK, Lanes
from treegen.kernels.compiling import inner
from treegen.kernels.matrix import Array
from treegen.kernels.scan import first_lane
from treegen.kernels.sheets import SPARSITY_FOR_ONE_SCAN, guess_in, labels_at, open_sheet
from treegen.kernels.state import NO_GUESS, KernelPosition, KernelState


@inner
def separating_guess(state: KernelState, position: KernelPosition) -> int:
    """Return the leftmost legal guess that separates the words, or NO_GUESS."""
    open_sheet(state, position, SPARSITY_FOR_ONE_SCAN)
    scratch, level, size = state.scratch, position.turn + 1, len(position.words)
    cells, rows = labels_at(state, position)
    for block in range(scratch.sheets[level]["blocks"]):
        if scratch.ceilings[level, block] >= size:
            start = block * BLOCK
            scratch.meter[0]["work"] += min(size, 4)
            found = _separates(cells[start:], rows, lanes.load(scratch.legal[level], start))
            if lanes.largest(found):
                return guess_in(state, level, start + first_lane(found))
    return NO_GUESS


@inner
def _separates(cells: Array, rows: Array, legal: Lanes) -> Lanes:
    """Flag the legal guesses of one block that separate the words.

    A dozen words are usually enough to rule out the whole block, so this stops as soon as it can.
    """
    alive = lanes.as_lanes(legal, cells.dtype)
    for index, row in enumerate(rows):
        lanes.prefetch(cells, row, 2)
        label = lanes.load(cells, row)
        for earlier in rows[:index]:
            alive = lanes.minimum(alive, label ^ lanes.load(cells, earlier))
        low, high = lanes.flags(alive)
        if low | high == 0:
            break
    return alive


@inner
def shrink_inseparable(state: KernelState, position: KernelPosition) -> int:
    """Move a few words that still cannot be separated to the front, and return their number.

    This holds only in normal mode, where the legal guesses do not depend on the words.
    """
    words, size = position.words, len(position.words)
    step = size // 2
    while step:
        kept = 0
        while kept < size:
            # Swap the next few words with the last few, and try without them.
            few = min(step, size - kept)
            _swap(words, kept, size - few, few)
            fewer = KernelPosition(
                words[: size - few], size - few, position.turn, position.guesses_left
            )
            if size - few > 1 and separating_guess(state, fewer) == NO_GUESS:
                size -= few
            else:
                _swap(words, kept, size - few, few)
                kept += few
        step //= 2
    return size


@inner
def _swap(words: Array, one: int, other: int, count: int) -> None:
    """Exchange two runs of `count` words, which may overlap. Doing it again undoes it."""
    for offset in range(min(count, other - one)):
        at, last = one + offset, other + count - 1 - offset
        words[at], words[last] = words[last], words[at]


@inner
def strike_out(state: KernelState, together: KernelPosition, among: Array) -> int:
    """Drop the untried guesses that leave these words in one bucket, and return their number.

    Only the columns that `among` flags are dropped.
    """
    scratch, level, struck = state.scratch, together.turn + 1, 0
    cells, rows = labels_at(state, together)
    gains, untried = scratch.gains[level], scratch.untried[level]
    for block in range(scratch.sheets[level]["blocks"]):
        start = block * BLOCK
        if untried[block] and lanes.largest(lanes.load(among, start)):
            label = lanes.load(cells[start:], rows[0])
            apart = lanes.as_lanes(lanes.load(among, start) == 0, cells.dtype)
            for row in rows[1:]:
                apart |= label ^ lanes.load(cells[start:], row)
            old = lanes.load(gains, start)
            new = lanes.where(old, apart != 0)
            low, high = lanes.flags(old != new)
            struck += count_bits(low) + count_bits(high)
            lanes.store(gains, start, new)
            untried[block] = lanes.largest(new)
    return struck
