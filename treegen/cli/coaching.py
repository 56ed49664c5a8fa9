"""What `treegen assist` and `treegen review` share: their options, as the coach's setting."""

from dataclasses import replace
from typing import Annotated

from typer import Option

from lookup import load
from lookup.tree import DEFAULT_TREE, TREE_VARIABLE
from treegen.cli.options import HistoryGameOptions, SearchOptions
from treegen.cli.progress import print_notes, showing_progress
from treegen.coach.setting import Setting, decided_by_tree, make_setting

TreeOption = Annotated[
    str | None,
    Option(
        "--tree",
        metavar="TREE",
        help="Follow this tree, with its lists and rules. Off it, keep every word winnable. "
        f"Default, with no list or strategy: {TREE_VARIABLE}, or else {DEFAULT_TREE}.",
    ),
]


def load_setting(
    game: HistoryGameOptions, search: SearchOptions, tree: str | None, candidates_only: bool = False
) -> Setting:
    options = {**search.given(), "candidates_only": candidates_only}
    if tree is not None and game.flags():
        raise decided_by_tree(game.flags()[0])
    wants_a_search = options.get("strategy", "optimal") != "optimal" or search.never_play
    if tree is None and (wants_a_search or candidates_only or not game.suits_a_shipped_tree()):
        setting = make_setting(game.load(), **options)
    else:
        setting = make_setting(tree=load(tree, game.mode), **options)
    print_notes(setting.game)
    return replace(setting, around_search=showing_progress)
