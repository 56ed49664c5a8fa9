"""`treegen update`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lookup.console import counted
from treegen.cli.options import JsonFlag
from treegen.cli.progress import print_notes, showing_progress


def command(
    history: Annotated[str, Argument(metavar="HISTORY", help="Past answers, each with its date.")],
    output: Annotated[
        Path, Option("-o", "--output", metavar="FOLDER", help="Where the trees and the page go.")
    ],
    source: Annotated[
        str | None,
        Option(metavar="URL", help="First add the missing days from this address, with {date}."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Keep the daily trees and their page up to date with a history.

    Example: treegen update history.csv -o site

    Example: treegen update history.csv -o site --source 'https://example.org/{date}.json'
    """
    from treegen.builder.updating import update

    with showing_progress() as progress:
        done = update(history, output, source, progress)
    if done.changed:
        print_notes(done.game)
    if as_json:
        added, written = [each.word for each in done.added], [path.name for path in done.written]
        print(json.dumps({"changed": done.changed, "added": added, "written": written}))
        return
    if done.added:
        print(f"Added {counted(len(done.added), 'day')} to {history}, up to {done.added[-1].day}.")
    if done.written:
        print(f"Wrote {', '.join(map(str, done.written))}.")
        print(done.game.describe())
