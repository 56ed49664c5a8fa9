"""The least total on some of the words, among trees that win all of them in time.

The *scored* words are a position's first ones. Their own least total is a lower bound, so guesses
are taken in the order that suits them, and kept if every word stays winnable. The contract is that
of `exact`; with every width at ALL, the result is exact.
"""

from typing import NamedTuple

import numpy as np

from treegen.kernels import lanes
from treegen.kernels.bounds import gain_bound
from treegen.kernels.buckets import position_after, split
from treegen.kernels.compiling import inlined, inner
from treegen.kernels.exact import best_total, guess_total
from treegen.kernels.families import Families, find_families
from treegen.kernels.lanes import BLOCK
from treegen.kernels.memo import key_of, recall, remember
from treegen.kernels.scan import credit_candidates, scan, take_best
from treegen.kernels.sheets import start_sheet
from treegen.kernels.state import NO_GUESS, UNWINNABLE, KernelPosition, KernelState, halted
from treegen.kernels.winnable import all_winnable, spares_families, winning_guess

_COVER_TOTAL, _COVER_GUESS = 2, 3  # the memo's names for these questions
_BUCKET_BITS = 20
_LOSSES_PER_TRY = 16  # a guess that loses some word uses up this small a share of the width


class Cover(NamedTuple):
    """Three searches, each with its own scratch arrays but for `played`, which they share."""

    own: KernelState  # its width is how many guesses are followed up at a position
    totals: KernelState  # of the scored words alone
    winnable: KernelState  # of all the words, without weights
    families: Families
    scored: int  # words below this count toward the total
    spare: int  # how many more guesses the other words are allowed


@inner
def cover_total(cover: Cover, position: KernelPosition, cutoff: int) -> tuple[int, int]:
    """The total and the guess, for two or more winnable words of which some are scored."""
    # Step 1. The scored words alone, or the memo, may settle it.
    own, scored = cover.own, _scored_part(cover, position)
    bound = _scored_total(cover, scored, NO_GUESS, cutoff)
    key = key_of(own, position, _COVER_TOTAL)
    guess_key = key_of(own, position, _COVER_GUESS)
    known, exact = recall(own.memo, key)
    if max(bound, known) >= cutoff:
        return max(bound, known), NO_GUESS
    guess, has_guess = recall(own.memo, guess_key)
    if exact and has_guess:
        return known, guess

    # Step 2. Rank the guesses, and note one that is sure to keep every word winnable.
    winnable, families = cover.winnable, cover.families
    start_sheet(winnable, position)
    safe = winning_guess(winnable, families, position)
    _rank_guesses(cover, position, scored)
    watched = find_families(families, position)

    # Step 3. Follow up the best few that pass every check, cheapest check first; then the safe one.
    best, best_guess = cutoff, NO_GUESS
    tries = own.width * _LOSSES_PER_TRY
    while best > bound and safe != NO_GUESS and not halted(own):
        guess, rank = take_best(own, position)
        if tries <= 0 or rank == 0 or gain_bound(scored.weight, rank >> _BUCKET_BITS) >= best:
            guess, safe = safe, NO_GUESS
        if not spares_families(winnable, families, position, watched, guess):
            continue
        if _scored_total(cover, scored, guess, best) >= best:
            continue
        tries -= 1
        if not all_winnable(winnable, families, position, guess):
            continue
        tries -= _LOSSES_PER_TRY - 1
        total = _total_after(cover, position, guess, best)
        if total < best:
            best, best_guess = total, guess
        start_sheet(winnable, position)

    if not halted(own):
        remember(own.memo, key, len(position.words), best, best < cutoff)
        if best < cutoff:
            remember(own.memo, guess_key, len(position.words), best_guess, True)
    return best, best_guess


# Inlined, so that `cover_total` calls only itself.
@inlined
def _total_after(cover: Cover, position: KernelPosition, guess: int, cutoff: int) -> int:
    """Each bucket starts at its scored words' own total, and may use up what slack is left."""
    buckets, alone = split(cover.own, position, guess)
    total = _scored_part(cover, position).weight + alone
    for bucket in buckets:
        scored = _scored_part(cover, position_after(cover.own, position, bucket))
        bucket["bound"] = _scored_total(cover, scored, NO_GUESS, UNWINNABLE)
        total += bucket["bound"]
    for bucket in buckets:
        if total < cutoff and bucket["bound"] > 0:
            child = position_after(cover.own, position, bucket)
            child = KernelPosition(child.words, len(child.words), child.turn, child.guesses_left)
            total += (
                cover_total(cover, child, bucket["bound"] + cutoff - total)[0] - bucket["bound"]
            )
    return total


@inner
def _scored_part(cover: Cover, position: KernelPosition) -> KernelPosition:
    count = weight = 0
    while count < len(position.words) and position.words[count] < cover.scored:
        weight += cover.totals.weights[position.words[count]]
        count += 1
    left = position.guesses_left - cover.spare
    return KernelPosition(position.words[:count], weight, position.turn, left)


@inner
def _scored_total(cover: Cover, scored: KernelPosition, guess: int, cutoff: int) -> int:
    """A bound from the scored words alone, after `guess` if there is one."""
    search, size = cover.totals, len(scored.words)
    if size == 0:
        return 0
    delay = 0
    if guess != NO_GUESS and _tells_nothing(cover, scored, guess):
        # A guess spent on the other words costs each scored word one more.
        search.scratch.played[scored.turn] = guess
        scored = KernelPosition(
            scored.words, scored.weight, scored.turn + 1, scored.guesses_left - 1
        )
        guess, delay = NO_GUESS, scored.weight
    if scored.guesses_left < min(2, size):
        return UNWINNABLE
    if size == 1:
        return delay + scored.weight
    start_sheet(search, scored)
    if guess == NO_GUESS:
        return delay + best_total(search, scored, cutoff - delay)
    return guess_total(search, scored, guess, UNWINNABLE, cutoff)


@inner
def _tells_nothing(cover: Cover, scored: KernelPosition, guess: int) -> bool:
    if len(scored.words) == 1:
        return bool(cover.totals.matrix.guess_of[scored.words[0]] != guess)
    buckets = split(cover.totals, scored, guess)[0]
    return len(buckets) > 0 and buckets[0]["size"] == len(scored.words)


@inner
def _rank_guesses(cover: Cover, position: KernelPosition, scored: KernelPosition) -> None:
    """For `take_best`: by gain on the scored words, then by buckets of all the words."""
    level, own = position.turn + 1, cover.own.scratch
    for search, part in (cover.winnable, position), (cover.totals, scored):
        start_sheet(search, part)
        scan(search, part, 0, best_only=False)
    credit_candidates(cover.totals, scored)
    start_sheet(cover.own, position)
    for block in range(len(own.untried[level])):
        start = block * BLOCK
        gains = lanes.as_lanes(lanes.load(cover.totals.scratch.gains[level], start), np.uint64)
        buckets = lanes.load(cover.winnable.scratch.gains[level], start)
        ranks = lanes.add(lanes.multiply(gains, 1 << _BUCKET_BITS), buckets)
        ranks = lanes.where(ranks, lanes.at_least(buckets, 2))
        lanes.store(own.gains[level], start, ranks)
        own.untried[level, block] = lanes.largest(ranks)
