"""The game and the options that the coach works under, given directly or taken from a tree."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace

from lookup import InputError, Tree, load
from treegen.game.game import Game
from treegen.game.loading import GameSource, ListSource, as_game
from treegen.tree.defaults import recipes_for
from treegen.tree.files import TreeSource, as_tree
from treegen.tree.recipe import Recipe, Strategy, Width, make_recipe, read_recipe


@dataclass(frozen=True)
class Setting:
    """Each search runs inside `around_search()`, so a caller can show that one is under way."""

    recipe: Recipe
    tree: Tree | None = None
    jobs: int | None = None
    candidates_only: bool = False
    around_search: Callable[[], AbstractContextManager[object]] = field(
        default=nullcontext, compare=False
    )

    @property
    def game(self) -> Game:
        return self.recipe.game


def make_setting(
    game: GameSource | None = None,
    tree: TreeSource | None = None,
    strategy: Strategy = "optimal",
    width: Width = None,
    never_play: ListSource | None = None,
    jobs: int | None = None,
    candidates_only: bool = False,
) -> Setting:
    """Raises InputError if an option is not valid, or is one that the tree decides.

    With no game and no tree, the default tree is followed, unless an option rules that out.
    """
    asked = {
        "--strategy": strategy != "optimal",
        "--never-play": never_play is not None,
        "--candidates-only": candidates_only,
    }
    against_a_tree = [flag for flag, is_given in asked.items() if is_given]
    if tree is None and (game is not None or against_a_tree):
        best = recipes_for(as_game(game), strategy, width, never_play=never_play)[0]
        return Setting(for_play(best), None, jobs, candidates_only)
    if game is not None:
        raise InputError(
            "A tree brings its own game, so give only one of them. With a tree, name the other "
            "arguments, as in assist(tree='daily', clues=['crate:bybbg'])."
        )
    if against_a_tree:
        raise decided_by_tree(against_a_tree[0])
    opened = load() if tree is None else as_tree(tree)
    own = read_recipe(opened)
    limit = own.game.max_guesses
    recipe = make_recipe(own.game, width=width, cover_within=limit, aim=own.aim)
    return Setting(replace(recipe, never_play=own.never_play), opened, jobs)


def for_play(recipe: Recipe) -> Recipe:
    """A greedy strategy plays without looking ahead, and so cannot protect the other words."""
    return replace(recipe, cover_within=None) if recipe.greedy else recipe


def decided_by_tree(flag: str) -> InputError:
    return InputError(
        f"{flag} cannot be used with --tree, because the tree brings its own lists, rules and "
        f"objective. Leave out {flag} or --tree."
    )
