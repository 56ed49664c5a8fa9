"""The gains of one block of guesses, where words have different weights.

The words come heaviest first. So a guess gains the whole weight, less its *clashes*: the words that
share a label with an earlier word. Most guesses clash too much within the first dozen words.
"""

import numpy as np

from treegen.kernels import lanes
from treegen.kernels.bits import count_bits
from treegen.kernels.blocks import STRIP, Lanes
from treegen.kernels.compiling import inner
from treegen.kernels.matrix import Array
from treegen.kernels.sheets import list_lanes
from treegen.kernels.state import KernelPosition, KernelState

_FULL_BYTE = 255
_PAIRWISE_WORDS = 96  # with more, comparing rows in pairs is slower than a table
_FEW_LANES = 12  # so many guesses, and one more for two words, take as long as a whole block
_WORDS_PER_LANE = 4  # comparing a word with so many others takes as long as one guess by itself


@inner
def weigh_block(
    state: KernelState,
    position: KernelPosition,
    cells: Array,
    rows: Array,
    labels: int,
    legal: Lanes,
    floor: int,
    gains: Array,
) -> None:
    """Write the gain of each legal guess, or perhaps 0 where that is no more than `floor`."""
    hopeful = _sift(state, position, cells, rows, legal, floor)
    low, high = lanes.flags(hopeful)
    count = count_bits(low) + count_bits(high)
    if len(rows) <= _PAIRWISE_WORDS and count > _FEW_LANES + len(rows) // 2:
        lanes.store(gains, 0, _weigh_all(state, position, cells, rows, gains))
        return
    lanes.store(gains, 0, lanes.as_lanes(0, np.uint8))
    listed = state.scratch.lanes[:count]
    list_lanes(hopeful, 0, listed)
    for start in range(0, count, STRIP):
        some = listed[start : start + STRIP]
        if len(some) * len(rows) > labels:
            _weigh_by_table(state, position, cells, rows, some, labels, gains)
        else:
            for lane in some:
                gains[lane] = weigh_one(state, position, cells[lane:], rows, floor)


@inner
def _weigh_by_table(
    state: KernelState,
    position: KernelPosition,
    cells: Array,
    rows: Array,
    some: Array,
    labels: int,
    gains: Array,
) -> None:
    """Write the gains of up to a strip of guesses. The table is clear between calls.

    Each word's weight is stored under its label, lightest word first, so that the heaviest of each
    bucket is left. That takes no comparison, and no step waits for another.
    """
    table = state.scratch.heaviest
    for index in range(len(rows) - 1, -1, -1):
        lanes.prefetch(cells, rows[index], 1)
        weight, row = state.weights[position.words[index]], cells[rows[index] :]
        for place in range(np.uint64(len(some))):
            table[np.uint64(row[some[place]]) * np.uint64(STRIP) + place] = weight
    total = lanes.strip_lanes(0, gains.dtype)
    for start in range(0, labels * STRIP, STRIP):
        total += lanes.load_strip(table, start)
        lanes.store(table, start, lanes.strip_lanes(0, np.uint8))
    lanes.store(table, 0, total)
    for place, lane in enumerate(some):
        gains[lane], table[place] = table[place], 0


@inner
def weigh_one(
    state: KernelState, position: KernelPosition, cells: Array, rows: Array, floor: int
) -> int:
    """Return the gain of the guess in the first column, or 0 if it is no more than `floor`."""
    meter, tally, gain = state.scratch.meter[0], state.scratch.tally, position.weight
    meter["stamp"] += 1  # a new stamp spares clearing the tally
    stamp = meter["stamp"]
    for index, row in enumerate(rows):
        noted = tally[cells[row]]
        gain -= state.weights[position.words[index]] * (noted["stamp"] == stamp)
        noted["stamp"] = stamp
        if gain <= floor:
            return 0
    return gain


@inner
def is_first(cells: Array, rows: Array, index: int) -> Lanes:
    """Flag the guesses under which word `index` shares its label with no earlier word.

    `a ^ b` is zero where two labels are equal, so taking the minimum with it clears a flag there,
    in fewer instructions than a comparison would need.
    """
    label, flags = lanes.load(cells, rows[index]), lanes.as_lanes(1, cells.dtype)
    for earlier in rows[:index]:
        flags = lanes.minimum(flags, label ^ lanes.load(cells, earlier))
    return flags


@inner
def _sift(
    state: KernelState,
    position: KernelPosition,
    cells: Array,
    rows: Array,
    legal: Lanes,
    floor: int,
) -> Lanes:
    """Flag the legal guesses that may gain more than `floor`.

    Bytes are quickest, so the weights are scaled and rounded down until a full byte of clashes is
    too much. This stops once so few guesses are left that they are better taken one by one.
    """
    if 2 * floor <= position.weight:  # hardly any guess would be ruled out
        return legal != 0
    scale = _FULL_BYTE / max(position.weight - floor, 1)
    clashed = (legal == 0) * _FULL_BYTE
    for index in range(1, min(len(rows), _PAIRWISE_WORDS)):
        scaled = int(min(state.weights[position.words[index]] * scale, _FULL_BYTE))
        lanes.prefetch(cells, rows[index], 1)
        clashes = lanes.as_lanes(is_first(cells, rows, index), np.uint8) - 1  # a full byte, or 0
        clashed = lanes.capped_sum(clashed, clashes & scaled)
        low, high = lanes.flags(clashed != _FULL_BYTE)
        if scaled == 0 or _WORDS_PER_LANE * (count_bits(low) + count_bits(high)) <= index:
            break
    return clashed != _FULL_BYTE


@inner
def _weigh_all(
    state: KernelState, position: KernelPosition, cells: Array, rows: Array, gains: Array
) -> Lanes:
    """Return the gain of every guess, in the type of `gains`."""
    total = lanes.as_lanes(0, gains.dtype)
    for index, word in enumerate(position.words):
        lanes.prefetch(cells, rows[index], 1)
        # With `where` in place of the product, LLVM would take the lanes one by one.
        total += lanes.as_lanes(is_first(cells, rows, index), gains.dtype) * state.weights[word]
    return total
