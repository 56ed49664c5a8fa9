"""What the search for a win learns from a guess that fails: which others to skip, or to prefer."""

import numpy as np

from treegen.kernels import lanes
from treegen.kernels.blocks import BLOCK
from treegen.kernels.buckets import position_after, split
from treegen.kernels.compiling import inner
from treegen.kernels.legality import forbid
from treegen.kernels.matrix import guess_for
from treegen.kernels.scan import favour_splitting
from treegen.kernels.separation import separating_guess, shrink_inseparable, strike_out
from treegen.kernels.sheets import cells_at
from treegen.kernels.state import HARD, NO_GUESS, KernelPosition, KernelState

FAMILY_BONUS = 4  # in ordering guesses, a bucket of a family counts as this many more buckets


@inner
def learn_from_bucket(state: KernelState, position: KernelPosition, lost: int) -> None:
    """Move up the guesses that split the last guess's bucket number `lost`, like a family."""
    words = position_after(state, position, state.scratch.buckets[position.turn + 1, lost]).words
    part = KernelPosition(words, len(words), position.turn, position.guesses_left)
    favour_splitting(state, part, FAMILY_BONUS)


@inner
def learn_from_failure(state: KernelState, position: KernelPosition, guess: int) -> int:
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
def learn_from_family(state: KernelState, position: KernelPosition) -> int:
    """Strike out the guesses that must fail the family check too, and return their number.

    Call this just after the check has failed, while the scratch still holds the words of the family
    that were left together. This holds only in normal mode.
    """
    left = position_after(state, position, state.scratch.buckets[position.turn + 1, 0])
    together = KernelPosition(left.words, left.weight, position.turn, position.guesses_left)
    return strike_out(state, together, state.scratch.legal[position.turn + 1])


@inner
def learn_within_family(state: KernelState, position: KernelPosition, guess: int) -> int:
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
