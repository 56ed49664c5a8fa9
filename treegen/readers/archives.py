"""Reads the two shapes of JSON in which past answers are published, other than a table.

    {"solution": "brick", "print_date": "2025-03-02", ...}    the Times's reply for one day
    {"crane": ["2024-03-13", "2024-03-15"], ...}              each word with its dates

The Times's objects may stand alone, one to a line, or anywhere inside arrays and objects.
"""

from collections.abc import Iterator
from typing import Any

from lookup.errors import InputError
from treegen.readers.dates import ISO_DATE
from treegen.readers.literals import decode_literal, is_literal
from treegen.readers.records import Request, quoted


def archived_days(text: str, name: str, request: Request) -> list[tuple[str, str]]:
    """Return each ISO date with its word, or nothing if `text` has neither shape."""
    if not is_literal(text):
        return []
    value = decode_literal(text, name)
    objects = [part for part in _parts(value) if isinstance(part, dict)]
    replies = [each for each in objects if "print_date" in each]
    if any("solution" in reply for reply in replies):
        return [_day_of_reply(reply, name) for reply in replies]
    for each in objects:
        if days := _days_of_words(each, request):
            return days
    return []


def _day_of_reply(reply: dict[str, Any], name: str) -> tuple[str, str]:
    day, word = reply["print_date"], reply.get("solution")
    if not (_is_date(day) and isinstance(word, str)):
        raise InputError(
            f"{name} has an object with the print_date {quoted(str(day))} and the solution "
            f"{quoted(str(word))}. Give it a date and a word, or remove it."
        )
    return day.strip(), word.strip()


def _days_of_words(value: dict[str, Any], request: Request) -> list[tuple[str, str]]:
    """Return the days of an object whose keys are words, and whose arrays hold their dates."""
    if not any(isinstance(inner, list) for inner in value.values()):
        return []
    if 2 * sum(request.size(key.strip()) == request.length for key in value) <= len(value):
        return []
    days = []
    for word, inner in value.items():
        cells = [part.strip() for part in _parts(inner) if isinstance(part, str)]
        # Anything but dates and puzzle numbers shows that the key is a heading, such as "words".
        if not all(_is_date(cell) or cell.isdecimal() for cell in cells):
            return []
        dates = list(filter(_is_date, cells))
        if cells and not dates:
            return []
        days += [(day, word.strip()) for day in dates]
    return days


def _is_date(value: Any) -> bool:
    return isinstance(value, str) and bool(ISO_DATE.fullmatch(value.strip()))


def _parts(value: Any) -> Iterator[Any]:
    """Yield `value` and everything inside it, in the text's order."""
    waiting = [value]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, dict | list):
            waiting += reversed(part.values() if isinstance(part, dict) else part)
