"""Winning one family in normal mode, without a scan.

A guess *picks out* the members that it leaves alone, and the others stay together. So a family is
won in r guesses just if r - 1 of them pick out all its members but one. Thousands of guesses pick
out the same members, or fewer than another does, so each family lists only those that matter.
A set of members is one number, with a bit for each.
"""

import numpy as np

from treegen.kernels import lanes
from treegen.kernels.bits import count_bits, signed
from treegen.kernels.blocks import BLOCK, Lanes
from treegen.kernels.compiling import inner, recursive
from treegen.kernels.families import MOST_PICKED, NO_FAMILY, Families, common_family
from treegen.kernels.matrix import Array, row_start
from treegen.kernels.memo import PICKING_OUT, Key, key_of, key_under, recall, remember
from treegen.kernels.state import NO_GUESS, NORMAL, KernelPosition, KernelState, halted

_PICKS_PER_WORK = 8
_KNOWN = 2  # the memo holds this plus the guess, so that even NO_GUESS is above 0


@inner
def can_pick_out(state: KernelState, families: Families, family: int) -> bool:
    is_family = family != NO_FAMILY
    return is_family and state.mode == NORMAL and families.records[family]["size"] <= MOST_PICKED


@inner
def guess_for_family(
    state: KernelState, families: Families, position: KernelPosition, family: int, lost: int
) -> int:
    """Do what an exact `winning_guess` does for members of a family, if so many may be `lost`."""
    record = families.records[family]
    if record["end"] == 0:
        _list_picks(state, families, family)
    members, place = 0, family % state.matrix.length
    for word in position.words:
        members |= 1 << signed(families.ranks[word, place])
    nobody = KernelPosition(position.words[:0], 0, position.turn, 0)
    key = key_under(key_of(state, nobody, PICKING_OUT), np.uint64(family * MOST_PICKED + lost))
    picks = families.picks[record["start"] : record["end"]]
    return _first_pick(state, picks, key, members, position.guesses_left - 1, lost + 1)


@inner
def least_lost(state: KernelState, families: Families, position: KernelPosition) -> int:
    """Bound how many words are lost, given that some are. Only a family's bound is above 1."""
    family, size = common_family(families, position), len(position.words)
    if not can_pick_out(state, families, family):
        return 1
    for lost in range(1, size - 1):
        if guess_for_family(state, families, position, family, lost) != NO_GUESS:
            return lost
    return size - 1


@recursive
def _first_pick(
    state: KernelState, picks: Array, key: Key, members: int, turns: int, left: int
) -> int:
    """Return the first of `turns` guesses that pick out all but `left` of `members`, or NO_GUESS.

    Their order is free, so the first is one that picks out the most, which is its share or more.
    """
    own_key = key_under(key, np.uint64(turns << MOST_PICKED | members))
    known, _ = recall(state.memo, own_key)
    if known > 0:
        return known - _KNOWN
    size, most, found = count_bits(np.uint64(members)), 0, NO_GUESS
    for pick in picks:
        most = max(most, count_bits(np.uint64(pick["members"] & members)))
    state.scratch.meter[0]["work"] += 1 + len(picks) // _PICKS_PER_WORK
    while found == NO_GUESS and most * turns >= size - left and not halted(state):
        found = _first_of_size(state, picks, key, members, turns, left, most)
        most -= 1
    if not halted(state):
        remember(state.memo, own_key, size, _KNOWN + found, True)
    return found


@inner
def _first_of_size(
    state: KernelState, picks: Array, key: Key, members: int, turns: int, left: int, size: int
) -> int:
    """Do the same among the guesses that pick out `size` of the members."""
    for pick in picks:
        rest = members & ~signed(pick["members"])
        if count_bits(np.uint64(members ^ rest)) == size and (
            count_bits(np.uint64(rest)) <= left
            or _first_pick(state, picks, key, rest, turns - 1, left) != NO_GUESS
        ):
            return signed(pick["guess"])
    return NO_GUESS


@inner
def _list_picks(state: KernelState, families: Families, family: int) -> None:
    """List a guess for each set of members that one can pick out, unless a larger set holds it.

    The list is kept for this thread. It counts as no work, so no result depends on who made it.
    """
    matrix, picks, place = state.matrix, families.picks, family % state.matrix.length
    rows, size = state.scratch.temporary, 0
    for word in range(len(matrix.guess_of)):
        if families.of_word[word, place] == family:
            rows[size], families.ranks[word, place] = row_start(matrix, word), size
            size += 1
    picked = families.picked
    for start in range(0, len(matrix.playable), BLOCK):
        found = _picked_out(matrix.cells[start:], rows[:size])
        lanes.store(picked, start, lanes.where(found, lanes.load(matrix.playable, start)))

    start = end = families.used[0]
    if start + len(picked) > len(picks):
        start = end = 0
        for record in families.records:
            record["end"] = 0
    for count in range(min(size, matrix.length + 1), 0, -1):
        for guess, members in enumerate(picked):
            if count_bits(np.uint64(members)) == count and _is_new(picks[start:end], members):
                picks[end]["members"], picks[end]["guess"] = members, guess
                end += 1
    families.records[family]["start"], families.records[family]["end"] = start, end
    families.used[0] = end


@inner
def _picked_out(cells: Array, rows: Array) -> Lanes:
    """Return the members that each guess of one block leaves alone."""
    picked = lanes.as_lanes(0, np.uint32)
    for index, row in enumerate(rows):
        label, is_alone = lanes.load(cells, row), lanes.as_lanes(1, cells.dtype)
        for other in rows:
            if other != row:
                is_alone = lanes.minimum(is_alone, label ^ lanes.load(cells, other))
        picked |= lanes.where(lanes.as_lanes(1 << index, np.uint32), is_alone)
    return picked


@inner
def _is_new(picks: Array, members: int) -> bool:
    for pick in picks:  # noqa: SIM110 (a kernel has no generators)
        if pick["members"] & members == members:
            return False
    return True
