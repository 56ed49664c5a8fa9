"""From a way to choose guesses to all the games that it plays."""

from collections.abc import Callable

from treegen.solver.position import Position
from treegen.solver.search import Choice
from treegen.solver.solver import Solver
from treegen.tree.assemble import GamePath

Chooser = Callable[[Position], Choice | None]  # is asked only where two or more words are left


def unfold(solver: Solver, position: Position, choose: Chooser) -> list[GamePath] | None:
    """Every game from `position`, or None if `choose` ever finds no guess."""
    if len(position.words) == 1:
        return play_last_word(solver, position)
    if (choice := choose(position)) is None:
        return None
    limited = position.within(choice.guesses_left)
    return play(solver, limited, choice.guess, lambda bucket: unfold(solver, bucket, choose))


def play(
    solver: Solver,
    position: Position,
    guess: int,
    go_on: Callable[[Position], list[GamePath] | None],
) -> list[GamePath] | None:
    """The games after `guess`, where `go_on` gives those of each bucket."""
    buckets = solver.split(position, guess)
    wins = sum(len(bucket.words) for bucket in buckets) < len(position.words)
    paths = [solver.path((*position.played, guess))] if wins else []
    for bucket in buckets:
        if (more := go_on(bucket)) is None:
            return None
        paths += more
    return paths


def play_last_word(solver: Solver, position: Position) -> list[GamePath] | None:
    path = (*solver.path(position.played), solver.words[position.words[0]])
    return None if solver.out_of_time(position) else [path]
