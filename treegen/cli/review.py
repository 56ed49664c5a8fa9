"""`treegen review`."""

import json
from typing import Annotated

from typer import Argument, Option

from lookup import InputError, NoResultError
from lookup.clues import refuse_picture
from lookup.console import counted
from treegen.cli.coaching import TreeOption, load_setting
from treegen.cli.options import HistoryGameOptions, JsonFlag, SearchOptions
from treegen.cli.tables import print_examples, print_words, print_wrapped, tiles
from treegen.game.game import Game
from treegen.readers.textfile import read_text

_GRID_BYTES = 1 << 16
_WORDS_SHOWN = 130


def command(
    game: HistoryGameOptions,
    search: SearchOptions,
    words: Annotated[
        list[str] | None,
        Argument(metavar="[WORD]...", help="The guesses in order, or clues such as crane:bbbby."),
    ] = None,
    answer: Annotated[
        str | None, Option(metavar="WORD", help="The answer. Default: the last word.")
    ] = None,
    tree: TreeOption = None,
    grid: Annotated[
        str | None,
        Option(metavar="FILE", help="A share grid, or - to paste it: list each row's words."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Judge each turn of a game: what it cost against the best move, and its luck.

    Example: treegen review crane moist --answer hoist

    Example: treegen review saint:ybybg moist:bgggg hoist
    """
    setting = load_setting(game, search, tree)
    if grid is not None:
        if len(given := [*(words or ()), *([] if answer is None else [answer])]) != 1:
            raise InputError("--grid takes the answer and no other word: add --answer WORD alone.")
        refuse_picture(grid)
        _show_grid(setting.game, read_text(grid, _GRID_BYTES), given[0], as_json)
        return
    from treegen.cli.review_report import print_review
    from treegen.coach.reviewing import review_in

    print_review(setting, review_in(setting, words or (), answer), as_json)


def _show_grid(game: Game, grid: str, answer: str, as_json: bool) -> None:
    from treegen.coach.grids import review_grid

    rows = review_grid(game, grid, answer)
    if as_json:
        listed = [row._asdict() for row in rows]
        fields = {"answer": game.accepted_word(answer), "rows": listed, "lists": game.describe()}
        print(json.dumps(fields))
    else:
        print_wrapped(game.describe())
        for number, (pattern, answers, others) in enumerate(rows, 1):
            counts = f"{counted(len(answers), 'answer')}, then {counted(len(others), 'other word')}"
            print(f"\nRow {number}, {tiles(pattern, pattern)}: {counts}")
            show = print_words if len(answers + others) == 1 else print_examples
            for words in filter(None, (answers, others)):
                show(words, _WORDS_SHOWN, "--json has all")
    for number, row in enumerate(rows, 1):
        if not (row.answers or row.others):
            raise NoResultError(
                f"No accepted word gives row {number}, {row.pattern}, when the answer is {answer}. "
                "Check the answer, and that the grid is from its day."
            )
