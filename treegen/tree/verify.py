"""Check a tree's stored bytes against the plain rules, and against other lists."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace

from lookup import InputError, Tree
from lookup.internals import internals
from lookup.treefile import Fields
from treegen.game.editing import check_still_accepted, has_one_list, past_words
from treegen.game.familiar import name_some
from treegen.game.game import Game
from treegen.game.loading import ListSource, load_list
from treegen.game.wordlist import WordList
from treegen.readers.records import Role
from treegen.tree.assemble import GamePath, assemble
from treegen.tree.errors import StrategyError
from treegen.tree.files import TreeSource, as_tree
from treegen.tree.recipe import Recipe, read_recipe

_MOST_WORDS_NAMED = 60


@dataclass(frozen=True)
class Verification:
    """The game that a tree passed, and its figures there, with the keys of `Tree.stats`.

    `same_lists` is false when the tree wins on the given lists, but was built from others.
    `certified` is `"opener"` or `"all"` if a certificate showed that no tree with the same opener,
    or with any, has a lower total.
    """

    game: Game
    stats: Fields
    same_lists: bool
    certified: str | None = None


class LostWordsError(StrategyError):
    """A tree does not win `words` within its limit."""

    def __init__(self, message: str, words: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.words = words


def verify(
    tree: TreeSource,
    answers: ListSource | None = None,
    guesses: ListSource | None = None,
    *,
    certificate: str | os.PathLike[str] | None = None,
) -> Verification:
    """Replay every game of `tree`, and raise StrategyError at the first thing that is untrue.

    With `answers` or `guesses`, the tree must also keep its limits on those lists. A claim to be
    the best is checked only against a `certificate`, a file from `certify`.
    """
    tree = as_tree(tree)
    passed = _replay(tree, answers, guesses)
    return passed if certificate is None else with_certificate(tree, passed, certificate)


def with_certificate(
    tree: Tree,
    passed: Verification,
    certificate: str | os.PathLike[str],
    report: Callable[[int, int], None] = lambda *_: None,
) -> Verification:
    """Check the certificate of a tree that has passed. `report` gets the steps done and in all."""
    from treegen.tree.certificates import check_certifiable, check_certificate  # loads numba

    check_certifiable(replace(read_recipe(tree), game=passed.game), internals(tree).name)
    scope = check_certificate(certificate, passed.game, passed.stats, report)
    return replace(passed, certified=scope)


def _replay(tree: Tree, answers: ListSource | None, guesses: ListSource | None) -> Verification:
    recipe = read_recipe(tree)
    own = recipe.game
    game = own if answers is None else replace(own, answers=_load(answers, "answers", own))
    if guesses is not None:
        game = replace(game, guesses=_load(guesses, "guesses", own))
    elif has_one_list(own) and answers is not None:
        accepted = tuple(sorted(past_words(own).union(game.answers.words)))
        game = replace(game, guesses=WordList(game.answers.name, accepted))
    paths = list(tree.paths())
    try:
        _check_stored(tree, recipe, paths)
        if game.answers.words == own.answers.words and game.accepted == own.accepted:
            return Verification(own, tree.stats, same_lists=True)
        changed = replace(recipe, game=game)
        stats = _replay_on(changed, paths)
        if guesses is None and not has_one_list(own):
            wanted = set(changed.words_to_win)
            played = {word for path in paths if path[-1] in wanted for word in path[:-1]}
            check_still_accepted(own, game.answers, played)
        return Verification(game, stats, same_lists=False)
    except StrategyError as error:
        error.args = (f"{internals(tree).name} fails: {error}",)
        raise


def _load(source: ListSource, role: Role, game: Game) -> WordList:
    words = load_list(source, role, spelling=game.spelling, length=game.length)
    if not words.words or len(words.words[0]) != game.length:
        raise InputError(f"The tree is for words of {game.length} letters; {words.name} has none.")
    return words


def _check_stored(tree: Tree, recipe: Recipe, paths: list[GamePath]) -> None:
    """Assemble a fresh tree from the stored games, and check that everything else matches it."""
    fresh = assemble(paths, recipe, tree.stats["proven_for"], tree.stats["optimum"])
    if (fresh.alphabet, internals(fresh).nodes.data) != (tree.alphabet, internals(tree).nodes.data):
        raise StrategyError(f"The stored moves are wrong: {_first_wrong_move(tree, fresh)}.")
    for key, figure in fresh.stats.items():
        if tree.stats[key] != figure:
            raise StrategyError(
                f"The stored `{key}` is {tree.stats[key]!r}, but the games give {figure!r}."
            )
    for role, words in ("answers", recipe.game.answers), ("guesses", recipe.game.guesses):
        if tree.recipe[role]["size"] != len(words):
            raise StrategyError(f"The stored size of its {role} is not {len(words):,}.")
    if recipe.opener and recipe.opener[0] != tree.root.word:
        raise StrategyError(f"The tree opens with {tree.root.word}, not its recipe's opener.")


def _first_wrong_move(tree: Tree, fresh: Tree) -> str:
    pending = [(tree.root, fresh.root, "")]
    while pending:
        stored, right, clues = pending.pop()
        if stored.listed != right.listed:
            marked = "marked" if stored.listed else "not marked"
            return f"{stored.word} is {marked} as a listed answer"
        moves, right_moves = stored.children(), right.children()
        for pattern in sorted(right_moves.keys() | moves.keys()):
            after = f"{clues} {stored.word}:{pattern}"
            if pattern not in right_moves:
                return f"there is a move after{after}, where no game leads"
            if pattern not in moves or moves[pattern].word != right_moves[pattern].word:
                return f"{right_moves[pattern].word} should follow{after}"
            pending.append((moves[pattern], right_moves[pattern], after))
    return "they are not packed as the format lays down"


def _replay_on(recipe: Recipe, paths: list[GamePath]) -> Fields:
    """Return the tree's figures on lists that it was not built from."""
    games = {path[-1]: path for path in paths}
    limits = dict.fromkeys(recipe.words_to_win, recipe.limit_for(listed=False))
    limits |= dict.fromkeys(recipe.game.answers.words, recipe.limit_for(listed=True))
    lost = [word for word, limit in limits.items() if not 0 < len(games.get(word, ())) <= limit]
    if lost:
        raise LostWordsError(
            f"It loses {len(lost):,} of the {len(limits):,} words that it must win: "
            f"{name_some(lost, _MOST_WORDS_NAMED)}. "
            "Bring it up to date with `treegen build --from`.",
            tuple(lost),
        )
    return assemble((games[word] for word in limits), recipe).stats
