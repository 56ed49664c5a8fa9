"""What the kernels pass to each other: the search's arrays, and a position."""

from typing import NamedTuple

import numpy as np

from treegen.kernels.bits import read_shared
from treegen.kernels.compiling import inner
from treegen.kernels.lanes import BLOCK
from treegen.kernels.matrix import Array, Matrix, aligned_zeros

NORMAL, HARD, STRICT = range(3)
UNWINNABLE = 1 << 42  # above every real total
ALL = 1 << 30  # as a width: try every guess
NO_GUESS = -1
MAX_TURNS = 104  # the longest history and the longest limit together

BUCKET = np.dtype(
    [
        ("start", "i8"),
        ("size", "i8"),
        ("weight", "i8"),
        ("bound", "i8"),
        ("exact", "i8"),
        ("recalled", "i8"),
    ]
)
# A sheet is the part of the matrix that a position scans: all of it, or a copy of just the legal
# guesses and the words left. `owner` is the level that made the copy, and 0 for the matrix itself.
SHEET = np.dtype(
    [("owner", "i8"), ("start", "i8"), ("stride", "i8"), ("blocks", "i8"), ("end", "i8")]
)
METER = np.dtype([("positions", "i8"), ("work", "i8"), ("budget", "i8"), ("stamp", "i8")])


class KernelPosition(NamedTuple):
    words: Array  # the candidates, rising, which puts the heaviest first
    weight: int  # their sum; without weights, their count
    turn: int  # guesses played. The position uses level `turn + 1` of the scratch arrays
    guesses_left: int


class Scratch(NamedTuple):
    """One thread's memory, allocated once. Two-dimensional arrays have a row for each level."""

    played: Array  # the guess of each turn so far
    words: Array  # the candidates, regrouped by the guess being tried
    buckets: Array  # that guess's buckets of two or more, largest first
    legal: Array  # 1 for each column of the sheet that may be played
    gains: Array  # each column's gain
    ceilings: Array  # for each block, a bound on its gains here and at every position below
    untried: Array  # for each block, its best gain not yet tried
    sheets: Array
    sheet_cells: Array
    sheet_guesses: Array  # for a copied sheet: the guess in each column,
    sheet_rows: Array  # where each word's row starts,
    sheet_columns: Array  # and each guess's column
    rows: Array  # the starts of the rows being scanned
    tally: Array  # a few numbers for each label
    meter: Array


class KernelState(NamedTuple):
    matrix: Matrix
    scratch: Scratch
    weights: Array
    mode: int
    width: int
    memo: Array
    stop: Array  # one word, which another thread sets to end the search


def make_scratch(matrix: Matrix, weighted: bool) -> Scratch:
    """Most of these pages are never touched, and so never take memory."""
    words, columns = len(matrix.guess_of), len(matrix.playable)
    labels = int(matrix.label_counts[0])

    def levels(size: int, dtype: object) -> Array:
        return aligned_zeros(MAX_TURNS * size, dtype).reshape(MAX_TURNS, size)

    return Scratch(
        played=np.zeros(MAX_TURNS, np.int64),
        words=levels(words, np.uint32),
        buckets=levels(labels, BUCKET),
        legal=levels(columns, np.uint8),
        gains=levels(columns, np.uint64 if weighted or labels >> 15 else np.uint16),
        ceilings=levels(columns // BLOCK, np.int64),
        untried=levels(columns // BLOCK, np.int64),
        sheets=np.zeros(MAX_TURNS, SHEET),
        sheet_cells=aligned_zeros(min(len(matrix.cells), 1 << 24) + 2 * BLOCK, matrix.cells.dtype),
        sheet_guesses=levels(columns, np.uint32),
        sheet_rows=levels(words, np.uint32),
        sheet_columns=levels(columns, np.uint32),
        rows=np.zeros(max(words, columns), np.uint64),
        tally=np.zeros((4, labels), np.int64),
        meter=aligned_zeros(2, METER),
    )


@inner
def halted(search: KernelState) -> bool:
    """Whether the search was told to stop or has spent its budget. Then it has proved nothing."""
    meter = search.scratch.meter[0]
    return bool(read_shared(search.stop, 0) != 0 or meter["work"] > meter["budget"])


@inner
def is_playable(search: KernelState, word: int) -> bool:
    return bool(search.matrix.playable[search.matrix.guess_of[word]])
