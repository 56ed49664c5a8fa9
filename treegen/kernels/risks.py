"""What the weighted search checks a guess against: the limits, and the least that must miss."""

from typing import NamedTuple

from treegen.kernels.compiling import inner
from treegen.kernels.families import find_families
from treegen.kernels.misses import (
    Limits,
    least_missed,
    leaves_a_guess,
    listed_part,
    watch_families,
)
from treegen.kernels.sheets import SPARSITY_FOR_A_SEARCH, open_sheet
from treegen.kernels.state import (
    NO_GUESS,
    UNWINNABLE,
    KernelPosition,
    KernelState,
    within,
)
from treegen.kernels.winnable import buckets_winnable, winning_guess

FEWEST_MISSES = UNWINNABLE  # as the cost of a miss: no saving in guesses makes up for one
LOSES = UNWINNABLE  # as a guess's total: it breaks a limit, or misses more than can be made up for
LOSES_A_FAMILY = LOSES + 1  # the same, but found so quickly that it need not be counted


class Weighted(NamedTuple):
    """The states of two searches. Each has its own scratch arrays, but they share `played`."""

    own: KernelState  # its width is the most guesses that are tried at a position
    limits: Limits
    weight_per_try: float  # a position tries one more guess for each so much of its weight
    work_per_weight: float  # how much work a position may do before it settles for what it has
    tolerance: float  # a guess must beat the best so far by so much for each unit of weight
    miss_cost: int  # for each unit of weight missed


class Risk(NamedTuple):
    """What a position's guesses are checked against."""

    watched: int  # the number of its families
    least_missed: int  # 0 unless the aim is tighter than the limit
    safest_guess: int  # one that misses no more, or NO_GUESS if none was looked for


@inner
def is_aiming(search: Weighted, position: KernelPosition) -> bool:
    """Return whether a word can miss the aim and yet keep the limit."""
    return search.limits.aim < position.turn + position.guesses_left


@inner
def too_many_misses(search: Weighted, risk: Risk, slack: int) -> int:
    """Return the least weight missed whose surcharge uses up `slack`, and at least one more."""
    return risk.least_missed + 1 + max(0, slack - 1) // search.miss_cost


@inner
def pruned(search: Weighted, cutoff: int, loses: int) -> int:
    """Return the total of a guess that misses too much. If misses have a price, it is a bound."""
    return loses if search.miss_cost == FEWEST_MISSES else cutoff


@inner
def unweighted(position: KernelPosition) -> KernelPosition:
    words, _, turn, guesses_left = position
    return KernelPosition(words, len(words), turn, guesses_left)


@inner
def assess(search: Weighted, position: KernelPosition) -> tuple[KernelPosition, Risk]:
    """Return the position's risk. If no word need miss the aim, and none may, that is its limit."""
    limits, missed, guess = search.limits, 0, NO_GUESS
    if is_aiming(search, position):
        missed, guess = least_missed(limits, unweighted(position), UNWINNABLE)
        may_miss = missed > 0 or search.miss_cost != FEWEST_MISSES
        if not may_miss and limits.aim <= limits.listed_limit:
            position = within(position, limits.aim - position.turn)
    open_sheet(limits.state, position, SPARSITY_FOR_A_SEARCH)
    if is_aiming(search, position):
        return position, Risk(watch_families(limits, position), missed, guess)
    return position, Risk(find_families(limits.families, position), missed, guess)


@inner
def safe_guess(search: Weighted, position: KernelPosition, risk: Risk) -> int:
    """Return a guess that loses no word, however poor. This overwrites the watched families."""
    guess, limits = risk.safest_guess, search.limits
    if guess == NO_GUESS:
        guess = winning_guess(limits.state, limits.families, unweighted(position))
        open_sheet(limits.state, position, SPARSITY_FOR_A_SEARCH)
    return guess


@inner
def keeps_winnable(limits: Limits, position: KernelPosition, guess: int) -> bool:
    """Return whether the listed answers can keep their limit after `guess`, and then the rest."""
    if not leaves_a_guess(limits, position, guess):
        return False
    for part in listed_part(limits, position), position:
        if not buckets_winnable(limits.state, limits.families, part, guess):
            return False
    return True
