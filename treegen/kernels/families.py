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
    """Each word's families, and one thread's space for listing the largest at each turn."""

    of_word: Array  # for each word, its family's number at each place
    sizes: Array  # a count for each family, or a flag for each word; zero between calls
    members: Array  # for each turn and watched family, its words
    counts: Array  # and how many they are


def number_families(words: LetterArray) -> Array:
    """Number the families, and return the one that each word belongs to at each place."""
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
    """List the position's largest families, the *watched* ones, and return how many there are.

    A family is left out if its words could be tried one by one after one more guess. Calling this
    again on the first family of the list leaves the list as it is.
    """
    turn, least = position.turn, position.guesses_left
    sizes, counts, largest = families.sizes, families.counts[turn], 0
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
                            families.members[turn, found, counts[found]] = member
                            counts[found] += 1
                    found += 1

    for word in position.words:
        for family in families.of_word[word]:
            sizes[family] = 0
    return found


@inner
def drop_overlapping(families: Families, turn: int, watched: int) -> int:
    """Drop each watched family that shares a word with a larger one. Return how many are left."""
    members, counts, taken = families.members[turn], families.counts[turn], families.sizes
    kept = 0
    for index in range(watched):
        shared = 0
        for word in members[index, : counts[index]]:
            shared += taken[word]
        if shared == 0:
            for place, word in enumerate(members[index, : counts[index]]):
                members[kept, place], taken[word] = word, 1
            counts[kept] = counts[index]
            kept += 1
    for index in range(kept):
        for word in members[index, : counts[index]]:
            taken[word] = 0
    return kept


@inner
def family_position(families: Families, position: KernelPosition, index: int) -> KernelPosition:
    """Return the same position with only one of its watched families left."""
    size = families.counts[position.turn, index]
    words = families.members[position.turn, index][:size]
    return KernelPosition(words, size, position.turn, position.guesses_left)
