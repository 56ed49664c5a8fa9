"""Adds a day to a history in JSON. The text is edited in place, so that its layout is kept."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from treegen.builder.days.imitating import Imitator
from treegen.game.history import Day

_STRING = r'"(?:\\.|[^"\\])*"'
_TOKEN = re.compile(rf"{_STRING}|[\[\]{{}},]")
_SCALAR = re.compile(rf"(?P<text>{_STRING}|[\w.+-]+)(?P<colon>\s*:)?")
_KEY_OF_ARRAY = re.compile(rf"({_STRING})\s*:\s*\[")


class _Entry(NamedTuple):
    """An element of an array, or a key with its value. A whole value has the depth 0."""

    start: int
    text: str
    depth: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def with_entry(text: str, imitator: Imitator) -> str | None:
    """Return `text` with an entry for the new day, or None if the model day has no entry."""
    entries = sorted(_entries(text), key=lambda entry: len(entry.text))

    def smallest_with(day: Day) -> _Entry | None:
        return next((entry for entry in entries if imitator.has_both(entry.text, day)), None)

    model, other = smallest_with(imitator.model), smallest_with(imitator.other)
    if model is None or other is None:
        return None
    imitator.learn_numbers(model.text, other.text)
    if _is_dates_of(model, imitator.model, imitator):
        return _with_date_under_word(text, entries, model, imitator)
    apart = (imitator.model.day - imitator.other.day).days
    is_newest_first = (model.start - other.start) * apart < 0
    return _insert(text, model, _imitate(model.text, imitator), before=is_newest_first)


def _with_date_under_word(
    text: str, entries: list[_Entry], model: _Entry, imitator: Imitator
) -> str:
    """Add the day to an object that gives each word an array of its dates."""

    def elements(array: _Entry) -> list[_Entry]:
        inside = (each for each in entries if array.start < each.start < array.end)
        return sorted(each for each in inside if each.depth == array.depth + 1)

    uses = elements(model)
    use = next(each.text for each in uses if imitator.has_date(each.text, imitator.model))
    own = next((each for each in entries if _is_dates_of(each, imitator.new, imitator)), None)
    if own is None:
        one_use = text[model.start : uses[0].start] + use + text[uses[-1].end : model.end]
        return _insert(text, model, _imitate(one_use, imitator))
    if earlier_uses := elements(own):
        return _insert(text, earlier_uses[-1], _imitate(use, imitator))
    return text[: own.end - 1] + _imitate(use, imitator) + text[own.end - 1 :]


def _is_dates_of(entry: _Entry, day: Day, imitator: Imitator) -> bool:
    key = _KEY_OF_ARRAY.match(entry.text)
    return bool(key and imitator.has_word(key[1], day))


def _entries(text: str) -> Iterator[_Entry]:
    opened: list[int] = []  # where each open bracket stands
    starts: list[int] = []  # where the current entry starts in each of them
    for token in _TOKEN.finditer(text):
        if token[0] in "[{":
            opened.append(token.start())
            starts.append(token.end())
        elif token[0] in ",]}" and opened:
            padded = text[starts[-1] : token.start()]
            if padded.strip():
                yield _Entry(token.start() - len(padded.lstrip()), padded.strip(), len(opened))
            starts[-1] = token.end()
            if token[0] != ",":
                start, _ = opened.pop(), starts.pop()
                if not opened:
                    yield _Entry(start, text[start : token.end()], 0)


def _imitate(entry: str, imitator: Imitator) -> str:
    """A value that is not known for the new day, such as its editor, becomes null."""

    def new_scalar(found: re.Match[str]) -> str:
        scalar = imitator.rewritten(found["text"])
        return (scalar or found["text"]) + found["colon"] if found["colon"] else scalar or "null"

    return _SCALAR.sub(new_scalar, entry)


def _insert(text: str, beside: _Entry, entry: str, before: bool = False) -> str:
    if beside.depth == 0:  # one object to a line
        joint = "\r\n" if "\r\n" in text else "\n"
    else:
        indent = text[len(text[: beside.start].rstrip()) : beside.start]
        joint = "," + (indent or (" " if re.search("[:,] ", entry) else ""))
    pair = (entry, beside.text) if before else (beside.text, entry)
    return text[: beside.start] + joint.join(pair) + text[beside.end :]
