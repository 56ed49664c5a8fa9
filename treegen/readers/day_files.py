"""Reads a folder with one JSON file for each day, as programs that collect the answers keep."""

from itertools import chain, islice
from pathlib import Path
from typing import Any

from lookup.errors import InputError
from treegen.readers.dates import ISO_DATE, DateOrder, with_iso_dates
from treegen.readers.literals import decode_literal
from treegen.readers.textfile import printable, read_text, source_name

MAX_FILES = 20_000
_PATTERNS = "*", "*/*", "*/*/*"  # down to 2024/03/15.json
_WORD_KEYS = "solution", "answer", "word"
_DATE_KEYS = "print_date", "date"


def filed_days(
    folder: Path, order: DateOrder | None, limit_bytes: int
) -> list[tuple[str, str, str]]:
    """Return each ISO date, its word and its file. The date is in the file, or else in its name.

    Files without a word are passed over, since a server's refusals get saved too.
    """
    name, found, left = source_name(folder), [], limit_bytes
    for file in _files(folder, name):
        if (left := left - file.stat().st_size) < 0:
            raise InputError(f"The files in {name} are over {limit_bytes >> 20} MB. Give fewer.")
        where, in_name = source_name(file), file.relative_to(folder).with_suffix("").as_posix()
        value = decode_literal(read_text(file, limit_bytes), where)
        found += [(printable(day or in_name), word, where) for day, word in _days_in(value)]
    # They are read together, since one date can show the order of the rest.
    dates = with_iso_dates("\n".join(day for day, _, _ in found), name, order).split("\n")
    days = []
    for text, (_, word, where) in zip(dates, found, strict=False):
        if not (day := ISO_DATE.search(text)):
            raise InputError(f"{where} has a word but no date. Name it as in 2024-03-31.json.")
        days.append((day[0], word, where))
    if not days:
        raise InputError(
            f"{name} is a folder with no day's word. Give one file of dates and words, or a folder "
            'of files such as 2024-03-31.json, each like {"solution": "crane"}.'
        )
    return days


def _files(folder: Path, name: str) -> list[Path]:
    found = chain.from_iterable(folder.glob(f"{each}.[jJ][sS][oO][nN]") for each in _PATTERNS)
    files = sorted(islice(found, MAX_FILES + 1))
    if len(files) > MAX_FILES:
        raise InputError(f"{name} has over {MAX_FILES:,} JSON files. Give a folder of days alone.")
    return [
        file
        for file in files
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(folder).parts)
    ]


def _days_in(value: Any) -> list[tuple[str | None, str]]:
    """Return the outermost words. Those further in are something else, such as guesses."""
    level = [value]
    while level:
        objects = [part for part in level if isinstance(part, dict)]
        if days := [
            (_text_at(each, _DATE_KEYS), word)
            for each in objects
            if (word := _text_at(each, _WORD_KEYS))
        ]:
            return days
        arrays = [part for part in level if isinstance(part, list)]
        level = list(chain(*arrays, *(each.values() for each in objects)))
    return []


def _text_at(fields: dict[str, Any], keys: tuple[str, ...]) -> str | None:
    lowered = {key.lower(): value for key, value in fields.items() if isinstance(value, str)}
    return next((lowered[key].strip() for key in keys if key in lowered), None)
