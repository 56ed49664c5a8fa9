"""Splits plain text and CSV into cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from lookup.treefile import MAX_WORDS
from treegen.readers.cells import MAX_COLUMNS, is_equation, is_letters, is_symbols, unquote
from treegen.readers.records import (
    MAX_CELLS,
    SAMPLE_RECORDS,
    TOP_RECORDS,
    Document,
    Record,
    left_out,
    too_many_words,
)

# Where two split a file equally well, the earlier is its separator.
_SEPARATORS = "\t;,|:"
_SAMPLE_COLUMNS = 1000
# The # in `Wordle #,Date` or in `cigar #12` does not start a comment.
_COMMENT = re.compile(r"\s#(?![\d,;\t\"]).*")
_SPACED_CELL = re.compile(r'"[^"]*"|\S+')
_SPACE_IN_THOUSANDS = re.compile(r"[\xa0\u202f](?<=\d.)(?=\d{3}\b)")


def split_text(text: str, name: str) -> Document:
    cells = max(text.count('"') // 2, *map(text.count, _SEPARATORS))
    if cells > MAX_CELLS:
        raise too_many_words(name)
    lines = text.split("\n")
    comments = _blank_comments(lines) if "#" in text or "//" in text else []
    if sum(1 for line in lines if line.strip(" \t,;")) > MAX_WORDS + TOP_RECORDS:
        raise too_many_words(name)
    if not text.isascii():
        lines = [_SPACE_IN_THOUSANDS.sub("", line) for line in lines]
    separator = _choose_separator(lines)
    if separator == " ":
        _limit_spaced_cells(lines, name)
    notes = left_out(comments, "comment line", "comment lines")
    return Document(name, _records(lines, separator), separator, notes)


def _blank_comments(lines: list[str]) -> list[str]:
    """Remove the comments from `lines` in place, and return the lines that were all comment.

    Those lines are left blank, so that the others keep their numbers.
    """
    comments = []
    for index, line in enumerate(lines):
        if line.lstrip().startswith(("#", "//")):
            comments.append(line)
            lines[index] = ""
        elif "#" in line and (comment := _COMMENT.search(line)):
            is_quoted = line.count('"', 0, comment.start()) % 2
            if not is_quoted:
                lines[index] = line[: comment.start()]
    return comments


def _choose_separator(lines: list[str]) -> str:
    """Return the separator that leaves a word in a cell of its own on the most lines.

    In `cigar 1,234`, for example, a space does that and a comma does not.
    """
    filled = filter(None, (line[:_SAMPLE_COLUMNS].strip() for line in lines))
    sample = list(islice(filled, SAMPLE_RECORDS))

    def is_used(separator: str) -> bool:
        # Bars and colons may be a game's own symbols, so most lines must have one.
        needed = len(sample) // 2 if separator in "|:" else 0
        return sum(separator in line for line in sample) > needed

    def lines_with_words(separator: str) -> tuple[int, int]:
        records = [record.cells[:MAX_COLUMNS] for record in _records(sample, separator)]
        return (
            sum(any(is_letters(cell) or is_equation(cell) for cell in cells) for cells in records),
            sum(any(map(is_symbols, cells)) for cells in records),
        )

    used = list(filter(is_used, _SEPARATORS))
    if not used:
        return " "
    # A line such as `drag queen,12` reads better by spaces, and must not outvote a whole table.
    if in_every_line := [each for each in used if all(each in line for line in sample)]:
        best = max(in_every_line, key=lines_with_words)
        if 2 * lines_with_words(best)[0] > len(sample):
            return best
    return max([*used, " "], key=lines_with_words)


def _limit_spaced_cells(lines: list[str], name: str) -> None:
    """Refuse too many cells. They are counted in slices, so a huge line is never split whole."""
    cells, size = 0, 1 << 20
    for line in lines:
        for start in range(0, len(line), size):
            cells += len(line[start : start + size].split())
            if cells > MAX_CELLS:
                raise too_many_words(name)


def _records(lines: list[str], separator: str) -> list[Record]:
    if separator == " ":
        split = (_SPACED_CELL.findall(line) if '"' in line else line.split() for line in lines)
        return list(_tidy(enumerate(split, 1)))
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        return list(_tidy((reader.line_num, cells) for cells in reader))
    except csv.Error:
        # A stray quote must not swallow the lines after it.
        return list(_tidy(enumerate((line.split(separator) for line in lines), 1)))


def _tidy(records: Iterable[tuple[int, list[str]]]) -> Iterator[Record]:
    for line, raw in records:
        cells = list(map(unquote, raw))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Record(line, cells)
