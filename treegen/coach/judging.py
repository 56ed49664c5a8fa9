"""One guess, weighed against the advice for the position in which it was played."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from treegen.coach.advice import advice_after
from treegen.coach.on_tree import follows
from treegen.coach.results import Advice
from treegen.coach.setting import Setting
from treegen.game.rules import Row, breach
from treegen.solver.problem import after_rows

_MOST_WORDS_SEARCHED = 5000


class Judgement(NamedTuple):
    """`best` is the advised word, or the player's own if that is as good and may be played."""

    best: str
    expected_guesses: float
    best_expected_guesses: float
    exact: bool
    on_tree: bool
    is_as_good: bool = True
    risky: bool = False  # it is proven that the guess gave up a certain win
    more_loss: float = 0.0  # by how much it made a loss likelier


def judge_turns(setting: Setting, rows: Sequence[Row]) -> list[Judgement]:
    """Weigh each guess of a game. No turn needs another's result, so they are searched together."""

    def judge_turn(setting: Setting, turn: int) -> Judgement:
        return judge(setting, rows[:turn], advice_after(setting, rows[:turn]), rows[turn][0])

    if setting.tree is not None and follows(setting.tree, rows):
        return [judge_turn(setting, turn) for turn in range(len(rows))]
    with setting.around_search():
        from treegen.coach.asking import side_by_side  # only now: it loads the solver

        within = replace(setting, around_search=nullcontext)
        turns = [partial(judge_turn, within, turn) for turn in range(len(rows))]
        return side_by_side(turns, after_rows(setting.recipe, ()), setting.jobs)


def judge(setting: Setting, rows: Sequence[Row], advice: Advice, guess: str) -> Judgement:
    """Weigh `guess` against `advice`, which is for the position after `rows`.

    Nobody is charged for passing over an offensive word, if there is a clean one.
    """
    advised = advice.suggestions[0]
    if advice.clean and guess != advised.word:
        advised = advice.clean
    if guess == advised.word and (expected := advised.expected_guesses) is not None:
        exact = bool(advised.exact) and not advice.narrowed
        return Judgement(guess, expected, expected, exact, advice.on_tree)

    with setting.around_search():
        from treegen.coach import searching  # only now: it loads the solver

        is_estimated = _is_estimated(setting, rows, advice)
        handicap = searching.opener_handicap(setting, guess, advised.word) if is_estimated else None
        if handicap is not None and (expected := advised.expected_guesses):
            # The tree's opener is known to win every word, and the player's is not.
            return Judgement(
                advised.word,
                expected + handicap,
                expected,
                exact=False,
                on_tree=True,
                is_as_good=False,
            )
        own, best = searching.outlooks(setting, rows, [guess, advised.word])
        if advice.safe and advised == advice.suggestions[0]:
            best = best._replace(loss=0.0)  # even if this search did not find the way again
        if best.loss == 0 < own.loss and not own.is_lost:
            own = own._replace(is_lost=searching.loses_a_word(setting, rows, guess))
    # A tie is as good as the best, and a narrowed search can miss what the player found.
    is_as_good = (own.loss, own.miss, own.guesses) <= (best.loss, best.miss, best.guesses)
    is_best = (
        is_as_good and setting.recipe.strategy == "optimal" and _may_play(setting, rows, guess)
    )
    return Judgement(
        guess if is_best else advised.word,
        own.guesses,
        own.guesses if is_best else best.guesses,
        exact=own.exact and best.exact and not advice.narrowed,
        on_tree=advice.on_tree,
        is_as_good=is_as_good,
        risky=best.loss == 0 and own.is_lost,
        more_loss=max(0.0, own.loss - best.loss),
    )


def _is_estimated(setting: Setting, rows: Sequence[Row], advice: Advice) -> bool:
    """Whether it is an opener among very many words, of which no opener loses much."""
    game = setting.game
    is_usual = game.mode == "normal" and setting.recipe.aim is None and setting.recipe.width is None
    is_large = game.chances is not None and len(game.accepted) > _MOST_WORDS_SEARCHED
    return not rows and bool(advice.on_tree and advice.safe) and is_usual and is_large


def _may_play(setting: Setting, rows: Sequence[Row], guess: str) -> bool:
    barred = setting.recipe.never_play
    return not (breach(guess, rows, setting.game.mode) or (barred and guess in barred.words))
