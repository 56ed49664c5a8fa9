"""The search for a way to win every word in the guesses left. Totals and weights play no part.

A yes is always true. A no is a proof if the width is ALL, and otherwise means that none was found.
"""

from treegen.kernels.buckets import position_after, split
from treegen.kernels.compiling import inner, recursive
from treegen.kernels.families import (
    NO_FAMILY,
    Families,
    common_family,
    family_position,
    find_families,
)
from treegen.kernels.lessons import (
    FAMILY_BONUS,
    learn_from_bucket,
    learn_from_failure,
    learn_from_family,
    learn_within_family,
)
from treegen.kernels.matrix import Array, guess_for
from treegen.kernels.memo import WINNING_GUESS, key_of, recall, remember
from treegen.kernels.picking_out import can_pick_out, guess_for_family
from treegen.kernels.scan import favour_splitting, scan, take_best
from treegen.kernels.separation import separating_guess
from treegen.kernels.sheets import SPARSITY_FOR_A_SEARCH, open_sheet
from treegen.kernels.state import (
    ALL,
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
_NO_BUCKET = -1
_EASY_BRANCHES = 3  # a position is easy if each guess need only divide its words by this
CHEAP_TRIES = 16  # the width is multiplied by this where each try costs little
# Learning from a failure pays only if it strikes out this many guesses. A position stops learning
# once so many of its lessons have fallen short.
WORTHWHILE_LESSON, POOR_LESSONS_ALLOWED = 8, 40
_MOST_REORDERINGS = 100  # with more, a score might not fit in two bytes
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
    family = common_family(families, position)
    if family != NO_FAMILY:
        # A guess picks out at most one member for each of its letters.
        if len(position.words) > state.matrix.length * (position.guesses_left - 1) + 1:
            return NO_GUESS
        if can_pick_out(state, families, family) and position.guesses_left > 2:
            return guess_for_family(state, families, position, family, 0)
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

    # Step 2. In an easy position, the heaviest word nearly always wins, which saves a scan.
    open_sheet(state, position, SPARSITY_FOR_A_SEARCH)
    is_easy = size <= _EASY_BRANCHES ** min(guesses_left - 1, 12)  # a higher power might overflow
    if is_easy and watched == 0 and not is_one_family and is_playable(state, position.words[0]):
        guess = guess_for(state.matrix, position.words[0])
        if buckets_winnable(state, families, position, guess):
            return guess

    # Step 3. Count each guess's buckets. A guess splits a family into single words and one
    # remainder, so each later guess but the last removes at most `most_buckets - 1` of its words.
    # This guess must make enough buckets to deal with the rest.
    most_buckets = scan(state, position, 1, best_only=False)
    buckets_needed = 2
    if is_one_family:
        buckets_needed = max(2, size - (most_buckets - 1) * (guesses_left - 2))

    # Step 4. Move up the guesses that also split the watched families.
    for index in range(watched):
        favour_splitting(state, family_position(families, position, index), FAMILY_BONUS)
    return _try_in_order(state, families, position, watched, buckets_needed, is_one_family)


@inner
def _try_in_order(
    state: KernelState,
    families: Families,
    position: KernelPosition,
    watched: int,
    buckets_needed: int,
    is_one_family: bool,
) -> int:
    """Try the guesses by their scores. Where it is sound, learn from each failure."""
    guesses_left = position.guesses_left
    tries_are_cheap = is_one_family or guesses_left == 3
    tries_left = state.width * CHEAP_TRIES if tries_are_cheap else state.width
    learns_from_any = guesses_left == 3 and state.width == ALL
    learns_within = is_one_family and guesses_left > 3 and state.width == ALL
    poor_lessons_left = POOR_LESSONS_ALLOWED if state.mode == NORMAL else 0
    # Where hints must be used, a guess that splits more also ties the later ones more.
    reorderings_left = _MOST_REORDERINGS if state.mode == NORMAL and not tries_are_cheap else 0
    while tries_left > 0 and not halted(state):
        guess, score = take_best(state, position)
        if score < buckets_needed:
            break
        passes_family_check = families_winnable(state, families, position, watched, guess)
        if passes_family_check:
            lost = _lost_bucket(state, families, position, guess)
            if lost == _NO_BUCKET:
                return guess
            if reorderings_left > 0:
                reorderings_left -= 1
                learn_from_bucket(state, position, lost)
        # When each try is expensive, a guess that fails the family check does not count against
        # the width.
        if passes_family_check or tries_are_cheap:
            tries_left -= 1
        if learns_within and state.mode != STRICT:
            learn_within_family(state, position, guess)
        elif poor_lessons_left > 0 and learns_from_any:
            poor_lessons_left -= learn_from_failure(state, position, guess) < WORTHWHILE_LESSON
        elif poor_lessons_left > 0 and not passes_family_check:
            poor_lessons_left -= learn_from_family(state, position) < WORTHWHILE_LESSON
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
    """Return whether every bucket of `guess` can be won in time."""
    return _lost_bucket(state, families, position, guess) == _NO_BUCKET


@inner
def _lost_bucket(
    state: KernelState, families: Families, position: KernelPosition, guess: int
) -> int:
    """Return the index of a bucket of `guess` that cannot be won in time, or _NO_BUCKET.

    The bucket that fails soonest goes first. That is the largest, unless green letters must stay:
    then a guess that loses usually loses a small bucket too, where few guesses are legal.
    """
    buckets, _ = split(state, position, guess)
    smallest_first = state.mode != NORMAL and position.guesses_left > 3
    for count in range(len(buckets)):
        index = len(buckets) - 1 - count if smallest_first else count
        child = position_after(state, position, buckets[index])
        if winning_guess(state, families, child) == NO_GUESS:
            return index
    return _NO_BUCKET
