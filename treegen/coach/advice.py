"""`assist`: the candidates and the best guesses after any clues."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from lookup import InputError
from treegen.coach.clues import GivenClues, is_won, read_rows
from treegen.coach.conflicts import no_fit
from treegen.coach.on_tree import node_after, tree_advice
from treegen.coach.results import Advice
from treegen.coach.setting import Setting, make_setting
from treegen.game.familiar import most_familiar_first
from treegen.game.loading import GameSource, ListSource
from treegen.game.rules import Row, as_clue, fits
from treegen.solver.problem import Problem, after_rows
from treegen.tree.files import TreeSource
from treegen.tree.recipe import Strategy, Width

DEFAULT_TOP = 10


def assist(
    game: GameSource | None = None,
    clues: GivenClues = (),
    *,
    tree: TreeSource | None = None,
    strategy: Strategy = "optimal",
    top: int | None = None,
    candidates_only: bool = False,
    width: Width = None,
    never_play: ListSource | None = None,
    jobs: int | None = None,
) -> Advice:
    """The candidates after `clues`, and the `top` best guesses. Raises NoFitError if no word fits.

    Each clue is text in any notation, or a pair such as `("crate", "bybbg")`. Colours alone are
    those of the first suggestion at that turn.

    With a `tree` in place of `game`, the first guess is the tree's word while the game stays on it,
    and after that the best guess that keeps every accepted word winnable. With neither, the tree is
    that of `load()`. `top` is 10 by default, or 1 with a tree. With 0 there is no suggestion, but
    `certain` and `safe` still say whether the best play wins.
    """
    setting = make_setting(game, tree, strategy, width, never_play, jobs, candidates_only)
    return advise(setting, clues, top)


def advise(setting: Setting, clues: GivenClues, top: int | None = None) -> Advice:
    """What `assist` does, for a caller that keeps one setting for many turns."""
    if top is None:
        top = DEFAULT_TOP if setting.tree is None else 1
    if top < 0:
        raise InputError("--top must be 0 or more.")

    def first_suggestion(rows: Sequence[Row]) -> str:
        return advice_after(setting, rows).suggestions[0].word

    rows, notes = read_rows(setting.game, clues, first_suggestion)
    advice = replace(advice_after(setting, rows, top or 1), notes=notes)
    return advice if top else replace(advice, suggestions=(), clean=None)


def advice_after(setting: Setting, rows: Sequence[Row], top: int = 1) -> Advice:
    if not rows and setting.tree is None:
        return _opening_advice(setting, top)
    return _advice_after(setting, rows, top)


@lru_cache(maxsize=16)
def _opening_advice(setting: Setting, top: int) -> Advice:
    """The opening takes the longest to search, and every game asks for it."""
    return _advice_after(setting, (), top)


def _advice_after(setting: Setting, rows: Sequence[Row], top: int) -> Advice:
    problem = after_rows(setting.recipe, rows)
    advice = _words_that_fit(problem, rows)
    if advice.won:
        return advice
    if setting.tree is None or (node := node_after(setting.tree, rows)) is None:
        return _searched(setting, rows, advice, top)
    on_tree = tree_advice(setting.tree, node, problem, advice)
    if top == 1:
        return on_tree
    [own], found = on_tree.suggestions, _searched(setting, rows, advice, top)
    others = [each for each in found.suggestions if each.word != own.word][: top - 1]
    return replace(on_tree, suggestions=(own, *others), narrowed=found.narrowed and bool(others))


def _searched(setting: Setting, rows: Sequence[Row], advice: Advice, top: int) -> Advice:
    with setting.around_search():
        from treegen.coach.searching import searched_advice  # only now: it loads the solver

        return searched_advice(setting, rows, advice, min(top, len(setting.game.accepted)))


def _words_that_fit(problem: Problem, rows: Sequence[Row]) -> Advice:
    """The advice, still without its suggestions."""
    game, won = problem.recipe.game, is_won(rows)
    # All green settles it, even for a word that is on no list.
    words = (rows[-1][0],) if won else problem.candidates.words
    if not (words and fits(words[0], rows)):
        raise no_fit(game, rows, sorted({*game.accepted, *words}))
    listed = set(game.answers.words).intersection(words)
    guesses_left = max(game.max_guesses - len(rows), 0)
    advice = Advice(tuple(map(as_clue, rows)), words, bool(listed), guesses_left, won)
    if won:
        return advice
    if game.chances:
        weight_of, whole = problem.candidates.weight_of(), sum(problem.candidates.weights or ())
        words = tuple(sorted(words, key=lambda word: -weight_of[word]))
        others = tuple(word for word in words if word not in listed)
        chances = tuple(weight_of[word] / whole for word in words)
        return replace(advice, candidates=words, others=others, chances=chances)
    if listed:
        others = tuple(word for tier in problem.others for word in tier.words)
        return replace(advice, others=most_familiar_first(game, sorted(others)))
    words = most_familiar_first(game, words)
    return replace(advice, candidates=words, others=words)
