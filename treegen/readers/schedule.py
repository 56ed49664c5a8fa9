"""Reads a schedule, which is the user's own list of each day's word.

See docs/player/grids-and-absurdle.md.
"""

import os
import re
from collections.abc import Iterable
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from lookup import InputError, NoResultError
from lookup.spelling import Spelling
from treegen.readers.archives import archived_days
from treegen.readers.cells import is_symbols, matches_heading, unquote
from treegen.readers.dates import (
    FORMS,
    ISO_DATE,
    DateOrder,
    UnsettledDatesError,
    read_date,
    with_iso_dates,
)
from treegen.readers.day_files import filed_days
from treegen.readers.day_numbers import day_offsets
from treegen.readers.flow import flow_entries
from treegen.readers.lists import keeping_apostrophes, parse_document, visible_text
from treegen.readers.records import (
    TOP_RECORDS,
    USUAL_LENGTH,
    Document,
    Record,
    Request,
    quoted,
)
from treegen.readers.table import table_entries
from treegen.readers.textfile import TextSource, download_text, is_url, read_text, source_name

MAX_SCHEDULE_BYTES = 4 << 20

# A start date is called the start, or is alone on its line. Any other date may only say when the
# file was exported.
_START = re.compile(
    rf"""(?:\b(?:start(?:s|ed|ing)?|begins?|first|from|since|epoch)(?:[ _-]?(?:date|day|on))?
        [ \t"':=,;]{{1,6}}
        | ^[ \t"\#/]{{0,6}}(?={ISO_DATE.pattern}[ \t",;]*$))({ISO_DATE.pattern})""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_DATE_HEADINGS = ("date", "day", "datum", "fecha")


class Day(NamedTuple):
    """A date and its word, as the file spells it."""

    day: date
    word: str


def scheduled_word(
    schedule: TextSource,
    day: date | str = "today",
    *,
    start: date | str | None = None,
    date_order: DateOrder | None = None,
    length: int = USUAL_LENGTH,
    tiles: Iterable[str] = (),
) -> str:
    """Return the word for `day`, as the file spells it.

    The file has a date beside each word, or it lists a word a day from `start`, which it may give
    itself. `date_order` says how to read a date such as 01/02/2024, and `length` tells the words
    from other cells, counted in the game's `tiles` if it has any. Raises NoResultError if the file
    has no word for the day, and InputError if it cannot be read.
    """
    wanted, name = read_date(day, "--date", date_order), source_name(schedule)
    spelling = Spelling(tiles=tuple(tiles))
    days = read_days(
        schedule, start=start, date_order=date_order, length=length, tiles=spelling.tiles
    )
    words = {spelling.normalise(each.word): each.word for each in days if each.day == wanted}
    if len(words) > 1:
        both = " and ".join(map(quoted, list(words.values())[:2]))
        raise InputError(f"{name} gives both {both} for {wanted}. Keep one.")
    if not words:
        raise NoResultError(
            f"{name} has no word for {wanted}. Its days run from {min(days).day} to "
            f"{max(days).day}. Add the day, or give another --date."
        )
    word, as_spelt = words.popitem()
    if len(word) != length:
        raise InputError(
            f"{name} gives {quoted(as_spelt)} for {wanted}, which is not a word of {length} "
            "letters. Correct it, or add a header that names the right column `word`."
        )
    return as_spelt


def read_days(
    source: TextSource,
    *,
    start: date | str | None = None,
    date_order: DateOrder | None = None,
    length: int = USUAL_LENGTH,
    tiles: tuple[str, ...] = (),
) -> list[Day]:
    """Return the days of a schedule in the file's order. The options are `scheduled_word`'s.

    `source` may be a folder with a JSON file for each day.
    Where the file has a date beside each word, its days are returned as they stand: a date may
    come twice, and a word may have another length. Raises InputError if the file cannot be read,
    or has no words.
    """
    name = source_name(source)
    first = None if start is None else read_date(start, "--start", date_order)
    if source != "-" and os.path.isdir(folder := os.path.expanduser(source)):
        _refuse_start(first, name)
        filed = filed_days(Path(folder), date_order, MAX_SCHEDULE_BYTES)
        return [_day(_iso(day, file), word, file) for day, word, file in filed]
    read = download_text if is_url(source) else read_text
    text = with_iso_dates(visible_text(read(source, MAX_SCHEDULE_BYTES)), name, date_order)
    request = Request(length=length, spelling=Spelling(tiles=tiles))
    if archived := archived_days(text, name, request):
        _refuse_start(first, name)
        return [_day(_iso(day, name), word, name) for day, word in archived]
    document = parse_document(keeping_apostrophes(text, request), name, request)
    if _is_dated(document):
        _refuse_start(first, name)
        days = _dated_days(document, request)
    else:
        days = _ordered_days(document, request, first or _stated_start(text, name))
    if not days:
        raise InputError(f"{name} has no words. Give a word for each day.")
    return days


def _day(day: date, word: str, where: str) -> Day:
    """A space is left to the callers, since a row such as `no game` spoils only its own day."""
    if not is_symbols(word.replace(" ", "_")):
        raise InputError(
            f"{where} gives {quoted(word)} for {day}, and a word cannot be empty or hold a control "
            "code, a comma or a semicolon. Correct or remove that row."
        )
    return Day(day, word)


def _refuse_start(start: date | None, name: str) -> None:
    if start is not None:
        raise InputError(f"{name} has dates of its own. Drop --start.")


def _has_date(record: Record) -> bool:
    return any(map(ISO_DATE.search, record.cells))


def _is_dated(document: Document) -> bool:
    """Return whether dates stand beside the words, and not only in titles above the list."""
    dated = [record for record in document.records if _has_date(record)]
    if len(dated) == 1:
        return dated[0] is document.records[-1] and len(dated[0].cells) > 1
    return bool(dated) and (
        document.records.index(dated[-1]) >= TOP_RECORDS or 3 * len(dated) > len(document.records)
    )


def _dated_days(document: Document, request: Request) -> list[Day]:
    first = next(index for index, record in enumerate(document.records) if _has_date(record))
    # Below the header, a record without a date is a month's heading, a note or a total.
    records = [
        record
        for index, record in enumerate(document.records)
        if _has_date(record) or index < first + TOP_RECORDS
    ]
    entries = table_entries(document._replace(records=records), request)
    if entries is None or entries.lines is None:
        raise InputError(
            f"{document.name}, line {records[first].line}: cannot tell the word of each date "
            f"({quoted(records[first].text)}). Put a date and its word on each line."
        )
    record_at = {record.line: record for record in records}
    pairs = [
        (record_at[line], word) for line, word in zip(entries.lines, entries.words, strict=True)
    ]
    above = [record for record in records if pairs and record.line < pairs[0][0].line]
    header = above[-1] if above else Record(0, [])
    for record, word in pairs:
        unheaded = record.cells[len(header.cells) :] if len(header.cells) > 1 else []
        if word not in unheaded and any(
            each.isalpha() and len(each) == len(word) for each in unheaded
        ):
            raise InputError(
                f"{_place(document, record)}: there is a word past the last column "
                f"({quoted(record.text)}). Give it a row with its date, or its column a heading."
            )
    return [
        _day(_date_of(record, header, document.name), word, _place(document, record))
        for record, word in pairs
        if _has_date(record)
    ]


def _place(document: Document, record: Record) -> str:
    return f"{document.name}, {'line' if document.separator else 'item'} {record.line}"


def _date_of(record: Record, header: Record, name: str) -> date:
    dates = [(at, day) for at, cell in enumerate(record.cells) for day in ISO_DATE.findall(cell)]
    exact = {day for at, day in dates if header.cell(at).lower() in _DATE_HEADINGS}
    named = {day for at, day in dates if matches_heading(header.cell(at), _DATE_HEADINGS)}
    days = exact or named or {day for _, day in dates}
    if len(days) > 1:
        raise InputError(
            f"{name}, line {record.line}: there are two dates ({quoted(record.text)}). "
            "Give each day a line, or add a header that names the right column `date`."
        )
    return _iso(days.pop(), name)


def _stated_start(text: str, name: str) -> date | None:
    starts = set(_START.findall(text))
    if len(starts) > 1:
        raise UnsettledDatesError(
            f"{name} has more than one start date.",
            "Choose with --start DATE.",
            "Keep one, or put a date beside each word.",
        )
    return _iso(starts.pop(), name) if starts else None


def _ordered_days(document: Document, request: Request, start: date | None) -> list[Day]:
    """Return the days of a list that has no dates, but one word a day from `start`.

    Skipping a word would move all the later days, so a bad word is an error here.
    """
    if document.records and (opening := _dated_word(document.records[0], request)):
        start = start or opening.day
        document = document._replace(
            records=[document.records[0]._replace(cells=[opening.word]), *document.records[1:]]
        )
    document = document._replace(
        records=[record for record in document.records if not _has_date(record)]
    )
    table = table_entries(document, request)
    entries = table or flow_entries(document, request)
    if not entries.words:
        return []
    if start is None:
        otherwise = (
            f"or write each date with its year, as in {FORMS}. "
            "A spreadsheet saves a date as a number, such as 44366, unless its cell is a date."
        )
        raise UnsettledDatesError(
            f"{document.name} has no dates beside its words.",
            f"Give the first word's day with --start DATE, {otherwise}",
            f"Give the first word's day on a top line such as `start: 2021-06-19`, {otherwise}",
        )
    offsets = day_offsets(document, entries)
    pairs = [(n, word) for n, word in zip(offsets, entries.words, strict=True) if n is not None]
    for _, word in pairs:
        if len(request.spelling.normalise(word)) != request.length:
            raise InputError(
                f"{document.name}: {quoted(word)} is not a word of {request.length} letters, and "
                "in an ordered list it would move the later days. Correct it, or remove it."
            )
    if max(pairs)[0] > (date.max - start).days:
        raise InputError(f"{document.name} runs past the calendar's end. Give an earlier start.")
    return [_day(start + timedelta(n), word, document.name) for n, word in pairs]


def _dated_word(record: Record, request: Request) -> Day | None:
    """Return the day in `record` if it is only a date and a word, as a list's first may be."""
    cells = [unquote(piece) for cell in record.cells for piece in re.split(r"[\s,;]+", cell)]
    if len(cells) != 2 or _START.search(record.text):
        return None
    day, word = cells
    is_dated_word = ISO_DATE.fullmatch(day) and request.size(word) == request.length
    return Day(_iso(day, "The schedule"), word) if is_dated_word else None


def _iso(text: str, name: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InputError(f"{name}: {text} is no date in the calendar. Correct it.") from None
