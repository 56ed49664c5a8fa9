"""The matrix that says which bucket each guess puts each word in.

The search needs to know only which words share a pattern. So each guess numbers its own patterns
from zero, and the matrix holds these labels: a byte each unless some guess makes over 256 buckets.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.kernels import lanes
from treegen.kernels.bits import signed
from treegen.kernels.compiling import inner, kernel
from treegen.kernels.lanes import BLOCK, CACHE_LINE

Array = NDArray[Any]
LetterArray = NDArray[np.uint8]  # one word in each row, as indices into the alphabet
Spread = Callable[[Callable[[int, int], None], Iterable[tuple[int, int]]], object]

_GUESSES_PER_JOB = 16 * BLOCK


class Matrix(NamedTuple):
    """A *word* is a row: something that may be the secret. A *guess* is a column.

    Guesses that make more buckets come first, so that scans meet the good ones early.
    """

    cells: Array  # `length` rows of the guesses' letters, then a row of labels for each word
    stride: int  # cells in a row
    length: int
    label_counts: Array  # for each block of guesses, the most buckets that one of them makes
    guess_of: Array  # each word's column
    playable: Array  # 1 for each guess that may be played while several words are left


@inner
def row_start(matrix: Matrix, word: int) -> int:
    return (matrix.length + word) * matrix.stride


@inner
def letter_at(matrix: Matrix, guess: int, place: int) -> int:
    return signed(matrix.cells[place * matrix.stride + guess])


@inner
def guess_for(matrix: Matrix, word: int) -> int:
    return signed(matrix.guess_of[word])


def aligned_zeros(size: int, dtype: Any) -> Array:
    """Zeros that start on a cache line, so that no vector load straddles two."""
    raw = np.zeros(size * np.dtype(dtype).itemsize + CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % CACHE_LINE
    aligned: Array = raw[start : start + len(raw) - CACHE_LINE].view(dtype)
    return aligned


def whole_blocks(count: int) -> int:
    return -(-count // BLOCK) * BLOCK


def by_place(words: LetterArray) -> LetterArray:
    """The words' letters with one row for each place, padded by repeating the words."""
    return np.ascontiguousarray(np.resize(words, (whole_blocks(len(words)), words.shape[1])).T)


@kernel
def fill_patterns(guess: LetterArray, places: LetterArray, patterns: Array) -> None:
    """The feedback rule without branches, for a block of words at a time."""
    length = len(guess)
    for start in range(0, len(patterns), BLOCK):
        pattern = lanes.as_lanes(0, np.uint32)
        for place in range(length):
            # A tile is yellow if the word has more unmatched copies of its letter than the guess
            # has unmatched copies to its left.
            copies = claimed = lanes.as_lanes(0, np.uint8)
            for other in range(length):
                match = lanes.equal(lanes.load(places[other], start), guess[place])
                if guess[other] != guess[place]:
                    copies = lanes.add(copies, match)
                elif other < place:
                    claimed = lanes.add(claimed, lanes.differ(match, 1))
            green = lanes.equal(lanes.load(places[place], start), guess[place])
            coloured = lanes.either(green, lanes.at_least(copies, lanes.add(claimed, 1)))
            pattern = lanes.add(lanes.multiply(pattern, 3), lanes.add(coloured, green))
        lanes.store(patterns, start, pattern)


class _Labeller(NamedTuple):
    places: LetterArray
    patterns: Array  # of one guess
    owner: Array  # for each pattern, the last guess that met it
    label: Array  # and the label that it gave
    block: Array  # one block's labels, a row for each guess


@kernel
def _label_guesses(work: _Labeller, guesses: LetterArray, counts: Array, columns: Array) -> None:
    """Count each guess's buckets, and write its labels to as many rows as `columns` has."""
    for start in range(0, len(guesses), BLOCK):
        width = min(BLOCK, len(guesses) - start)
        for guess in range(start, start + width):
            fill_patterns(guesses[guess], work.places, work.patterns)
            labels, count = work.block[guess - start], 0
            for word in range(len(work.patterns)):
                pattern = work.patterns[word]
                if work.owner[pattern] != guess:
                    work.owner[pattern], work.label[pattern] = guess, count
                    count += 1
                labels[word] = work.label[pattern]
            counts[guess] = count
        for word in range(len(columns)):
            for lane in range(np.uint32(width)):
                columns[word, np.uint32(start + lane)] = work.block[lane, word]


def make_matrix(
    accepted: LetterArray, words: Array, playable: NDArray[np.bool_], spread: Spread
) -> tuple[Matrix, Array]:
    """The matrix for `words`, which index `accepted`, and each column's index in `accepted`.

    `spread(job, spans)` calls `job(start, stop)` for each span, in any order.
    """
    count, length = accepted.shape
    places = by_place(accepted[words])
    spans = [(at, min(at + _GUESSES_PER_JOB, count)) for at in range(0, count, _GUESSES_PER_JOB)]
    counts = np.zeros(whole_blocks(count), np.int32)

    def label(guesses: LetterArray, columns: Array) -> None:
        def job(start: int, stop: int) -> None:
            work = _Labeller(
                places,
                patterns=np.empty(places.shape[1], np.uint32),
                owner=np.full(3**length, -1, np.int32),
                label=np.empty(3**length, np.int32),
                block=np.empty((BLOCK, places.shape[1] + CACHE_LINE), columns.dtype),
            )
            _label_guesses(work, guesses[start:stop], counts[start:stop], columns[:, start:stop])

        spread(job, spans)

    # An odd number of cache lines to a row keeps the rows of a block in different cache sets.
    stride = len(counts) + CACHE_LINE
    label(accepted, np.empty((0, stride), np.uint8))
    order = np.argsort(-counts[:count], kind="stable")
    cells = aligned_zeros((length + len(words)) * stride, np.min_scalar_type(counts.max() - 1))
    rows = cells.reshape(-1, stride)
    rows[:length, :count] = accepted[order].T
    label(accepted[order], rows[length:])

    flags = aligned_zeros(len(counts), np.uint8)
    flags[:count] = playable[order]
    guess_of = np.argsort(order)[words].astype(np.uint32)
    label_counts = counts[::BLOCK].copy()
    return Matrix(cells, stride, length, label_counts, guess_of, flags), order
