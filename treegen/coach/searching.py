"""Advice that takes a search: all of it without a tree, and with one, all that is off the tree."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from treegen.coach.asking import ask, ask_of_each
from treegen.coach.protecting import protecting_advice, protecting_outlooks
from treegen.coach.results import Advice, Suggestion
from treegen.coach.setting import Setting
from treegen.game.familiar import offensive_words
from treegen.game.rules import Row
from treegen.jobs.runner import Runner
from treegen.solver import budgets
from treegen.solver.best_guesses import Rated, best_guesses
from treegen.solver.outlook import Outlook, outlook_after
from treegen.solver.problem import after_rows
from treegen.solver.safety import can_win_after, is_plainly_won
from treegen.solver.scores import Scores, score_guesses
from treegen.solver.solver import Solver
from treegen.solver.ties import Ties, candidates_in, offensive_guesses


def searched_advice(
    setting: Setting, rows: Sequence[Row], advice: Advice, top: int, candidates_only: bool
) -> Advice:
    """`advice`, which has the words that fit `rows`, with its suggestions."""
    if _protects_every_word(setting, rows):
        return protecting_advice(setting, rows, advice, top, candidates_only)
    problem = after_rows(setting.recipe, rows)
    has_every_word = problem.word_count <= budgets.SAFETY_WORDS or not any(problem.others)
    with Runner(problem if has_every_word else problem.without_others(), setting.jobs) as runner:
        found = ask(runner, partial(_suggest, advice, top, candidates_only))
    return found if has_every_word else replace(found, safe=None)


def outlooks(setting: Setting, rows: Sequence[Row], guesses: Sequence[str]) -> list[Outlook]:
    """What follows each of `guesses` after `rows`. All are searched alike, to be compared."""
    if _protects_every_word(setting, rows):
        return protecting_outlooks(setting, rows, guesses)

    def look_ahead(guess: str, solver: Solver) -> Outlook:
        return outlook_after(solver, solver.start, solver.column_of[guess], budgets.REPORT)

    with Runner(after_rows(setting.recipe, rows).without_others(), setting.jobs) as runner:
        return ask_of_each(runner, look_ahead, guesses)


def _protects_every_word(setting: Setting, rows: Sequence[Row]) -> bool:
    """The last guess can protect nothing, and is simply the likeliest word."""
    has_time = len(rows) + 1 < setting.game.max_guesses
    return setting.protects_every_word and has_time and setting.recipe.strategy == "optimal"


def _suggest(advice: Advice, top: int, candidates_only: bool, solver: Solver) -> Advice:
    position, ties = candidates_in(solver, solver.start), Ties(solver)
    among = solver.marks(position) if candidates_only else None
    best = best_guesses(solver, position, top, budgets.MOVE, among, ties)
    scores = score_guesses(solver, position)
    suggestions = tuple(_describe(solver, rated, scores) for rated in best.rated)
    certain = suggestions[0].win_chance == 1

    clean = None
    if suggestions[0].offensive:
        inoffensive = ~offensive_guesses(solver)
        among = inoffensive if among is None else among & inoffensive
        [rated] = best_guesses(solver, position, 1, budgets.MOVE, among, ties).rated
        clean = _describe(solver, rated, scores) if inoffensive[rated.guess] else None
    follows_totals = solver.recipe.strategy == "optimal" and not candidates_only
    return replace(
        advice,
        suggestions=suggestions,
        certain=certain if certain or best.proven else None,
        proven=certain and best.proven,
        narrowed=best.narrowed,
        safe=_is_safe(solver, best.rated[0].guess, ties, certain and follows_totals),
        clean=clean,
    )


def _is_safe(solver: Solver, guess: int, ties: Ties, wins_candidates: bool) -> bool | None:
    """`wins_candidates` says that the guess and the later advice win every candidate in time."""
    start = solver.start
    if start.guesses_left < 1:
        return False
    if all(is_plainly_won(solver, bucket) for bucket in solver.split(start, guess)):
        return True
    if wins_candidates and (solver.scored == len(solver.words) or ties.is_safe(guess)):
        return True
    return False if can_win_after(solver, start, guess) is False else None


def _describe(solver: Solver, rated: Rated, scores: Scores) -> Suggestion:
    position, word = candidates_in(solver, solver.start), solver.guesses[rated.guess]
    weight, buckets = solver.weight(position), solver.split(position, rated.guess)
    # Counted here, in whole words: with weights, the scores give shares of the weight instead.
    beyond_one = sum((len(each.words) - 1) * solver.weight(each) for each in buckets)
    left = 1 + beyond_one / weight
    positional = solver.recipe.strategy == "positional"
    return Suggestion(
        word,
        probe=solver.row_of.get(word, solver.scored) >= solver.scored,
        entropy=float(scores.entropy[rated.guess]),
        expected_left=left,
        expected_eliminated=len(position.words) - left,
        largest=len(buckets[0].words) if buckets else 1,
        positional=float(scores.positional[rated.guess]) if positional else None,
        expected_guesses=rated.total.guesses / weight if rated.total else None,
        exact=rated.total.exact if rated.total else None,
        win_chance=None if rated.wins is None else rated.wins / weight,
        offensive=word in offensive_words(len(word)),
    )
