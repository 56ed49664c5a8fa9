"""The table of solved positions: fixed in size, and shared between threads without a lock.

An entry is two words, `check ^ data` and `data`, so one that is half written matches no key.

    bits of data   0-11   12 more bits of the key
                  12-18   the number of candidates, up to 127: small sets are replaced first
                     19   whether the value is exact, or only a lower bound
                  20-62   the value

A false match needs 76 bits to agree by chance in one of four entries: 1 in 2^74 for each look-up.
"""

import numpy as np

from treegen.kernels.bits import read_shared, scramble, signed, write_shared
from treegen.kernels.compiling import inner
from treegen.kernels.legality import restriction_key
from treegen.kernels.matrix import Array, aligned_zeros
from treegen.kernels.state import KernelPosition, KernelState

Key = tuple[np.uint64, np.uint64]  # the first picks the slot, the second checks it

WAYS = 4
_TAG, _SIZE_SHIFT, _EXACT_SHIFT, _VALUE_SHIFT = 0xFFF, 12, 19, 20
_MAX_SIZE = 127
_STEP = np.uint64(0x9E3779B97F4A7C15)


def make_memo(entries: int) -> Array:
    """`entries` must be a power of two, and at least WAYS."""
    return aligned_zeros(2 * entries, np.uint64)


@inner
def key_of(search: KernelState, position: KernelPosition, question: int) -> Key:
    """A hash of all that a value depends on. `question` keeps different searches apart."""
    slot = check = np.uint64(0)
    for word in position.words:
        seed = np.uint64(2 * word + 1) * _STEP
        slot += scramble(seed)
        check += scramble(seed + _STEP)
    setting = np.uint64((search.width * 256 + question) * 256 + position.guesses_left)
    first, second = restriction_key(search, position)
    return (
        scramble(slot + scramble(scramble(setting) + first)),
        scramble(check + scramble(scramble(~setting) + second)),
    )


@inner
def recall(memo: Array, key: Key) -> tuple[int, bool]:
    """The stored value and whether it is exact. An unknown position has the lower bound 0."""
    _, data = _find(memo, key)
    return data >> _VALUE_SHIFT, bool(data >> _EXACT_SHIFT & 1)


@inner
def remember(memo: Array, key: Key, size: int, value: int, exact: bool) -> None:
    entry, known = _find(memo, key)
    ranked = value << 1 | exact
    if ranked > known >> _EXACT_SHIFT:
        data = np.uint64(ranked << _EXACT_SHIFT | min(size, _MAX_SIZE) << _SIZE_SHIFT | _tag(key))
        write_shared(memo, entry, key[1] ^ data)
        write_shared(memo, entry + 1, data)


@inner
def _tag(key: Key) -> int:
    return signed(key[0] >> np.uint64(52))


@inner
def _find(memo: Array, key: Key) -> tuple[int, int]:
    """The key's entry and its data; or else the entry to replace, and 0."""
    first = signed(key[0]) & (len(memo) - 2 * WAYS)
    victim, least = 0, _MAX_SIZE + 1
    for entry in range(first, first + 2 * WAYS, 2):
        word = read_shared(memo, entry + 1)
        data = signed(word)
        if read_shared(memo, entry) ^ word == key[1] and data & _TAG == _tag(key):
            return entry, data
        size = int(data >> _SIZE_SHIFT & _MAX_SIZE)
        if size < least:
            victim, least = entry, size
    return victim, 0
