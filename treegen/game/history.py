"""A game's past answers, each with its date."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path

from lookup.errors import InputError
from treegen.game.game import Game
from treegen.game.slips import mistyped_year
from treegen.readers.dates import UnsettledDatesError, read_date
from treegen.readers.records import quoted
from treegen.readers.schedule import Day, read_days
from treegen.readers.textfile import TextSource, source_name

__all__ = ["Day", "History", "read_history", "target_day"]


@dataclass(frozen=True)
class History:
    """Past answers in the game's spelling, oldest first, with at most one a day.

    `name` is the file's name without its folder.
    """

    name: str
    days: tuple[Day, ...]

    @property
    def notes(self) -> tuple[str, ...]:
        """What the user should know of its gaps."""
        return _gap_notes(self.name, self.days)

    def before(self, day: date) -> "History":
        """Return the history as it stood before the answer for `day` was known."""
        return replace(self, days=tuple(each for each in self.days if each.day < day))


def read_history(source: TextSource, game: Game) -> History:
    """Read dated answers from CSV, JSON or text, in any order. `source` may be a URL.

    Words that the game does not accept are kept. Raises InputError if the file cannot be read,
    has no words, has a word of the wrong length, gives two words for one day, or mistypes a year.
    """
    path = source_name(source)
    try:
        rows = read_days(source, length=game.length)
    except UnsettledDatesError as error:
        raise error.without_options() from None

    words: dict[date, str] = {}
    for day, as_spelt in rows:
        word = game.spelling.normalise(as_spelt)
        if len(word) != game.length:
            raise InputError(
                f"{path} gives {quoted(as_spelt)} for {day}, which is not a word of "
                f"{game.length} letters. Correct or remove it, add a header that names the right "
                "column `word`, or give the --answers of the history's own game."
            )
        if words.setdefault(day, word) != word:
            raise InputError(
                f"{path} gives both {quoted(words[day])} and {quoted(word)} for {day}. Keep one."
            )
    days = tuple(Day(*pair) for pair in sorted(words.items()))
    if slip := mistyped_year(words):
        day, meant = slip
        raise InputError(
            f"{path} gives {quoted(words[day])} for {day}, which is far from its other days, so "
            f"the year looks mistyped. Change that row to {meant}, or remove it."
        )
    # The name goes into tree files and pages, so it must be valid Unicode, and hold no folder.
    name = Path(path).name.encode(errors="replace").decode()
    return History(name, days)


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


def _gap_notes(name: str, days: tuple[Day, ...]) -> tuple[str, ...]:
    if not days:
        return ()
    first, last = days[0].day, days[-1].day
    span = (last - first).days + 1
    if span == len(days):
        return ()
    gap = next(at for at, each in enumerate(days) if (each.day - first).days != at)
    return (
        f"{name} has no word for {span - len(days):,} of the {span:,} days from {first} to {last}, "
        f"starting with {first + timedelta(gap)}. Words that it lacks count as unused.",
    )
