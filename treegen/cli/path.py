"""`treegen path`."""

import json
from dataclasses import asdict
from enum import StrEnum
from typing import Annotated, cast

from typer import Argument, Option

from lookup import InputError, load
from lookup.console import warn
from lookup.tree import DEFAULT_TREE, TREE_VARIABLE
from treegen.cli.options import JsonFlag, TwinOption, option
from treegen.cli.tables import tiles
from treegen.readers.textfile import read_text


class DateOrderName(StrEnum):
    dmy = "dmy"
    mdy = "mdy"
    ymd = "ymd"


def command(
    word: Annotated[str | None, Argument(metavar="[WORD]", help="The answer.")] = None,
    tree: Annotated[
        str | None,
        Option(
            "--tree",
            metavar="TREE",
            help=f"A file or a shipped tree. Default: {TREE_VARIABLE}, or else {DEFAULT_TREE}.",
        ),
    ] = None,
    mode: TwinOption = None,
    schedule: Annotated[
        str | None, option("Schedule", "Your list of each day's word.", metavar="FILE")
    ] = None,
    date: Annotated[
        str | None, option("Schedule", "The day. Default: today.", "--date", metavar="DATE")
    ] = None,
    start: Annotated[
        str | None, option("Schedule", "The first day of a list without dates.", metavar="DATE")
    ] = None,
    date_order: Annotated[
        DateOrderName | None, option("Schedule", "How to read a date such as 01/02/2024.")
    ] = None,
    pretty: Annotated[
        bool, option("Pictures", "Find a game whose grid is a picture.", "--pretty")
    ] = False,
    shape: Annotated[
        str | None, option("Pictures", "Find a game with the grid drawn here.", metavar="FILE")
    ] = None,
    any_word: Annotated[
        bool, option("Pictures", "Draw with rare words too.", "--any-word")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show the tree's game for a word, as tiles and a share grid.

    Example: treegen path cigar
    """
    from treegen.coach.pictures.shapes import MAX_SHAPE_BYTES
    from treegen.coach.playing import path
    from treegen.readers.dates import DateOrder
    from treegen.readers.schedule import scheduled_word

    if word is not None and (schedule, date, start, date_order) != (None,) * 4:
        raise InputError("Give a word, or --schedule and its options, but not both.")
    if schedule == "-" == shape:
        raise InputError("Standard input can hold the schedule or the shape. Give a file for one.")
    if word is None and schedule is None:
        raise InputError(
            "Give a word, or your own list of each day's word as --schedule FILE. "
            "No schedule ships, since the Times picks its words by hand."
        )
    opened = load(tree, mode)
    if schedule is not None:
        order = cast(DateOrder | None, date_order and date_order.value)
        day = "today" if date is None else date
        word = scheduled_word(
            schedule,
            day,
            start=start,
            date_order=order,
            length=opened.length,
            tiles=opened.recipe.get("tiles", ()),
        )
    assert word is not None
    drawing = None if shape is None else read_text(shape, MAX_SHAPE_BYTES)
    played = path(opened, word, pretty=pretty, shape=drawing, any_word=any_word)
    if as_json:
        print(json.dumps(asdict(played), indent=2))
        return
    if played.picture:
        warn(f"Drew {played.picture}.")
    for guess, pattern in zip(played.guesses, played.patterns, strict=True):
        print(f"{tiles(guess, pattern)}  {pattern}")
    print(f"\n{played.share_grid}")
