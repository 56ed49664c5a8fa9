"""`rebuild`: a tree for changed lists, which keeps the branches that the change does not touch."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from lookup import InputError, Tree
from lookup.internals import internals
from treegen.builder.building import build, finish
from treegen.builder.choosing import Solution
from treegen.builder.falling_back import first_that_works
from treegen.builder.running import open_runner
from treegen.builder.trials import grow_given
from treegen.game.editing import edit_answers
from treegen.game.game import Game
from treegen.game.loading import GameSource, ListSource, as_game
from treegen.game.prior import first_tier
from treegen.game.rules import feedback
from treegen.game.wordlist import WordList
from treegen.jobs.progress import Reporter, notices
from treegen.jobs.runner import Runner
from treegen.solver.problem import Problem, whole_game
from treegen.solver.solver import Solver
from treegen.tree.assemble import GamePath, Proof
from treegen.tree.defaults import Cover, has_limits_of, recipes_for
from treegen.tree.files import TreeSource, as_tree
from treegen.tree.recipe import Recipe, Strategy, Width, opening_of, read_recipe

_LARGE_BRANCH, _LITTLE_CHANCE = 150, 0.008


def rebuild(
    old: TreeSource,
    game: GameSource | None = None,
    *,
    add: Iterable[str] = (),
    remove: Iterable[str] = (),
    strategy: Strategy | None = None,
    width: Width = None,
    cover_within: Cover = None,
    never_play: ListSource | None = None,
    jobs: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    progress: Reporter | None = None,
    aim: int | None = None,
    miss_cost: int | None = None,
) -> Tree:
    """`old`, for `game` with the answers `add` and without `remove`.

    Whatever is not given is as in `old`, and the opener stays unless it has left the game. If more
    than the lists change, every branch is searched. If nothing changes, the result is `old` itself.
    """
    old, game = as_tree(old), None if game is None else as_game(game)
    before = read_recipe(old)
    strategy = strategy or _strategy_of(before)
    changed = edit_answers(game or before.game, add, remove)
    # A game that gets chances is a new kind of game, so what the old tree lacked is the default.
    is_new_kind = changed.chances is not None and before.game.chances is None
    if not has_limits_of(before, recipes_for(before.game, _strategy_of(before))):
        aim = before.aim if aim is None else aim
        miss_cost = before.miss_cost if miss_cost is None else miss_cost
        own = recipes_for(before.game, aim=before.aim, miss_cost=before.miss_cost)
        if cover_within is None and not has_limits_of(before, own):
            cover_within = before.cover_within or (None if is_new_kind else "none")
    if never_play is None:
        never_play = before.never_play or (None if is_new_kind else WordList("none", ()))
    changed = replace(changed, is_open=changed.is_open or before.game.is_open)
    options: dict[str, Any] = {
        "strategy": strategy,
        "width": width or before.width,
        "cover_within": cover_within,
        "never_play": never_play,
        "aim": aim,
        "miss_cost": miss_cost,
    }
    running: dict[str, Any] = {
        "jobs": jobs,
        "progress": progress,
        "checkpoint": checkpoint,
        "scheduler": scheduler,
    }
    if gone := set(opening_of(old)).difference(changed.accepted):
        notices.info(f"{min(gone)} has left the game, so the opener is chosen again.")
        return build(changed, **options, **running)
    return regrow(old, recipes_for(changed, opener=opening_of(old), **options), **running)


def regrow(
    old: Tree,
    recipes: Sequence[Recipe],
    jobs: int | None = None,
    progress: Reporter | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
) -> Tree:
    """The tree for the first of `recipes` that has one. They open as `old` does."""
    before, strategy = read_recipe(old), _strategy_of(recipes[0])
    if before.strategy == "imported":  # its moves are kept under any strategy
        before = replace(before, strategy=strategy)
    rules = [recipe.rules for recipe in recipes]
    # A better recipe is worth another try only if the old tree can lose and the words changed.
    can_lose = old.root.guesses_left > before.game.max_guesses
    may_gain = can_lose and not _only_gained_answers(recipes[0].game, before.game)
    if before.rules in rules and not may_gain:
        recipes = recipes[rules.index(before.rules) :]
    asked = _child_of(old, recipes[0])

    def start(problem: Problem) -> Runner:
        return open_runner(problem, jobs, progress, checkpoint, scheduler, asked)

    return first_that_works(
        recipes, lambda recipe, is_last: _regrow(old, before, recipe, strategy, is_last, start)
    )


def _only_gained_answers(game: Game, before: Game) -> bool:
    return game.accepted == before.accepted and {*game.answers.words} >= {*before.answers.words}


def _strategy_of(recipe: Recipe) -> Strategy:
    return recipe.greedy or "optimal"


def _child_of(old: Tree, recipe: Recipe) -> Recipe:
    return replace(recipe, parent=internals(old).fields["checksum"].hex())


def _regrow(
    old: Tree,
    before: Recipe,
    recipe: Recipe,
    strategy: Strategy,
    is_last: bool,
    start: Callable[[Problem], Runner],
) -> Tree:
    """The tree for `recipe`, with all that it can keep of `old`, whose recipe is `before`."""
    usable = _usable_paths(old, recipe) if recipe.rules == before.rules else {}
    touched = _touched_words(recipe, before, usable, old.stats["proven"])
    if not touched and recipe.lists == before.lists:
        return old
    patterns = {feedback(recipe.opener[0], word) for word in touched}
    stale = {word for word in recipe.words_to_win if feedback(recipe.opener[0], word) in patterns}
    paths = [path for word, path in usable.items() if word not in stale]
    settled = {path[-1] for path in paths}

    with start(whole_game(_child_of(old, recipe), settled)) as runner:
        solver, optimal = runner.solver, strategy == "optimal"
        proven = optimal and (old.stats["proven"] or not paths)
        if stale:
            grown = grow_given(runner, strategy, is_last, solver.position(stale))
            paths += _prefer_old(solver, grown.paths, usable, 0) if optimal else grown.paths
            proven = proven and grown.proven
        proof: Proof = ("opener" if proven else None) if touched else old.stats["proven_for"]
        return finish(runner, Solution(paths, proof))


def check_same_opener(old: Tree, game: Game, opener: str) -> None:
    """Refuse an `--opener` that `rebuild` would not keep to."""
    opening = ",".join(opening_of(old))
    if internals(old).spelling.normalise(opener) != opening:
        raise InputError(f"With --from the opener stays {opening}. Leave out --from or --opener.")
    for word in opening_of(old):
        game.accepted_word(word, "opener")


def _touched_words(
    recipe: Recipe, before: Recipe, usable: dict[str, GamePath], proven: bool
) -> set[str]:
    """The words that came or went, changed their weight, or lost their game."""
    wanted = set(recipe.words_to_win)
    if proven and not set(recipe.game.accepted) <= set(before.game.accepted):
        usable = {}  # a new guess might improve any branch, so the proof needs them all checked
    reweighted = {word for word, _ in _weights(recipe).items() ^ _weights(before).items()}
    if recipe.game.chances and not proven:
        reweighted -= _barely_moved(recipe, before)
    relisted = set(recipe.game.answers.words).symmetric_difference(before.game.answers.words)
    moved = wanted.symmetric_difference(before.words_to_win)
    return moved | relisted | reweighted | (wanted - usable.keys())


def _barely_moved(recipe: Recipe, before: Recipe) -> set[str]:
    """The words of the large branches in which the chances are nearly what they were.

    One more day changes every chance a little. A large branch takes long to search, and is searched
    again when one of its words is used, and so loses most of its chance. Likely branches get that
    often, which keeps the small changes from adding up.
    """
    new, old = _weights(recipe), _weights(before)
    branches = defaultdict(list)
    for word in new.keys() & old.keys():
        branches[feedback(recipe.opener[0], word)].append(word)
    kept: set[str] = set()
    for words in branches.values():
        new_sum, old_sum = (sum(each[word] for word in words) for each in (new, old))
        moved = sum(abs(new[word] * old_sum - old[word] * new_sum) for word in words)
        has_fallen = any(2 * new[word] * old_sum < old[word] * new_sum for word in words)
        is_still = moved < 2 * _LITTLE_CHANCE * new_sum * old_sum and not has_fallen
        if len(words) > _LARGE_BRANCH and is_still:
            kept.update(words)
    return kept


def _weights(recipe: Recipe) -> dict[str, int]:
    return first_tier(recipe.game).weight_of()


def _usable_paths(old: Tree, recipe: Recipe) -> dict[str, GamePath]:
    """The old games that are still wanted, still legal and still short enough, by their word."""
    wanted, accepted = set(recipe.words_to_win), set(recipe.game.accepted)
    answers = set(recipe.game.answers.words)
    return {
        path[-1]: path
        for path in old.paths()
        if path[-1] in wanted
        and accepted.issuperset(path)
        and len(path) <= recipe.limit_for(listed=path[-1] in answers)
    }


def _prefer_old(
    solver: Solver, new: list[GamePath], old: dict[str, GamePath], turn: int
) -> list[GamePath]:
    """`new`, which share `turn` guesses, with each old subtree that is as good left in place."""
    played = new[0][:turn]
    olds = (old[path[-1]] for path in new if path[-1] in old)
    same_words = [path for path in olds if path[:turn] == played]
    cost_of = solver.objective.cost_of
    if len(same_words) == len(new) and cost_of(same_words) <= cost_of(new):
        return same_words
    if not same_words:
        return new
    buckets = defaultdict(list)
    for path in new:
        buckets[feedback(path[turn], path[-1])].append(path)
    return [
        path
        for bucket in buckets.values()
        for path in (
            _prefer_old(solver, bucket, old, turn + 1) if bucket[0][turn + 1 :] else bucket
        )
    ]
