"""The search for the least weight of *misses*: the words that take more guesses than the aim.

The limits still bind: every word must be won within the position's guesses, and the listed answers
within their own. Totals play no part, so a position's `weight` here is its number of words.

With the width at ALL, a result below `cutoff` is exact, and any other is a lower bound. Otherwise a
result below `cutoff` is what some tree misses at most, and any other means that none was found.
"""

from typing import NamedTuple

from treegen.kernels.buckets import position_after, split
from treegen.kernels.compiling import inner, recursive
from treegen.kernels.families import Families, drop_overlapping, family_position, find_families
from treegen.kernels.lessons import FAMILY_BONUS
from treegen.kernels.matrix import Array, guess_for
from treegen.kernels.memo import (
    MISSED,
    Key,
    decode_guess,
    encode_guess,
    guess_key_of,
    key_of,
    recall,
    remember,
    with_limits,
)
from treegen.kernels.picking_out import least_lost
from treegen.kernels.scan import favour_splitting, scan, take_best
from treegen.kernels.sheets import SPARSITY_FOR_A_SEARCH, open_sheet
from treegen.kernels.state import (
    NO_GUESS,
    NORMAL,
    UNWINNABLE,
    KernelPosition,
    KernelState,
    halted,
    is_playable,
    within,
)
from treegen.kernels.winnable import CHEAP_TRIES, buckets_winnable, winning_guess

# With three guesses left before the aim, a try takes little time, and the best is often ranked low.
_WIDER_AT_THREE = 8
# With more left, in normal mode, a branch's first guess decides most of its misses. Moving tries
# there from the later guesses loses fewer words in less time.
_WIDER_AT_FIRST, _NARROWER_LATER = 3, 2


class Limits(NamedTuple):
    """What decides whether words are won in time. Its limits count from the game's first turn."""

    state: KernelState  # without weights
    weighted: KernelState  # the same with `miss_weights`
    families: Families
    listed: Array  # for each word, whether it is a listed answer
    listed_limit: int
    listed_words: Array  # for each level, room for a position's listed words
    aim: int
    miss_weights: Array  # for each word, in falling order
    miss_width: int  # how many guesses are tried at a position that must miss some words


@recursive
def least_missed(limits: Limits, position: KernelPosition, cutoff: int) -> tuple[int, int]:
    """Return the least weight that two or more words must miss, and the guess that reaches it."""
    state, families = limits.state, limits.families
    weight, in_time = miss_weight(limits, position), limits.aim - position.turn

    # Step 1. Most positions can be won within the aim, or are past it and need only be won.
    listed = listed_part(limits, position)
    tightest = listed.guesses_left if len(listed.words) > 0 else position.guesses_left
    enough = min(tightest, in_time) if in_time > 0 else tightest
    guess = winning_guess(state, families, within(position, enough))
    if guess != NO_GUESS:
        return (0 if in_time > 0 else weight), guess
    if enough == position.guesses_left:
        return UNWINNABLE, NO_GUESS

    # Step 2. The memo or a simple bound may settle it.
    key = limited_key(limits, state, position, MISSED)
    guess_key = guess_key_of(key)
    known, exact = recall(state.memo, key)
    known_guess, has_guess = recall(state.memo, guess_key)
    if exact and has_guess:
        return known, decode_guess(known_guess)
    floor = max(known, _simple_bound(limits, position, weight, enough))
    if floor >= cutoff:
        return floor, NO_GUESS
    last_resort = winning_guess(state, families, listed if len(listed.words) > 0 else position)
    if last_resort == NO_GUESS:
        return UNWINNABLE, NO_GUESS

    # Step 3. With one guess left before the aim, play the heaviest word that keeps the limits.
    state.scratch.meter[0]["positions"] += 1
    open_sheet(state, position, SPARSITY_FOR_A_SEARCH)
    best, best_guess = cutoff, NO_GUESS
    if in_time == 1:
        for word in position.words:
            missed, guess = weight - limits.miss_weights[word], guess_for(state.matrix, word)
            if missed < best and is_playable(state, word):
                missed = missed_after(limits, position, guess, best)
                if missed < best:
                    best, best_guess = missed, guess
        floor = weight

    # Step 4. Try the guesses in order of promise, until one reaches the floor. A narrow search ends
    # with a guess that is known to suit the tightest limit.
    if best > floor:
        watched = watch_families(limits, position)
        useless = _order_guesses(limits, position, watched, weight - best)
        tries, is_last = _cheap_tries(limits, position), False
        while best > floor and not is_last and not halted(state):
            guess, gain = take_best(state, position)
            if gain <= useless or (in_time == 2 and weight - gain >= best):
                break
            if tries <= 0:
                guess, is_last = last_resort, True
            tries -= 1
            if (
                state.matrix.playable[guess]
                and families_missed(limits, position, watched, guess, best) < best
                and buckets_winnable(state, families, listed, guess)
            ):
                if in_time > 3:
                    tries -= CHEAP_TRIES - 1
                missed = missed_after(limits, position, guess, best)
                if missed < best:
                    best, best_guess = missed, guess

    if halted(state):
        return UNWINNABLE, NO_GUESS
    remember(state.memo, key, len(position.words), best, best_guess != NO_GUESS)
    if best_guess != NO_GUESS:
        remember(state.memo, guess_key, len(position.words), encode_guess(best_guess), True)
    return best, best_guess


@inner
def missed_after(limits: Limits, position: KernelPosition, guess: int, cutoff: int) -> int:
    """Return the least weight missed if `guess` is played."""
    missed = missed_at_once(limits, position, guess)
    buckets, _ = split(limits.state, position, guess)
    for bucket in buckets:
        if missed < cutoff:
            child = position_after(limits.state, position, bucket)
            missed += least_missed(limits, child, cutoff - missed)[0]
    return missed


@inner
def families_missed(
    limits: Limits, position: KernelPosition, watched: int, guess: int, cutoff: int
) -> int:
    """Return what the watched families miss after `guess`, each taken alone: a lower bound."""
    missed = 0
    for index in range(watched):
        if missed < cutoff:
            family = family_position(limits.families, position, index)
            missed += missed_after(limits, family, guess, cutoff - missed)
    return missed


@inner
def watch_families(limits: Limits, position: KernelPosition) -> int:
    """List the families that may miss the aim, no two with a word in common; return how many."""
    in_time = limits.aim - position.turn
    if in_time < 3:  # a scan tells all that they would
        return 0
    found = find_families(limits.families, within(position, in_time))
    return drop_overlapping(limits.families, position.turn, found)


@inner
def missed_at_once(limits: Limits, position: KernelPosition, guess: int) -> int:
    """Return the weight missed of the words that `guess` wins or leaves alone.

    Return UNWINNABLE if it leaves some word no guess within its limit.
    """
    state, in_time = limits.state, limits.aim - position.turn
    if not leaves_a_guess(limits, position, guess):
        return UNWINNABLE
    if in_time > 1:
        return 0
    buckets, _ = split(state, position, guess)
    missed = miss_weight(limits, position)
    for bucket in buckets:
        missed -= miss_weight(limits, position_after(state, position, bucket))
    for word in position.words:
        if in_time == 1 and guess_for(state.matrix, word) == guess:
            missed -= limits.miss_weights[word]
    return missed


@inner
def leaves_a_guess(limits: Limits, position: KernelPosition, guess: int) -> bool:
    """Return whether `guess` is in time, and each word that it does not win may take another."""
    listed_left = min(position.guesses_left, limits.listed_limit - position.turn)
    if listed_left >= 2:
        return True
    for word in position.words:
        needed = 1 if guess_for(limits.state.matrix, word) == guess else 2
        if needed > (listed_left if limits.listed[word] else position.guesses_left):
            return False
    return True


@inner
def listed_part(limits: Limits, position: KernelPosition) -> KernelPosition:
    """Return the position of the listed answers, or of no words if their limit is no tighter."""
    words, count = limits.listed_words[position.turn], 0
    guesses_left = limits.listed_limit - position.turn
    if guesses_left < position.guesses_left:
        for word in position.words:
            if limits.listed[word]:
                words[count] = word
                count += 1
    return KernelPosition(words[:count], count, position.turn, guesses_left)


@inner
def limited_key(limits: Limits, state: KernelState, position: KernelPosition, question: int) -> Key:
    """Return the key of a question whose answer also depends on the aim and the answers' limit."""
    last_turn = position.turn + position.guesses_left
    listed_gap = max(0, last_turn - limits.listed_limit)
    aim_gap = max(0, last_turn - limits.aim)
    return key_of(state, position, with_limits(question, listed_gap, aim_gap))


@inner
def miss_weight(limits: Limits, position: KernelPosition) -> int:
    weight = 0
    for word in position.words:
        weight += limits.miss_weights[word]
    return weight


@inner
def _simple_bound(limits: Limits, position: KernelPosition, weight: int, too_few: int) -> int:
    """Bound the weight missed, given that not every word can be won in `too_few` guesses."""
    in_time = limits.aim - position.turn
    if in_time <= 0:
        return weight
    bound = 0
    if in_time == 1:
        bound = weight - limits.miss_weights[position.words[0]]
    elif in_time == too_few:
        lost = least_lost(limits.state, limits.families, within(position, in_time))
        for word in position.words[len(position.words) - lost :]:
            bound += limits.miss_weights[word]
    return bound


@inner
def _cheap_tries(limits: Limits, position: KernelPosition) -> int:
    """Return how many guesses a position may try, if each is quickly ruled out."""
    tries, in_time = limits.miss_width * CHEAP_TRIES, limits.aim - position.turn
    if in_time == 3:
        return tries * _WIDER_AT_THREE
    if in_time > 3 and limits.state.mode == NORMAL:
        return tries * _WIDER_AT_FIRST if position.turn <= 1 else tries // _NARROWER_LATER
    return tries


@inner
def _order_guesses(limits: Limits, position: KernelPosition, watched: int, to_beat: int) -> int:
    """Give each guess a score for `take_best`, and return the highest that is of no use.

    With two guesses left before the aim, the score is the most weight that they can win, which must
    be over `to_beat`. Otherwise it is the one that `winning_guess` orders by.
    """
    state = limits.state
    words, _, turn, guesses_left = position
    if limits.aim - turn != 2:
        scan(state, position, 1, False)
        for index in range(watched):
            favour_splitting(state, family_position(limits.families, position, index), FAMILY_BONUS)
        return 1

    # The ceilings were passed down as counts of buckets, and each bucket wins one word.
    heaviest, ceilings = limits.miss_weights[words[0]], state.scratch.ceilings[turn + 1]
    for block in range(state.scratch.sheets[turn + 1]["blocks"]):
        ceilings[block] *= heaviest
    useless: int = max(heaviest, to_beat)
    weight = miss_weight(limits, position)
    scan(limits.weighted, KernelPosition(words, weight, turn, guesses_left), useless, False)
    return useless
