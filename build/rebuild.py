"""Rebuild the shipped trees and pages: `python build/rebuild.py [NAME]...`."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from treegen import Tree, build, export_tree, load_game, save
from treegen.builder.updating import DAILY_TREES, DailyTree
from treegen.cli.summary import print_summary
from treegen.tree.files import write_whole

FOLDER = Path(__file__).parent


def daily_tree(plan: DailyTree) -> Tree:
    return build(load_game("daily", mode=plan.mode), opener=plan.opener, **plan.options)


# docs/builder/covering.md says how each opener and limit was chosen.
TREES: dict[str, Callable[[], Tree]] = {
    **{name: partial(daily_tree, plan) for name, plan in DAILY_TREES.items()},
    "nyt": lambda: build(
        load_game("nyt"), opener="slant", cover_within=6, never_play="offensive", width=128
    ),
    "nyt-hard": lambda: build(
        load_game("nyt", mode="hard"), opener="plait", cover_within=8, never_play="offensive"
    ),
    "everyday": lambda: build(
        load_game("everyday"), opener="trace", cover_within=6, never_play="offensive"
    ),
    "original": lambda: build(load_game("original"), width="all"),
}
PAGES = {"nyt": "index.html", "nyt-hard": "hard.html"}


def main(names: list[str]) -> None:
    if unknown := set(names) - TREES.keys():
        sys.exit(f"No shipped tree is called {min(unknown)}. Choose from {', '.join(TREES)}.")
    for name in names or TREES:
        print(f"\n{name}", flush=True)
        tree = TREES[name]()
        save(tree, FOLDER / f"{name}.tree")
        if name in PAGES:
            write_whole(FOLDER / PAGES[name], export_tree(tree, "html").encode())
        print_summary(tree)


if __name__ == "__main__":
    main(sys.argv[1:])
