"""The project of the Times's game: two trees and their site, in one folder, from a history."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from lookup import InputError
from treegen.game.builtin import DAILY
from treegen.game.game import Game
from treegen.game.loading import load_game
from treegen.game.rules import Mode
from treegen.project.plans import ExportPlan, Project, TreePlan
from treegen.project.renewing import saved_tree
from treegen.readers.textfile import TextSource
from treegen.tree.defaults import COST_OF_A_LOSS, has_limits_of, recipes_for
from treegen.tree.ownership import refusal
from treegen.tree.recipe import opening_of, read_recipe

DAYS_FILE = "days.csv"
# These are the shipped trees' options. The site opens in the first tree's mode.
_TREES: dict[str, tuple[Mode, dict[str, Any]]] = {
    "daily.tree": ("normal", {"opener": "saint"}),
    "daily-hard.tree": ("hard", {"opener": "plait", "aim": 6, "miss_cost": COST_OF_A_LOSS}),
}


def daily_game() -> Game:
    """Return the Times's game before any history. Its name files the page's saved games."""
    game = load_game("nyt")
    answers, guesses = (replace(words, name=DAILY) for words in (game.answers, game.guesses))
    return replace(game, answers=answers, guesses=guesses)


def daily_project(game: Game, history: TextSource, folder: Path) -> Project:
    """Return the project for `game`, with the openers and aims of the trees in `folder`."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give -o a folder.")
    trees = [
        _tree_plan(folder / name, replace(game, mode=mode), options)
        for name, (mode, options) in _TREES.items()
    ]
    site = ExportPlan(folder, "site", [plan.output for plan in trees])
    return Project(folder, trees, [site], [Path(history)], game.notes)


def _tree_plan(path: Path, game: Game, options: dict[str, Any]) -> TreePlan:
    if (tree := saved_tree(path)) is None:
        return TreePlan(path, game, options)
    old = read_recipe(tree)
    accepts = {*old.game.accepted}.issuperset(game.guesses.words)
    if not (old.game.chances and old.game.mode == game.mode and accepts):
        raise refusal(path, f"it is not a tree of the daily puzzle in {game.mode} mode")
    if set(opening_of(tree)) <= set(game.accepted):
        options = {**options, "opener": opening_of(tree)}
    # Limits that a default gives are decided again, so a guarantee that was lost can come back.
    if old.aim and not has_limits_of(old, recipes_for(old.game)):
        options = {**options, "aim": old.aim, "miss_cost": old.miss_cost}
    return TreePlan(path, game, options)
