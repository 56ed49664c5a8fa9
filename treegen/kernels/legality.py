"""Which guesses hard and strict mode still allow.

Every candidate gave the same colours, so any one of them, the *witness*, says what they were.
"""

import numpy as np

from treegen.kernels import lanes
from treegen.kernels.bits import scramble
from treegen.kernels.compiling import inner
from treegen.kernels.lanes import BLOCK
from treegen.kernels.matrix import Array, Matrix, guess_for, letter_at
from treegen.kernels.state import HARD, STRICT, KernelPosition, KernelState


@inner
def copies_before(matrix: Matrix, guess: int, letter: int, end: int) -> int:
    copies = 0
    for place in range(end):
        copies += letter_at(matrix, guess, place) == letter
    return copies


@inner
def forbid(
    search: KernelState, legal: Array, letters: Array, stride: int, clue: tuple[int, int]
) -> None:
    """Clear the flag of each column that `clue`, a guess and its witness, makes illegal."""
    matrix, strict = search.matrix, search.mode == STRICT
    guess, witness = clue
    for place in range(matrix.length):
        letter = letter_at(matrix, guess, place)
        green = letter == letter_at(matrix, witness, place)
        # Greens stay. In strict mode, other tiles must move.
        if green or strict:
            for start in range(0, len(legal), BLOCK):
                same = lanes.equal(lanes.load(letters, place * stride + start), letter)
                lanes.store(
                    legal, start, lanes.both(lanes.load(legal, start), lanes.equal(same, green))
                )

        # Revealed copies are used. In strict mode, a grey copy rules out any more.
        played = copies_before(matrix, guess, letter, matrix.length)
        least = min(played, copies_before(matrix, witness, letter, matrix.length))
        most = least if strict and least < played else matrix.length
        if copies_before(matrix, guess, letter, place) == 0 and (least > 0 or strict):
            for start in range(0, len(legal), BLOCK):
                copies = lanes.as_lanes(0, letters.dtype)
                for other in range(matrix.length):
                    there = lanes.load(letters, other * stride + start)
                    copies = lanes.add(copies, lanes.equal(there, letter))
                within = lanes.subtract(
                    lanes.at_least(copies, least), lanes.at_least(copies, most + 1)
                )
                lanes.store(legal, start, lanes.both(lanes.load(legal, start), within))


@inner
def restriction_key(search: KernelState, position: KernelPosition) -> tuple[np.uint64, np.uint64]:
    """Two words that, together with the candidates, determine the legal guesses."""
    first = second = np.uint64(0)
    witness = guess_for(search.matrix, position.words[0])
    for guess in search.scratch.played[: position.turn]:
        if search.mode == HARD:
            first |= np.uint64(_revealed(search.matrix, guess, witness))
            second = first
        elif search.mode == STRICT:
            first += scramble(np.uint64(2 * guess + 1))
            second += scramble(np.uint64(2 * guess + 2))
    return first, second


@inner
def _revealed(matrix: Matrix, guess: int, witness: int) -> int:
    """Two bits for each letter of the witness: shown green, and shown at all."""
    bits = 0
    for place in range(matrix.length):
        letter = letter_at(matrix, witness, place)
        earlier = copies_before(matrix, witness, letter, place)
        shown = copies_before(matrix, guess, letter, matrix.length) > earlier
        bits = bits * 4 + 2 * (letter_at(matrix, guess, place) == letter) + shown
    return bits
