"""Three quick orders of all the openers, by which a build decides which ones to search."""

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


def by_safety(solver: Solver, openers: list[str]) -> list[str]:
    """`openers`, from those that leave the largest families easiest to finish.

    An opener picks out the members whose own letter it holds. Each later guess can test one more
    letter in each place that the hints leave free.
    """
    guesses = solver.encode(openers)
    copies = np.zeros((256, len(openers)), np.int8)
    for letters in guesses.T:
        copies[letters, np.arange(len(openers))] += 1

    length, risk = guesses.shape[1], np.zeros(len(openers), np.int64)
    sizes = np.bincount(solver.family_numbers.ravel())
    largest = np.argsort(-sizes, kind="stable")[:_FAMILIES_WEIGHED]
    for family in largest[sizes[largest] >= _LEAST_FAMILY].tolist():
        place = family % length
        members = solver.letters[solver.family_numbers[:, place] == family]
        left = len(members) - np.count_nonzero(copies[members[:, place]], axis=0)
        tied = 0 if solver.mode == NORMAL else _hints(guesses, copies, members[0], place)
        risk += (16 * left // (2 * length - tied)) ** _RISK_POWER
    return [openers[index] for index in np.argsort(risk, kind="stable").tolist()]


def by_both(solver: Solver, promising: list[str]) -> list[str]:
    """The same openers by the sum of their places, in `promising` and by safety."""
    safe_place = {word: place for place, word in enumerate(by_safety(solver, promising))}
    sums = {word: place + safe_place[word] for place, word in enumerate(promising)}
    return sorted(promising, key=sums.__getitem__)


def _hints(guesses: Array, copies: Array, member: Array, place: int) -> Array:
    """For each guess, 2 for each of a family's shared letters that is green, and 1 if yellow."""
    letters, counts = np.unique(np.delete(member, place), return_counts=True)
    shown = np.minimum(copies[letters], counts[:, None]).sum(axis=0)
    green = sum(guesses[:, each] == member[each] for each in range(len(member)) if each != place)
    hints: Array = shown + green
    return hints
