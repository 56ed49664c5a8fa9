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
    protects_every_word: bool = False
    candidates_only: bool = False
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
        recipe = replace(best, cover_within=None)
        return Setting(recipe, None, jobs, bool(best.cover_within), candidates_only)
    if game is not None:
        raise InputError(
            "A tree brings its own game, so give only one of them. With a tree, name the other "
            "arguments, as in assist(tree='daily', clues=['crate:bybbg'])."
        )
    if against_a_tree:
        raise decided_by_tree(against_a_tree[0])
    opened = load() if tree is None else as_tree(tree)
    own = read_recipe(opened)
    recipe = replace(make_recipe(own.game, width=width), never_play=own.never_play)
    return Setting(recipe, opened, jobs, protects_every_word=True)


def decided_by_tree(flag: str) -> InputError:
    return InputError(
        f"{flag} cannot be used with --tree, because the tree brings its own lists, rules and "
        f"objective. Leave out {flag} or --tree."
    )
