"""`assist_boards`: each board's candidates and the best guesses, after any clues."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from lookup import InputError
from treegen.coach.advice import DEFAULT_TOP
from treegen.coach.asking import ask
from treegen.coach.boards.clues import GivenClues, SharedRow, read_clues, rows_by_board
from treegen.coach.boards.results import BoardsAdvice, BoardsSuggestion, BoardState
from treegen.coach.boards.setting import BoardsSetting, Candidates, Rows
from treegen.coach.clues import is_won
from treegen.coach.conflicts import NoFitError, no_fit
from treegen.game.familiar import offensive_words
from treegen.game.loading import GameSource, ListSource
from treegen.game.rules import fits
from treegen.jobs.runner import Runner
from treegen.solver.boards.planner import Planner
from treegen.solver.boards.position import Boards, RatedGuess
from treegen.solver.solver import Solver


class BoardNoFitError(NoFitError):
    """No accepted word fits `board`, which counts from 1. The other fields are that board's."""

    board = 0


def assist_boards(
    game: GameSource | None,
    boards: int,
    clues: GivenClues = (),
    *,
    top: int | None = None,
    max_guesses: int | None = None,
    never_play: ListSource | None = None,
    jobs: int | None = None,
) -> BoardsAdvice:
    """Return the candidates of each of `boards` boards, and the `top` best guesses: 10 by default.

    A clue is `"crane:bybbg,bbbbb"` or `("crane", ["bybbg", "bbbbb"])`. A board that is already won
    may have any colours, or none. The limit is `max_guesses`, or else the game's if that is not the
    usual 6, or else `boards` + 5. With None for `game`, the lists are Quordle's.

    Raises NoFitError if no word fits a board. Its `board` says which, counting from 1.
    """
    return advise_boards(BoardsSetting(game, boards, max_guesses, never_play), clues, top, jobs)


def advise_boards(
    setting: BoardsSetting, clues: GivenClues, top: int | None = None, jobs: int | None = None
) -> BoardsAdvice:
    """What `assist_boards` does, for a caller that keeps one setting for many turns."""
    if top is not None and top < 0:
        raise InputError("--top must be 0 or more.")

    def first_suggestion(played: Sequence[SharedRow]) -> str:
        return _advice_after(setting, played, 1, jobs).suggestions[0].word

    played, notes = read_clues(setting, clues, first_suggestion)
    advice = _advice_after(setting, played, DEFAULT_TOP if top is None else top or 1, jobs)
    return replace(advice, suggestions=advice.suggestions[:top], notes=notes)


def fitting_words(setting: BoardsSetting, board: int, rows: Rows) -> Candidates:
    """Return the candidates of a board, counted from 0. Raises BoardNoFitError if it has none."""
    if is_won(rows):  # all green settles it, even for a word that is on no list
        candidates = {rows[-1][0]: 1} if fits(rows[-1][0], rows) else {}
    else:
        candidates = setting.candidates_after(rows)
    if candidates:
        return candidates
    words = {*setting.game.accepted, *[rows[-1][0]] * is_won(rows)}
    cause = no_fit(setting.game, rows, sorted(words))
    message = f"Board {board + 1}: {cause}"
    error = BoardNoFitError(message, cause.clues, cause.conflict, cause.corrections)
    error.board = board + 1
    raise error


def _advice_after(
    setting: BoardsSetting, played: Sequence[SharedRow], top: int, jobs: int | None
) -> BoardsAdvice:
    listed = set(setting.game.answers.words)
    states, still_open = [], {}
    for board, rows in enumerate(rows_by_board(played, setting.boards)):
        words = fitting_words(setting, board, rows)
        likeliest_first = tuple(sorted(words, key=words.__getitem__, reverse=True))
        states.append(BoardState(likeliest_first, is_won(rows), not listed.isdisjoint(words)))
        if not is_won(rows):
            still_open[board + 1] = words
    guesses_left = max(setting.game.max_guesses - len(played), 0)
    clues = tuple(row.as_clue() for row in played)
    advice = BoardsAdvice(clues, tuple(states), guesses_left, won=not still_open)
    if advice.won:
        return advice
    with Runner(setting.problem(still_open.values()), jobs) as runner:
        return ask(runner, partial(_suggest, advice, still_open, top))


def _suggest(
    advice: BoardsAdvice, still_open: dict[int, Candidates], top: int, solver: Solver
) -> BoardsAdvice:
    boards = Boards.of_words(solver, still_open.values(), advice.guesses_left)
    plan = Planner(solver).plan(boards, top)
    return replace(
        advice,
        suggestions=tuple(_describe(solver, boards, still_open, rated) for rated in plan.rated),
        certain=plan.certain,
        proven=plan.rated[0].risk is not None,
    )


def _describe(
    solver: Solver, boards: Boards, still_open: dict[int, Candidates], rated: RatedGuess
) -> BoardsSuggestion:
    word = solver.guesses[rated.guess]
    suggestion = BoardsSuggestion(
        word,
        may_win=tuple(number for number, words in still_open.items() if word in words),
        entropy=boards.entropy(solver, rated.guess),
        offensive=word in offensive_words(len(word)),
    )
    if rated.risk is None or rated.waste is None:
        return suggestion
    return replace(
        suggestion,
        expected_guesses=round(boards.expected_answers(solver) + rated.waste, 9),
        win_chance=max(1 - rated.risk, 0.0),
    )
