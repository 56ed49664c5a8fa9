"""Brings a history file up to yesterday."""

from datetime import date, timedelta
from pathlib import Path

from lookup.console import counted
from treegen.builder.days.appending import with_day
from treegen.builder.days.fetching import FetchError, Source
from treegen.game.game import Game
from treegen.game.history import Day, History, read_history
from treegen.jobs.progress import Progress, Reporter
from treegen.readers.records import quoted
from treegen.tree.files import check_writable, write_whole


def catch_up(path: Path, game: Game, address: str, progress: Reporter | None = None) -> list[Day]:
    """Fetch the days that the history lacks, oldest first, and return them.

    The file is saved after each day, so a run that fails or is killed loses none.
    """
    added: list[Day] = []
    with Source(address) as source:
        history = read_history(path, game)
        if not (missing := missing_days(history)):
            return added
        # Find out before any request whether the file can take a day.
        check_writable(path)
        with_day(path, game, Day(missing[0], game.answers.words[0]))
        accepted = {*game.accepted, *(each.word for each in history.days)}

        for day in missing:
            if progress:
                progress(Progress("Fetching", len(added), len(missing), str(day)))
            try:
                word = game.spelling.normalise(source.word_for(day).strip())
                if word not in accepted:
                    raise FetchError(f"the reply gives {quoted(word)}, which is not accepted")
            except FetchError as error:
                raise _stopped(path, day, error, len(added)) from None
            write_whole(path, with_day(path, game, Day(day, word)))
            added.append(Day(day, word))
    return added


def missing_days(history: History) -> list[date]:
    """Return the days without a word, from the history's first to yesterday.

    A server may answer for today and later too, and those words would spoil the puzzle.
    """
    first, known = history.days[0].day, {each.day for each in history.days}
    days = (first + timedelta(count) for count in range((date.today() - first).days))
    return [day for day in days if day not in known]


def _stopped(path: Path, day: date, cause: FetchError, added: int) -> FetchError:
    kept = f" {path} keeps the {counted(added, 'day')} fetched before it." if added else ""
    return FetchError(
        f"Cannot fetch the word for {day}: {cause}.{kept} "
        f"Check --source and run the command again, or add that day to {path} yourself."
    )
