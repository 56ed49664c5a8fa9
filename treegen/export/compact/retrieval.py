"""A table that gives back one bit for each key, in little more than a bit a key.

It stores no keys. A key is hashed to a window of the table and a mask, and its bit is the parity of
the window under the mask. Filling the table is solving those equations, which is quick because each
touches only its own window. This is ribbon retrieval (Dillinger and Walzer).
"""

from collections.abc import Mapping

Key = tuple[int, int]  # a word's index, and a tag

WINDOW_BYTES = 32

_MULTIPLIER = 0x2C1B3C6D
_TAGS = 1 << 16
_SEED_STEP = 2049  # more than any tag, so that each seed gives new equations
_SPARE = 1.03  # with this much room, the equations nearly always have a solution


def table_size(key_count: int) -> int:
    return int(key_count * _SPARE / 8) + WINDOW_BYTES


def window_mask(size: int) -> int:
    """The bits that are needed to say where a window starts."""
    return (1 << (size - WINDOW_BYTES).bit_length()) - 1


def fill_table(bits: Mapping[Key, int]) -> tuple[bytes, int]:
    """Return a table that holds each key's bit, and the seed of its hash."""
    size = table_size(len(bits))
    seed = 0
    while (table := _solve(_equations(bits, size, seed), size)) is None:
        seed = (seed + _SEED_STEP) % _TAGS
    return table, seed


def _equations(bits: Mapping[Key, int], size: int, seed: int) -> list[tuple[int, int, int]]:
    """For each key: the bit at which its window starts, its mask, and its bit."""
    import numpy as np  # slow to load, and every command imports this module

    steps, tags = np.array(list(bits), np.uint32).reshape(-1, 2).T
    hashes = (tags + np.uint32(seed)) % _TAGS

    def draw(keys: np.ndarray | slice) -> np.ndarray:
        """The next byte of each of those keys."""
        old = hashes[keys]
        hashes[keys] = (old ^ old >> 16) * np.uint32(_MULTIPLIER) + steps[keys]
        return hashes[keys] >> 24

    # Drawing again takes less code on a small chip than a division does.
    starts = np.full(len(bits), size, np.uint32)
    while (outside := starts > size - WINDOW_BYTES).any():
        number = draw(outside)
        for _ in range(4):
            number = number << 8 | draw(outside)
        starts[outside] = number & window_mask(size)
    masks = np.stack([draw(slice(None)).astype(np.uint8) for _ in range(WINDOW_BYTES)], axis=1)
    return [
        (8 * start, int.from_bytes(mask.tobytes(), "little"), bit)
        for start, mask, bit in zip(starts.tolist(), masks, bits.values(), strict=True)
    ]


def _solve(equations: list[tuple[int, int, int]], size: int) -> bytes | None:
    """Gaussian elimination over single bits. Returns None if two equations contradict."""
    pivots: dict[int, tuple[int, int]] = {}
    for start, mask, bit in equations:
        while mask:
            zeros = (mask & -mask).bit_length() - 1
            start, mask = start + zeros, mask >> zeros
            if start not in pivots:
                pivots[start] = mask, bit
                break
            mask, bit = mask ^ pivots[start][0], bit ^ pivots[start][1]
        if bit and not mask:
            return None
    table, window, whole_window = bytearray(size), 0, (1 << 8 * WINDOW_BYTES) - 1
    for start in reversed(range(8 * size)):
        mask, bit = pivots.get(start, (0, 0))
        window = window << 1 & whole_window
        window |= (window & mask).bit_count() % 2 ^ bit
        table[start // 8] |= (window & 1) << start % 8
    return bytes(table)
