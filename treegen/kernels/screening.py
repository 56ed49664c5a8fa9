"""Ruling out a poor opener with few scans, by sharing scans between openers that are alike.

Many openers hold the same few common letters. A bucket's *superset* is every candidate that has or
lacks those letters just as the bucket's words do. No guess gains more on the bucket than on its
superset, so one scan of that bounds a bucket of each of those openers.

This is for games without weights, where a gain is at most a number of buckets plus one. Where hints
must be used, a superset's guesses need only hold the letters that its words hold.
"""

from typing import NamedTuple

import numpy as np

from treegen.kernels.bounds import known_bound, scan_bound, size_bound
from treegen.kernels.buckets import position_after, split
from treegen.kernels.compiling import inner, kernel
from treegen.kernels.exact import raise_bound
from treegen.kernels.matrix import Array, LetterArray
from treegen.kernels.memo import SUPERSET_GAIN, Key, key_of, key_under, recall, remember
from treegen.kernels.scan import credit_candidates, scan
from treegen.kernels.sheets import SPARSITY_FOR_ONE_SCAN, inherit_sheet, narrow_sheet, start_sheet
from treegen.kernels.state import NORMAL, KernelPosition, KernelState, halted

_LEAST_SHARERS = 12  # fewer openers than this save less than their supersets' scans cost
_MOST_LETTERS = 64  # a set of letters is one number. Rarer letters tell too little to matter
_SIZE_LIMIT = 1 << 21  # above any number of words


class Screen(NamedTuple):
    """The sets of letters that define the supersets, and one thread's space to work in."""

    of_word: Array  # the letters that each word holds
    of_guess: Array  # and each guess
    shared: Array  # for each guess, those of its letters that it shares with many others
    superset: Array  # the words of the one being scanned
    promise: Array  # for each bucket, the rise that a scan is expected to give for each word read


def letter_sets(words: LetterArray, guesses: LetterArray) -> tuple[Array, Array, Array]:
    """Return a `Screen`'s first three arrays. Lower bits stand for commoner letters."""
    commonest = np.argsort(-np.bincount(words.ravel(), minlength=256), kind="stable")
    bits = np.zeros(256, np.uint64)
    bits[commonest[:_MOST_LETTERS]] = np.uint64(1) << np.arange(_MOST_LETTERS, dtype=np.uint64)
    whole = np.bitwise_or.reduce(bits[guesses], axis=1)
    shared, rest = np.zeros_like(whole), whole
    for _ in range(guesses.shape[1]):
        rest = rest & (rest - np.uint64(1))  # takes one more letter, by clearing the lowest bit
        _, group, sharers = np.unique(whole ^ rest, return_inverse=True, return_counts=True)
        shared = np.where(sharers[group] >= _LEAST_SHARERS, whole ^ rest, shared)
    return np.bitwise_or.reduce(bits[words], axis=1), whole, shared


@kernel
def opener_bound(
    state: KernelState, screen: Screen, position: KernelPosition, guess: int, cutoff: int
) -> int:
    """Return a lower bound on the total after `guess`. Scanning stops once it reaches `cutoff`."""
    start_sheet(state, position)
    key = key_under(key_of(state, position, SUPERSET_GAIN), screen.shared[guess])
    most_gain = state.matrix.label_counts[0] + 1

    # Step 1. Bound each bucket by its superset and by the memo.
    buckets, alone = split(state, position, guess)
    total = position.weight + alone
    for index, bucket in enumerate(buckets):
        child, gain, size = position_after(state, position, bucket), most_gain, position.weight
        if bucket["size"] > most_gain // 5:  # a smaller bucket's own size is the better bound
            gain, size = _superset_gain(state, screen, position, key, guess, child.words[0])
        bucket["bound"], bucket["exact"] = size_bound(state, child, gain)
        screen.promise[index] = 0
        if not bucket["exact"]:
            bound, exact = known_bound(state, child)
            raise_bound(bucket, bound, exact)
            if bound == 0:
                screen.promise[index] = _promise(bucket["size"], gain, size)
        total += bucket["bound"]

    # Step 2. Scan the buckets, most promising first. The largest seldom are.
    while total < cutoff and not halted(state):
        best = 0
        for index in range(len(buckets)):
            if screen.promise[index] > screen.promise[best]:
                best = index
        if len(buckets) == 0 or screen.promise[best] == 0:
            break
        screen.promise[best] = 0
        bound, exact = scan_bound(state, position_after(state, position, buckets[best]))
        total += raise_bound(buckets[best], bound, exact)
    return total


@inner
def _promise(size: int, superset_gain: int, superset_size: int) -> float:
    """Estimate the rise for each word, as a number above zero. Only the speed depends on it.

    A set's best gain is close to its size while that is small, and then levels off.
    """
    likely_gain = 1 / (1 / superset_gain + 1 / size - 1 / superset_size)
    return max(min(size, superset_gain) - likely_gain, 0.01) / size


@inner
def _superset_gain(
    state: KernelState, screen: Screen, position: KernelPosition, key: Key, guess: int, word: int
) -> tuple[int, int]:
    """Return a bound on the gains on the superset of `word`'s bucket, and the superset's size."""
    letters = screen.shared[guess]
    held = screen.of_word[word] & letters
    key = key_under(key, held)
    known, _ = recall(state.memo, key)
    if known:
        return known // _SIZE_LIMIT, known % _SIZE_LIMIT

    size = 0
    for each in position.words:
        screen.superset[size] = each
        size += screen.of_word[each] & letters == held
    left = position.guesses_left - 1
    superset = KernelPosition(screen.superset[:size], size, position.turn + 1, left)
    inherit_sheet(state, superset)
    if state.mode != NORMAL:
        legal = state.scratch.legal[superset.turn + 1]
        for column, its_letters in enumerate(screen.of_guess):
            legal[column] &= its_letters & held == held
        narrow_sheet(state, superset, SPARSITY_FOR_ONE_SCAN)
    gain = scan(state, superset, 1, best_only=True)
    gain = max(gain, credit_candidates(state, superset, gain))
    gain += gain == size  # the scan stopped early, and may have missed a candidate that does better
    remember(state.memo, key, size, gain * _SIZE_LIMIT + size, True)
    return gain, size
