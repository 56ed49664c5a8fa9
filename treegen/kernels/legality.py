"""The rules of hard and strict mode, which decide the guesses that are still legal.

Every candidate gave the same colours, so any one of them, the *witness*, says what they were.
"""

import numpy as np

from treegen.kernels import lanes
from treegen.kernels.bits import count_bits, scramble
from treegen.kernels.blocks import BLOCK
from treegen.kernels.compiling import inner
from treegen.kernels.matrix import Array, Matrix, guess_for, letter_at
from treegen.kernels.state import HARD, STRICT, KernelPosition, KernelState

# What the clues can have revealed about one letter of the witness.
_SHOWN = 0b01  # this copy of the letter is in the word
_SHOWN_GREEN = 0b10  # and it is in this place
_FLAGS_PER_LETTER = 2


@inner
def copies_before(matrix: Matrix, guess: int, letter: int, end: int) -> int:
    """Count the copies of `letter` in the first `end` places of `guess`."""
    copies: int = count_bits(np.uint64(matrix.places[guess, letter] & ((1 << end) - 1)))
    return copies


@inner
def forbid(
    state: KernelState, legal: Array, letters: Array, stride: int, clue: tuple[int, int]
) -> None:
    """Clear the flag of each column that `clue`, a guess and its witness, makes illegal."""
    matrix, strict = state.matrix, state.mode == STRICT
    guess, witness = clue
    for place in range(matrix.length):
        letter = letter_at(matrix, guess, place)
        green = letter == letter_at(matrix, witness, place)
        # Greens stay. In strict mode, other tiles must move.
        if green or strict:
            for start in range(0, len(legal), BLOCK):
                same = lanes.load(letters, place * stride + start) == letter
                lanes.store(legal, start, lanes.load(legal, start) & (same == green))

        # Revealed copies are used. In strict mode, a grey copy rules out any more.
        played = copies_before(matrix, guess, letter, matrix.length)
        least = min(played, copies_before(matrix, witness, letter, matrix.length))
        most = least if strict and least < played else matrix.length
        if copies_before(matrix, guess, letter, place) == 0 and (least > 0 or strict):
            for start in range(0, len(legal), BLOCK):
                low, high = lanes.flags(lanes.load(legal, start))
                if low | high == 0:
                    continue
                copies = lanes.as_lanes(0, letters.dtype)
                for other in range(matrix.length):
                    copies += lanes.load(letters, other * stride + start) == letter
                within = (copies >= least) & (copies <= most)
                lanes.store(legal, start, lanes.load(legal, start) & within)


@inner
def restriction_key(state: KernelState, position: KernelPosition) -> tuple[np.uint64, np.uint64]:
    """Return two numbers that, together with the candidates, determine the legal guesses.

    In hard mode they say what has been revealed, so different guesses can share a key. In strict
    mode they are two hashes of the guesses played, in any order.
    """
    first = second = np.uint64(0)
    played = state.scratch.played[: position.turn]
    if state.mode == HARD:
        witness = guess_for(state.matrix, position.words[0])
        first = second = np.uint64(_revealed(state.matrix, played, witness))
    elif state.mode == STRICT:
        for guess in played:
            first += scramble(np.uint64(2 * guess + 1))
            second += scramble(np.uint64(2 * guess + 2))
    return first, second


@inner
def _revealed(matrix: Matrix, played: Array, witness: int) -> int:
    """Return what the guesses revealed, as two flags for each letter of the witness."""
    revealed = 0
    for place in range(matrix.length):
        letter = letter_at(matrix, witness, place)
        earlier = copies_before(matrix, witness, letter, place)
        revealed <<= _FLAGS_PER_LETTER
        for guess in played:
            places = matrix.places[np.uint64(guess), np.uint64(letter)]
            revealed |= _SHOWN * (count_bits(np.uint64(places)) > earlier)
            revealed |= _SHOWN_GREEN * (places >> place & 1)
    return revealed
