"""Quick orders of the guesses, by which a narrow search decides which ones to try."""

from typing import NamedTuple

import numpy as np

from lookup.treefile import MAX_GUESSES
from treegen.kernels.entry import NORMAL, Array
from treegen.solver.calling import memo_for
from treegen.solver.position import Position
from treegen.solver.search import UNWINNABLE, Search
from treegen.solver.solver import Solver

_FAMILIES_WEIGHED, _LEAST_FAMILY = 500, 3
_RISK_POWER = 4  # the few worst families decide what is lost


def by_promise(solver: Solver, words: Position | None = None) -> list[str]:
    """Every opener that may tell something about the words, or `words`, by rising lower bound."""
    position, objective = words or solver.start, solver.objective.within(MAX_GUESSES)
    search = Search(solver, objective, position, memo=memo_for(position, 4))
    bounds = search.lower_bounds(position)
    order = np.argsort(bounds, kind="stable")
    return [solver.guesses[guess] for guess in order[bounds[order] < UNWINNABLE].tolist()]


class SafeOrders(NamedTuple):
    """`by_both` goes by the sum of a guess's places, by promise and by safety."""

    by_safety: list[int]
    by_both: list[int]


def safe_orders(solver: Solver, position: Position, promising: Array, families: int) -> SafeOrders:
    """Some guesses, given by promise, in the light of the position's largest `families`."""
    by_risk = np.argsort(_risks(solver, position, promising, families), kind="stable")
    by_places = np.argsort(np.argsort(by_risk) + np.arange(len(promising)), kind="stable")
    return SafeOrders(promising[by_risk].tolist(), promising[by_places].tolist())


def safe_openers(solver: Solver, promising: list[str]) -> SafeOrders:
    columns = np.array([solver.column_of[word] for word in promising], np.int64)
    return safe_orders(solver, solver.start, columns, _FAMILIES_WEIGHED)


def _risks(solver: Solver, position: Position, columns: Array, families: int) -> Array:
    """How hard each guess leaves the largest families to finish.

    A guess picks out the members whose own letter it holds. Each later guess can test one more
    letter in each place that the hints leave free.
    """
    length, risk = solver.matrix.length, np.zeros(len(columns), np.int64)
    guesses = solver.matrix.cells.reshape(-1, solver.matrix.stride)[:length, columns].T
    copies = np.zeros((256, len(columns)), np.int8)
    for letters in guesses.T:
        copies[letters, np.arange(len(columns))] += 1

    numbers, words = solver.family_numbers[position.words], solver.letters[position.words]
    sizes = np.bincount(numbers.ravel())
    largest = np.argsort(-sizes, kind="stable")[:families]
    for family in largest[sizes[largest] >= _LEAST_FAMILY].tolist():
        place = family % length
        members = words[numbers[:, place] == family]
        left = len(members) - np.count_nonzero(copies[members[:, place]], axis=0)
        tied = 0 if solver.mode == NORMAL else _hints(guesses, copies, members[0], place)
        risk += (16 * left // (2 * length - tied)) ** _RISK_POWER
    return risk


def _hints(guesses: Array, copies: Array, member: Array, place: int) -> Array:
    """For each guess, 2 for each of a family's shared letters that is green, and 1 if yellow."""
    letters, counts = np.unique(np.delete(member, place), return_counts=True)
    shown = np.minimum(copies[letters], counts[:, None]).sum(axis=0)
    green = sum(guesses[:, each] == member[each] for each in range(len(member)) if each != place)
    hints: Array = shown + green
    return hints
