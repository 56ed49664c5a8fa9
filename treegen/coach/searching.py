"""Advice that takes a search: all of it without a tree, and with one, all that is off the tree."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from lookup.treefile import MAX_GUESSES
from treegen.coach.asking import ask, ask_of_each
from treegen.coach.figures import suggestion_for
from treegen.coach.on_tree import node_after
from treegen.coach.results import Advice, Suggestion
from treegen.coach.setting import Setting
from treegen.game.rules import Row
from treegen.jobs.runner import Runner
from treegen.solver import budget as budgets
from treegen.solver.advising import Prospect, Prospects, best_guesses, prospect_of
from treegen.solver.calling import memo_for
from treegen.solver.position import Position
from treegen.solver.problem import Problem, after_rows
from treegen.solver.ranking import Guarantee, rank
from treegen.solver.solver import Solver
from treegen.solver.ties import Ties, offensive_guesses
from treegen.solver.winnability import WinChecker, is_plainly_won, is_soon_lost

_MOST_WORDS_CHECKED = 3000  # with more, the words that the objective leaves out are not looked at


class Outlook(NamedTuple):
    """What follows a guess. The expected `guesses` are for playing on past the limit.

    `loss` and `miss` are at most the probabilities of passing the limit and a tighter aim.
    """

    loss: float
    miss: float
    guesses: float
    exact: bool
    is_lost: bool  # it is proven that some word cannot be won in time


def searched_advice(setting: Setting, rows: Sequence[Row], advice: Advice, top: int) -> Advice:
    """`advice`, which has the words that fit `rows`, with its suggestions."""
    whole = after_rows(setting.recipe, rows)
    problem = whole if whole.word_count <= _MOST_WORDS_CHECKED else whole.counted_part()
    with Runner(problem, setting.jobs) as runner:
        found = ask(runner, partial(_suggest, setting, rows, advice, top))
    is_unchecked = problem.word_count < whole.word_count
    return replace(found, safe=None) if found.safe and is_unchecked else found


def outlooks(setting: Setting, rows: Sequence[Row], guesses: Sequence[str]) -> list[Outlook]:
    """What follows each of `guesses` after `rows`. All are searched alike, to be compared."""

    def look_ahead(guess: str, solver: Solver) -> Outlook:
        objective, start = solver.objective, solver.start
        prospect, is_lost = prospect_of(solver, start, solver.column_of[guess])
        return Outlook(
            (prospect.lost or 0) / int(objective.loss_weights.sum()),
            prospect.missed / int(objective.miss_weights.sum()),
            (prospect.total or 0) / objective.weight(start),
            prospect.guarantee >= Guarantee.EXACT,
            is_lost,
        )

    with Runner(after_rows(setting.recipe, rows).counted_part(), setting.jobs) as runner:
        return ask_of_each(runner, look_ahead, guesses)


def loses_a_word(setting: Setting, rows: Sequence[Row], guess: str) -> bool:
    """Whether a longer search than an outlook's proves that `guess` cannot win every word."""

    def is_lost(solver: Solver) -> bool:
        objective, start, work = solver.objective, solver.start, budgets.BLAMING[setting.game.mode]
        wins = WinChecker(solver, objective, start, work // 2, whole=work)
        smallest_first = reversed(solver.split(objective.limited(start), solver.column_of[guess]))
        return any(map(wins.is_lost, smallest_first))

    with Runner(after_rows(setting.recipe, rows).counted_part(), setting.jobs) as runner:
        return ask(runner, is_lost)


def opener_handicap(setting: Setting, own: str, advised: str) -> float | None:
    """An estimate of how many more guesses `own` takes, or None if the likeliest words give none.

    Searching every word from the start would take most of a review's time.
    """

    def mean(opener: str, solver: Solver) -> float | None:
        objective, guess = solver.objective.within(MAX_GUESSES), solver.column_of[opener]
        best = rank(solver, solver.start, objective, 1, budgets.ESTIMATE, only=guess).best
        figures = best[0].figures if best and len(solver.words) > 1 else None
        return figures.total / objective.weight(solver.start) if figures else None

    with Runner(after_rows(setting.recipe, ()).likeliest_part(), setting.jobs) as runner:
        own_mean, advised_mean = ask_of_each(runner, mean, [own, advised])
    return None if own_mean is None or advised_mean is None else max(0.0, own_mean - advised_mean)


def _suggest(
    setting: Setting, rows: Sequence[Row], advice: Advice, top: int, solver: Solver
) -> Advice:
    position, ties = solver.start, None
    if not setting.recipe.cover_within:  # the other words count for nothing, but break ties
        position, ties = solver.objective.scored_part(position), Ties(solver)
    allowed = solver.marks(position) if setting.candidates_only else None
    budget_for = partial(budgets.for_move, width=setting.recipe.width)
    found = best_guesses(solver, position, top, budget_for, allowed, ties)
    is_undecided = found.best[0].lost and not found.is_lost
    if is_undecided and allowed is None and (word := _promised(setting, rows, solver, position)):
        found = Prospects([Prospect(solver.column_of[word], None, 0, 0, Guarantee.REACHED)])
    first = found.best[0]
    suggestions, clean = tuple(_describe(solver, each) for each in found.best), None
    if suggestions[0].offensive:
        inoffensive = ~offensive_guesses(solver)
        allowed = inoffensive if allowed is None else allowed & inoffensive
        [other] = best_guesses(solver, position, 1, budget_for, allowed, ties).best
        clean = _describe(solver, other) if inoffensive[other.guess] else None

    is_best, certain = first.guarantee == Guarantee.BEST, suggestions[0].win_chance == 1
    is_known = (
        certain or is_best or (found.is_lost and len(position.words) == solver.objective.scored)
    )
    is_exact = is_best and all(each.guarantee >= Guarantee.EXACT for each in found.best)
    return replace(
        advice,
        suggestions=suggestions,
        certain=certain if is_known else None,
        proven=certain and is_best,
        narrowed=first.lost is not None and not is_exact,
        safe=_is_safe(setting, solver, position, found, ties),
        clean=clean,
    )


def _is_safe(
    setting: Setting, solver: Solver, counted: Position, found: Prospects, ties: Ties | None
) -> bool | None:
    """Whether the first guess, and then the later advice, wins all the solver's words in time."""
    start, first = solver.start, found.best[0]
    if start.guesses_left < 1:
        return False
    if all(is_plainly_won(solver, bucket) for bucket in solver.split(start, first.guess)):
        return True
    # A win may need a probe later, which advice on candidates alone would not offer.
    if first.lost == 0 and not setting.candidates_only:
        is_whole = len(counted.words) == len(start.words)
        if is_whole or (ties is not None and ties.is_safe(first.guess)):
            return True
    if found.is_lost and not setting.candidates_only:
        return False
    is_lost = is_soon_lost(solver, start, first.guess, memo_for(start), 3 * budgets.GLANCE)
    return False if is_lost else None


def _promised(
    setting: Setting, rows: Sequence[Row], solver: Solver, position: Position
) -> str | None:
    """A guess that wins `position` in time, as the search of an earlier turn would find it.

    What a narrow search finds depends on the order of its matrix, and each turn makes a new one.
    So this is how advice that was safe stays safe, even if this turn's search finds no way.
    """
    played, words = [guess for guess, _ in rows], solver.words_in(position)
    budget = budgets.SECURING_A_MOVE
    for turn in reversed(range(len(rows))):
        is_on_tree = setting.tree is not None and node_after(setting.tree, rows[:turn]) is not None
        if is_on_tree or played[turn] not in setting.game.accepted:
            break  # the guess at that turn did not come from a search
        earlier = _solver_like(solver, after_rows(setting.recipe, rows[:turn]))
        same = earlier.position(words, played)
        wins = WinChecker(
            earlier, earlier.objective, same, budget.securing, refuting=budget.refuting
        )
        if (guess := wins.safe_guess(same)) is not None:
            return earlier.guesses[guess]
    return None


def _solver_like(solver: Solver, problem: Problem) -> Solver:
    """A solver for another problem, which stops when `solver` does."""
    other = Solver(problem)
    other.stop_flag = solver.stop_flag
    return other


def _describe(solver: Solver, prospect: Prospect) -> Suggestion:
    objective, (guess, total, lost, _, guarantee) = solver.objective, prospect
    weights, labels = (
        objective.weights[: objective.scored],
        solver.labels[: objective.scored, guess],
    )
    sizes, whole = np.bincount(labels), int(weights.sum())
    word = solver.guesses[guess]
    plain = suggestion_for(
        word,
        solver.row_of.get(word, objective.scored) >= objective.scored,
        sizes[sizes > 0].tolist(),
        np.bincount(labels, weights)[sizes > 0].astype(int).tolist(),
    )
    is_positional = solver.recipe.strategy == "positional"
    return replace(
        plain,
        positional=float(solver.positional_scores[guess]) if is_positional else None,
        expected_guesses=None if total is None else total / whole,
        exact=None if total is None else guarantee >= Guarantee.EXACT,
        win_chance=None if lost is None else max(0, whole - objective.scored_loss(lost)) / whole,
    )
