"""Lower bounds on a position's total, cheapest first. docs/search.md gives the arguments in full.

Each that returns a pair gives the bound, and whether it is the exact total.
"""

import numpy as np

from treegen.kernels.compiling import inner
from treegen.kernels.matrix import row_start
from treegen.kernels.memo import key_of, recall, remember
from treegen.kernels.scan import credit_candidates, scan
from treegen.kernels.sheets import SPARSITY_FOR_ONE_SCAN, open_sheet
from treegen.kernels.state import UNWINNABLE, KernelPosition, KernelState, is_playable

TOTAL = 0  # the memo's name for the question "what is the least total?"


@inner
def gain_bound(weight: int, gain: int) -> int:
    """Each word takes three guesses, but one to a bucket may take two, and the guess itself one."""
    return 3 * weight - gain


@inner
def size_bound(search: KernelState, position: KernelPosition, parent_gain: int) -> tuple[int, bool]:
    """At best the heaviest word takes one guess and the rest two. No gain grows on a subset."""
    if position.guesses_left < 2:
        return UNWINNABLE, True
    if position.guesses_left == 2 and parent_gain < position.weight:
        return UNWINNABLE, True  # two guesses are enough only if the first separates every word
    heaviest = position.words[0]
    gain = min(position.weight + search.weights[heaviest], parent_gain)
    exact = len(position.words) == 2 and is_playable(search, heaviest)
    return gain_bound(position.weight, gain), exact


@inner
def candidate_bound(search: KernelState, position: KernelPosition) -> tuple[int, bool]:
    """No probe gains more than the whole weight, so a candidate that does has the best gain.

    Its bound is met if it leaves every word alone, or all but one pair. Without one, this is 0.
    """
    matrix, weights, meter = search.matrix, search.weights, search.scratch.meter[0]
    firsts = search.scratch.tally[3]  # by label: a stamp for the guess, and the bucket's first word
    best_gain, exact = 0, False
    for candidate in position.words:
        gain = position.weight + weights[candidate]
        if gain < best_gain or (gain == best_gain and exact):
            break
        if not is_playable(search, candidate):
            continue
        meter["stamp"] += 1 << 20
        stamp, guess = meter["stamp"], matrix.guess_of[candidate]
        clashes, met = 0, True
        for word in position.words:
            label = matrix.cells[np.uint64(row_start(matrix, word) + guess)]
            if firsts[label] < stamp:
                firsts[label] = stamp + word
                continue
            gain -= weights[word]
            if gain < position.weight:
                break
            clashes += 1
            met = clashes == 1 and position.guesses_left > 2
            met = met and is_playable(search, firsts[label] - stamp)
        if gain >= position.weight and (gain > best_gain or (gain == best_gain and met)):
            best_gain, exact = gain, met
    return (gain_bound(position.weight, best_gain), exact) if best_gain else (0, False)


@inner
def known_bound(search: KernelState, position: KernelPosition) -> tuple[int, bool]:
    """What can be had without a scan: from the candidates alone, or from the memo. Else 0."""
    if len(position.words) <= 8:
        bound, exact = candidate_bound(search, position)
        if exact:
            return bound, True
    return recall(search.memo, key_of(search, position, TOTAL))


@inner
def scan_bound(search: KernelState, position: KernelPosition) -> tuple[int, bool]:
    """The gain bound of the best legal guess. It is met by a probe that separates every word."""
    bound, exact = candidate_bound(search, position)
    if bound == 0:
        open_sheet(search, position, SPARSITY_FOR_ONE_SCAN)
        gain = scan(search, position, least_useful_gain(search, position) - 1, best_only=True)
        gain = max(gain, credit_candidates(search, position))
        bound, exact = gain_bound(position.weight, gain), gain == position.weight
        if gain < least_useful_gain(search, position):
            bound, exact = UNWINNABLE, True
    remember(search.memo, key_of(search, position, TOTAL), len(position.words), bound, exact)
    return bound, exact


@inner
def least_useful_gain(search: KernelState, position: KernelPosition) -> int:
    """A guess must split the words; with two guesses left it must separate them all."""
    if position.guesses_left == 2:
        return position.weight
    return search.weights[position.words[0]] + 1  # type: ignore[no-any-return]
