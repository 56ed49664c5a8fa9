"""The table of solved positions: fixed in size, and shared between threads without a lock.

An entry is stored as two 64-bit numbers, `check ^ data` and `data`, so one that is half written
matches no key. `_encode_entry` and `_decode_entry` convert between an `Entry` and its data.

    bits of data   0-11   tag: 12 more bits of the key
                  12-18   size: the number of candidates, up to 127. Small sets are replaced first
                     19   exact: whether the value is exact, or only a lower bound
                  20-62   value

A false match needs 76 bits to agree by chance in one of four entries: 1 in 2^74 for each look-up.
"""

from typing import NamedTuple

import numpy as np

from treegen.kernels.bits import read_shared, scramble, signed, write_shared
from treegen.kernels.compiling import CHECKING, inner
from treegen.kernels.legality import restriction_key
from treegen.kernels.matrix import Array, aligned_zeros
from treegen.kernels.state import KernelPosition, KernelState

# The questions whose answers the memo keeps. Each gives a position a different key.
TOTAL, WINNING_GUESS, WEIGHTED_TOTAL, MISSED, SUPERSET_GAIN, PICKING_OUT = range(6)

WAYS = 4  # the number of entries in a slot
_SIZE_SHIFT, _EXACT_SHIFT, _VALUE_SHIFT = 12, 19, 20
_MAX_TAG, _MAX_SIZE, _MAX_VALUE = (1 << 12) - 1, (1 << 7) - 1, (1 << 43) - 1
_LIMITS_SHIFT = 39  # in a question: above every width, once both are encoded as settings
_STEP = np.uint64(0x9E3779B97F4A7C15)  # SplitMix64's increment


class Key(NamedTuple):
    """A 128-bit hash of a position and a question."""

    slot: np.uint64  # its low bits choose the slot
    check: np.uint64
    tag: int  # the top 12 bits of `slot`, which never take part in that choice


class Entry(NamedTuple):
    value: int
    exact: bool
    size: int
    tag: int


def make_memo(entries: int) -> Array:
    """Return an empty memo. `entries` must be a power of two, and at least WAYS."""
    return aligned_zeros(2 * entries, np.uint64)


@inner
def key_of(state: KernelState, position: KernelPosition, question: int) -> Key:
    """Hash everything that the answer to `question` depends on."""
    slot = check = np.uint64(0)
    for word in position.words:
        seed = np.uint64(2 * word + 1) * _STEP
        slot += scramble(seed)
        check += scramble(seed + _STEP)
    # The first kind of answer names its own width, and the second is exact at any.
    width = 0 if question in (WINNING_GUESS, PICKING_OUT) else state.width
    settings = _encode_settings(width, question, position.guesses_left)
    first, second = restriction_key(state, position)
    slot = scramble(slot + scramble(scramble(settings) + first))
    check = scramble(check + scramble(scramble(~settings) + second))
    return Key(slot, check, signed(slot >> np.uint64(52)))


@inner
def guess_key_of(key: Key) -> Key:
    """Return the key for the guess that reaches the value under `key`."""
    slot = scramble(key.slot + _STEP)
    return Key(slot, scramble(key.check + _STEP), signed(slot >> np.uint64(52)))


@inner
def key_under(key: Key, detail: np.uint64) -> Key:
    """Return the key for a question that depends on one more number than `key`'s does."""
    slot = scramble(key.slot + scramble(detail))
    return Key(slot, scramble(key.check + scramble(~detail)), signed(slot >> np.uint64(52)))


@inner
def with_limits(question: int, first: int, second: int) -> int:
    """Make a new question of `question` and two further numbers below 256 that it depends on."""
    return (first * 256 + second) << _LIMITS_SHIFT | question


@inner
def recall(memo: Array, key: Key) -> tuple[int, bool]:
    """Return the stored value and whether it is exact. An unknown position has lower bound 0."""
    _, known = _find(memo, key)
    return known.value, known.exact


@inner
def remember(memo: Array, key: Key, size: int, value: int, exact: bool) -> None:
    """Store a value for a position of `size` candidates, unless the memo knows as much already."""
    index, known = _find(memo, key)
    if value > known.value or (value == known.value and exact and not known.exact):
        data = _encode_entry(Entry(value, exact, min(size, _MAX_SIZE), key.tag))
        write_shared(memo, index, key.check ^ data)
        write_shared(memo, index + 1, data)


@inner
def encode_guess(guess: int) -> int:
    """Turn a guess or NO_GUESS, which is -1, into a value. Values cannot be negative."""
    return guess + 1


@inner
def decode_guess(value: int) -> int:
    return value - 1


@inner
def _encode_settings(width: int, question: int, guesses_left: int) -> np.uint64:
    """Make one number of the three, for hashing. The guesses left are below 256."""
    return np.uint64((width * 256 + question) * 256 + guesses_left)


@inner
def _encode_entry(entry: Entry) -> np.uint64:
    value, exact, size, tag = entry
    if CHECKING:
        assert 0 <= value <= _MAX_VALUE, "the value does not fit in a memo entry"
    return np.uint64(value << _VALUE_SHIFT | exact << _EXACT_SHIFT | size << _SIZE_SHIFT | tag)


@inner
def _decode_entry(data: np.uint64) -> Entry:
    bits = signed(data)
    value, exact = bits >> _VALUE_SHIFT, (bits >> _EXACT_SHIFT) & 1 == 1
    return Entry(value, exact, (bits >> _SIZE_SHIFT) & _MAX_SIZE, bits & _MAX_TAG)


@inner
def _find(memo: Array, key: Key) -> tuple[int, Entry]:
    """Return the index of the key's entry, and that entry.

    If the key has none, return the index of the entry to replace, and an empty entry.
    """
    first = signed(key.slot) & (len(memo) - 2 * WAYS)
    victim, smallest = 0, _MAX_SIZE + 1
    for index in range(first, first + 2 * WAYS, 2):
        data = read_shared(memo, index + 1)
        entry = _decode_entry(data)
        if read_shared(memo, index) ^ data == key.check and entry.tag == key.tag:
            return index, entry
        if entry.size < smallest:
            victim, smallest = index, entry.size
    return victim, _decode_entry(np.uint64(0))
