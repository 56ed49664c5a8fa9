"""Reads dates as people write them.

The dates of one text are read together, since one such as 31/03/2024 shows the order of the rest.
dateutil reads each alone: told that days come first, it takes 06/28/2021 the other way in silence,
and 2021-07-01 for January. Nor can it find a date beside a puzzle's number, or the word march.
"""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Literal, get_args

from lookup import InputError

DateOrder = Literal["dmy", "mdy", "ymd"]

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
FORMS = "2024-03-31, 31/03/2024 or March 31, 2024"

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_MONTH_NUMBERS = {"sept": 9} | {
    name: number for number, month in enumerate(_MONTHS, 1) for name in (month, month[:3])
}
_MONTH = rf"(?:{'|'.join(_MONTH_NUMBERS)})\.?"
_WEEKDAY = r"(?:\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,?[ ])?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_GAP = r"[ \xa0]{1,2}"
# The guards at each end keep a Nerdle equation, or part of a longer number, from being a date.
_DATE = re.compile(
    rf"""(?<![^\W_])(?<!\d[-+*/.])
    (?: (?P<figures>\d{{4}}[-/.]\d\d?[-/.]\d\d?
          | \d\d?(?:[-/.]\d\d?[-/.]|\.[ ]\d\d?\.[ ])(?:\d\d){{1,2}})
      | (?P<compact>20\d\d[01]\d[0-3]\d)
      | {_WEEKDAY}(?P<named>{_DAY}{_GAP}(?:of[ ])?{_MONTH},?{_GAP}\d{{4}}
          | {_MONTH}{_GAP}{_DAY}(?:,|,?{_GAP})\d{{4}}
          | \d\d?[-/]{_MONTH}[-/](?:\d\d){{1,2}} | {_MONTH}[-/]\d\d?[-/]\d{{4}}) )
    (?:(?:T|,?[ ])\d\d?:\d\d(?::\d\d(?:[.,]\d{{3,9}})?)?(?:[ \u202f]?[ap]m\b)?
        (?:[ ]?(?:Z|UTC|GMT)\b)?(?:[ ]?[-+]\d\d(?::?\d\d)?\b)?)?
    (?![^\W_]|[-+*/.=]\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_DAYS_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
_ORDER_NAMES = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}


class UnsettledDatesError(InputError):
    """The dates are in doubt, and either an option or an edit would settle them."""

    def __init__(self, cause: str, by_option: str = "", by_edit: str = "") -> None:
        super().__init__(f"{cause} {by_option}".strip())
        self._without_options = f"{cause} {by_edit}"

    def without_options(self) -> InputError:
        """Return the error for a command that has no --start or --date-order."""
        return InputError(self._without_options)


def read_date(given: date | str, option: str, order: DateOrder | None) -> date:
    """Return the date that the user gave. `option` is what an error message calls it."""
    if isinstance(given, date):
        return given.date() if isinstance(given, datetime) else given
    text = given.strip()
    if text.lower() in _DAYS_FROM_TODAY:
        return date.today() + timedelta(_DAYS_FROM_TODAY[text.lower()])
    if not _DATE.fullmatch(text):
        raise InputError(f"Cannot read {option} {given!r}. Write it as {FORMS}, or today.")
    return date.fromisoformat(with_iso_dates(text, option, order))


def with_iso_dates(text: str, name: str, order: DateOrder | None) -> str:
    """Return `text` with each date written as 2024-03-31, without its weekday or its time."""
    if order not in (None, *get_args(DateOrder)):
        raise InputError(f"There is no date order {order!r}. Use dmy, mdy or ymd.")
    settled = order or _only_order(list(_DATE.finditer(text)), name)

    def as_iso(found: re.Match[str]) -> str:
        day = _reading(found, settled)
        if day is None:
            how = f" when read {_ORDER_NAMES[settled]}" if order and _is_unordered(found) else ""
            raise InputError(f"{_cite(found, name)} is no date in the calendar{how}. Correct it.")
        return day.isoformat()

    return _DATE.sub(as_iso, text)


def _only_order(dates: Sequence[re.Match[str]], name: str) -> DateOrder:
    """Return the order of day, month and year in which every date is valid.

    Raises InputError if two orders are valid and give different dates.
    """
    unordered = list(filter(_is_unordered, dates))
    orders: list[DateOrder] = ["dmy", "mdy"]
    if unordered and all(re.fullmatch(r"\d\d-\d\d-\d\d", each["figures"]) for each in unordered):
        orders.append("ymd")
    settler = None
    for found in unordered:
        fitting = [order for order in orders if _reading(found, order)]
        if not fitting and settler and (_reading(found, "dmy") or _reading(found, "mdy")):
            raise InputError(
                f"{_cite(found, name)} cannot be {_ORDER_NAMES[orders[0]]}, as {settler[0]} is. "
                "Write all the dates in one order."
            )
        if not fitting:
            return orders[0]  # This is no date in any order, which the caller reports.
        if fitting != orders:
            orders, settler = fitting, found
    for found in unordered:
        readings = {_reading(found, order): order for order in orders}
        if len(readings) > 1:
            either = " or ".join(f"{day} ({order})" for day, order in readings.items())
            raise UnsettledDatesError(
                f"{_cite(found, name)} is ambiguous: it may be {either}.",
                f"Choose with --date-order, as in --date-order {orders[0]}.",
                f"Write dates with the year first, as in {next(iter(readings))}.",
            )
    return orders[0]


def _is_unordered(found: re.Match[str]) -> bool:
    return bool(found["figures"]) and not found["figures"][:4].isdecimal()


def _reading(found: re.Match[str], order: DateOrder) -> date | None:
    if compact := found["compact"]:
        parts = {"y": compact[:4], "m": compact[4:6], "d": compact[6:]}
    elif named := found["named"]:
        parts = dict(zip("dy", re.findall(r"\d+", named), strict=True))
        words = re.findall("[a-z]+", named.lower())
        parts["m"] = str(
            next((_MONTH_NUMBERS[word] for word in words if word in _MONTH_NUMBERS), 0)
        )
    else:
        figures = re.findall(r"\d+", found["figures"])
        parts = dict(zip(order if _is_unordered(found) else "ymd", figures, strict=True))
    century = 2000 if len(parts["y"]) <= 2 else 0
    try:
        return date(century + int(parts["y"]), int(parts["m"]), int(parts["d"]))
    except ValueError:
        return None


def _cite(found: re.Match[str], name: str) -> str:
    if found[0] == found.string:
        return f"{name} {found[0]}"
    line = found.string.count("\n", 0, found.start()) + 1
    return f"{name}, line {line}: {found[0]}"
