"""What the kernels pass to each other: a position, and the arrays that a search works in.

Kernels cannot allocate, so whatever must survive a recursive call is kept in an array with one row
for each *level*. A position after `turn` guesses uses level `turn + 1`, and inherits from `turn`.
"""

from mmap import ACCESS_COPY, mmap
from typing import Any, NamedTuple

import numpy as np

from treegen.kernels.bits import read_shared
from treegen.kernels.blocks import BLOCK, STRIP
from treegen.kernels.compiling import inner
from treegen.kernels.matrix import Array, Matrix, aligned_zeros, whole_blocks

NORMAL, HARD, STRICT = range(3)
UNWINNABLE = 1 << 42  # above every real total
ALL = 1 << 30  # as a width: try every guess
NO_GUESS = -1
MAX_TURNS = 104  # the longest history and the longest limit together

# Two or more words that a guess leaves together.
BUCKET = np.dtype(
    [
        ("label", "i8"),
        ("sort_key", "i8"),  # its size and label as one number
        ("start", "i8"),  # where its words begin in the level's row of `Scratch.words`
        ("size", "i8"),
        ("weight", "i8"),
        ("bound", "i8"),  # a lower bound on its total
        ("exact", "i8"),  # whether that bound is the total
        ("recalled", "i8"),  # whether the memo knew it, so that a scan would add nothing
    ]
)
# What is noted about one label of the guess that is being looked at.
TALLY = np.dtype(
    [
        ("size", "i4"),  # for `split`: how many words have the label; zero between calls
        ("bucket", "u4"),  # the index of their bucket
        ("cursor", "u4"),  # and where its next word goes
        ("first_word", "u4"),  # for `candidate_bound`: the heaviest word with the label,
        ("stamp", "i8"),  # which is out of date unless this is the meter's stamp
    ]
)
# The part of the matrix that a position scans. `matrix.py` has a diagram.
SHEET = np.dtype(
    [
        ("owner", "i8"),  # the level that made the copy, or NOT_COPIED
        ("start", "i8"),  # where the copy begins in `Scratch.sheet_cells`
        ("end", "i8"),  # and where it ends, which is where a deeper copy may begin
        ("stride", "i8"),  # the number of cells from one row to the next
        ("blocks", "i8"),
    ]
)
NOT_COPIED = 0  # the sheet is the matrix itself. No position uses level 0
METER = np.dtype(
    [
        ("positions", "i8"),  # how many positions were searched
        ("work", "i8"),  # one unit is about one word's labels for one block
        ("budget", "i8"),  # the search halts once the work is above this
        ("stamp", "i8"),  # rises with each guess that is tallied by itself; never reset
    ]
)


class KernelPosition(NamedTuple):
    """A position in numbers. The guesses that led to it are in `Scratch.played`."""

    words: Array  # the candidates' rows in rising order, which puts the heaviest first
    weight: int  # the sum of their weights; without weights, their number
    turn: int  # the number of guesses played
    guesses_left: int


class Scratch(NamedTuple):
    """One thread's memory, allocated once. Two-dimensional arrays have a row for each level."""

    played: Array  # the guess of each turn so far
    words: Array  # the candidates, regrouped by the guess being tried
    buckets: Array  # that guess's BUCKET records, largest first
    legal: Array  # 1 for each column of the sheet that may be played
    gains: Array  # each column's gain
    ceilings: Array  # for each block, a bound on its gains here and at every position below
    untried: Array  # for each block, its best gain not yet tried
    sheets: Array  # a SHEET record for each level
    sheet_cells: Array  # the cells of the copied sheets, one after another
    sheet_guesses: Array  # for a copied sheet: the guess in each column,
    sheet_rows: Array  # where each word's row starts,
    sheet_columns: Array  # and each guess's column
    temporary: Array  # a list of rows, columns or labels, which the next function may overwrite
    tally: Array  # a TALLY record for each label
    met: Array  # for counting one guess's buckets: a flag for each label
    lanes: Array  # for weighing one block: the guesses that are worth it,
    heaviest: Array  # and for each label, a strip of those guesses' heaviest weights
    meter: Array  # its first record is the METER


class KernelState(NamedTuple):
    """Everything that a search reads and writes, other than its position."""

    matrix: Matrix
    scratch: Scratch
    weights: Array  # for each word
    mode: int  # NORMAL, HARD or STRICT
    width: int  # how many guesses are tried at a position, or ALL
    memo: Array
    stop: Array  # one number, which another thread sets to end the search


def count_type(matrix: Matrix) -> type:
    """Return the narrowest type that holds a gain without weights. Narrow lanes scan faster."""
    return np.uint16 if matrix.label_counts[0] < 1 << 15 else np.uint32


def gain_type(weights: Array) -> type:
    """Return a type that holds any gain by weight. Each further type would be compiled anew."""
    return np.uint32 if weights.sum() + weights[0] < 1 << 32 else np.uint64


def make_scratch(matrix: Matrix, gains: type) -> Scratch:
    """Allocate one thread's arrays. Most of their pages are never touched, so take no memory."""
    words, columns = len(matrix.guess_of), len(matrix.playable)
    labels = int(matrix.label_counts[0])

    def levels(size: int, dtype: Any) -> Array:
        # numpy would clear reused memory, or ask for huge pages, though few levels are ever used.
        pages = mmap(-1, MAX_TURNS * size * np.dtype(dtype).itemsize, access=ACCESS_COPY)
        return np.frombuffer(pages, dtype).reshape(MAX_TURNS, size)

    return Scratch(
        played=np.zeros(MAX_TURNS, np.int64),
        words=levels(words, np.uint32),
        buckets=levels(labels, BUCKET),
        legal=levels(columns, np.uint8),
        gains=levels(columns, gains),
        ceilings=levels(columns // BLOCK, np.int64),
        untried=levels(columns // BLOCK, np.int64),
        sheets=np.zeros(MAX_TURNS, SHEET),
        sheet_cells=aligned_zeros(min(len(matrix.cells), 1 << 24) + 2 * BLOCK, matrix.cells.dtype),
        sheet_guesses=levels(columns, np.uint32),
        sheet_rows=levels(words, np.uint32),
        sheet_columns=levels(columns, np.uint32),
        temporary=np.zeros(max(words, columns), np.uint64),
        tally=np.zeros(labels, TALLY),
        met=aligned_zeros(whole_blocks(labels), np.uint8),
        lanes=np.zeros(BLOCK, np.uint64),
        heaviest=aligned_zeros(labels * STRIP, gains),
        meter=aligned_zeros(2, METER),
    )


@inner
def within(position: KernelPosition, guesses_left: int) -> KernelPosition:
    """Return the same position under another limit."""
    return KernelPosition(position.words, position.weight, position.turn, guesses_left)


@inner
def halted(state: KernelState) -> bool:
    """Return whether the search was stopped or is over budget. If so, it has proved nothing."""
    meter = state.scratch.meter[0]
    return bool(read_shared(state.stop, 0) != 0 or meter["work"] > meter["budget"])


@inner
def is_playable(state: KernelState, word: int) -> bool:
    """Return whether a candidate may be played while other candidates are left."""
    return bool(state.matrix.playable[state.matrix.guess_of[word]])
