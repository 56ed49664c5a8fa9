"""`treegen chances`."""

import csv
import io
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lookup.console import warn
from treegen.cli.options import DateOption, GameOptions
from treegen.cli.progress import print_notes
from treegen.game.forecast import likeliest_first
from treegen.game.loading import load_game
from treegen.readers.cells import escaped_cell
from treegen.tree.files import check_spares, check_writable, write_whole


def command(
    history: Annotated[str, Argument(metavar="HISTORY", help="Past answers, each with its date.")],
    game: GameOptions,
    date: DateOption = None,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="Write the CSV to this file.")
    ] = None,
) -> None:
    """Learn from past answers, and give each accepted word's chance of being the next.

    Example: treegen chances history.csv -o chances.csv
    """
    if output:
        check_writable(output)
        check_spares(output, history, game.answers, game.guesses)
    loaded = load_game(**game.given(), history=history, date=date)
    print_notes(loaded)
    warn(loaded.describe())
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(["word", "chance"])
    for word, chance in likeliest_first(loaded).items():
        writer.writerow([escaped_cell(word), f"{chance:.12g}"])
    if output:
        write_whole(output, table.getvalue().encode())
    else:
        print(table.getvalue(), end="")
