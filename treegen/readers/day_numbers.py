"""Finds the puzzle numbers in a schedule that has no dates."""

import re
from itertools import pairwise

from lookup.errors import InputError
from treegen.readers.cells import LONGEST_CELL, MAX_COLUMNS, is_index
from treegen.readers.header import NO_VALUE
from treegen.readers.records import Document, Entries, Record, quoted

_DAY = r"(?:day|puzzle|wordle|game)"
_COUNTER = r"(?:\#|no|nr|num|number|id|index)"
_DAY_HEADING = re.compile(rf"(?:{_DAY}[ _-]?){{1,2}}{_COUNTER}?\.?", re.IGNORECASE)
_COUNTER_HEADING = re.compile(rf"{_COUNTER}\.?", re.IGNORECASE)
_NUMBER = re.compile(
    rf"""(?:{_DAY}[ ]?)?[#.):]*
    (?:(?P<grouped>[1-9]\d?[,.\s]\d{{3}})|(?P<plain>\d{{1,6}})(?:[.,]0+)?)  # 1,000, or 2.0 for 2
    [#.):]*""",
    re.IGNORECASE | re.VERBOSE,
)
_LAST_DAY_OF_A_MONTH = 31


def day_offsets(document: Document, entries: Entries) -> list[int | None]:
    """Return each word's days from the start, going by the puzzles' numbers or else its place.

    Where the numbers decide, a word without one has no day.
    """
    if not entries.lines:
        return list(range(len(entries.words)))
    place_of = {record.line: place for place, record in enumerate(document.records)}
    places = [place_of[line] for line in entries.lines]
    records = [document.records[place] for place in places]
    above = document.records[: places[0]]
    word_column = records[0].cells.index(entries.words[0])
    columns = range(min(max(len(record.cells) for record in [*above, records[0]]), MAX_COLUMNS))

    def headed(heading: re.Pattern[str]) -> list[int]:
        return [n for n in columns if any(heading.fullmatch(record.cell(n)) for record in above)]

    days, counters = headed(_DAY_HEADING), headed(_COUNTER_HEADING)
    for column in dict.fromkeys([*days, *columns]):
        if column == word_column or not (column in days or _may_be_numbers(records[0], column)):
            continue
        numbers = [_number(record.cell(column)) for record in records]
        filled = [number for number in numbers if number is not None]
        strays = [
            record
            for record, number in zip(records, numbers, strict=True)
            if number is None and record.cell(column).lower() not in NO_VALUE
        ]
        if len(filled) <= len(strays) or _are_days_of_months(filled):
            continue
        if column in days and strays:
            raise InputError(
                f"{document.name}, line {strays[0].line}: {quoted(strays[0].cell(column))} is not "
                "a puzzle's number. Correct it, or leave the cell empty if the word has no day."
            )
        is_puzzle_number = column in days and max(filled) > _LAST_DAY_OF_A_MONTH
        if len(set(filled)) < len(filled) and not is_puzzle_number:  # which may have had two words
            continue
        is_whole = len(filled) == len(numbers) or (column in counters and not strays)
        if column in days or (is_whole and _count_days(filled, column < word_column)):
            lowest = min(filled)
            return [None if number is None else number - lowest for number in numbers]
    return [place - places[0] for place in places]


def _may_be_numbers(first: Record, column: int) -> bool:
    return _number(first.cell(column)) is not None or first.cell(column).lower() in NO_VALUE


def _number(cell: str) -> int | None:
    found = _NUMBER.fullmatch(cell[:LONGEST_CELL])
    return int(found["plain"] or re.sub(r"\D", "", found["grouped"])) if found else None


def _are_days_of_months(numbers: list[int]) -> bool:
    """Return whether the numbers rise, except where a month seems to end, as in 30, 31, 1."""
    falls = [before - after for before, after in pairwise(numbers) if after < before]
    in_month = min(numbers) > 0 and max(numbers) <= _LAST_DAY_OF_A_MONTH
    return in_month and min(falls, default=0) > 3 * 7


def _count_days(numbers: list[int], leads: bool) -> bool:
    """Numbers after the words may be counts, so there they must have no gaps."""
    in_order = sorted(numbers) in (numbers, numbers[::-1])
    return is_index(list(map(str, numbers))) or (leads and in_order)
