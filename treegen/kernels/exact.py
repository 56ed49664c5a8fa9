"""Branch and bound for the least total.

Both searches keep one contract. A result below `cutoff` is exact. Any other is a lower bound,
and UNWINNABLE or more if no tree keeps the limit. With a width, "exact" means the least among
trees that use only the most promising guesses. After `halted`, a result means nothing.
"""

from treegen.kernels.bounds import (
    candidate_bound,
    gain_bound,
    known_bound,
    least_useful_gain,
    scan_bound,
    size_bound,
)
from treegen.kernels.buckets import Bucket, position_after, split
from treegen.kernels.compiling import CHECKING, inner, recursive
from treegen.kernels.matrix import Array
from treegen.kernels.memo import TOTAL, key_of, recall, remember
from treegen.kernels.scan import credit_candidates, scan, take_best
from treegen.kernels.sheets import SPARSITY_FOR_A_SEARCH, open_sheet
from treegen.kernels.state import ALL, UNWINNABLE, KernelPosition, KernelState, halted

_LEAST_SHARE = 3  # raising a bucket's bound by less saves too little to pay for its scan


@recursive
def best_total(state: KernelState, position: KernelPosition, cutoff: int) -> int:
    """Return the position's least total."""
    if CHECKING:
        assert len(position.words) >= 2 and position.guesses_left >= 2, "the position is trivial"

    # Step 1. The candidates alone, or the memo, may settle it.
    bound, exact = candidate_bound(state, position)
    if exact:
        return bound
    key = key_of(state, position, TOTAL)
    known, exact = recall(state.memo, key)
    bound = max(bound, known)
    if exact or bound >= cutoff:
        return bound

    # Step 2. Find the guesses whose gain gives them a chance to beat the cutoff.
    state.scratch.meter[0]["positions"] += 1
    open_sheet(state, position, SPARSITY_FOR_A_SEARCH)
    useless = least_useful_gain(state, position) - 1
    floor = max(useless, 3 * position.weight - cutoff)
    top_gain = scan(state, position, floor, best_only=False)
    top_gain = max(top_gain, credit_candidates(state, position, floor))

    # Step 3. Try them in rising order of their bound, until that reaches the best total.
    best = UNWINNABLE
    for _ in range(state.width if position.guesses_left > 2 else ALL):
        guess, gain = take_best(state, position)
        gain = max(gain, floor)  # the scan passed over some guesses that gain no more
        if gain == useless:
            break
        least_untried = max(bound, gain_bound(position.weight, gain))
        if least_untried >= min(best, cutoff):
            best = min(best, least_untried)
            break
        best = min(best, guess_total(state, position, guess, top_gain, min(best, cutoff)))
        if halted(state):
            return UNWINNABLE

    remember(state.memo, key, len(position.words), best, best < cutoff or best == UNWINNABLE)
    return best


@inner
def guess_total(
    state: KernelState, position: KernelPosition, guess: int, top_gain: int, cutoff: int
) -> int:
    """Return the least total if `guess` is played.

    No guess at `position` may gain more than `top_gain`.
    """
    # Step 1. Bound each bucket by its size.
    buckets, alone = split(state, position, guess)
    if len(buckets) > 0 and buckets[0]["size"] == len(position.words):
        return UNWINNABLE  # a guess that tells nothing is never needed
    total = position.weight + alone
    for bucket in buckets:
        child = position_after(state, position, bucket)
        bucket["bound"], bucket["exact"] = size_bound(state, child, top_gain)
        total += bucket["bound"]

    # Step 2. Raise the bounds without a search. Most guesses reach the cutoff here.
    total = _raise_cheaply(state, position, buckets, total, cutoff)

    # Step 3. Search each bucket with only its share of the slack: raising many bounds a little
    # takes far less work than raising one a lot.
    # Step 4. In a second pass, search each bucket with all the slack that is left.
    for sharing in (True, False):
        weight_left = open_weight(buckets)
        for bucket in buckets:
            if total >= cutoff or halted(state):
                return total
            if not bucket["exact"]:
                slack = cutoff - total
                if sharing:
                    slack = min(slack, _LEAST_SHARE + int(slack * (bucket["weight"] / weight_left)))
                    weight_left -= bucket["weight"]
                limit = bucket["bound"] + slack
                found = best_total(state, position_after(state, position, bucket), limit)
                total += raise_bound(bucket, found, found < limit)
    return total


@inner
def _raise_cheaply(
    state: KernelState, position: KernelPosition, buckets: Array, total: int, cutoff: int
) -> int:
    """Raise the buckets' bounds until `total` reaches `cutoff`, and return the new total.

    What is already known is used before any scan. The largest buckets rise the most, so go first.
    """
    for bucket in buckets:
        if total < cutoff and not bucket["exact"]:
            bound, exact = known_bound(state, position_after(state, position, bucket))
            bucket["recalled"] = bound > 0
            total += raise_bound(bucket, bound, exact)
    for bucket in buckets:
        if total < cutoff and not bucket["exact"] and not bucket["recalled"]:
            bound, exact = scan_bound(state, position_after(state, position, bucket))
            total += raise_bound(bucket, bound, exact)
    return total


@inner
def raise_bound(bucket: Bucket, bound: int, exact: bool) -> int:
    """Record a new bound, and return by how much it is higher."""
    rise: int = max(0, bound - bucket["bound"])
    bucket["bound"] += rise
    bucket["exact"] = exact
    return rise


@inner
def open_weight(buckets: Array) -> int:
    """Return the weight of the buckets whose totals are not yet known exactly."""
    weight = 0
    for bucket in buckets:
        if not bucket["exact"]:
            weight += bucket["weight"]
    return weight
