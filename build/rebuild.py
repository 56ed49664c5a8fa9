"""Rebuild the shipped trees and page: `python build/rebuild.py [NAME]...`.

The page is written afresh in any case. The name `pages` rebuilds nothing else.
"""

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
    "primel": lambda: build(load_game("primel"), width="all"),
}


def page() -> bytes:
    return export_tree(FOLDER / "daily.tree", "html", also=[FOLDER / "daily-hard.tree"]).encode()


def main(names: list[str]) -> None:
    if unknown := set(names) - {*TREES, "pages"}:
        sys.exit(f"No shipped tree is called {min(unknown)}. Choose from {', '.join(TREES)}.")
    for name in [each for each in TREES if each in names or not names]:
        print(f"\n{name}", flush=True)
        tree = TREES[name]()
        save(tree, FOLDER / f"{name}.tree")
        print_summary(tree)
    write_whole(FOLDER / "index.html", page())


if __name__ == "__main__":
    main(sys.argv[1:])
