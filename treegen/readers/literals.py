"""Splits JSON, and arrays pasted from JavaScript or Python, into cells. Nothing is run.

The json5 library would not do. It refuses statements, backticks, # comments, bare words, JSON Lines
and numbers such as 01234, and takes over a second for the accepted words.
"""

import json
import re
from collections import Counter
from itertools import chain, islice
from typing import Any

from lookup.errors import InputError
from lookup.treefile import MAX_WORDS
from treegen.readers.cells import COUNT_HEADINGS, MAX_COLUMNS, ROLE_NAMES, matches_heading
from treegen.readers.dates import ISO_DATE
from treegen.readers.records import (
    MAX_CELLS,
    TOP_RECORDS,
    Document,
    Record,
    Role,
    examples,
    too_many_words,
)

MAX_NESTING = 8

_COMMENT = r"//[^\n]*+|\#[^\n]*+|/\*.*?(?:\*/|\Z)"
# A literal starts with any comments and then a bracket, which may come after code such as
# `const words: string[] = new Set(`.
PREAMBLE = rf"""(?:\s++|(?>{_COMMENT})|["']use[ ]strict["'];?)*+"""
ASSIGNMENT = (
    r"(?:(?:[A-Za-z_$][\w.$ \xa0\t:<>\[\]]{0,80}=|export[ ]default)\s*+(?:[\w. ]{0,20}\(\s*+)?)"
)
_START = re.compile(
    rf"""{PREAMBLE}{ASSIGNMENT}?
    [\[{{](?=\s|["'`\[\]{{}}/]|[\w$]+\s*[,:\]]|\Z)""",
    re.DOTALL | re.VERBOSE,
)
_STRING = "|".join(rf"{quote}(?:\\.|[^{quote}\\\n])*+{quote}?" for quote in "\"'`")
_TOKEN = re.compile(rf"(?P<comment>{_COMMENT})|(?P<string>{_STRING})|[\w$.+-]++", re.DOTALL)
_LAST_COMMA = re.compile(r",(?=\s*+[\]}])")
_NAME_OR_VALUE = re.compile(r'"((?:\\.|[^"\\])*+)"(\s*+[:=])?|[\[{]')
_MAX_TOKENS = 2 * MAX_WORDS + 100
# Numbers stay as they are written, like every other cell.
_MOST_WORDS_A_DAY = 10


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A date may come twice, with two words. Spaces, which no reader minds, keep both keys."""
    value = dict(pairs)
    if len(value) == len(pairs):
        return value
    value, repeats = {}, Counter[str]()
    for key, inner in pairs:
        value[key + " " * repeats[key]] = inner
        if repeats[key] < _MOST_WORDS_A_DAY and ISO_DATE.fullmatch(key):
            repeats[key] += 1
    return value


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=str, parse_float=str, parse_constant=str
)


def is_literal(text: str) -> bool:
    return bool(_START.match(text))


def decode_literal(text: str, name: str) -> Any:
    """Return the arrays and objects that `text` spells. Numbers stay as strings."""
    if text.count(",") > MAX_CELLS or text.count("[") + text.count("{") > MAX_WORDS + TOP_RECORDS:
        raise too_many_words(name)
    try:
        return _decode(text, name)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: this starts as JSON or JavaScript, but is cut short or "
            f"malformed ({error.msg}). Mend it, or save one word a line."
        ) from None
    except RecursionError:
        raise _too_deep(name) from None


def parse_literal(text: str, name: str, role: Role) -> Document:
    value = decode_literal(text, name)
    notes: list[str] = []
    for _ in range(MAX_NESTING):
        key = _key_of_words(value, name, role) if isinstance(value, dict) else None
        if key is None:
            return Document(name, _records(value, name), None, notes)
        if len(value) > 1:
            notes = [f"took the list named {examples([key])}"]
        value = value[key]
    raise _too_deep(name)


def _decode(text: str, name: str) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError:
        if text.count(",") > _MAX_TOKENS:
            raise too_many_words(name) from None
    text, tokens = _TOKEN.subn(_as_json, text, _MAX_TOKENS)
    if tokens == _MAX_TOKENS:
        raise too_many_words(name)
    values = _top_values(_LAST_COMMA.sub("", text))
    if len(values) == 1:
        return values[0][1]
    if all(label is None for label, _ in values):  # JSON Lines
        return [value for _, value in values]
    return {label or f"list {place}": value for place, (label, value) in enumerate(values, 1)}


def _as_json(token: re.Match[str]) -> str:
    text = token[0]
    if token["comment"]:
        return "\n" * text.count("\n")
    if token["string"]:
        if text[0] == '"' or len(text) < 2 or text[-1] != text[0]:
            return text
        return '"' + text[1:-1].replace("\\" + text[0], text[0]).replace('"', '\\"') + '"'
    return text if text == "null" else f'"{text}"'


def _top_values(text: str) -> list[tuple[str | None, Any]]:
    """Return each array or object among the statements, with the name that it is assigned to."""
    values, label, position = [], None, 0
    while found := _NAME_OR_VALUE.search(text, position):
        position = found.end()
        if found[2]:
            label = found[1]
        elif found[1] is None:
            value, position = _DECODER.raw_decode(text, found.start())
            if value:  # not the brackets of `string[]`
                values.append((label, value))
                label = None
    return values


def _key_of_words(value: dict[str, Any], name: str, role: Role) -> str | None:
    """Return the key that the list is under, or None if `value` is itself the list."""
    nested = [key for key, inner in value.items() if inner and isinstance(inner, list | dict)]
    if not nested or len(nested) > TOP_RECORDS or _is_columns(value) or _is_groups(value):
        return None
    if len(nested) == 1:
        return nested[0]
    if all(_describes_one_word(value[key]) for key in nested):
        return None
    for stems in ROLE_NAMES[role], ("word",):
        keys = [key for key in nested if any(stem in key.lower() for stem in stems)]
        if len(keys) == 1:
            return keys[0]
    raise InputError(
        f"{name} holds several lists ({examples(nested)}). "
        f"Keep one, or name the right one {role!r}."
    )


def _describes_one_word(value: Any) -> bool:
    """Return whether `value` holds the details of one word, such as {"count": 3} or [3]."""
    if isinstance(value, dict):
        return not any(isinstance(inner, list | dict) for inner in value.values())
    return len(value) < 3 and not any(str(inner).isalpha() for inner in value)


def _is_columns(value: dict[str, Any]) -> bool:
    """Return whether `value` is a table by columns, as in {"word": [...], "count": [...]}."""
    return _all_arrays(value) and any(key.lower() in COUNT_HEADINGS for key in value)


def _is_groups(value: dict[str, Any]) -> bool:
    """Return whether `value` holds words grouped by their first letter, or by their length."""
    return _all_arrays(value) and all(
        len(key) == 1 or (key[:3].isdecimal() and len(key) < 3) for key in value
    )


def _all_arrays(value: dict[str, Any]) -> bool:
    return len(value) <= MAX_COLUMNS and all(isinstance(inner, list) for inner in value.values())


def _records(value: Any, name: str) -> list[Record]:
    if isinstance(value, dict):
        value = _items(value)
    if len(value) > MAX_WORDS + TOP_RECORDS:
        raise too_many_words(name)
    first_line = 1
    if value and all(isinstance(item, dict) for item in value):
        keys = list(islice(dict.fromkeys(chain(*value[:TOP_RECORDS])), MAX_COLUMNS))
        value, first_line = [keys, *([item.get(key) for key in keys] for item in value)], 0
    records = []
    for line, item in enumerate(value, first_line):
        cells = [_cell(inner) for inner in (item if isinstance(item, list) else [item])]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            records.append(Record(line, cells))
    return records


def _items(value: dict[str, Any]) -> list[Any]:
    """Convert an object to an array with one item for each record."""
    if _is_groups(value):
        return list(chain(*value.values()))
    if _is_columns(value) and len({len(inner) for inner in value.values()}) == 1:
        return [list(value), *map(list, zip(*value.values(), strict=True))]
    if all(isinstance(inner, dict) for inner in value.values()):
        named = any(matches_heading(key, ("word",)) for key in next(iter(value.values())))
        return [{"key" if named else "word": key, **inner} for key, inner in value.items()]
    return [[key, *(inner if isinstance(inner, list) else [inner])] for key, inner in value.items()]


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    # The space keeps these from being taken for words.
    return "" if value is None else f"<a {type(value).__name__}>"


def _too_deep(name: str) -> InputError:
    return InputError(
        f"{name} nests its words deeper than the limit of {MAX_NESTING}. Save one flat array."
    )
