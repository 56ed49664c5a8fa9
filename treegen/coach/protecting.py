"""Advice that protects every accepted word: off a tree, and in a game that has chances."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lookup.chances import WHOLE_WEIGHT
from lookup.treefile import MAX_GUESSES
from treegen.coach.asking import ask, ask_of_each
from treegen.coach.figures import plain_suggestion
from treegen.coach.on_tree import node_after
from treegen.coach.results import Advice, Suggestion
from treegen.coach.setting import Setting
from treegen.game.familiar import weighted_by_familiarity
from treegen.game.rules import Row
from treegen.game.wordlist import WordList
from treegen.jobs.runner import Runner
from treegen.solver import budgets
from treegen.solver.best_guesses import Rated
from treegen.solver.outlook import Outlook
from treegen.solver.position import Position
from treegen.solver.problem import Problem, after_rows
from treegen.solver.safest import in_time, safest_guesses, safest_outlook
from treegen.solver.safety import can_win_after
from treegen.solver.search import UNLIMITED, OverBudget
from treegen.solver.searches import search_for
from treegen.solver.solver import Solver
from treegen.solver.ties import offensive_guesses


class _EveryWord(NamedTuple):
    """A problem in which the other words count too, though for far less than the `candidates`.

    The candidates' weights were multiplied by `scale`. The other words together weigh less than
    that, so dividing by it leaves the candidates' own figures.
    """

    problem: Problem
    candidates: WordList
    scale: int

    def per_game(self, total: int) -> float:
        """A total or a weight of `problem`, as a mean over the candidates alone."""
        return total // self.scale / sum(self.candidates.weight_of().values())


def _every_word_after(setting: Setting, rows: Sequence[Row]) -> _EveryWord:
    game, problem = setting.game, after_rows(setting.recipe, rows)
    weight_of, scale = problem.candidates.weight_of(), 1
    if any(problem.others):
        # In all, the weights are as large as chances are, so the same compiled search serves.
        scale = max(1, WHOLE_WEIGHT // sum(weight_of.values()))
        weight_of = {word: weight * scale for word, weight in weight_of.items()}
        others = weighted_by_familiarity(game, problem.others[0].words).weight_of()
        weight_of |= {word: math.isqrt(weight) for word, weight in others.items()}
    words = tuple(sorted(weight_of))
    recipe = replace(
        setting.recipe,
        game=replace(game, max_guesses=MAX_GUESSES),
        cover_within=MAX_GUESSES,
        aim=setting.aim_after(len(rows)),
    )
    weighted = WordList(game.guesses.name, words, tuple(weight_of[word] for word in words))
    return _EveryWord(Problem(recipe, weighted, played=problem.played), problem.candidates, scale)


def protecting_advice(
    setting: Setting, rows: Sequence[Row], advice: Advice, top: int, candidates_only: bool
) -> Advice:
    """`advice`, which has the words that fit `rows`, with its suggestions."""
    every_word = _every_word_after(setting, rows)
    budget = _budget(setting, every_word.problem)
    suggest = partial(_suggest, every_word, advice, top, candidates_only, budget)
    with Runner(every_word.problem, setting.jobs) as runner:
        found = ask(runner, partial(suggest, None))
        if not found.safe and found.narrowed and not candidates_only:
            words = every_word.problem.candidates.words
            if promised := _promised_guess(setting, rows, words):
                found = ask(runner, partial(suggest, promised))
    return found


def protecting_outlooks(
    setting: Setting, rows: Sequence[Row], guesses: Sequence[str]
) -> list[Outlook]:
    """What follows each of `guesses` after `rows`. The chance of a win is for every word."""
    every_word = _every_word_after(setting, rows)
    budget = _budget(setting, every_word.problem)

    def look_ahead(guess: str, solver: Solver) -> Outlook:
        total, wins, exact = safest_outlook(solver, solver.column_of[guess], budget)
        return Outlook(every_word.per_game(total), wins / solver.weight(solver.start), exact)

    with Runner(every_word.problem, setting.jobs) as runner:
        return ask_of_each(runner, look_ahead, guesses)


def _budget(setting: Setting, problem: Problem) -> int:
    """An opening gets more than a move, in proportion to its words."""
    if setting.recipe.width is not None:
        return UNLIMITED
    budget = budgets.MOVE_OFF_A_TREE if setting.tree else budgets.MOVE_BY_CHANCES
    if problem.played:
        return budget
    return budget * max(1, problem.word_count // budgets.WORDS_PER_MOVE)


def _promised_guess(setting: Setting, rows: Sequence[Row], words: Sequence[str]) -> str | None:
    """A guess that wins all of `words` in time, as the search of an earlier turn would find it.

    What a narrow search finds depends on the order of its matrix, and each turn makes a new one.
    So this is how advice that was safe stays safe, even if this turn's search finds no way.
    """
    played = [guess for guess, _ in rows]

    def winning_guess(solver: Solver) -> str | None:
        position = in_time(solver, solver.position(words, played))
        for width in budgets.HASTY_WIDTH, budgets.WINNABLE_WIDTH:
            search = search_for(solver, position, width, _budget(setting, solver.problem))
            with suppress(OverBudget):  # the earlier turn had no more work to spend than this
                if (guess := search.winning_guess(position)) is not None:
                    return solver.guesses[guess]
        return None

    for turn in reversed(range(len(rows))):
        is_on_tree = setting.tree is not None and node_after(setting.tree, rows[:turn]) is not None
        if is_on_tree or played[turn] not in setting.game.accepted:
            break  # the guess at that turn did not come from a search
        with Runner(_every_word_after(setting, rows[:turn]).problem, setting.jobs) as runner:
            if word := ask(runner, winning_guess):
                return word
    return None


def _suggest(
    every_word: _EveryWord,
    advice: Advice,
    top: int,
    candidates_only: bool,
    budget: int,
    promised: str | None,
    solver: Solver,
) -> Advice:
    position = solver.start.within(advice.guesses_left)
    allowed = solver.marks(position) | (not candidates_only)
    known_safe = None if promised is None else solver.column_of[promised]
    best = safest_guesses(solver, top, allowed, budget, known_safe)
    first, describe = best.rated[0], partial(_describe, every_word, solver)
    suggestions, clean = tuple(map(describe, best.rated)), None
    if suggestions[0].offensive:
        [rated] = safest_guesses(solver, 1, allowed & ~offensive_guesses(solver), budget).rated
        clean = None if describe(rated).offensive else describe(rated)

    safe: bool | None = first.wins == solver.weight(position)
    if not safe:
        is_proven_loss = (
            best.proven and in_time(solver, position).guesses_left == advice.guesses_left
        )
        safe = False if is_proven_loss or _is_refuted(solver, position, first.guess) else None
    elif candidates_only and len(position.words) > advice.guesses_left:
        safe = None  # the win may need a probe later, which that advice would not offer
    certain = suggestions[0].win_chance == 1
    return replace(
        advice,
        suggestions=suggestions,
        certain=certain if certain or best.proven else None,
        proven=certain and best.proven,
        narrowed=best.narrowed,
        safe=safe,
        clean=clean,
    )


def _is_refuted(solver: Solver, position: Position, guess: int) -> bool:
    """Whether a little work proves that some word cannot be won in time after `guess`."""
    is_small = len(position.words) <= budgets.REFUTED_AT_MOST
    return is_small and can_win_after(solver, position, guess) is False


def _describe(every_word: _EveryWord, solver: Solver, rated: Rated) -> Suggestion:
    guess, total, wins = rated
    return replace(
        plain_suggestion(solver.guesses[guess], every_word.candidates),
        expected_guesses=every_word.per_game(total.guesses) if total else None,
        exact=total.exact if total else None,
        win_chance=None if wins is None else every_word.per_game(wins),
    )
