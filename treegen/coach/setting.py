"""The game and the options that the coach works under, given directly or taken from a tree."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace

from lookup import InputError, Tree
from treegen.game.game import Game
from treegen.game.loading import GameSource, ListSource, as_game
from treegen.tree.files import TreeSource, as_tree
from treegen.tree.recipe import Recipe, Strategy, Width, make_recipe, read_recipe


@dataclass(frozen=True)
class Setting:
    """Each search runs inside `around_search()`, so a caller can show that one is under way."""

    recipe: Recipe
    tree: Tree | None = None
    jobs: int | None = None
    around_search: Callable[[], AbstractContextManager[object]] = field(
        default=nullcontext, compare=False
    )

    @property
    def game(self) -> Game:
        return self.recipe.game

    def aim_after(self, turns: int) -> int:
        """The guesses that a game should keep within: the tree's aim while it can, or the limit."""
        limit, aim = self.game.max_guesses, self.tree.recipe.get("aim") if self.tree else None
        return int(aim) if aim and turns < aim < limit else limit


def make_setting(
    game: GameSource | None = None,
    tree: TreeSource | None = None,
    strategy: Strategy = "optimal",
    width: Width = None,
    never_play: ListSource | None = None,
    jobs: int | None = None,
) -> Setting:
    """Raises InputError if an option is not valid, or is one that the tree decides."""
    if tree is None:
        return Setting(
            make_recipe(as_game(game), strategy, width, never_play=never_play), None, jobs
        )
    if game is not None:
        raise InputError(
            "A tree brings its own game, so give only one of them. With a tree, name the other "
            "arguments, as in assist(tree='daily', clues=['crate:bybbg'])."
        )
    if strategy != "optimal":
        raise decided_by_tree("--strategy")
    if never_play is not None:
        raise decided_by_tree("--never-play")
    opened = as_tree(tree)
    own = read_recipe(opened)
    recipe = make_recipe(own.game, width=width)
    return Setting(replace(recipe, never_play=own.never_play), opened, jobs)


def decided_by_tree(flag: str) -> InputError:
    return InputError(
        f"{flag} cannot be used with --tree, because the tree brings its own lists, rules and "
        f"objective. Leave out {flag} or --tree."
    )
