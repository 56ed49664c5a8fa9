"""The compact form's word list: small tries of the reversed words, at about a byte a word."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

Letters = tuple[int, ...]

BLOCK_WORDS = 128  # in one trie. A device reads a whole trie to spell a word in it.

_STEPS = 7  # that a letter's own nibble can say. The two nibbles left over add to the step.
_ADD_7, _ADD_14 = 14, 15


def letter_orders(words: Iterable[Letters], length: int, letter_count: int) -> list[list[int]]:
    """For each level of the tries, the letters from the commonest, so that most steps are small."""
    uses = Counter(use for word in words for use in enumerate(reversed(word)))
    return [
        sorted(range(letter_count), key=lambda letter: -uses[level, letter])
        for level in range(length)
    ]


def ranked(words: Iterable[Letters], orders: list[list[int]]) -> list[Letters]:
    """Each word as its path through a trie: its letters' ranks, from its last letter."""
    ranks = [{letter: rank for rank, letter in enumerate(order)} for order in orders]
    return [tuple(map(dict.__getitem__, ranks, reversed(word))) for word in words]


def pack_tries(paths: Sequence[Letters]) -> list[bytes]:
    """Return a trie for each block of `paths`, which are sorted."""
    tries = []
    for start in range(0, len(paths), BLOCK_WORDS):
        nibbles = [*_nibbles(paths[start : start + BLOCK_WORDS], 0), 0]
        pairs = zip(nibbles[::2], nibbles[1::2], strict=False)
        tries.append(bytes(first | second << 4 for first, second in pairs))
    return tries


def _nibbles(paths: Sequence[Letters], level: int) -> Iterator[int]:
    least = 0
    for rank, branch in groupby(paths, itemgetter(level)):
        sevens, step = divmod(rank - least, _STEPS)
        yield from [_ADD_14] * (sevens // 2) + [_ADD_7] * (sevens % 2)
        yield step << 1 | (rank == paths[-1][level])
        if level + 1 < len(paths[0]):
            yield from _nibbles(list(branch), level + 1)
        least = rank + 1
