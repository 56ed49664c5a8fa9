"""A tree for a branch that can be won, but where the strategy's own search found no way."""

from treegen.solver.budget import UNLIMITED
from treegen.solver.position import Position
from treegen.solver.unfolding import Player, play, play_last_word
from treegen.solver.winnability import WinChecker
from treegen.tree.assemble import GamePath


def rescued_paths(wins: WinChecker, position: Position, retry: Player) -> list[GamePath] | None:
    """Play a guess that is known to win, and in each bucket try `retry` before doing so again.

    If any listed answer is among the words, all of them are held to the answers' limit.
    """
    solver, objective = wins.solver, wins.objective
    has_answers = len(objective.listed_part(position).words) > 0
    held = objective.within(objective.listed_limit if has_answers else objective.limit).limited
    if not wins.can_win(position) or (winner := wins.winner(held(position))) is None:
        return None
    winner.allow(
        UNLIMITED
    )  # it has won these positions once, and seldom does more than recall that

    def by_winner(here: Position) -> list[GamePath] | None:
        if len(here.words) == 1:
            return play_last_word(solver, objective, here)
        guess = winner.winning_guess(held(here))
        if guess is None:  # the memo has lost a win that a wider search found
            guess = wins.safe_guess(held(here))
        return None if guess is None else play(solver, here, guess, by_retry)

    def by_retry(here: Position) -> list[GamePath] | None:
        if len(here.words) == 1:
            return play_last_word(solver, objective, here)
        return retry(here) or by_winner(here)

    return by_winner(position)
