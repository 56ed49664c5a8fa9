"""Branch and bound for the least total.

Both searches keep one contract. A result below `cutoff` is exact. Any other is a lower bound,
and UNWINNABLE or more if no tree keeps the limit. With a width, "exact" means the least among
trees that use only the most promising guesses. After `halted`, a result means nothing.
"""

from treegen.kernels.bounds import (
    TOTAL,
    candidate_bound,
    gain_bound,
    known_bound,
    least_useful_gain,
    scan_bound,
    size_bound,
)
from treegen.kernels.buckets import Bucket, position_after, split
from treegen.kernels.compiling import inlined, inner
from treegen.kernels.matrix import Array
from treegen.kernels.memo import key_of, recall, remember
from treegen.kernels.scan import credit_candidates, scan, take_best
from treegen.kernels.sheets import SPARSITY_FOR_A_SEARCH, open_sheet
from treegen.kernels.state import ALL, UNWINNABLE, KernelPosition, KernelState, halted


# Inlined, so that `guess_total` calls only itself: mutual recursion crashes when loaded from disk.
@inlined
def best_total(search: KernelState, position: KernelPosition, cutoff: int) -> int:
    """The least total for two or more words, with two or more guesses left."""
    # Step 1. The candidates alone, or the memo, may settle it.
    bound, exact = candidate_bound(search, position)
    if exact:
        return bound
    key = key_of(search, position, TOTAL)
    known, exact = recall(search.memo, key)
    bound = max(bound, known)
    if exact or bound >= cutoff:
        return bound

    # Step 2. Find the guesses whose gain gives them a chance to beat the cutoff.
    search.scratch.meter[0]["positions"] += 1
    open_sheet(search, position, SPARSITY_FOR_A_SEARCH)
    useless = least_useful_gain(search, position) - 1
    floor = max(useless, 3 * position.weight - cutoff)
    top_gain = scan(search, position, floor, best_only=False)
    top_gain = max(top_gain, credit_candidates(search, position))

    # Step 3. Try them in rising order of their bound, until that reaches the best total.
    best = UNWINNABLE
    for _ in range(search.width if position.guesses_left > 2 else ALL):
        guess, gain = take_best(search, position)
        gain = max(gain, floor)  # the scan passed over some guesses that gain no more
        if gain == useless:
            break
        untried = max(bound, gain_bound(position.weight, gain))
        if untried >= min(best, cutoff):
            best = min(best, untried)
            break
        best = min(best, guess_total(search, position, guess, top_gain, min(best, cutoff)))
        if halted(search):
            return UNWINNABLE

    remember(search.memo, key, len(position.words), best, best < cutoff or best == UNWINNABLE)
    return best


@inner
def guess_total(
    search: KernelState, position: KernelPosition, guess: int, top_gain: int, cutoff: int
) -> int:
    """The least total if `guess` is played. No guess at `position` gains more than `top_gain`."""
    # Step 1. Bound each bucket by its size.
    buckets, alone = split(search, position, guess)
    if len(buckets) > 0 and buckets[0]["size"] == len(position.words):
        return UNWINNABLE  # a guess that tells nothing is never needed
    total = position.weight + alone
    for bucket in buckets:
        child = position_after(search, position, bucket)
        bucket["bound"], bucket["exact"] = size_bound(search, child, top_gain)
        total += bucket["bound"]

    # Step 2. Raise the bounds without a search. Most guesses reach the cutoff here.
    total = _raise_cheaply(search, position, buckets, total, cutoff)

    # Step 3. KernelState each bucket with only its share of the slack: raising many bounds a little
    # takes far less work than raising one a lot. Step 4. KernelState each with all that is left.
    for sharing in (True, False):
        sharers = _open_weight(buckets)
        for bucket in buckets:
            if total >= cutoff or halted(search):
                return total
            if not bucket["exact"]:
                slack = cutoff - total
                if sharing:
                    slack = min(slack, 1 + int(slack * (bucket["weight"] / sharers)))
                    sharers -= bucket["weight"]
                limit = bucket["bound"] + slack
                found = best_total(search, position_after(search, position, bucket), limit)
                total += _raise(bucket, found, found < limit)
    return total


@inner
def _raise_cheaply(
    search: KernelState, position: KernelPosition, buckets: Array, total: int, cutoff: int
) -> int:
    """First by what is already known, then by a scan. The largest buckets rise the most."""
    for bucket in buckets:
        if total < cutoff and not bucket["exact"]:
            bound, exact = known_bound(search, position_after(search, position, bucket))
            bucket["recalled"] = bound > 0
            total += _raise(bucket, bound, exact)
    for bucket in buckets:
        if total < cutoff and not bucket["exact"] and not bucket["recalled"]:
            bound, exact = scan_bound(search, position_after(search, position, bucket))
            total += _raise(bucket, bound, exact)
    return total


@inner
def _raise(bucket: Bucket, bound: int, exact: bool) -> int:
    """Record a new bound, and return by how much it is higher."""
    rise: int = max(0, bound - bucket["bound"])
    bucket["bound"] += rise
    bucket["exact"] = exact
    return rise


@inner
def _open_weight(buckets: Array) -> int:
    weight = 0
    for bucket in buckets:
        if not bucket["exact"]:
            weight += bucket["weight"]
    return weight
