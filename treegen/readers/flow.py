"""Reads a flow: a document in which every cell is a word, with one or many on a line."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from lookup.treefile import MAX_WORDS
from treegen.readers.cells import (
    HEADINGS,
    LONE_HEADINGS,
    WORD_HEADINGS,
    has_digit,
    pieces,
    unquote,
)
from treegen.readers.records import (
    SAMPLE_RECORDS,
    TOP_RECORDS,
    Document,
    Entries,
    Record,
    Request,
    quoted,
    skipped_top,
    too_many_words,
)

Size = Callable[[str], int]  # how many tiles a cell would take

_OTHER_SEPARATORS = re.compile(r"[,;\t]")
# A first line is a title if at least this many words below it all have another length.
_ENOUGH_WORDS = 4


def flow_entries(document: Document, request: Request) -> Entries:
    records = [record for record in document.records if record.line]
    sample = records[:SAMPLE_RECORDS]
    one_a_line = 2 * sum(len(record.cells) == 1 for record in sample) > len(sample)
    lengths = Counter(
        request.size(cell) for record in sample for cell in record.cells[:SAMPLE_RECORDS] if cell
    )
    usual = request.length or max(lengths, key=lengths.__getitem__, default=0)

    top = 0
    if request.header or (request.header is None and document.separator is not None):
        top = _top_records(sample, usual, one_a_line, request.size)
    if request.header and not top:
        top = 1
    words: list[str] = []
    for record in records[top:]:
        # Here a space is more likely inside a phrase than between two words.
        cells = [record.text] if one_a_line and document.separator == " " else record.cells
        for cell in cells:
            words += (cell,) if cell.isalnum() else _words_in(cell, usual, request.size)
            if len(words) > MAX_WORDS:
                raise too_many_words(document.name)

    notes = skipped_top(records[:top]) + document.notes
    if words and (document.separator is None or not one_a_line):
        notes.insert(0, f"read as words {document.form}")
    elif words and not top and request.header is None and records[0].text.lower() in WORD_HEADINGS:
        notes.insert(
            0, f"read the first line, {quoted(records[0].text)}, as a word; --header skips it"
        )
    return Entries(document.name, words, notes=notes, guesses=document.guesses)


def _words_in(cell: str, usual: int, size: Size) -> Iterator[str]:
    """Yield the words in a cell.

    A phrase is split only if its parts are plainly words. Otherwise it stays whole, and is later
    left out with a note.
    """
    for piece in filter(None, map(unquote, _OTHER_SEPARATORS.split(cell))):
        parts = [unquote(part) for part in piece.split(maxsplit=MAX_WORDS)]
        if all(size(part) == usual or has_digit(part) for part in parts):
            yield from parts
        else:
            yield piece


def _top_records(sample: list[Record], usual: int, one_a_line: bool, size: Size) -> int:
    """Return how many of the first records are titles or a header."""
    top = 0
    for index, record in enumerate(sample[:TOP_RECORDS]):
        parts = [piece.lower().rstrip(":") for piece in pieces(record)]
        has_heading = not LONE_HEADINGS.isdisjoint(parts)
        if has_heading and HEADINGS.issuperset(parts):
            return index + 1
        below = [size(cell) for each in sample[index + 1 :] for cell in each.cells[:TOP_RECORDS]]
        misfits = sum(size(part) != usual for part in parts)
        if len(parts) == 1:
            if not misfits:
                break
            if len(below) >= _ENOUGH_WORDS and set(below) == {usual}:
                top = index + 1
            continue
        is_phrase = 2 * misfits >= len(parts)
        if one_a_line:
            is_title = is_phrase or has_heading
        else:
            is_title = is_phrase and 5 * below.count(usual) > 4 * len(below)
        if not is_title:
            break
        top = index + 1
    return top
