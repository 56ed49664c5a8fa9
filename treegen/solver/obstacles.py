"""The few words that stand in the way, where a position cannot be won in time."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from treegen.kernels.entry import ALL, make_memo
from treegen.solver.budget import GLANCE, WIN, attempt
from treegen.solver.calling import memo_for
from treegen.solver.objective import Objective
from treegen.solver.position import Position
from treegen.solver.search import WINNABLE_WIDTH
from treegen.solver.solver import Solver
from treegen.solver.winnability import LEAST_MEMO, WinSearch

_FAMILIES_CHECKED = 40


def lost_family(solver: Solver, branches: Sequence[Position]) -> Position | None:
    """One of the largest families in `branches` that is soon proven to be lost, if there is one."""
    families = [family for branch in branches for family in _large_families(solver, branch)]
    families.sort(key=lambda family: family.guesses_left - len(family.words))
    search = WinSearch(solver, make_memo(LEAST_MEMO))
    for family in families[:_FAMILIES_CHECKED]:
        search.allow(GLANCE // 4)
        if not attempt(partial(search.can_win, family), True):
            return family
    return None


def crowding(solver: Solver, position: Position) -> int:
    """A guide to how long a search will take. Large families count for more than many words."""
    _, sizes = np.unique(solver.family_numbers[position.words], return_counts=True)
    return int((sizes**4).sum())


def words_in_the_way(solver: Solver, objective: Objective, position: Position) -> tuple[str, ...]:
    """For words that could not all be won: as few of them as still cannot be."""
    family = lost_family(solver, [position])
    position, width = (position, WINNABLE_WIDTH) if family is None else (family, ALL)
    search = WinSearch(solver, memo_for(position), width)
    search.allow(WIN // 2)

    def is_lost(fewer: Position) -> bool:
        return bool(len(fewer.words)) and not attempt(partial(search.can_win, fewer), True)

    if objective.has_two_limits and is_lost(answers := objective.listed_part(position)):
        position = answers
    step = len(position.words) // 2
    while step:
        for start in reversed(range(0, len(position.words), step)):
            fewer = position.only(np.delete(position.words, slice(start, start + step)))
            position = fewer if is_lost(fewer) else position
        step //= 2
    return solver.words_in(position)


def _large_families(solver: Solver, position: Position) -> Iterator[Position]:
    """Those with too many words to be tried one by one."""
    of_word = solver.family_numbers[position.words]
    numbers, sizes = np.unique(of_word, return_counts=True)
    for number in numbers[sizes > position.guesses_left]:
        yield position.only(position.words[(of_word == number).any(axis=1)])
