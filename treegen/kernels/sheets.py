"""Sheets: the part of the matrix that a position scans, and passes down to its buckets.

A sheet is the matrix itself until few guesses are legal. Then their columns are copied side by
side, so a guess's column is no longer its number. `matrix.py` has a diagram.
"""

import numpy as np

from treegen.kernels import lanes
from treegen.kernels.bits import count_bits, lowest_bit, signed
from treegen.kernels.blocks import BLOCK, Lanes
from treegen.kernels.compiling import CHECKING, inner
from treegen.kernels.legality import forbid
from treegen.kernels.matrix import Array, guess_for, row_start
from treegen.kernels.state import NORMAL, NOT_COPIED, UNWINNABLE, KernelPosition, KernelState

# Copying is slower than scanning, so it waits until under one column in this many is legal.
SPARSITY_FOR_ONE_SCAN = 10
SPARSITY_FOR_A_SEARCH = 2


@inner
def start_sheet(state: KernelState, position: KernelPosition) -> None:
    """Make the whole matrix the sheet above `position`, as if a parent had passed it down."""
    matrix, scratch, level = state.matrix, state.scratch, position.turn
    for each in level, level + 1:
        sheet = scratch.sheets[each]
        sheet["owner"], sheet["start"], sheet["end"] = NOT_COPIED, 0, 0
        sheet["stride"], sheet["blocks"] = matrix.stride, len(matrix.label_counts)
        for block in range(len(matrix.label_counts)):
            # A guess gains at most the heaviest weight for each bucket, and again for winning.
            most = (matrix.label_counts[block] + 1.0) * state.weights[position.words[0]]
            scratch.ceilings[each, block] = min(most, UNWINNABLE)
    legal = scratch.legal[level]
    _copy_flags(matrix.playable, legal)
    if state.mode != NORMAL:
        witness = guess_for(matrix, position.words[0])
        for guess in scratch.played[:level]:
            forbid(state, legal, matrix.cells, matrix.stride, (guess, witness))
    _copy_flags(legal, scratch.legal[level + 1])


@inner
def open_sheet(state: KernelState, position: KernelPosition, sparsity: int) -> None:
    """Give `position` its parent's sheet, less the guesses that the last clue forbids."""
    inherit_sheet(state, position)
    if state.mode != NORMAL and position.turn > 0:
        scratch, level = state.scratch, position.turn + 1
        sheet, (cells, letters) = scratch.sheets[level], cells_at(state, level)
        legal = scratch.legal[level, : sheet["blocks"] * BLOCK]
        clue = scratch.played[position.turn - 1], guess_for(state.matrix, position.words[0])
        forbid(state, legal, cells[letters:], sheet["stride"], clue)
        narrow_sheet(state, position, sparsity)


@inner
def inherit_sheet(state: KernelState, position: KernelPosition) -> None:
    scratch, level = state.scratch, position.turn + 1
    scratch.sheets[level] = scratch.sheets[level - 1]
    blocks = scratch.sheets[level]["blocks"]
    _copy_flags(scratch.legal[level - 1], scratch.legal[level, : blocks * BLOCK])
    for block in range(blocks):
        scratch.ceilings[level, block] = scratch.ceilings[level - 1, block]


@inner
def narrow_sheet(state: KernelState, position: KernelPosition, sparsity: int) -> None:
    """Pass over the blocks with no legal guess, or copy the sheet if under one in `sparsity` is."""
    scratch, level = state.scratch, position.turn + 1
    sheet = scratch.sheets[level]
    legal = scratch.legal[level, : sheet["blocks"] * BLOCK]
    count = in_use = 0
    for block in range(sheet["blocks"]):
        low, high = lanes.flags(lanes.load(legal, block * BLOCK))
        count += count_bits(low) + count_bits(high)
        if low | high == 0:
            scratch.ceilings[level, block] = 0
        else:
            in_use += 1
    if in_use > 1 and count * sparsity < in_use * BLOCK:
        copy_sheet(state, position, count)


@inner
def copy_sheet(state: KernelState, position: KernelPosition, count: int) -> None:
    """Copy the `count` legal columns of the candidates' rows, in order, if there is room."""
    scratch, level, length = state.scratch, position.turn + 1, state.matrix.length
    sheet, blocks = scratch.sheets[level], (count + BLOCK - 1) // BLOCK
    start, stride = sheet["end"], blocks * BLOCK + BLOCK // 2
    end = start + (length + len(position.words)) * stride
    if end > len(scratch.sheet_cells):
        return

    # Step 1. Copy the rows of letters, and the candidates' rows of labels.
    columns = scratch.temporary[:count]
    _list_columns(scratch.legal[level, : sheet["blocks"] * BLOCK], columns)
    source, letters = cells_at(state, level)
    for place in range(length):
        row = source[letters + place * sheet["stride"] :]
        _gather(row, columns, scratch.sheet_cells[start + place * stride :])
    for index, word in enumerate(position.words):
        at = start + (length + index) * stride
        _gather(source[row_of(state, level, word) :], columns, scratch.sheet_cells[at:])
        scratch.sheet_rows[level, word] = at

    # Step 2. Renumber the columns. A new block's ceiling is the highest of the blocks that its
    # guesses came from. It is built in `untried`, which is free until the next scan.
    ceilings, legal = scratch.untried[level], scratch.legal[level]
    for block in range(blocks):
        ceilings[block] = 0
        lanes.store(legal, block * BLOCK, lanes.as_lanes(0, np.uint8))
    for column in range(count):
        old = signed(columns[column])
        guess = guess_in(state, level, old)
        scratch.sheet_guesses[level, column], scratch.sheet_columns[level, guess] = guess, column
        ceilings[column // BLOCK] = max(
            ceilings[column // BLOCK], scratch.ceilings[level, old // BLOCK]
        )
        legal[column] = 1
    for block in range(blocks):
        scratch.ceilings[level, block] = ceilings[block]
    sheet["owner"], sheet["start"], sheet["end"] = level, start, end
    sheet["stride"], sheet["blocks"] = stride, blocks


@inner
def cells_at(state: KernelState, level: int) -> tuple[Array, int]:
    """Return the array that holds the level's sheet, and where its rows of letters start."""
    sheet = state.scratch.sheets[level]
    cells = state.matrix.cells if sheet["owner"] == NOT_COPIED else state.scratch.sheet_cells
    return cells, sheet["start"]


@inner
def labels_at(state: KernelState, position: KernelPosition) -> tuple[Array, Array]:
    """Return the cells of the position's sheet, and where each word's row starts in them."""
    level, rows = position.turn + 1, state.scratch.temporary[: len(position.words)]
    for index, word in enumerate(position.words):
        rows[index] = row_of(state, level, word)
    return cells_at(state, level)[0], rows


@inner
def row_of(state: KernelState, level: int, word: int) -> int:
    """Return the index in the sheet's cells at which a word's labels begin."""
    owner = state.scratch.sheets[level]["owner"]
    if owner == NOT_COPIED:
        return row_start(state.matrix, word)
    return state.scratch.sheet_rows[owner, word]  # type: ignore[no-any-return]


@inner
def guess_in(state: KernelState, level: int, column: int) -> int:
    """Return the guess in one column of the level's sheet."""
    owner = state.scratch.sheets[level]["owner"]
    return column if owner == NOT_COPIED else state.scratch.sheet_guesses[owner, column]


@inner
def column_of(state: KernelState, level: int, guess: int) -> int:
    """Return the column of a guess that the sheet holds, as it does every playable candidate."""
    owner = state.scratch.sheets[level]["owner"]
    column: int = guess if owner == NOT_COPIED else state.scratch.sheet_columns[owner, guess]
    if CHECKING:
        assert guess_in(state, level, column) == guess, "the sheet does not hold the guess"
    return column


@inner
def _copy_flags(source: Array, target: Array) -> None:
    for start in range(0, len(target), BLOCK):
        lanes.store(target, start, lanes.load(source, start))


@inner
def _list_columns(legal: Array, columns: Array) -> None:
    """Write the index of each legal column to `columns`."""
    count = 0
    for start in range(0, len(legal), BLOCK):
        count += list_lanes(lanes.load(legal, start), start, columns[count:])


@inner
def list_lanes(flagged: Lanes, start: int, listed: Array) -> int:
    """Write the index of each flagged lane, plus `start`, to `listed`. Return their number."""
    count = 0
    for half, bits in enumerate(lanes.flags(flagged)):
        while bits:
            listed[count] = start + 64 * half + lowest_bit(bits)
            bits &= bits - np.uint64(1)  # clears the lowest bit
            count += 1
    return count


@inner
def _gather(source: Array, columns: Array, target: Array) -> None:
    for index in range(np.uint64(len(columns))):
        target[index] = source[columns[index]]
