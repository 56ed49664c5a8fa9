"""Brings a history up to yesterday. New days go into our own file, and never into the user's."""

import codecs
import os
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from lookup import InputError
from lookup.console import counted
from treegen.game.game import Game
from treegen.game.history import Day, History
from treegen.jobs.progress import Progress, Reporter
from treegen.readers.records import quoted
from treegen.readers.schedule import read_days
from treegen.tree.files import check_can_make, write_together
from treegen.tree.ownership import refusal

_HEADER = b"date,word"


def with_fetched(history: History, file: Path, game: Game) -> History:
    """Return `history` with the days in `file`. Where both have a day, the history decides."""
    if len(_our_lines(file) or ()) < 2:
        return history
    # It is not read as a history, in which the day that fills an old gap may pass for a slip.
    rows = read_days(file, length=game.length)
    days = tuple(Day(day, game.spelling.normalise(word)) for day, word in rows)
    for day, word in days:
        if len(word) != game.length:
            raise InputError(f"{file} gives {quoted(word)} for {day}. Correct or remove that row.")
    return _joined(history, days)


def check_address(address: str) -> None:
    from treegen.readers.web import is_valid_address

    if "{date}" not in address or not is_valid_address(address.replace("{date}", str(date.min))):
        raise InputError(
            "--source must be an http or https address that holds {date}, "
            "such as 'https://example.org/days/{date}.json'."
        )


def catch_up(
    history: History, file: Path, game: Game, address: str, progress: Reporter | None = None
) -> History:
    """Return `history` with the days that it lacks, which are fetched oldest first.

    Each is added to `file` at once, so a run that fails or is killed loses none.
    """
    from treegen.builder.days.fetching import Source  # only these need the HTTP library
    from treegen.readers.web import FetchError

    if (lines := _our_lines(file)) is None:
        raise refusal(file, "treegen did not write it")
    check_can_make(file)
    accepted = {*game.accepted, *(each.word for each in history.days)}
    missing = missing_days(history)
    added: list[Day] = []
    with Source(address) as source:
        for day in missing:
            if progress:
                progress(Progress("Fetching", len(added), len(missing), str(day)))
            try:
                word = game.spelling.normalise(source.word_for(day).strip())
                if word not in accepted:
                    raise FetchError(f"the reply gives {quoted(word)}, which is not accepted")
            except FetchError as error:
                raise _stopped(file, day, error, len(added)) from None
            lines.append(f"{day},{word}".encode())
            write_together({file: b"\n".join(lines) + b"\n"})
            added.append(Day(day, word))
    return _joined(history, tuple(added))


def missing_days(history: History) -> list[date]:
    """Return the days without a word, from the history's first to yesterday.

    A server may answer for today and later too, and those words would spoil the puzzle.
    """
    first, known = history.days[0].day, {each.day for each in history.days}
    days = (first + timedelta(count) for count in range((date.today() - first).days))
    return [day for day in days if day not in known]


def _our_lines(file: Path) -> list[bytes] | None:
    """Return the lines of `file`, of which the first is the header, or None if it is not ours."""
    if not os.path.lexists(file):
        return [_HEADER]
    if file.is_symlink() or not file.is_file():
        return None
    data = file.read_bytes().removeprefix(codecs.BOM_UTF8)
    lines = data.strip().splitlines() or [_HEADER]
    return lines if lines[0] == _HEADER else None


def _joined(history: History, more: tuple[Day, ...]) -> History:
    known = {each.day for each in history.days}
    days = {*history.days, *(each for each in more if each.day not in known)}
    return replace(history, days=tuple(sorted(days)))


def _stopped(file: Path, day: date, cause: InputError, added: int) -> InputError:
    kept = f" {file} keeps the {counted(added, 'day')} fetched before it." if added else ""
    return InputError(
        f"Cannot fetch the word for {day}: {cause}.{kept} "
        "Check --source and run the command again, or add that day to the history yourself."
    )
