"""Can these words all be won in the guesses left? The total plays no part, nor do weights.

A yes is always true. A no is a proof if the width is ALL, and otherwise means that none was found.
"""

from treegen.kernels.buckets import position_after, split
from treegen.kernels.compiling import inlined, inner
from treegen.kernels.families import Families, family_position, find_families
from treegen.kernels.matrix import guess_for
from treegen.kernels.memo import key_of, recall, remember
from treegen.kernels.scan import favour_splitting, scan, take_best
from treegen.kernels.separation import separating_guess, shrink_inseparable, strike_out
from treegen.kernels.sheets import SPARSITY_FOR_A_SEARCH, open_sheet
from treegen.kernels.state import (
    ALL,
    NO_GUESS,
    NORMAL,
    KernelPosition,
    KernelState,
    halted,
    is_playable,
)

WINNABLE = 1  # the memo's name for this question

_FAMILY_BONUS = 4  # a bucket of a family counts as this many more buckets of the whole
# A full search learns from its failures, until that has a few times saved less than it costs.
_WORTH_LEARNING, _PATIENCE = 8, 40
_CHEAP_TRIES = 16  # times the width, where a try costs little


@inner
def winning_guess(search: KernelState, families: Families, position: KernelPosition) -> int:
    """A guess after which every word can still be won in time, or NO_GUESS."""
    size, left = len(position.words), position.guesses_left
    if _can_try_each(search, position):
        return guess_for(search.matrix, position.words[0])
    if left < 2:
        return NO_GUESS
    key = key_of(search, position, WINNABLE)
    known, solved = recall(search.memo, key)
    if solved:
        return known + NO_GUESS

    search.scratch.meter[0]["positions"] += 1
    if left == 2:
        guess = separating_guess(search, position)
    else:
        guess = _search_guesses(search, families, position)
    if not halted(search):
        remember(search.memo, key, size, guess - NO_GUESS, True)
    return guess


@inner
def _can_try_each(search: KernelState, position: KernelPosition) -> bool:
    """Candidates are legal in every mode, so a few can simply be played in turn."""
    if len(position.words) > position.guesses_left:
        return False
    playable = 0
    for word in position.words[:-1]:
        playable += is_playable(search, word)
    return playable == len(position.words) - 1


@inner
def _learn_from_failure(search: KernelState, position: KernelPosition, guess: int) -> int:
    """With three guesses left, `guess` failed on a few words that no next guess separates.

    So does every guess that leaves those together. Drop them, and return how many they were.
    """
    for bucket in split(search, position, guess)[0]:
        child = position_after(search, position, bucket)
        if len(child.words) > 2 and separating_guess(search, child) == NO_GUESS:
            core = child.words[: shrink_inseparable(search, child)]
            return strike_out(search, KernelPosition(core, len(core), position.turn, 3))
    return 0


# These are inlined, so that `winning_guess` calls only itself.
@inlined
def _search_guesses(search: KernelState, families: Families, position: KernelPosition) -> int:
    size, left = len(position.words), position.guesses_left

    # Step 1. If the largest family cannot be won, neither can the whole.
    watched = find_families(families, position)
    is_family = watched > 0 and len(family_position(families, position, 0).words) == size
    if is_family:
        watched = 0
    elif watched and winning_guess(search, families, family_position(families, position, 0)) < 0:
        return NO_GUESS

    # Step 2. Count each guess's buckets. In a family, all but one of them are single words, so
    # later guesses can deal with only so many of the rest.
    open_sheet(search, position, SPARSITY_FOR_A_SEARCH)
    most = scan(search, position, 1, best_only=False)
    least = max(2, size - (most - 1) * (left - 2)) if is_family else 2

    for index in range(watched):
        favour_splitting(search, family_position(families, position, index), _FAMILY_BONUS)

    # Step 3. Try the guesses that make the most. Where tries are dear, one that dooms a family
    # is not counted.
    cheap = is_family or left == 3
    tries = search.width * (_CHEAP_TRIES if cheap else 1)
    patience = _PATIENCE if left == 3 and search.width == ALL and search.mode == NORMAL else 0
    while tries > 0 and not halted(search):
        guess, buckets = take_best(search, position)
        if buckets < least:
            break
        spared = spares_families(search, families, position, watched, guess)
        if spared and all_winnable(search, families, position, guess):
            return guess
        tries -= spared or cheap
        if patience and _learn_from_failure(search, position, guess) < _WORTH_LEARNING:
            patience -= 1
    return NO_GUESS


@inlined
def spares_families(
    search: KernelState, families: Families, position: KernelPosition, watched: int, guess: int
) -> bool:
    """Whether each watched family, taken alone, can still be won after `guess`."""
    for index in range(watched):
        if not all_winnable(search, families, family_position(families, position, index), guess):
            return False
    return True


@inlined
def all_winnable(
    search: KernelState, families: Families, position: KernelPosition, guess: int
) -> bool:
    """Whether every bucket of `guess` can be won."""
    for bucket in split(search, position, guess)[0]:
        if winning_guess(search, families, position_after(search, position, bucket)) < 0:
            return False
    return True
