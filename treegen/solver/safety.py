"""The coach's quick checks of whether a guess can lose a word. They may not settle it."""

from contextlib import suppress

from treegen.solver import budgets
from treegen.solver.position import Position
from treegen.solver.search import ALL, OverBudget
from treegen.solver.searches import search_for
from treegen.solver.solver import Solver


def is_plainly_won(solver: Solver, position: Position) -> bool:
    """Whether the words are so few that any strategy wins them, since each guess rules one out."""
    words = position.words
    if len(words) > position.guesses_left:
        return False
    return len(words) == 1 or bool(solver.matrix.playable[solver.matrix.guess_of[words]].all())


def can_win_after(solver: Solver, position: Position, guess: int) -> bool | None:
    """Whether some way to go on from `guess` wins every word in time; None if that is not known."""
    buckets = solver.split(position, guess)
    if position.guesses_left < (2 if buckets else 1):
        return False
    for width in budgets.WINNABLE_WIDTH, ALL:
        search = search_for(solver, position, width, budgets.SAFETY)
        with suppress(OverBudget):
            is_winnable = all(search.winning_guess(bucket) is not None for bucket in buckets)
            if is_winnable or search.exact:
                return is_winnable
    return None
