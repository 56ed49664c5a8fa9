"""Writes one day as a history writes another: the same style of date, capitals and numbering."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import product

from treegen.game.history import Day

_SAMPLE_DAYS = 45  # enough to hold days of one figure and of two, in two months
_NUMBER = re.compile(r"(?<![\w.])\d{1,6}(?!\w)")


def date_style(text: str, days: Sequence[Day]) -> str:
    """Return the format string in which `text` writes most of the last of `days`.

    A list that has a word a day, and no dates, gets the ISO style.
    """
    dates = [each.day for each in days[-_SAMPLE_DAYS:]]
    distinct = {1, 2, 10, 11, 21, 22, dates[-1].day}  # these days tell the styles apart
    sample = [day for day in dates if day.day in distinct]

    def dates_found(style: str) -> int:
        written = (_written(day, style) for day in sample)
        return sum(each in text and bool(re.search(_alone(each), text)) for each in written)

    return max(_styles(), key=dates_found)


class Imitator:
    """Finds the `model` day in pieces of a history's text, and rewrites them for the `new` day.

    `other` is a third day, far from the model. It shows which numbers count the days.
    """

    def __init__(self, style: str, model: Day, other: Day, new: Day) -> None:
        self.model, self.other, self.new = model, other, new
        self._style = style
        self._numbers: dict[str, str] = {}

    def date_text(self, day: Day) -> str:
        return _written(day.day, self._style)

    def has_date(self, text: str, day: Day) -> bool:
        written = self.date_text(day)
        return written in text and bool(re.search(_alone(written), text))

    def has_word(self, text: str, day: Day) -> bool:
        # The date is taken out, since march and april are words too.
        text = text.replace(self.date_text(day), " ").lower()
        return day.word in text and bool(re.search(_alone(day.word), text))

    def has_both(self, text: str, day: Day) -> bool:
        return self.has_date(text, day) and self.has_word(text, day)

    def learn_numbers(self, model_text: str, other_text: str) -> None:
        """Find the numbers that grow by one a day, such as the puzzle's."""
        numbers = _NUMBER.findall(model_text.replace(self.date_text(self.model), " "))
        others = _NUMBER.findall(other_text.replace(self.date_text(self.other), " "))
        apart, ahead = ((each.day - self.model.day).days for each in (self.other, self.new))
        self._numbers = {
            number: str(int(number) + ahead)
            for number in numbers
            if apart and int(number) + apart in map(int, others)
        }

    def rewritten(self, cell: str) -> str | None:
        """Return `cell` for the new day, or None if it holds something that is not known."""
        old, new = self.model, self.new
        changes = {
            self.date_text(old): self.date_text(new),
            **{f"{old.day:{weekday}}": f"{new.day:{weekday}}" for weekday in ("%A", "%a")},
            **{case(old.word): case(new.word) for case in (str.title, str.upper, str.lower)},
            **self._numbers,
        }
        known = re.compile("|".join(map(_alone, changes)))
        rest, found = known.subn("", cell)
        if not found or (any(map(str.isalnum, rest)) and not self.has_date(cell, old)):
            return None
        return known.sub(lambda match: changes[match[0]], cell)


def _styles() -> Iterator[str]:
    """Yield the styles of date that can be imitated. The earlier wins a tie."""
    padded, bare = ("{0:%d}", "{0:%m}"), ("{0.day}", "{0.month}")
    figures = padded, bare, (padded[0], bare[1]), (bare[0], padded[1])
    years = "{0:%Y}", "{0:%y}"
    for (day, month), year, mark in product(figures, years, "-/."):
        for parts in (year, month, day), (day, month, year), (month, day, year):
            yield mark.join(parts)
    yield "{0:%Y%m%d}"
    for day, month in product(("{0.day}", "{0:%d}", "{0.day}{1}"), ("{0:%B}", "{0:%b}")):
        yield from (f"{month} {day}{comma} {{0:%Y}}" for comma in (",", ""))
        yield from (mark.join((day, month, year)) for mark in " -" for year in years)


def _written(day: date, style: str) -> str:
    ordinal = "th" if 11 <= day.day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10, "th")
    return style.format(day, ordinal)


def _alone(text: str) -> str:
    """Return a pattern for `text` where it is no part of a longer word or number."""
    edge = r"\d" if text[-1].isdigit() else r"[^\W\d]"
    return rf"(?<!{edge}){re.escape(text)}(?!{edge})"
