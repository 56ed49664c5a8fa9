"""What `treegen assist` and `treegen review` share: their options, as the coach's setting."""

from dataclasses import replace
from typing import Annotated

from typer import Option

from treegen.cli.options import HistoryGameOptions, SearchOptions
from treegen.cli.progress import print_notes, showing_progress
from treegen.coach.setting import Setting, decided_by_tree, make_setting

TreeOption = Annotated[
    str | None,
    Option(
        "--tree",
        metavar="TREE",
        help="Follow this tree, with its lists and rules. Off it, keep every word winnable.",
    ),
]


def load_setting(game: HistoryGameOptions, search: SearchOptions, tree: str | None) -> Setting:
    if tree is None:
        setting = make_setting(game.load(), **search.given())
    else:
        for name, value in vars(game).items():
            if value != getattr(HistoryGameOptions, name):
                flag = "no-header" if value is False else name.replace("_", "-")
                raise decided_by_tree(f"--{flag}")
        setting = make_setting(tree=tree, **search.given())
    print_notes(setting.game)
    return replace(setting, around_search=showing_progress)
