"""`build`: from a game and a choice of strategy to a tree."""

import os
from collections.abc import Sequence

from lookup import Tree
from treegen.builder.choosing import Solution, greedy_tree, optimal_tree
from treegen.builder.errors import NoTreeError, naming_openers
from treegen.builder.falling_back import first_that_works
from treegen.builder.growing import answers_optimum
from treegen.builder.openers import openers_that_work
from treegen.builder.running import open_runner
from treegen.builder.trials import grow_given
from treegen.game.loading import GameSource, ListSource, as_game
from treegen.jobs.progress import Reporter
from treegen.jobs.runner import Runner
from treegen.solver.problem import whole_game
from treegen.tree.assemble import assemble
from treegen.tree.defaults import Cover, recipes_for
from treegen.tree.recipe import Recipe, Strategy, Width


def build(
    game: GameSource | None = None,
    *,
    opener: str | Sequence[str] = (),
    strategy: Strategy = "optimal",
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
    """The tree that `strategy` plays. Raises NoTreeError if none meets the options that are given.

    `opener` is one word, or two: `"salet,crony"`. The rest are the options of `treegen build`.
    """
    recipes = recipes_for(
        as_game(game), strategy, width, opener, cover_within, never_play, aim, miss_cost
    )

    def attempt(recipe: Recipe, is_last: bool) -> Tree:
        problem = whole_game(recipe)
        with open_runner(problem, jobs, progress, checkpoint, scheduler, recipes[0]) as runner:
            return finish(runner, _solve(runner, strategy, is_last))

    return first_that_works(recipes, attempt)


def _solve(runner: Runner, strategy: Strategy, is_last: bool) -> Solution:
    recipe = runner.recipe
    if recipe.opener:
        try:
            grown = grow_given(runner, strategy, is_last)
        except NoTreeError as error:
            working = openers_that_work(runner) if recipe.cover_within and is_last else []
            raise naming_openers(error, working) from None
        return Solution(grown.paths, "opener" if grown.proven else None)
    if len(recipe.words_to_win) == 1:
        return Solution([recipe.words_to_win], "all" if strategy == "optimal" else None)
    if strategy != "optimal":
        return greedy_tree(runner, strategy, quiet=not is_last)
    return optimal_tree(runner, is_last)


def finish(runner: Runner, solution: Solution) -> Tree:
    """Check the games and pack them. A cover that costs the answers nothing is proven by that."""
    recipe, (paths, proven_for), optimum = runner.recipe, solution, None
    objective = runner.solver.objective
    if len(recipe.words_to_win) > objective.scored and not objective.is_aiming:
        optimum = answers_optimum(runner, recipe.opener or paths[0][:1])
        if optimum == objective.cost_of(paths) and recipe.strategy == "optimal":
            proven_for = proven_for or "opener"
    return assemble(paths, recipe, proven_for, None if recipe.game.answers.weights else optimum)
