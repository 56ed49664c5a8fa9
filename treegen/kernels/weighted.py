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

from typing import NamedTuple

from treegen.kernels.bounds import (
    candidate_bound,
    gain_bound,
    least_useful_gain,
    scan_bound,
    size_bound,
)
from treegen.kernels.buckets import Bucket, position_after, split
from treegen.kernels.compiling import inlined, inner
from treegen.kernels.exact import open_weight, raise_bound
from treegen.kernels.families import find_families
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
    Limits,
    families_missed,
    least_missed,
    leaves_a_guess,
    limited_key,
    listed_part,
    missed_after,
    watch_families,
)
from treegen.kernels.scan import credit_candidates, scan, take_best
from treegen.kernels.sheets import SPARSITY_FOR_A_SEARCH, open_sheet
from treegen.kernels.state import (
    ALL,
    NO_GUESS,
    UNWINNABLE,
    KernelPosition,
    KernelState,
    halted,
    is_playable,
    within,
)
from treegen.kernels.winnable import buckets_winnable, families_winnable, winning_guess

FEWEST_MISSES = UNWINNABLE  # as the cost of a miss: no saving in guesses makes up for one
LOSES = UNWINNABLE  # as a guess's total: it breaks a limit, or misses more than can be made up for
LOSES_A_FAMILY = LOSES + 1  # the same, but found so quickly that it need not be counted
_LOSSES_PER_TRY, _LEAST_LOSSES = 16, 128  # how many losing guesses a position may meet
_CHOOSY_LOSSES_PER_TRY = 4
_LEAST_CANDIDATES = 8  # they cost no scan, so even a light position tries this many
_LONGEST_SHORT_CUT = 3  # no bound calls itself exact for a game of more guesses than this


class Weighted(NamedTuple):
    """The states of two searches. Each has its own scratch arrays, but they share `played`."""

    own: KernelState  # its width is the most guesses that are tried at a position
    limits: Limits
    weight_per_try: float  # a position tries one more guess for each so much of its weight
    miss_cost: int  # for each unit of weight missed


class Risk(NamedTuple):
    """What a position's guesses are checked against."""

    watched: int  # the number of its families
    least_missed: int  # 0 unless the aim is tighter than the limit
    safest_guess: int  # one that misses no more, or NO_GUESS if none was looked for


# Inlined, so that `weighted_guess_total` calls only itself.
@inlined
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
    position, risk = _assess(search, given)
    if risk.least_missed >= UNWINNABLE:
        return UNWINNABLE, NO_GUESS
    scored = _scored_part(own, position)
    open_sheet(own, scored, SPARSITY_FOR_A_SEARCH)
    tries = _tries_for(search, position)
    best, best_guess = UNWINNABLE, NO_GUESS

    # Step 2. No probe has a total below twice the weight, so a candidate that has ends the search.
    probe_bound = 2 * position.weight
    bound, _ = candidate_bound(own, scored)
    if bound > 0:
        top_gain = 3 * position.weight - bound
        for word in scored.words[: max(tries, _LEAST_CANDIDATES)]:
            limit = min(best, cutoff, probe_bound + 1)
            if max(bound, probe_bound - own.weights[word]) >= limit:
                break
            guess = guess_for(own.matrix, word)
            if is_playable(own, word):
                total = weighted_guess_total(search, position, guess, risk, top_gain, limit)
                if total < limit:
                    best, best_guess = total, guess
    if best_guess == NO_GUESS and cutoff <= probe_bound:
        best = cutoff

    # Step 3. Otherwise try the guesses in rising order of their bound, until that reaches the best
    # total. A guess that loses a word is not counted as a try. A safe guess is the last resort.
    elif best_guess == NO_GUESS:
        useless = least_useful_gain(own, scored) - 1
        if len(scored.words) < len(position.words) and position.guesses_left > 2:
            # A guess may be needed for the other words alone.
            useless = own.weights[position.words[0]] - 1
        floor = max(useless, 3 * position.weight - cutoff)
        top_gain = scan(own, scored, floor, best_only=False)
        top_gain = max(top_gain, credit_candidates(own, scored))
        losses, is_last = max(tries * _LOSSES_PER_TRY, _LEAST_LOSSES), False
        # Where some words must miss, few guesses miss as little, and each is slow to check.
        is_choosy = risk.least_missed > 0 and search.miss_cost == FEWEST_MISSES
        if is_choosy:
            losses = tries * _CHOOSY_LOSSES_PER_TRY
        while (tries > 0 or risk.safest_guess != NO_GUESS) and not is_last and not halted(own):
            guess, gain = take_best(own, position)
            gain = max(gain, floor)  # the scan passed over some guesses that gain no more
            least_untried = gain_bound(position.weight, gain)
            if gain == useless:
                break
            if least_untried >= min(best, cutoff):
                best = min(best, least_untried)
                break
            if losses <= 0 or tries <= 0:
                guess, is_last = _safe_guess(search, position, risk), True
                risk = Risk(0, risk.least_missed, guess)
                if guess == NO_GUESS:
                    break
            limit = min(best, cutoff)
            total = weighted_guess_total(search, position, guess, risk, top_gain, limit)
            if total < LOSES:
                tries -= 1
            elif total != LOSES_A_FAMILY:
                losses -= 1
            if total < best:
                best, best_guess = total, guess

    if halted(own):
        return UNWINNABLE, NO_GUESS
    best = max(best, known)  # a narrow search can beat what it once took for a bound
    remember(own.memo, key, len(position.words), best, best < cutoff)
    if best >= cutoff:
        return best, NO_GUESS
    remember(own.memo, guess_key, len(position.words), encode_guess(best_guess), True)
    return best, best_guess


@inner
def weighted_guess_total(
    search: Weighted, position: KernelPosition, guess: int, risk: Risk, top_gain: int, cutoff: int
) -> int:
    """Return the least total if `guess` is played, or else LOSES or more.

    No guess may gain more than `top_gain`.
    """
    limits, counted = search.limits, _unweighted(position)
    is_aiming = _is_aiming(search, position)
    is_checked = is_aiming and guess != risk.safest_guess
    if is_checked:
        too_many = _too_many_misses(search, risk, cutoff - position.weight)
        if families_missed(limits, counted, risk.watched, guess, too_many) >= too_many:
            return _pruned(search, cutoff, LOSES_A_FAMILY)
    elif not is_aiming and not families_winnable(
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
        too_many = _too_many_misses(search, risk, cutoff - total)
        missed = missed_after(limits, counted, guess, too_many)
        if missed >= too_many:
            return _pruned(search, cutoff, LOSES)
        total += search.miss_cost * max(0, missed - risk.least_missed)
    elif not is_aiming and not _keeps_winnable(limits, position, guess):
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


@inlined
def first_guess_below(
    search: Weighted, given: KernelPosition, guesses: Array, cutoff: int
) -> tuple[int, int]:
    """Return the first of `guesses` whose total is below `cutoff`, or NO_GUESS; and its total."""
    position, risk = _assess(search, given)
    if risk.least_missed >= UNWINNABLE:
        return NO_GUESS, UNWINNABLE
    for guess in guesses:
        total = weighted_guess_total(search, position, guess, risk, UNWINNABLE, cutoff)
        if total < cutoff:
            return guess, total
    return NO_GUESS, total


@inner
def _tries_for(search: Weighted, position: KernelPosition) -> int:
    if search.own.width == ALL:
        return ALL
    return min(search.own.width, 1 + int(position.weight / search.weight_per_try))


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
def _is_aiming(search: Weighted, position: KernelPosition) -> bool:
    """Return whether a word can miss the aim and yet keep the limit."""
    return search.limits.aim < position.turn + position.guesses_left


@inner
def _too_many_misses(search: Weighted, risk: Risk, slack: int) -> int:
    """Return the least weight missed whose surcharge uses up `slack`, and at least one more."""
    return risk.least_missed + 1 + max(0, slack - 1) // search.miss_cost


@inner
def _pruned(search: Weighted, cutoff: int, loses: int) -> int:
    """Return the total of a guess that misses too much. If misses have a price, it is a bound."""
    return loses if search.miss_cost == FEWEST_MISSES else cutoff


@inner
def _unweighted(position: KernelPosition) -> KernelPosition:
    words, _, turn, guesses_left = position
    return KernelPosition(words, len(words), turn, guesses_left)


# These are inlined, because each function that calls `winning_guess` takes seconds to compile.
@inlined
def _assess(search: Weighted, position: KernelPosition) -> tuple[KernelPosition, Risk]:
    """Return the position's risk. If no word need miss the aim, and none may, that is its limit."""
    limits, missed, guess = search.limits, 0, NO_GUESS
    if _is_aiming(search, position):
        missed, guess = least_missed(limits, _unweighted(position), UNWINNABLE)
        may_miss = missed > 0 or search.miss_cost != FEWEST_MISSES
        if not may_miss and limits.aim <= limits.listed_limit:
            position = within(position, limits.aim - position.turn)
    open_sheet(limits.state, position, SPARSITY_FOR_A_SEARCH)
    if _is_aiming(search, position):
        return position, Risk(watch_families(limits, position), missed, guess)
    return position, Risk(find_families(limits.families, position), missed, guess)


@inlined
def _safe_guess(search: Weighted, position: KernelPosition, risk: Risk) -> int:
    """Return a guess that loses no word, however poor. This overwrites the watched families."""
    guess, limits = risk.safest_guess, search.limits
    if guess == NO_GUESS:
        guess = winning_guess(limits.state, limits.families, _unweighted(position))
        open_sheet(limits.state, position, SPARSITY_FOR_A_SEARCH)
    return guess


@inlined
def _keeps_winnable(limits: Limits, position: KernelPosition, guess: int) -> bool:
    """Return whether the listed answers can keep their limit after `guess`, and then the rest."""
    if not leaves_a_guess(limits, position, guess):
        return False
    for part in listed_part(limits, position), position:
        if not buckets_winnable(limits.state, limits.families, part, guess):
            return False
    return True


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
