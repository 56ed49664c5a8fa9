"""The search for a way to win every word in the guesses left. Totals and weights play no part.

A yes is always true. A no is a proof if the width is ALL, and otherwise means that none was found.
"""

import numpy as np

from treegen.kernels import lanes
from treegen.kernels.blocks import BLOCK
from treegen.kernels.buckets import position_after, split
from treegen.kernels.compiling import inner, recursive
from treegen.kernels.families import Families, family_position, find_families
from treegen.kernels.legality import forbid
from treegen.kernels.matrix import Array, guess_for
from treegen.kernels.memo import WINNING_GUESS, key_of, recall, remember
from treegen.kernels.scan import favour_splitting, scan, take_best
from treegen.kernels.separation import separating_guess, shrink_inseparable, strike_out
from treegen.kernels.sheets import SPARSITY_FOR_A_SEARCH, cells_at, open_sheet
from treegen.kernels.state import (
    ALL,
    HARD,
    NO_GUESS,
    NORMAL,
    STRICT,
    KernelPosition,
    KernelState,
    halted,
    is_playable,
)

# The memo holds the greatest width that found no win, or else this plus the guess that wins.
_WON = 2 * ALL
FAMILY_BONUS = 4  # in ordering guesses, a bucket of a family counts as this many more buckets
CHEAP_TRIES = 16  # the width is multiplied by this where each try costs little
# Learning from a failure pays only if it strikes out this many guesses. A position stops learning
# once so many of its lessons have fallen short.
WORTHWHILE_LESSON, POOR_LESSONS_ALLOWED = 8, 40
# The work that `_wins_by_degrees` first allows for a bucket, and its growth in each round.
_FIRST_ALLOWANCE, _GROWTH = 2000, 8
_WORK_FOR_A_WORD = 100  # a bucket waits for a round in which it can at least be scanned


@recursive
def winning_guess(state: KernelState, families: Families, position: KernelPosition) -> int:
    """Return a guess after which every word can still be won in time, or NO_GUESS."""
    if _can_try_each(state, position):
        return guess_for(state.matrix, position.words[0])
    if position.guesses_left < 2:
        return NO_GUESS
    key = key_of(state, position, WINNING_GUESS)
    known, _ = recall(state.memo, key)
    if known >= state.width:
        return known - _WON if known >= _WON else NO_GUESS

    state.scratch.meter[0]["positions"] += 1
    if position.guesses_left == 2:
        guess = separating_guess(state, position)
    else:
        guess = _search_guesses(state, families, position)
    if not halted(state):
        lost = ALL if position.guesses_left == 2 else state.width
        value = lost if guess == NO_GUESS else _WON + guess
        remember(state.memo, key, len(position.words), value, True)
    return guess


@inner
def _can_try_each(state: KernelState, position: KernelPosition) -> bool:
    """Return whether the candidates can simply be played in turn, which every mode allows."""
    if len(position.words) > position.guesses_left:
        return False
    playable = 0
    for word in position.words[:-1]:  # the last word left may always be played
        playable += is_playable(state, word)
    return playable == len(position.words) - 1


@inner
def _learn_from_failure(state: KernelState, position: KernelPosition, guess: int) -> int:
    """Strike out the guesses that must fail as `guess` did, and return their number.

    With three guesses left, a guess fails because it leaves together a few words that no next
    guess separates. Every other guess that leaves those words together fails too.
    """
    buckets, _ = split(state, position, guess)
    for bucket in buckets:
        child = position_after(state, position, bucket)
        if len(child.words) > 2 and separating_guess(state, child) == NO_GUESS:
            core = child.words[: shrink_inseparable(state, child)]
            together = KernelPosition(core, len(core), position.turn, position.guesses_left)
            return strike_out(state, together, state.scratch.legal[position.turn + 1])
    return 0


@inner
def learn_from_family(ranked: KernelState, checked: KernelState, position: KernelPosition) -> int:
    """Strike out the guesses that must fail the family check too, and return their number.

    Call this just after the check has failed on `checked`, whose scratch then still holds the words
    of the family that were left together. This holds only in normal mode.
    """
    left = position_after(checked, position, checked.scratch.buckets[position.turn + 1, 0])
    together = KernelPosition(left.words, left.weight, position.turn, position.guesses_left)
    return strike_out(ranked, together, ranked.scratch.legal[position.turn + 1])


@inner
def _learn_within_family(state: KernelState, position: KernelPosition, guess: int) -> int:
    """Do the same where the position is one family, in normal or hard mode.

    A guess fails by the one group that it leaves together. Another guess fails too if it leaves
    that group together and reveals as much, which it does if it would be legal after `guess`.
    """
    buckets, _ = split(state, position, guess)
    child, scratch = position_after(state, position, buckets[0]), state.scratch
    sheet = scratch.sheets[child.turn]
    reveals_as_much = scratch.legal[child.turn + 1, : sheet["blocks"] * BLOCK]
    for start in range(0, len(reveals_as_much), BLOCK):
        lanes.store(reveals_as_much, start, lanes.as_lanes(1, np.uint8))
    if state.mode == HARD:
        cells, letters = cells_at(state, child.turn)
        clue = guess, guess_for(state.matrix, child.words[0])
        forbid(state, reveals_as_much, cells[letters:], sheet["stride"], clue)
    scratch.meter[0]["work"] += sheet["blocks"] * len(child.words)
    together = KernelPosition(child.words, len(child.words), position.turn, position.guesses_left)
    return strike_out(state, together, reveals_as_much)


@inner
def _search_guesses(state: KernelState, families: Families, position: KernelPosition) -> int:
    """Do the work of `winning_guess` when three or more guesses are left."""
    size, guesses_left = len(position.words), position.guesses_left

    # Step 1. If the largest family cannot be won, neither can the whole.
    watched, is_one_family = find_families(families, position), False
    if watched > 0:
        largest = family_position(families, position, 0)
        if len(largest.words) == size:
            watched, is_one_family = 0, True
        elif winning_guess(state, families, largest) == NO_GUESS:
            return NO_GUESS

    # Step 2. Count each guess's buckets. A guess splits a family into single words and one
    # remainder, so each later guess but the last removes at most `most_buckets - 1` of its words.
    # This guess must make enough buckets to deal with the rest.
    open_sheet(state, position, SPARSITY_FOR_A_SEARCH)
    most_buckets = scan(state, position, 1, best_only=False)
    buckets_needed = 2
    if is_one_family:
        buckets_needed = max(2, size - (most_buckets - 1) * (guesses_left - 2))

    # Step 3. Move up the guesses that also split the watched families.
    for index in range(watched):
        favour_splitting(state, family_position(families, position, index), FAMILY_BONUS)

    # Step 4. Try the guesses in that order. Where it is sound, learn from each failure.
    tries_are_cheap = is_one_family or guesses_left == 3
    tries_left = state.width * CHEAP_TRIES if tries_are_cheap else state.width
    learns_from_any = guesses_left == 3 and state.width == ALL
    learns_within = is_one_family and guesses_left > 3 and state.width == ALL
    poor_lessons_left = POOR_LESSONS_ALLOWED if state.mode == NORMAL else 0
    while tries_left > 0 and not halted(state):
        guess, score = take_best(state, position)
        if score < buckets_needed:
            break
        passes_family_check = families_winnable(state, families, position, watched, guess)
        if passes_family_check and buckets_winnable(state, families, position, guess):
            return guess
        # When each try is expensive, a guess that fails the family check does not count against
        # the width.
        if passes_family_check or tries_are_cheap:
            tries_left -= 1
        if learns_within and state.mode != STRICT:
            _learn_within_family(state, position, guess)
        elif poor_lessons_left > 0 and learns_from_any:
            poor_lessons_left -= _learn_from_failure(state, position, guess) < WORTHWHILE_LESSON
        elif poor_lessons_left > 0 and not passes_family_check:
            poor_lessons_left -= learn_from_family(state, state, position) < WORTHWHILE_LESSON
    return NO_GUESS


@inner
def first_winning_guess(
    state: KernelState, families: Families, position: KernelPosition, guesses: Array
) -> tuple[int, int]:
    """Return the first of `guesses` that wins, or NO_GUESS; and how many lost before it.

    Two or more guesses must be left.
    """
    open_sheet(state, position, SPARSITY_FOR_A_SEARCH)
    watched = find_families(families, position)
    for lost, guess in enumerate(guesses):
        if _wins_by_degrees(state, families, position, watched, guess):
            return guess, lost
        if halted(state):
            return NO_GUESS, lost
    return NO_GUESS, len(guesses)


@inner
def _wins_by_degrees(
    state: KernelState, families: Families, position: KernelPosition, watched: int, guess: int
) -> bool:
    """Return whether every bucket of `guess` can be won, without dwelling on any one of them.

    A losing guess usually has one part that is quickly shown to be lost, and others that take very
    long. So each bucket of each watched family, and then of all the words, gets a little work at
    first and more in each round. The memo keeps what the earlier rounds have settled.
    """
    meter = state.scratch.meter[0]
    budget, allowance, is_open = meter["budget"], _FIRST_ALLOWANCE, True
    while is_open:
        is_open = False
        for index in range(watched + 1):
            part, share = position, allowance // _GROWTH
            if index < watched:
                part, share = family_position(families, position, index), allowance
            if share < _FIRST_ALLOWANCE:
                is_open = True
                break
            buckets, _ = split(state, part, guess)
            for place in range(len(buckets) - 1, -1, -1):
                child = position_after(state, part, buckets[place])
                if len(child.words) * _WORK_FOR_A_WORD > share:
                    is_open = True
                    break
                meter["budget"] = min(budget, meter["work"] + share)
                is_won = winning_guess(state, families, child) != NO_GUESS
                was_cut_short = halted(state)
                meter["budget"] = budget
                if not is_won and (halted(state) or not was_cut_short):
                    return False
                is_open = is_open or not is_won
        allowance *= _GROWTH
    return True


@inner
def families_winnable(
    state: KernelState, families: Families, position: KernelPosition, watched: int, guess: int
) -> bool:
    """Return whether each watched family, taken alone, can still be won after `guess`."""
    for index in range(watched):
        if not buckets_winnable(state, families, family_position(families, position, index), guess):
            return False
    return True


@inner
def buckets_winnable(
    state: KernelState, families: Families, position: KernelPosition, guess: int
) -> bool:
    """Return whether every bucket of `guess` can be won in time.

    The bucket that fails soonest goes first. That is the largest, unless green letters must stay:
    then a guess that loses usually loses a small bucket too, where few guesses are legal.
    """
    buckets, _ = split(state, position, guess)
    smallest_first = state.mode != NORMAL and position.guesses_left > 3
    for index in range(len(buckets)):
        bucket = buckets[len(buckets) - 1 - index if smallest_first else index]
        if winning_guess(state, families, position_after(state, position, bucket)) == NO_GUESS:
            return False
    return True
