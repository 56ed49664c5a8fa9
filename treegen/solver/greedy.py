"""The greedy strategies, which play their first-ranked guess unless it would lose a word."""

from collections.abc import Iterator
from itertools import islice

from treegen.solver.budget import UNLIMITED, WIN
from treegen.solver.objective import Objective
from treegen.solver.position import Position
from treegen.solver.scores import greedy_order
from treegen.solver.solver import Solver
from treegen.solver.unfolding import play, play_last_word
from treegen.solver.winnability import WinChecker
from treegen.tree.assemble import GamePath
from treegen.tree.recipe import Greedy

_MOVES_FOR_A_WORD, _LEAST_MOVES = 10, 2000  # moves that are taken back count too


def ranked_guesses(solver: Solver, position: Position, strategy: Greedy) -> Iterator[int]:
    """Under a cover, the guesses that suit the answers come first, then those for the rest."""
    answers, seen = solver.objective.scored_part(position), set()
    if 0 < len(answers.words) < len(position.words):
        if len(answers.words) > 1:
            preferred = greedy_order(solver, answers, strategy)
        else:
            guess = solver.likeliest(answers)
            preferred = iter([guess] if solver.matrix.playable[guess] else [])
        for guess in preferred:
            seen.add(guess)
            yield guess
    yield from (guess for guess in greedy_order(solver, position, strategy) if guess not in seen)


def greedy_paths(
    solver: Solver, objective: Objective, position: Position, strategy: Greedy, work: int
) -> list[GamePath] | None:
    """The games of a strategy that plays its first-ranked guess whose subtree keeps the limit.

    Its looking ahead may take so much `work`. None is no proof that there is no such tree.
    """
    moves_left = _LEAST_MOVES + _MOVES_FOR_A_WORD * len(position.words)
    for_each = min(work // 4, WIN // 5)
    if work == UNLIMITED:
        moves_left = for_each = UNLIMITED
    checker = WinChecker(solver, objective, position, for_each, work, strategy != "positional")

    def viable_guesses(here: Position) -> Iterator[int]:
        """The first choice nearly always works, so wins are checked only once it has failed."""
        ranked = ranked_guesses(solver, here, strategy)
        yield from islice(ranked, 1)
        if checker.can_win(here):
            yield from checker.winning_guesses(here, ranked)

    def paths_from(here: Position) -> list[GamePath] | None:
        nonlocal moves_left
        if len(here.words) == 1:
            return play_last_word(solver, objective, here)
        if objective.out_of_time(here):
            return None
        for guess in viable_guesses(here):
            if (moves_left := moves_left - 1) < 0:
                break
            if (paths := play(solver, here, guess, paths_from)) is not None:
                return paths
        return None

    return paths_from(position)
