"""The matrix, which says which bucket each guess puts each word in.

A *word* is something that may be the secret, and has a row. A *guess* has a column. The search
needs to know only which words share a pattern, so each guess numbers its own patterns from zero,
largest bucket first. The matrix holds these *labels*, in one byte each unless some guess makes over
256 buckets.

                    THE MATRIX                                   A COPIED SHEET
                |<--- block 0 --->|<--- block 1 --->|            |<- block 0 ->|
        guess     0   1   2  ...    128  129  ...     padding      1  129  ...
                +-----------------+-----------------+--+         +-------------+
       place 0  | t   c   s       |  m    b         |  |         | c   b       |
       place 1  | r   r   a       |  u    l         |  | letters | r   l       |
         ...    |                 |                 |  |         |             |
                +-----------------+-----------------+--+         +-------------+
        word 0  | 1   1   0       |  0    0         |  |         | 0   1       | word 1
        word 1  | 0   0   0       |  0    1         |  | labels  | 0   1       | word 2
        word 2  | 2   0   1       |  0    1         |  |         +-------------+
        word 3  | 0   2   2       |  1    0         |  |
                +-----------------+-----------------+--+
                |<-------------- stride -------------->|

Read down a column to see a guess's buckets: guess 0 leaves words 1 and 3 together. Labels from
different columns have nothing to do with each other. The first rows spell the guesses, for the
rules of hard mode.

A *block* is 128 columns, which `lanes.py` handles at once. The first has the guesses that make the
most buckets, so a scan soon has a good gain to beat. The rest are grouped by the letters that they
hold, so that once hard mode requires some letters, most blocks have no legal guess.

A *sheet* is the part of the matrix that a position scans. At first it is the matrix itself. Once
hard mode leaves few guesses legal, `sheets.py` copies their columns side by side, and only for the
candidates' rows. Above, the candidates are words 1 and 2, and guesses 1 and 129 are still legal.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.kernels import lanes
from treegen.kernels.bits import signed
from treegen.kernels.blocks import BLOCK, CACHE_LINE, Lanes
from treegen.kernels.compiling import inner, kernel

Array = NDArray[Any]
LetterArray = NDArray[np.uint8]  # one word in each row, as indices into the alphabet
Spread = Callable[[Callable[[int, int], None], Iterable[tuple[int, int]]], object]

_GUESSES_PER_JOB = 16 * BLOCK
_LARGEST_SORTED_BUCKET = 255
_GROUPING_LETTERS = 14  # the commonest ones
_TILES_IN_A_BYTE = 5  # 3 ** 5 is 243


class Matrix(NamedTuple):
    """The matrix of the diagram above, with its rows laid end to end in `cells`."""

    cells: Array  # `length` rows of the guesses' letters, then a row of labels for each word
    stride: int  # the number of cells from one row to the next
    length: int  # the number of letters in a word
    label_counts: Array  # for each block of guesses, the most buckets that one of them makes
    guess_of: Array  # each word's column
    playable: Array  # 1 for each guess that may be played while several words are left
    places: Array  # for each guess and letter, a bit for each place at which it has that letter


@inner
def row_start(matrix: Matrix, word: int) -> int:
    """Return the index in `cells` at which a word's labels begin."""
    return (matrix.length + word) * matrix.stride


@inner
def letter_at(matrix: Matrix, guess: int, place: int) -> int:
    return signed(matrix.cells[np.uint64(place * matrix.stride + guess)])


@inner
def guess_for(matrix: Matrix, word: int) -> int:
    """Return the guess that spells `word`."""
    return signed(matrix.guess_of[word])


def aligned_zeros(size: int, dtype: Any) -> Array:
    """Return zeros that start on a cache line, so that no vector load straddles two lines."""
    raw = np.zeros(size * np.dtype(dtype).itemsize + CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % CACHE_LINE
    aligned: Array = raw[start : start + len(raw) - CACHE_LINE].view(dtype)
    return aligned


def whole_blocks(count: int) -> int:
    """Round `count` up to a multiple of BLOCK."""
    return -(-count // BLOCK) * BLOCK


def by_place(words: LetterArray) -> LetterArray:
    """Return the letters with one row for each place, padded to whole blocks by repeating words."""
    return np.ascontiguousarray(np.resize(words, (whole_blocks(len(words)), words.shape[1])).T)


@kernel
def fill_patterns(guess: LetterArray, places: LetterArray, patterns: Array) -> None:
    """Write the pattern that `guess` gets from each word. `places` comes from `by_place`.

    This is the feedback rule without branches on the words. A pattern is a number in base 3 with a
    digit for each tile: 0 for grey, 1 for yellow and 2 for green.
    """
    length = len(guess)
    for start in range(0, len(patterns), BLOCK):
        # Narrow lanes are quicker, so as many digits as fit are first gathered in a byte.
        for first in range(0, length, _TILES_IN_A_BYTE):
            digits, scale = lanes.as_lanes(0, np.uint8), 1
            for place in range(first, min(first + _TILES_IN_A_BYTE, length)):
                digits = digits + digits + digits + _tile(guess, place, places, start)
                scale *= 3
            if first == 0:
                lanes.store(patterns, start, digits)
            else:
                lanes.store(patterns, start, lanes.load(patterns, start) * scale + digits)


@inner
def _tile(guess: LetterArray, place: int, places: LetterArray, start: int) -> Lanes:
    """Return one tile's digit for a block of words.

    It is yellow if the word has more unmatched copies of its letter than the guess has unmatched
    copies to its left.
    """
    copies = claimed = lanes.as_lanes(0, np.uint8)
    for other in range(len(guess)):
        letters = lanes.load(places[other], start)
        if guess[other] != guess[place]:
            copies += letters == guess[place]
        elif other < place:
            claimed += letters != guess[place]
    green = lanes.load(places[place], start) == guess[place]
    return (green | (copies > claimed)) + green


class _Labeller(NamedTuple):
    """The arrays that one job of `make_matrix` works in."""

    places: LetterArray
    words: int  # how many of those there are, without the padding
    patterns: Array  # of one guess
    tally: Array  # for each pattern, a stamp; or its number of words and then its label
    met: Array  # the guess's different patterns
    next_label: Array  # for each size of bucket
    block: Array  # one block's labels, a row for each guess
    squares: Array  # two of BLOCK rows and columns, in which those are turned into columns


@kernel
def _label_guesses(
    work: _Labeller, guesses: LetterArray, counts: Array, columns: Array, span: tuple[int, int]
) -> None:
    """Write some guesses' labels to `columns`, or if that has no rows, count their buckets."""
    for start in range(span[0], span[1], BLOCK):
        for lane in range(BLOCK):
            guess, labels = start + lane, work.block[lane]
            if guess >= len(guesses):
                for first in range(0, work.words, BLOCK):
                    lanes.store(labels, first, lanes.as_lanes(0, np.uint8))
                continue
            fill_patterns(guesses[guess], work.places, work.patterns)
            if len(columns):
                _label_words(work, labels)
            else:
                counts[guess] = _count_patterns(work, guess + 1)
        for first in range(0, len(columns), BLOCK):
            _transpose(work, first, columns, start)


@inner
def _count_patterns(work: _Labeller, stamp: int) -> int:
    """Count the different patterns. A new stamp for each guess spares clearing the tally."""
    count = 0
    for pattern in work.patterns[: work.words]:
        if work.tally[pattern] != stamp:
            work.tally[pattern] = stamp
            count += 1
    return count


@inner
def _label_words(work: _Labeller, labels: Array) -> None:
    patterns, tally, count = work.patterns[: work.words], work.tally, np.uint64(0)
    for pattern in patterns:
        if tally[pattern] == 0:
            work.met[count] = pattern
            count += np.uint64(1)
        tally[pattern] += 1
    _label_by_size(work.met[:count], tally, work.next_label)
    for word in range(len(patterns)):
        labels[word] = tally[patterns[word]]
    for pattern in work.met[:count]:
        tally[pattern] = 0


@inner
def _transpose(work: _Labeller, first: int, columns: Array, start: int) -> None:
    """Write the block's labels for BLOCK words, from `first` on, to those words' rows.

    Interleaving each row with the one half a square below rotates the bits of every cell's index by
    one. After seven rounds, a cell's row and column have changed places.
    """
    source, target = work.squares[0], work.squares[1]
    for row in range(BLOCK):
        lanes.store(source[row], 0, lanes.load(work.block[row], first))
    for _ in range(7):
        for row in range(BLOCK // 2):
            pair = lanes.load(source[row], 0), lanes.load(source[row + BLOCK // 2], 0)
            left, right = lanes.interleaved(pair[0], pair[1])
            lanes.store(target[2 * row], 0, left)
            lanes.store(target[2 * row + 1], 0, right)
        source, target = target, source
    for row in range(min(BLOCK, len(columns) - first)):
        lanes.store(columns[first + row], start, lanes.load(source[row], 0))


@inner
def _label_by_size(met: Array, tally: Array, next_label: Array) -> None:
    """Replace each pattern's number of words by its label, with a counting sort.

    Larger buckets get lower labels. Sizes past the end of `next_label` count as equal.
    """
    largest = len(next_label) - 1
    for size in range(largest + 1):
        next_label[size] = 0
    for pattern in met:
        next_label[min(tally[pattern], largest)] += 1
    larger = 0
    for size in range(largest, 0, -1):
        next_label[size], larger = larger, larger + next_label[size]
    for pattern in met:
        size = min(tally[pattern], largest)
        tally[pattern] = next_label[size]
        next_label[size] += 1


def make_matrix(
    accepted: LetterArray, words: Array, playable: NDArray[np.bool_], spread: Spread
) -> tuple[Matrix, Array]:
    """Return the matrix for `words`, and the index in `accepted` of each column's guess.

    `words` are indices into `accepted`. `spread(job, spans)` must call `job(start, stop)` for each
    span, in any order and on any threads.
    """
    count, length = accepted.shape
    places = by_place(accepted[words])
    spans = [(at, min(at + _GUESSES_PER_JOB, count)) for at in range(0, count, _GUESSES_PER_JOB)]
    counts = np.zeros(whole_blocks(count), np.int32)

    def label(guesses: LetterArray, columns: Array) -> None:
        def job(start: int, stop: int) -> None:
            work = _Labeller(
                places,
                words=len(words),
                patterns=np.empty(places.shape[1], np.uint32),
                tally=np.zeros(3**length, np.int32),
                met=np.empty(len(words) + 1, np.uint32),
                next_label=np.empty(min(len(words), _LARGEST_SORTED_BUCKET) + 1, np.int32),
                block=np.empty((BLOCK, places.shape[1] + CACHE_LINE), columns.dtype),
                squares=aligned_zeros(2 * BLOCK**2, columns.dtype).reshape(2, BLOCK, BLOCK),
            )
            _label_guesses(work, guesses, counts, columns, (start, stop))

        spread(job, spans)

    # An odd number of cache lines to a row keeps the rows of a block in different cache sets.
    stride = len(counts) + CACHE_LINE
    # The first pass only counts buckets, which decides the columns' order and the labels' size.
    label(accepted, np.empty((0, stride), np.uint8))
    order = _column_order(accepted, counts[:count])
    cells = aligned_zeros((length + len(words)) * stride, np.min_scalar_type(counts.max() - 1))
    rows = cells.reshape(-1, stride)
    rows[:length, :count] = accepted[order].T
    label(accepted[order], rows[length:])

    flags = aligned_zeros(len(counts), np.uint8)
    flags[:count] = playable[order]
    guess_of = np.argsort(order)[words].astype(np.uint32)
    label_counts = np.maximum.reduceat(counts[order], np.arange(0, count, BLOCK))
    spots = _places_of_letters(accepted[order])
    return Matrix(cells, stride, length, label_counts, guess_of, flags, spots), order


def _column_order(guesses: LetterArray, counts: Array) -> Array:
    """Order the guesses: a block of those with most buckets, and then the rest by their letters."""
    best, rest = np.split(np.argsort(-counts, kind="stable"), [BLOCK])
    commonest = np.argsort(-np.bincount(guesses.ravel()), kind="stable")[:_GROUPING_LETTERS]
    bit_of = np.zeros(256, np.uint16)
    bit_of[commonest[::-1]] = 1 << np.arange(len(commonest))
    group = np.bitwise_or.reduce([bit_of[letters] for letters in guesses.T])[rest]
    for shift in 1, 2, 4, 8:  # in the order of a Gray code, neighbours differ in only one letter
        group ^= group >> shift
    return np.concatenate([best, rest[np.argsort(group, kind="stable")]])


def _places_of_letters(guesses: LetterArray) -> Array:
    places = np.zeros((len(guesses), int(guesses.max()) + 1), np.uint16)
    for place, letters in enumerate(guesses.T):
        places[np.arange(len(guesses)), letters] |= 1 << place
    return places
