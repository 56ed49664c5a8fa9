"""Which guess the weighted search tries next, and when a narrow one has tried enough."""

import math
from typing import NamedTuple

from treegen.kernels.bounds import gain_bound, least_useful_gain
from treegen.kernels.compiling import inner
from treegen.kernels.risks import FEWEST_MISSES, LOSES, LOSES_A_FAMILY, Risk, Weighted
from treegen.kernels.scan import take_best
from treegen.kernels.state import ALL, NO_GUESS, UNWINNABLE, KernelPosition, KernelState

_LOSSES_PER_TRY, _LEAST_LOSSES = 16, 128
# Where some words must miss, few guesses miss as little, and each is slow to check.
_LOSSES_PER_TRY_AMONG_MISSES = 4


class Patience(NamedTuple):
    """How many more guesses a position follows up, and how many may lose a word instead."""

    tries: int
    losses: int
    is_over: bool
    rated: int  # how many have kept the limits so far
    first_work: int  # the count of work when the position was reached


@inner
def patience_for(search: Weighted, position: KernelPosition, risk: Risk) -> Patience:
    tries = search.own.width
    if tries != ALL:
        tries = min(tries, 1 + int(position.weight / search.weight_per_try))
    losses = max(tries * _LOSSES_PER_TRY, _LEAST_LOSSES)
    if risk.least_missed > 0 and search.miss_cost == FEWEST_MISSES:
        losses = tries * _LOSSES_PER_TRY_AMONG_MISSES
    return Patience(tries, losses, False, 0, search.own.scratch.meter[0]["work"])


@inner
def is_spent(patience: Patience) -> bool:
    return patience.tries <= 0 or patience.losses <= 0


@inner
def after_trying(
    search: Weighted, position: KernelPosition, patience: Patience, risk: Risk, total: int
) -> Patience:
    """Return what is left after a guess with that total. A known safe guess is always tried.

    Each try saves less than the one before, and saves in proportion to what is at stake. So where
    tries are slow and the words light, the position settles for fewer.
    """
    tries, losses, _, rated, first_work = patience
    if total < LOSES:
        tries, rated = tries - 1, rated + 1
    elif total != LOSES_A_FAMILY:
        losses -= 1
    work = search.own.scratch.meter[0]["work"] - first_work
    stake = float(position.weight)
    if search.miss_cost != FEWEST_MISSES:
        stake += float(search.miss_cost) * risk.least_missed
    if rated * work > search.work_per_weight * stake * math.sqrt(len(position.words)):
        tries = 0
    was_last_resort = is_spent(patience)
    is_over = was_last_resort or (tries <= 0 and risk.safest_guess == NO_GUESS)
    return Patience(tries, losses, is_over, rated, first_work)


@inner
def useless_gain(own: KernelState, position: KernelPosition, scored: KernelPosition) -> int:
    """Return the highest gain that is of no use. A guess may be needed for the unscored alone."""
    if len(scored.words) < len(position.words) and position.guesses_left > 2:
        return own.weights[position.words[0]] - 1  # type: ignore[no-any-return]
    return least_useful_gain(own, scored) - 1


@inner
def next_guess(
    own: KernelState, position: KernelPosition, floor: int, useless: int
) -> tuple[int, int]:
    """Return the best untried guess, and a lower bound on the total of every untried one."""
    guess, gain = take_best(own, position)
    gain = max(gain, floor)  # the scan passed over some guesses that gain no more
    return guess, UNWINNABLE if gain == useless else gain_bound(position.weight, gain)
