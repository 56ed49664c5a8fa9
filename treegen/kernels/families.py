"""Families: words that differ in one place only, such as bills, dills, fills and gills.

A guess tells apart only the members whose own letter it holds, and leaves the rest together. So
families, not large buckets, are what makes a set impossible to win in time.
"""

from typing import NamedTuple

import numpy as np

from treegen.kernels.bits import signed
from treegen.kernels.compiling import inner
from treegen.kernels.matrix import Array, LetterArray, aligned_zeros
from treegen.kernels.state import MAX_TURNS, KernelPosition

NO_FAMILY = -1
WATCHED = 24  # how many of a position's largest families are checked for each guess
MOST_PICKED = 32  # `picking_out.py` handles the families of up to so many words
_LISTS_KEPT = 8  # room for so many of its longest lists, and so for thousands of ordinary ones
_PICK = np.dtype([("members", "u4"), ("guess", "u4")])
_RECORD = np.dtype([("size", "i8"), ("start", "i8"), ("end", "i8")])


class Families(NamedTuple):
    """Each word's families, and one thread's space for listing the largest at each turn."""

    of_word: Array  # for each word, its family's number at each place
    sizes: Array  # a count for each family, or a flag for each word; zero between calls
    members: Array  # for each turn and watched family, its words
    counts: Array  # and how many they are
    records: Array  # for each family, its size, and where its picks are once they are listed
    ranks: Array  # for each word and place, which member of such a family it is
    picks: Array  # the lists, one after another. Each pick is a guess, and the members it picks out
    used: Array  # one number: where the next list begins
    picked: Array  # room for the members that each guess picks out


def number_families(words: LetterArray) -> Array:
    """Number the families, and return the one that each word belongs to at each place."""
    length = words.shape[1]
    numbers = np.empty((len(words), length), np.uint32)
    for place in range(length):
        rest = np.ascontiguousarray(np.delete(words, place, axis=1)).view(f"V{length - 1}")
        numbers[:, place] = np.unique(rest.ravel(), return_inverse=True)[1] * length + place
    return numbers


def make_families(of_word: Array, columns: int) -> Families:
    records = np.zeros(of_word.size, _RECORD)
    records["size"] = np.bincount(of_word.ravel(), minlength=of_word.size)
    return Families(
        of_word,
        sizes=np.zeros(of_word.size, np.int32),
        members=np.zeros((MAX_TURNS, WATCHED, 256), np.uint32),
        counts=np.zeros((MAX_TURNS, WATCHED), np.int64),
        records=records,
        ranks=np.zeros_like(of_word),
        picks=np.zeros(_LISTS_KEPT * columns, _PICK),
        used=np.zeros(1, np.int64),
        picked=aligned_zeros(columns, np.uint32),
    )


@inner
def common_family(families: Families, position: KernelPosition) -> int:
    """Return the family that holds all of two or more words, or NO_FAMILY."""
    words = position.words
    for place, family in enumerate(families.of_word[words[0]]):
        count = 1
        while count < len(words) and families.of_word[words[count], place] == family:
            count += 1
        if count == len(words):
            return signed(family)
    return NO_FAMILY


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
