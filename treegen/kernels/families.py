"""Families: words that differ in one place only, such as bills, dills, fills and gills.

A guess tells apart only the members whose own letter it holds, and leaves the rest together. So
families, not large buckets, are what makes a set impossible to win in time.
"""

from typing import NamedTuple

import numpy as np

from treegen.kernels.compiling import inner
from treegen.kernels.matrix import Array, LetterArray
from treegen.kernels.state import MAX_TURNS, KernelPosition

WATCHED = 24  # how many of a position's largest families are checked for each guess


class Families(NamedTuple):
    of_word: Array  # for each word, its family's number at each place
    sizes: Array  # zeros, one for each family
    members: Array  # for each level and watched family, its words
    counts: Array  # and how many they are


def number_families(words: LetterArray) -> Array:
    length = words.shape[1]
    numbers = np.empty((len(words), length), np.uint32)
    for place in range(length):
        rest = np.ascontiguousarray(np.delete(words, place, axis=1)).view(f"V{length - 1}")
        numbers[:, place] = np.unique(rest.ravel(), return_inverse=True)[1] * length + place
    return numbers


def make_families(of_word: Array) -> Families:
    return Families(
        of_word,
        sizes=np.zeros(of_word.size, np.int32),
        members=np.zeros((MAX_TURNS, WATCHED, 256), np.uint32),
        counts=np.zeros((MAX_TURNS, WATCHED), np.int64),
    )


@inner
def find_families(families: Families, position: KernelPosition) -> int:
    """List the largest families, of those too large to try word by word after one more guess.

    Returns how many. Finding the families of the first one leaves the list as it is.
    """
    level, least = position.turn, position.guesses_left
    sizes, counts, largest = families.sizes, families.counts[level], 0
    for word in position.words:
        for family in families.of_word[word]:
            sizes[family] += 1
            largest = max(largest, sizes[family])

    found = 0
    for size in range(largest, least - 1, -1):
        for word in position.words:
            for place, family in enumerate(families.of_word[word]):
                if sizes[family] == size and found < WATCHED:
                    sizes[family] = counts[found] = 0
                    for member in position.words:
                        if families.of_word[member, place] == family:
                            families.members[level, found, counts[found]] = member
                            counts[found] += 1
                    found += 1

    for word in position.words:
        for family in families.of_word[word]:
            sizes[family] = 0
    return found


@inner
def family_position(families: Families, position: KernelPosition, index: int) -> KernelPosition:
    """The same position, if only one of its families were left."""
    size = families.counts[position.turn, index]
    words = families.members[position.turn, index][:size]
    return KernelPosition(words, size, position.turn, position.guesses_left)
