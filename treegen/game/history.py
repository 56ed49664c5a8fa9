"""A game's past answers, each with its date."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path

from lookup.console import counted
from lookup.errors import InputError
from treegen.game.game import Game
from treegen.game.slips import mistyped_year
from treegen.readers.cells import is_letters
from treegen.readers.dates import UnsettledDatesError, read_date
from treegen.readers.records import quoted
from treegen.readers.schedule import Day, read_days
from treegen.readers.textfile import TextSource, source_name

__all__ = ["Day", "History", "read_history", "target_day"]


@dataclass(frozen=True)
class History:
    """Past answers in the game's spelling, oldest first. A day whose word was changed has both.

    `name` is the file's name without its folder.
    """

    name: str
    days: tuple[Day, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user should know of its gaps, and of days with two words."""
        dates = [each.day for each in self.days]
        return _gap_notes(self.name, sorted(set(dates))) + _doubled_notes(self.name, dates)

    def before(self, day: date) -> "History":
        """Return the history as it stood before the answer for `day` was known."""
        return replace(self, days=tuple(each for each in self.days if each.day < day))


def read_history(source: TextSource, game: Game) -> History:
    """Read dated answers from CSV, JSON or text, in any order. `source` may be a URL or a folder.

    Words that the game does not accept are kept. Raises InputError if the file cannot be read,
    has no words, has a row that is no word of the game's length, or mistypes a year.
    """
    path = source_name(source)
    try:
        rows = read_days(source, length=game.length)
    except UnsettledDatesError as error:
        raise error.without_options() from None

    days = tuple(sorted({_spelt(row, game, path) for row in rows}))
    words = dict(days)
    if slip := mistyped_year(words):
        day, meant = slip
        raise InputError(
            f"{path} gives {quoted(words[day])} for {day}, which is far from its other days, so "
            f"the year looks mistyped. Change that row to {meant}, or remove it."
        )
    # The name goes into tree files and pages, so it must be valid Unicode, and hold no folder.
    name = (Path(path).name or path).encode(errors="replace").decode()
    return History(name, days)


def _spelt(row: Day, game: Game, path: str) -> Day:
    word = game.spelling.normalise(row.word)
    # A mark such as ? stands for a word that is not known, unless the game has that mark.
    is_word = all(symbol in game.alphabet or is_letters(symbol) for symbol in word)
    if len(word) != game.length or not is_word:
        raise InputError(
            f"{path} gives {quoted(row.word)} for {row.day}, which is not a word of "
            f"{game.length} letters. Correct or remove it, add a header that names the right "
            "column `word`, or give the --answers of the history's own game."
        )
    return Day(row.day, word)


def target_day(history: History, wanted: date | str | None = None) -> date:
    """Return the day to give chances for.

    That is `wanted`, or else the day after the history's last, but never a day after today.
    Raises InputError if `wanted` cannot be read or is after today.
    """
    today = date.today()
    if wanted is None:
        if not history.days or history.days[-1].day >= today:
            return today
        return history.days[-1].day + timedelta(1)
    try:
        day = read_date(wanted, "--date", None)
    except UnsettledDatesError as error:
        raise error.without_options() from None
    if day > today:
        raise InputError(f"--date {day} is still to come. Give today ({today}) or an earlier day.")
    return day


def _doubled_notes(name: str, dates: list[date]) -> tuple[str, ...]:
    doubled = sorted({day for day, following in pairwise(dates) if day == following})
    if not doubled:
        return ()
    more = f" and {counted(len(doubled) - 1, 'other day')}" if len(doubled) > 1 else ""
    return (f"{name} has more than one word for {doubled[0]}{more}. Each counts as used.",)


def _gap_notes(name: str, days: list[date]) -> tuple[str, ...]:
    if not days:
        return ()
    first, last = days[0], days[-1]
    span = (last - first).days + 1
    if span == len(days):
        return ()
    gap = next(at for at, day in enumerate(days) if (day - first).days != at)
    return (
        f"{name} has no word for {span - len(days):,} of the {span:,} days from {first} to {last}, "
        f"starting with {first + timedelta(gap)}. Words that it lacks count as unused.",
    )
