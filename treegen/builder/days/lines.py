"""Adds a day to a history that has a line for each day: CSV or text."""

import re

from treegen.builder.days.imitating import Imitator
from treegen.game.history import Day

_LINE_END = re.compile(r"(\r*\n|\r)")
_COMMENT = re.compile(r"\s+#\s.*")
_DATE_MARK = "\0"  # stands in for the date, which may hold a comma or a space


def with_line(text: str, separator: str, imitator: Imitator) -> str | None:
    """Return `text` with the new day's line beside the model's, or None if that is not found."""
    pieces = _LINE_END.split(text)
    lines, line_end = pieces[::2], pieces[1] if pieces[1:] else "\n"
    model_at, other_at = (_find(lines, imitator, day) for day in (imitator.model, imitator.other))
    if model_at is None or other_at is None:
        return None
    imitator.learn_numbers(lines[model_at], lines[other_at])
    labels = set(lines[other_at].split()) if other_at != model_at else set()
    line = _imitate(_COMMENT.sub("", lines[model_at]), separator, labels, imitator)
    is_newest_first = (model_at - other_at) * (imitator.model.day - imitator.other.day).days < 0
    own = lines[model_at]
    pieces[2 * model_at] = line_end.join((line, own) if is_newest_first else (own, line))
    return "".join(pieces)


def _find(lines: list[str], imitator: Imitator, day: Day) -> int | None:
    """Return the place of the day's line. A list with a word a day has no date on it."""
    places = [
        place
        for place, line in enumerate(lines)
        if imitator.has_word(line, day) and not line.lstrip().startswith(("# ", "//"))
    ]
    if dated := [place for place in places if imitator.has_date(lines[place], day)]:
        return dated[-1]
    first_or_last = min if day < imitator.model else max  # of the lines of a repeated word
    return first_or_last(places, default=None)


def _imitate(line: str, separator: str, labels: set[str], imitator: Imitator) -> str:
    """Cells that are not known for the new day are left empty. `labels` are on every line."""
    date_text = imitator.date_text(imitator.model)

    def new_cell(found: re.Match[str]) -> str:
        cell = found[0].replace(_DATE_MARK, date_text)
        return imitator.rewritten(cell) or (cell if separator == " " and cell in labels else "")

    cells = rf'(?:"[^"]*"|[^{re.escape(separator)}])+'
    imitated = re.sub(cells, new_cell, line.replace(date_text, _DATE_MARK))
    return imitated.rstrip(" ")
