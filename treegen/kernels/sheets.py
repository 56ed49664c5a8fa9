"""The guesses that a position passes down, copied side by side once they become few."""

import numpy as np

from treegen.kernels import lanes
from treegen.kernels.bits import lowest_bit, set_bits, signed
from treegen.kernels.compiling import inlined, inner
from treegen.kernels.lanes import BLOCK
from treegen.kernels.legality import forbid
from treegen.kernels.matrix import Array, guess_for, row_start
from treegen.kernels.state import NORMAL, UNWINNABLE, KernelPosition, KernelState

# Copying is slower than scanning, so it waits until under one column in this many is legal.
SPARSITY_FOR_ONE_SCAN = 10
SPARSITY_FOR_A_SEARCH = 2


@inner
def start_sheet(search: KernelState, position: KernelPosition) -> None:
    """Make the whole matrix the sheet above `position`, as if a parent had passed it down."""
    matrix, scratch, level = search.matrix, search.scratch, position.turn
    for each in level, level + 1:
        sheet = scratch.sheets[each]
        sheet["owner"] = sheet["start"] = sheet["end"] = 0
        sheet["stride"], sheet["blocks"] = matrix.stride, len(matrix.label_counts)
        for block in range(len(matrix.label_counts)):
            # A guess gains at most the heaviest weight for each bucket, and again for winning.
            most = (matrix.label_counts[block] + 1.0) * search.weights[position.words[0]]
            scratch.ceilings[each, block] = min(most, UNWINNABLE)
    legal = scratch.legal[level]
    _copy_flags(matrix.playable, legal)
    if search.mode != NORMAL:
        witness = guess_for(matrix, position.words[0])
        for guess in scratch.played[:level]:
            forbid(search, legal, matrix.cells, matrix.stride, (guess, witness))
    _copy_flags(legal, scratch.legal[level + 1])


@inner
def open_sheet(search: KernelState, position: KernelPosition, sparsity: int) -> None:
    """Inherit the parent's sheet, less what the last clue forbids."""
    scratch, level = search.scratch, position.turn + 1
    scratch.sheets[level] = scratch.sheets[level - 1]
    sheet = scratch.sheets[level]
    legal = scratch.legal[level, : sheet["blocks"] * BLOCK]
    _copy_flags(scratch.legal[level - 1], legal)
    for block in range(sheet["blocks"]):
        scratch.ceilings[level, block] = scratch.ceilings[level - 1, block]
    if search.mode == NORMAL or position.turn == 0:
        return

    witness = guess_for(search.matrix, position.words[0])
    clue = scratch.played[position.turn - 1], witness
    forbid(search, legal, cells_of(search, level)[sheet["start"] :], sheet["stride"], clue)
    count = 0
    for block in range(sheet["blocks"]):
        low, high = lanes.flags(lanes.load(legal, block * BLOCK))
        count += set_bits(low) + set_bits(high)
        if low | high == 0:
            scratch.ceilings[level, block] = 0
    if sheet["blocks"] > 1 and count * sparsity < len(legal):
        copy_sheet(search, position, count)


@inner
def copy_sheet(search: KernelState, position: KernelPosition, count: int) -> None:
    """Copy the `count` legal columns of the candidates' rows, in order, if there is room."""
    scratch, level, length = search.scratch, position.turn + 1, search.matrix.length
    sheet, blocks = scratch.sheets[level], (count + BLOCK - 1) // BLOCK
    start, stride = sheet["end"], blocks * BLOCK + BLOCK // 2
    end = start + (length + len(position.words)) * stride
    if end > len(scratch.sheet_cells):
        return

    columns = scratch.rows[:count]
    _list_columns(scratch.legal[level, : sheet["blocks"] * BLOCK], columns)
    source = cells_of(search, level)
    for place in range(length):
        row = source[sheet["start"] + place * sheet["stride"] :]
        _gather(row, columns, scratch.sheet_cells[start + place * stride :])
    for index, word in enumerate(position.words):
        at = start + (length + index) * stride
        _gather(source[row_of(search, level, word) :], columns, scratch.sheet_cells[at:])
        scratch.sheet_rows[level, word] = at

    ceilings, legal = scratch.untried[level], scratch.legal[level]
    for block in range(blocks):
        ceilings[block] = 0
        lanes.store(legal, block * BLOCK, lanes.as_lanes(0, np.uint8))
    for column in range(count):
        old = signed(columns[column])
        guess = guess_in(search, level, old)
        scratch.sheet_guesses[level, column], scratch.sheet_columns[level, guess] = guess, column
        ceilings[column // BLOCK] = max(
            ceilings[column // BLOCK], scratch.ceilings[level, old // BLOCK]
        )
        legal[column] = 1
    for block in range(blocks):
        scratch.ceilings[level, block] = ceilings[block]
    sheet["owner"], sheet["start"], sheet["end"] = level, start, end
    sheet["stride"], sheet["blocks"] = stride, blocks


@inlined
def cells_of(search: KernelState, level: int) -> Array:
    copied = search.scratch.sheets[level]["owner"] != 0
    return search.scratch.sheet_cells if copied else search.matrix.cells


@inner
def row_of(search: KernelState, level: int, word: int) -> int:
    owner = search.scratch.sheets[level]["owner"]
    return search.scratch.sheet_rows[owner, word] if owner else row_start(search.matrix, word)


@inner
def guess_in(search: KernelState, level: int, column: int) -> int:
    owner = search.scratch.sheets[level]["owner"]
    return search.scratch.sheet_guesses[owner, column] if owner else column


@inner
def column_of(search: KernelState, level: int, guess: int) -> int:
    """Only for a guess that the sheet holds, as it does every playable candidate."""
    owner = search.scratch.sheets[level]["owner"]
    return search.scratch.sheet_columns[owner, guess] if owner else guess


@inner
def _copy_flags(source: Array, target: Array) -> None:
    for start in range(0, len(target), BLOCK):
        lanes.store(target, start, lanes.load(source, start))


@inner
def _list_columns(legal: Array, columns: Array) -> None:
    count = 0
    for start in range(0, len(legal), BLOCK):
        for half, bits in enumerate(lanes.flags(lanes.load(legal, start))):
            while bits:
                columns[count] = start + 64 * half + lowest_bit(bits)
                bits &= bits - np.uint64(1)
                count += 1


@inner
def _gather(source: Array, columns: Array, target: Array) -> None:
    for index in range(len(columns)):
        target[index] = source[columns[index]]
