"""From a way to choose guesses to all the games that it plays."""

from collections.abc import Callable, Sequence

from treegen.game.rules import breach, rows_for
from treegen.solver.objective import Objective
from treegen.solver.position import Position
from treegen.solver.search import Choice
from treegen.solver.solver import Solver
from treegen.tree.assemble import GamePath

Chooser = Callable[[Position], Choice | None]  # is asked only where two or more words are left
Player = Callable[[Position], list[GamePath] | None]  # gives every game from a position


def unfold(
    solver: Solver, objective: Objective, position: Position, choose: Chooser
) -> list[GamePath] | None:
    """Every game from `position`, or None if `choose` ever finds no guess."""
    if len(position.words) == 1:
        return play_last_word(solver, objective, position)
    if (choice := choose(position)) is None:
        return None
    limited = position.within(choice.guesses_left)
    return play(
        solver, limited, choice.guess, lambda bucket: unfold(solver, objective, bucket, choose)
    )


def play(solver: Solver, position: Position, guess: int, go_on: Player) -> list[GamePath] | None:
    """The games after `guess`, where `go_on` gives those of each bucket."""
    buckets = solver.split(position, guess)
    wins = sum(len(bucket.words) for bucket in buckets) < len(position.words)
    paths = [solver.path((*position.played, guess))] if wins else []
    for bucket in buckets:
        if (more := go_on(bucket)) is None:
            return None
        paths += more
    return paths


def play_last_word(
    solver: Solver, objective: Objective, position: Position
) -> list[GamePath] | None:
    path = (*solver.path(position.played), solver.words[position.words[0]])
    return None if objective.out_of_time(position) else [path]


def branches_of(
    solver: Solver, objective: Objective, start: Position, opening: Sequence[str]
) -> tuple[list[GamePath], list[Position]]:
    """The games that the fixed words win, and the positions that they leave, largest first."""
    branches: list[Position] = []

    def games_from(position: Position) -> list[GamePath]:
        played, word = solver.path(position.played), solver.words[position.words[0]]
        if (
            len(played) == len(opening)
            or (played and (len(position.words) == 1 or objective.out_of_time(position)))
            or breach(opening[len(played)], rows_for(played, word), solver.recipe.game.mode)
        ):
            branches.append(position)
            return []
        return play(solver, position, solver.column_of[opening[len(played)]], games_from) or []

    paths = games_from(objective.limited(start))
    return paths, sorted(branches, key=lambda branch: -len(branch.words))
