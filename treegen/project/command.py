"""`treegen update`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lookup import NoResultError
from lookup.console import counted, warn
from treegen.cli.options import JsonFlag, option
from treegen.cli.progress import showing_progress

_TIMES = "The Times's game"


def command(
    history: Annotated[
        str | None,
        Argument(metavar="[HISTORY]", help="For the Times's game: a file or URL of past answers."),
    ] = None,
    config: Annotated[
        Path | None, Option(metavar="FILE", help="The project file. Default: treegen.toml.")
    ] = None,
    check: Annotated[
        bool, Option("--check", help="Write nothing, name what is stale, and exit 1 if any is.")
    ] = False,
    output: Annotated[
        Path | None,
        option(_TIMES, "Where the trees and the site go.", "-o", "--output", metavar="FOLDER"),
    ] = None,
    source: Annotated[
        str | None,
        option(_TIMES, "Fetch the missing days from this address, with {date}.", metavar="URL"),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Make the trees and exports in treegen.toml that are missing or stale.

    Example: treegen update --check

    Example: treegen update history.csv -o site --source 'https://example.org/{date}.json'
    """
    from treegen.game.learning import is_age_note
    from treegen.project import report
    from treegen.project.updating import run_update
    from treegen.readers.textfile import printable

    done = run_update(config, history, output, source, check, showing_progress)
    for note in done.notes:
        # A scheduled job with nothing to do is silent, unless its history has stopped growing.
        if done.changed or check or is_age_note(note):
            warn(note)
    if as_json:
        print(json.dumps(report.as_json(done)))
    else:
        for line in (f"Stale: {path}" for path in done.stale) if check else report.describe(done):
            print(printable(line))
    if check and done.stale:
        raise NoResultError(
            f"Found {counted(len(done.stale), 'output')} missing or stale. "
            "Run `treegen update` without --check."
        )
