"""Lower bounds on a position's total, cheapest first.

A function that returns a pair gives the bound, and whether that bound is the exact total.
docs/researcher/search.md gives the arguments in full.
"""

import numpy as np

from treegen.kernels.compiling import inner
from treegen.kernels.matrix import row_start
from treegen.kernels.memo import TOTAL, key_of, recall, remember
from treegen.kernels.scan import credit_candidates, scan
from treegen.kernels.sheets import SPARSITY_FOR_ONE_SCAN, open_sheet
from treegen.kernels.state import UNWINNABLE, KernelPosition, KernelState, is_playable

_FEW_CANDIDATES = 8  # up to this many, trying each of them is worth doing before a look-up


@inner
def gain_bound(weight: int, gain: int) -> int:
    """Return a lower bound on the total after a guess with that gain.

    Each word needs three guesses, except that one word in each bucket may need only two, and the
    guess itself only one. The gain is what those exceptions save.
    """
    return 3 * weight - gain


@inner
def size_bound(state: KernelState, position: KernelPosition, parent_gain: int) -> tuple[int, bool]:
    """Bound the total without looking at any guess.

    At best, the heaviest word takes one guess and the rest take two. Nor can any guess gain more
    here than `parent_gain`, the best gain on the larger set that these words came from.
    """
    if position.guesses_left < 2:
        return UNWINNABLE, True
    if position.guesses_left == 2 and parent_gain < position.weight:
        return UNWINNABLE, True  # two guesses are enough only if the first separates every word
    heaviest = position.words[0]
    gain = min(position.weight + state.weights[heaviest], parent_gain)
    exact = len(position.words) == 2 and is_playable(state, heaviest)
    return gain_bound(position.weight, gain), exact


@inner
def candidate_bound(state: KernelState, position: KernelPosition) -> tuple[int, bool]:
    """Bound the total by trying only the candidates, or return 0 if they prove nothing.

    No probe gains more than the whole weight, so a candidate that gains that much has the best
    gain. Its bound is exact if it leaves every word alone, or all but one pair.
    """
    matrix, weights, meter = state.matrix, state.weights, state.scratch.meter[0]
    tally = state.scratch.tally
    best_gain, exact = 0, False
    for candidate in position.words:
        gain = position.weight + weights[candidate]
        if gain < best_gain or (gain == best_gain and exact):
            break
        if not is_playable(state, candidate):
            continue
        meter["stamp"] += 1  # a new stamp spares clearing the tally
        stamp, guess = meter["stamp"], matrix.guess_of[candidate]
        clashes, is_reached = 0, True
        for word in position.words:
            noted = tally[matrix.cells[np.uint64(row_start(matrix, word) + guess)]]
            if noted["stamp"] != stamp:
                noted["stamp"], noted["first_word"] = stamp, word
                continue
            # The word shares its bucket with a heavier one, so it adds nothing to the gain.
            gain -= weights[word]
            if gain < position.weight:
                break
            clashes += 1
            is_reached = (
                clashes == 1
                and position.guesses_left > 2
                and is_playable(state, noted["first_word"])
            )
        if gain >= position.weight and (gain > best_gain or (gain == best_gain and is_reached)):
            best_gain, exact = gain, is_reached
    return (gain_bound(position.weight, best_gain), exact) if best_gain else (0, False)


@inner
def known_bound(state: KernelState, position: KernelPosition) -> tuple[int, bool]:
    """Return what the candidates alone or the memo can tell without a scan, or else 0."""
    if len(position.words) <= _FEW_CANDIDATES:
        bound, exact = candidate_bound(state, position)
        if exact:
            return bound, True
    return recall(state.memo, key_of(state, position, TOTAL))


@inner
def scan_bound(state: KernelState, position: KernelPosition) -> tuple[int, bool]:
    """Return the gain bound of the best legal guess, which is exact if it separates every word."""
    bound, exact = candidate_bound(state, position)
    if bound == 0:
        open_sheet(state, position, SPARSITY_FOR_ONE_SCAN)
        gain = scan(state, position, least_useful_gain(state, position) - 1, best_only=True)
        gain = max(gain, credit_candidates(state, position, gain))
        bound, exact = gain_bound(position.weight, gain), gain == position.weight
        if gain < least_useful_gain(state, position):
            bound, exact = UNWINNABLE, True
    remember(state.memo, key_of(state, position, TOTAL), len(position.words), bound, exact)
    return bound, exact


@inner
def least_useful_gain(state: KernelState, position: KernelPosition) -> int:
    """Return the gain below which a guess is of no use.

    A guess must split the words. With two guesses left, it must separate them all.
    """
    if position.guesses_left == 2:
        return position.weight
    return state.weights[position.words[0]] + 1  # type: ignore[no-any-return]
