"""The search for the least total when some words are far likelier than others.

A few heavy words decide such a total, while the many light ones decide whether the limit is kept.
So this search differs from `exact` in three ways. It follows up a guess only once a search for a
win has shown that the guess loses no word. It tries the candidates before it scans, since a heavy
one usually beats every probe. And under a width, it tries more guesses at heavier positions.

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
from treegen.kernels.families import Families, find_families
from treegen.kernels.matrix import Array, guess_for
from treegen.kernels.memo import (
    TOTAL,
    WEIGHTED_GUESS,
    WEIGHTED_TOTAL,
    decode_guess,
    encode_guess,
    key_of,
    recall,
    remember,
)
from treegen.kernels.scan import credit_candidates, scan, take_best
from treegen.kernels.sheets import SPARSITY_FOR_A_SEARCH, open_sheet, start_sheet
from treegen.kernels.state import (
    ALL,
    NO_GUESS,
    UNWINNABLE,
    KernelPosition,
    KernelState,
    halted,
    is_playable,
)
from treegen.kernels.winnable import buckets_winnable, families_winnable, winning_guess

LOSES = UNWINNABLE  # as a guess's total: it leaves some word that cannot be won in time
LOSES_A_FAMILY = LOSES + 1  # the same, but found so quickly that it need not be counted
_LOSSES_PER_TRY, _LEAST_LOSSES = 16, 128  # how many losing guesses a position may meet
_LEAST_CANDIDATES = 8  # they cost no scan, so even a light position tries this many
_LONGEST_SHORT_CUT = 3  # no bound calls itself exact for a game of more guesses than this


class Weighted(NamedTuple):
    """The states of two searches. Each has its own scratch arrays, but they share `played`."""

    own: KernelState  # its width is the most guesses that are tried at a position
    winnable: KernelState  # of the same words, without weights
    families: Families
    weight_per_try: int  # a position tries one more guess for each so much of its weight
    listed: Array  # for each word, whether it is a listed answer
    spare: int  # how many fewer guesses the listed answers have than the other words
    listed_words: Array  # for each level, room for a position's listed words


# Inlined, so that `weighted_guess_total` calls only itself.
@inlined
def weighted_total(search: Weighted, position: KernelPosition, cutoff: int) -> tuple[int, int]:
    """Return the least total of two or more words, and the guess that reaches it."""
    # Step 1. The memo may settle it.
    own = search.own
    key, guess_key = key_of(own, position, WEIGHTED_TOTAL), key_of(own, position, WEIGHTED_GUESS)
    known, exact = recall(own.memo, key)
    if known >= cutoff:
        return known, NO_GUESS
    known_guess, has_guess = recall(own.memo, guess_key)
    if exact and has_guess:
        return known, decode_guess(known_guess)

    own.scratch.meter[0]["positions"] += 1
    open_sheet(own, position, SPARSITY_FOR_A_SEARCH)
    watched = find_families(search.families, position)
    start_sheet(search.winnable, position)
    tries = _tries_for(search, position)
    best, best_guess = UNWINNABLE, NO_GUESS

    # Step 2. No probe has a total below twice the weight, so a candidate that has ends the search.
    probe_bound = 2 * position.weight
    bound, _ = candidate_bound(own, position)
    if bound > 0:
        top_gain = 3 * position.weight - bound
        for word in position.words[: max(tries, _LEAST_CANDIDATES)]:
            limit = min(best, cutoff, probe_bound + 1)
            if max(bound, probe_bound - own.weights[word]) >= limit:
                break
            guess = guess_for(own.matrix, word)
            if is_playable(own, word):
                total = weighted_guess_total(search, position, guess, watched, top_gain, limit)
                if total < limit:
                    best, best_guess = total, guess
    if best_guess == NO_GUESS and cutoff <= probe_bound:
        best = cutoff

    # Step 3. Otherwise try the guesses in rising order of their bound, until that reaches the best
    # total. A guess that loses a word is not counted as a try.
    elif best_guess == NO_GUESS:
        useless = least_useful_gain(own, position) - 1
        floor = max(useless, 3 * position.weight - cutoff)
        top_gain = scan(own, position, floor, best_only=False)
        top_gain = max(top_gain, credit_candidates(own, position))
        losses, is_last = max(tries * _LOSSES_PER_TRY, _LEAST_LOSSES), False
        while tries > 0 and not is_last and not halted(own):
            guess, gain = take_best(own, position)
            gain = max(gain, floor)  # the scan passed over some guesses that gain no more
            least_untried = gain_bound(position.weight, gain)
            if gain == useless:
                break
            if least_untried >= min(best, cutoff):
                best = min(best, least_untried)
                break
            if losses <= 0:
                guess, watched, is_last = _safe_guess(search, position), 0, True
                if guess == NO_GUESS:
                    break
            limit = min(best, cutoff)
            total = weighted_guess_total(search, position, guess, watched, top_gain, limit)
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
    search: Weighted, position: KernelPosition, guess: int, watched: int, top_gain: int, cutoff: int
) -> int:
    """Return the least total if `guess` is played, or else LOSES or more.

    `watched` is the number of the position's families. No guess may gain more than `top_gain`.
    """
    if not families_winnable(search.winnable, search.families, position, watched, guess):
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
        bound, exact = size_bound(own, child, top_gain)
        total += _take_bound(search, child, bucket, bound, exact)
    total = _raise_cheaply(search, position, buckets, total, cutoff)
    if total >= cutoff:
        return total

    # Step 2. Make sure that every word can still be won.
    if not _keeps_winnable(search, position, guess):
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
    start_sheet(search.winnable, position)  # the positions below have used its levels
    return total


@inlined
def first_guess_below(
    search: Weighted, position: KernelPosition, guesses: Array, cutoff: int
) -> tuple[int, int]:
    """Return the first of `guesses` whose total is below `cutoff`, or NO_GUESS; and its total."""
    watched = find_families(search.families, position)
    start_sheet(search.winnable, position)
    for guess in guesses:
        total = weighted_guess_total(search, position, guess, watched, UNWINNABLE, cutoff)
        if total < cutoff:
            return guess, total
    return NO_GUESS, total


@inner
def _tries_for(search: Weighted, position: KernelPosition) -> int:
    if search.own.width == ALL:
        return ALL
    return min(search.own.width, 1 + position.weight // search.weight_per_try)


@inner
def _raise_cheaply(
    search: Weighted, position: KernelPosition, buckets: Array, total: int, cutoff: int
) -> int:
    """Raise the buckets' bounds until `total` reaches `cutoff`: from the memo, then by scans."""
    own = search.own
    for bucket in buckets:
        if total < cutoff and not bucket["exact"]:
            child = position_after(own, position, bucket)
            bound, exact = recall(own.memo, key_of(own, child, WEIGHTED_TOTAL))
            if bound > 0:
                total += raise_bound(bucket, bound, exact)
            else:
                bound, exact = recall(own.memo, key_of(own, child, TOTAL))
                total += _take_bound(search, child, bucket, bound, exact)
            bucket["recalled"] = bound > 0
    for bucket in buckets:
        if total < cutoff and not bucket["exact"] and not bucket["recalled"]:
            child = position_after(own, position, bucket)
            bound, exact = scan_bound(own, child)
            total += _take_bound(search, child, bucket, bound, exact)
    return total


@inner
def _take_bound(
    search: Weighted, child: KernelPosition, bucket: Bucket, bound: int, exact: bool
) -> int:
    """Record a bound that knows nothing of the answers' own limit, and return the rise."""
    has_time = search.spare == 0 or child.guesses_left - search.spare >= _LONGEST_SHORT_CUT
    return raise_bound(bucket, bound, exact and has_time)


# These two are inlined, because each function that calls `winning_guess` takes seconds to compile.
@inlined
def _safe_guess(search: Weighted, position: KernelPosition) -> int:
    """Return a guess that loses no word, however poor. This overwrites the watched families."""
    words, _, turn, guesses_left = position
    unweighted = KernelPosition(words, len(words), turn, guesses_left)
    guess = winning_guess(search.winnable, search.families, unweighted)
    start_sheet(search.winnable, position)
    return guess


@inlined
def _keeps_winnable(search: Weighted, position: KernelPosition, guess: int) -> bool:
    """Return whether the listed answers can keep their limit after `guess`, and then the rest."""
    listed = _listed_part(search, position)
    if len(listed.words) > 0 and listed.guesses_left < 2:
        is_last_word = len(listed.words) == 1 and listed.guesses_left == 1
        if not (is_last_word and guess == guess_for(search.own.matrix, listed.words[0])):
            return False
    for part in listed, position:
        if not buckets_winnable(search.winnable, search.families, part, guess):
            return False
    return True


@inner
def _listed_part(search: Weighted, position: KernelPosition) -> KernelPosition:
    """Return the position of the listed answers, or of no words if they have no limit of theirs."""
    words, count = search.listed_words[position.turn], 0
    if search.spare > 0:
        for word in position.words:
            if search.listed[word]:
                words[count] = word
                count += 1
    return KernelPosition(words[:count], count, position.turn, position.guesses_left - search.spare)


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
