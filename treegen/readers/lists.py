"""The one reader for lists as people save them.

1. `textfile` turns the bytes into text.
2. `scripts` takes the words out of a program, and `wrappers` out of a few other formats.
3. `delimited` or `literals` splits the text into a `Document`, whose records hold cells.
4. `table` or `flow` picks out the `Entries`: the cells that should be words, and their counts.

`treegen.game.selection` then makes a `WordList` of the entries.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path

from lookup.spelling import INVISIBLE
from lookup.tiles import APOSTROPHES
from lookup.treefile import MAX_WORDS
from treegen.readers.delimited import split_text
from treegen.readers.flow import flow_entries
from treegen.readers.literals import is_literal, parse_literal
from treegen.readers.records import MAX_LINES, Document, Entries, Request, too_many_words
from treegen.readers.scripts import parse_script
from treegen.readers.table import table_entries
from treegen.readers.textfile import TextSource, decode, read_bytes, source_name
from treegen.readers.wrappers import unwrapped

MAX_LIST_BYTES = 50 << 20
_APOSTROPHES_AS_LETTERS = str.maketrans(dict.fromkeys(APOSTROPHES, "ʼ"))
_CODE_FENCE = re.compile(r"```\w*$", re.MULTILINE)


def read_entries(source: TextSource, request: Request) -> Entries:
    """Return the entries of a file, or of standard input."""
    text, encoding = decode(read_bytes(source, MAX_LIST_BYTES), source_name(source))
    name = Path(source_name(source)).name  # It goes into tree files and pages, so no folder.
    entries = parse_entries(text, name, request)
    if encoding != "UTF-8":
        return replace(entries, notes=[f"decoded as {encoding}", *entries.notes])
    return entries


def visible_text(text: str) -> str:
    """Return `text` without what pasting adds: invisible marks, and a chat's code fences."""
    for mark in INVISIBLE:
        text = text.replace(mark, "")
    return _CODE_FENCE.sub("", text) if "```" in text else text


def keeping_apostrophes(text: str, request: Request) -> str:
    """If a tile has an apostrophe, write it in its form as a letter, which is never a quote."""
    if set(APOSTROPHES).isdisjoint("".join(request.spelling.tiles)) or is_literal(text):
        return text
    return text.translate(_APOSTROPHES_AS_LETTERS)


def parse_document(text: str, name: str, request: Request) -> Document:
    if text.count("\n") > MAX_LINES:
        raise too_many_words(name)
    if script := parse_script(text, name, request):
        return script
    text, notes = unwrapped(text, name)
    role = request.role
    document = parse_literal(text, name, role) if is_literal(text) else split_text(text, name)
    return document._replace(notes=notes + document.notes)


def parse_entries(text: str, name: str, request: Request) -> Entries:
    document = parse_document(keeping_apostrophes(visible_text(text), request), name, request)
    entries = table_entries(document, request) or flow_entries(document, request)
    if len(entries.words) > MAX_WORDS:
        raise too_many_words(name)
    return entries


def given_entries(source: Mapping[str, float] | Iterable[str], name: str) -> Entries:
    """Return the entries for words that a program passes, which have no layout to work out."""
    words = list(islice(source, MAX_WORDS + 1))
    if len(words) > MAX_WORDS:
        raise too_many_words(name)
    counts = [str(source[word]) for word in words] if isinstance(source, Mapping) else None
    return Entries(name, [str(word).strip() for word in words], counts, any_symbols=True)
