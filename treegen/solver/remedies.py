"""Finding limits under which there is a tree, for a build that found none under its own."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from lookup.treefile import MAX_GUESSES
from treegen.solver.budget import WIN
from treegen.solver.greedy import greedy_paths
from treegen.solver.objective import Objective
from treegen.solver.position import Position
from treegen.solver.solver import Solver
from treegen.solver.unfolding import branches_of
from treegen.solver.winnability import WinChecker
from treegen.tree.recipe import Greedy

_MORE_GUESSES = 1, 2, 3, 5, 8  # the higher limits under which other openers are tried


class Remedy(NamedTuple):
    """A build from `opening` is sure to succeed under these limits. Lower ones may work too."""

    every_word: int
    answers: int
    opening: tuple[str, ...]


def remedy_for(
    solver: Solver, opening: Sequence[str], strategy: Greedy, at_least: int = 0
) -> Remedy | None:
    """The lowest limits that are quickly shown to work, with `at_least` guesses for every word.

    Each branch is won by a search that a build falls back on, with no more work than it has there.
    """
    objective, probes = solver.objective, strategy != "positional"
    every_word = _least_limit(
        solver, solver.start.within(max(objective.limit, at_least)), opening, probes
    )
    if every_word is None:
        return None
    answers = every_word
    if len(solver.recipe.game.answers) < len(solver.words):
        listed = objective.listed_part(solver.start)
        least = _least_limit(solver, listed, opening, probes) or answers
        # That each limit can be kept does not show that both can.
        fitting = (
            limit
            for limit in range(least, min(least + 2, every_word))
            if _keeps_both(solver, objective.within(every_word, limit), opening, strategy)
        )
        answers = next(fitting, every_word)
    is_new = every_word > objective.limit or answers > objective.listed_limit
    return Remedy(every_word, answers, tuple(opening)) if is_new else None


def improved(solver: Solver, known: Remedy, openers: Sequence[str], strategy: Greedy) -> Remedy:
    """`known`, or a remedy with lower limits from another of `openers`."""
    guesses = [solver.column_of[word] for word in openers]
    has_others = len(solver.recipe.game.answers) < len(solver.words)
    for limit in (solver.start.guesses_left + more for more in _MORE_GUESSES):
        answers = min(limit, solver.recipe.game.max_guesses) if has_others else limit
        if (limit, answers) >= known[:2] or limit > MAX_GUESSES:
            break
        relaxed, start = solver.objective.within(limit, answers), solver.start.within(limit)
        wins = _checker(solver, relaxed, start, strategy != "positional")
        if (guess := next(wins.winning_guesses(start, guesses), None)) is not None:
            found = remedy_for(solver, solver.path([guess]), strategy, limit)
            return found if found and found[:2] < known[:2] else known
    return known


def _least_limit(
    solver: Solver, start: Position, opening: Sequence[str], probes: bool
) -> int | None:
    def is_won(branch: Position) -> bool:
        return _checker(solver, solver.objective, branch, probes).winner(branch) is not None

    hardest = None  # a word of the branch that failed last, and so is likeliest to fail again
    for limit in range(start.guesses_left, MAX_GUESSES + 1):
        _, branches = branches_of(solver, solver.objective.within(limit), start, opening)
        branches.sort(key=lambda branch: (branch.words[0] != hardest, len(branch.words)))
        if (failed := next(filterfalse(is_won, branches), None)) is None:
            return limit
        hardest = failed.words[0]
    return None


def _keeps_both(
    solver: Solver, objective: Objective, opening: Sequence[str], strategy: Greedy
) -> bool:
    _, branches = branches_of(solver, objective, solver.start, opening)
    branches.reverse()  # a small branch fails sooner
    return all(greedy_paths(solver, objective, each, strategy, WIN) for each in branches)


def _checker(solver: Solver, objective: Objective, position: Position, probes: bool) -> WinChecker:
    return WinChecker(solver, objective, position, WIN // 5, WIN, probes)
