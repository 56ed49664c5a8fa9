"""The search for the least total when some words are far likelier than others.

A few heavy words decide such a total, while the many light ones decide whether the limit is kept.
So this search differs from `exact` in three ways. It follows up a guess only once a search for a
win has shown that the guess loses no word. It tries the candidates before it scans, since a heavy
one usually beats every probe. And under a width, it tries more guesses at heavier positions.

Words of weight 0 come last. They need only be won in time, so every bound is for the *scored* words
before them, and is exact only where there are no others.

Under an aim, a total also holds a *surcharge*: the cost of what a guess misses beyond the least
that its position must miss. That least is left out, so every bound on a plain total still holds.

With the width at ALL, it keeps the contract of `exact`. Otherwise a result below `cutoff` is a
total that some tree reaches or beats, and any other result means that no such tree was found.
"""

from treegen.kernels.bounds import (
    candidate_bound,
    scan_bound,
    size_bound,
)
from treegen.kernels.buckets import Bucket, position_after, split
from treegen.kernels.compiling import inner, recursive
from treegen.kernels.exact import open_weight, raise_bound
from treegen.kernels.matrix import Array, guess_for
from treegen.kernels.memo import (
    TOTAL,
    WEIGHTED_TOTAL,
    decode_guess,
    encode_guess,
    guess_key_of,
    key_of,
    recall,
    remember,
)
from treegen.kernels.misses import (
    families_missed,
    limited_key,
    missed_after,
)
from treegen.kernels.picking import (
    Patience,
    after_trying,
    is_spent,
    next_guess,
    patience_for,
    useless_gain,
)
from treegen.kernels.risks import (
    LOSES,
    LOSES_A_FAMILY,
    Risk,
    Weighted,
    assess,
    is_aiming,
    keeps_winnable,
    pruned,
    safe_guess,
    too_many_misses,
    unweighted,
)
from treegen.kernels.scan import credit_candidates, scan
from treegen.kernels.sheets import SPARSITY_FOR_A_SEARCH, open_sheet
from treegen.kernels.state import (
    NO_GUESS,
    UNWINNABLE,
    KernelPosition,
    KernelState,
    halted,
    is_playable,
)
from treegen.kernels.winnable import families_winnable

_LEAST_CANDIDATES = 8  # they cost no scan, so even a light position tries this many
_LONGEST_SHORT_CUT = 3  # no bound calls itself exact for a game of more guesses than this


@recursive
def weighted_total(search: Weighted, given: KernelPosition, cutoff: int) -> tuple[int, int]:
    """Return the least total of two or more words, not all of weight 0, and its guess."""
    # Step 1. The memo may settle it.
    own = search.own
    key = limited_key(search.limits, own, given, WEIGHTED_TOTAL)
    guess_key = guess_key_of(key)
    known, exact = recall(own.memo, key)
    if known >= cutoff:
        return known, NO_GUESS
    known_guess, has_guess = recall(own.memo, guess_key)
    if exact and has_guess:
        return known, decode_guess(known_guess)

    own.scratch.meter[0]["positions"] += 1
    position, risk = assess(search, given)
    if risk.least_missed >= UNWINNABLE:
        return UNWINNABLE, NO_GUESS
    scored = _scored_part(own, position)
    open_sheet(own, scored, SPARSITY_FOR_A_SEARCH)
    patience = patience_for(search, position, risk)

    # Step 2. No probe has a total below twice the weight, so a candidate that has ends the search.
    probe_bound = 2 * position.weight
    limit = min(cutoff, probe_bound + 1)
    best, best_guess = _best_candidate(search, position, scored, risk, patience.tries, limit)

    # Step 3. Otherwise every guess must be looked at.
    if best_guess == NO_GUESS and cutoff <= probe_bound:
        best = cutoff
    elif best_guess == NO_GUESS:
        best, best_guess = _best_of_all(search, position, scored, risk, patience, cutoff)

    if halted(own):
        return UNWINNABLE, NO_GUESS
    best = max(best, known)  # a narrow search can beat what it once took for a bound
    remember(own.memo, key, len(position.words), best, best < cutoff)
    if best >= cutoff:
        return best, NO_GUESS
    remember(own.memo, guess_key, len(position.words), encode_guess(best_guess), True)
    return best, best_guess


@inner
def _best_candidate(
    search: Weighted,
    position: KernelPosition,
    scored: KernelPosition,
    risk: Risk,
    tries: int,
    cutoff: int,
) -> tuple[int, int]:
    """Return the least total below `cutoff` of the heaviest candidates, and its guess."""
    own, best, best_guess = search.own, UNWINNABLE, NO_GUESS
    bound, _ = candidate_bound(own, scored)
    top_gain = 3 * position.weight - bound
    for word in scored.words[: max(tries, _LEAST_CANDIDATES)]:
        limit = min(best, cutoff)
        if bound == 0 or max(bound, 2 * position.weight - own.weights[word]) >= limit:
            break
        guess = guess_for(own.matrix, word)
        if is_playable(own, word):
            total = weighted_guess_total(search, position, guess, risk, top_gain, limit)
            if total < limit:
                best, best_guess = total, guess
    return best, best_guess


@inner
def _best_of_all(
    search: Weighted,
    position: KernelPosition,
    scored: KernelPosition,
    risk: Risk,
    patience: Patience,
    cutoff: int,
) -> tuple[int, int]:
    """Try the guesses in rising order of their bound, until that nears the best total."""
    own, best, best_guess = search.own, UNWINNABLE, NO_GUESS
    useless = useless_gain(own, position, scored)
    floor = max(useless, 3 * position.weight - cutoff)
    top_gain = scan(own, scored, floor, best_only=False)
    top_gain = max(top_gain, credit_candidates(own, scored, floor))
    limit, margin = cutoff, int(position.weight * search.tolerance)
    while not patience.is_over and not halted(own):
        guess, least_untried = next_guess(own, position, floor, useless)
        if least_untried >= limit:
            if best < cutoff:
                break
            best = min(best, least_untried)
            break
        if is_spent(patience):  # a safe guess is the last resort
            guess = safe_guess(search, position, risk)
            risk = Risk(0, risk.least_missed, guess)
            if guess == NO_GUESS:
                break
        total = weighted_guess_total(search, position, guess, risk, top_gain, limit)
        if total < limit:
            best, best_guess, limit = total, guess, total - margin
        elif best >= cutoff:
            best = min(best, total)
        patience = after_trying(search, position, patience, risk, total)
    return best, best_guess


@inner
def weighted_guess_total(
    search: Weighted, position: KernelPosition, guess: int, risk: Risk, top_gain: int, cutoff: int
) -> int:
    """Return the least total if `guess` is played, or else LOSES or more.

    No guess may gain more than `top_gain`.
    """
    limits, counted = search.limits, unweighted(position)
    aiming = is_aiming(search, position)
    is_checked = aiming and guess != risk.safest_guess
    if is_checked:
        too_many = too_many_misses(search, risk, cutoff - position.weight)
        if families_missed(limits, counted, risk.watched, guess, too_many) >= too_many:
            return pruned(search, cutoff, LOSES_A_FAMILY)
    elif not aiming and not families_winnable(
        limits.state, limits.families, position, risk.watched, guess
    ):
        return LOSES_A_FAMILY

    # Step 1. Bound each bucket without a search, the heaviest first. Most guesses end here.
    own = search.own
    buckets, alone = split(own, position, guess)
    if len(buckets) > 0 and buckets[0]["size"] == len(position.words):
        return LOSES  # a guess that tells nothing is never needed
    _sort_by_weight(buckets)
    total = position.weight + alone
    for bucket in buckets:
        child = position_after(own, position, bucket)
        bucket["bound"] = 0
        bucket["exact"] = True
        if child.weight > 0:
            bound, exact = size_bound(own, _scored_part(own, child), top_gain)
            total += _take_bound(search, child, bucket, bound, exact)
    total = _raise_cheaply(search, position, buckets, total, cutoff)
    if total >= cutoff:
        return total

    # Step 2. Make sure that every word can still be won, and charge for any needless misses.
    if is_checked:
        too_many = too_many_misses(search, risk, cutoff - total)
        missed = missed_after(limits, counted, guess, too_many)
        if missed >= too_many:
            return pruned(search, cutoff, LOSES)
        total += search.miss_cost * max(0, missed - risk.least_missed)
    elif not aiming and not keeps_winnable(limits, position, guess):
        return LOSES

    # Step 3. Search each bucket, first with its share of the slack and then with all of it.
    for sharing in (True, False):
        weight_left = open_weight(buckets)
        for bucket in buckets:
            if total < cutoff and not bucket["exact"] and not halted(own):
                slack = cutoff - total
                if sharing:
                    slack = min(slack, 1 + int(slack * (bucket["weight"] / weight_left)))
                    weight_left -= bucket["weight"]
                limit = bucket["bound"] + slack
                found, _ = weighted_total(search, position_after(own, position, bucket), limit)
                total += raise_bound(bucket, found, found < limit)
    return total


@inner
def first_guess_below(
    search: Weighted, given: KernelPosition, guesses: Array, cutoff: int
) -> tuple[int, int]:
    """Return the first of `guesses` whose total is below `cutoff`, or NO_GUESS; and its total."""
    position, risk = assess(search, given)
    if risk.least_missed >= UNWINNABLE:
        return NO_GUESS, UNWINNABLE
    for guess in guesses:
        total = weighted_guess_total(search, position, guess, risk, UNWINNABLE, cutoff)
        if total < cutoff:
            return guess, total
    return NO_GUESS, total


@inner
def _raise_cheaply(
    search: Weighted, position: KernelPosition, buckets: Array, total: int, cutoff: int
) -> int:
    """Raise the buckets' bounds until `total` reaches `cutoff`: from the memo, then by scans."""
    own = search.own
    for bucket in buckets:
        if total < cutoff and not bucket["exact"]:
            child = position_after(own, position, bucket)
            bound, exact = recall(own.memo, limited_key(search.limits, own, child, WEIGHTED_TOTAL))
            if bound > 0:
                total += raise_bound(bucket, bound, exact)
            else:
                bound, exact = recall(own.memo, key_of(own, _scored_part(own, child), TOTAL))
                total += _take_bound(search, child, bucket, bound, exact)
            bucket["recalled"] = bound > 0
    for bucket in buckets:
        if total < cutoff and not bucket["exact"] and not bucket["recalled"]:
            child = position_after(own, position, bucket)
            scored = _scored_part(own, child)
            if len(scored.words) > 1:
                bound, exact = scan_bound(own, scored)
                total += _take_bound(search, child, bucket, bound, exact)
    return total


@inner
def _take_bound(
    search: Weighted, child: KernelPosition, bucket: Bucket, bound: int, exact: bool
) -> int:
    """Record a bound that knows only the scored words and one limit, and return the rise."""
    tightest = min(search.limits.aim, search.limits.listed_limit) - child.turn
    has_time = tightest >= min(child.guesses_left, _LONGEST_SHORT_CUT)
    is_all_scored = search.own.weights[child.words[-1]] > 0
    return raise_bound(bucket, bound, exact and has_time and is_all_scored)


@inner
def _scored_part(own: KernelState, position: KernelPosition) -> KernelPosition:
    words, weight, turn, guesses_left = position
    count = len(words)
    if own.weights[words[-1]] == 0:
        count = 0
        while own.weights[words[count]] > 0:
            count += 1
    return KernelPosition(words[:count], weight, turn, guesses_left)


@inner
def _sort_by_weight(buckets: Array) -> None:
    """Sort the buckets by insertion, heaviest first. Only their words and weights are kept."""
    for end in range(1, len(buckets)):
        start, size, weight = buckets[end]["start"], buckets[end]["size"], buckets[end]["weight"]
        at = end
        while at > 0 and buckets[at - 1]["weight"] < weight:
            buckets[at] = buckets[at - 1]
            at -= 1
        buckets[at]["start"], buckets[at]["size"], buckets[at]["weight"] = start, size, weight
