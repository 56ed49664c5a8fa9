"""Adds a day to a history file, and changes nothing else in it.

The new day is written like the day before it. The result is then read as any history is, and is
kept only if it holds exactly the old days and the new one.
"""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from lookup import InputError
from treegen.builder.days.entries import with_entry
from treegen.builder.days.imitating import Imitator, date_style
from treegen.builder.days.lines import with_line
from treegen.game.game import Game
from treegen.game.history import Day, read_history
from treegen.readers.dates import with_iso_dates
from treegen.readers.lists import parse_document, visible_text
from treegen.readers.literals import is_literal
from treegen.readers.schedule import MAX_SCHEDULE_BYTES
from treegen.readers.textfile import decode, read_bytes

_BYTE_ORDER_MARK = "\ufeff"


def with_day(path: Path, game: Game, new: Day) -> bytes:
    """Return the bytes of the history at `path` with the day `new`, which follows its first day.

    Raises InputError if a day cannot be added in the file's form.
    """
    data, days = read_bytes(path, MAX_SCHEDULE_BYTES), read_history(path, game).days
    if new in days:  # another run has added it
        return data
    plain, encoding = decode(data, str(path))
    plain, codec = visible_text(plain), _codec(data, encoding)
    text = data.decode(codec)
    mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
    text = text.removeprefix(mark)

    earlier = [each for each in days if each.day < new.day]
    model = earlier[-1]
    other = days[-1] if model == days[0] else days[0]
    imitator = Imitator(date_style(text, earlier), model, other, new)
    if is_literal(plain):
        edited = with_entry(text, imitator)
    else:
        document = parse_document(with_iso_dates(plain, str(path), None), str(path), "answers")
        edited = with_line(text, document.separator or " ", imitator)

    if edited is not None:
        result = (mark + edited).encode(codec)
        if _days_in(result, game) == tuple(sorted({*days, new})):
            return result
    raise InputError(
        f"Cannot add {new.day} to {path} in the file's own form. "
        "Save the history as CSV with the header date,word and rows such as 2021-06-19,cigar."
    )


def _codec(data: bytes, encoding: str) -> str:
    """Return a codec that keeps the file's byte order, which UTF-16 and UTF-32 would not."""
    if encoding not in ("UTF-16", "UTF-32"):
        return encoding
    is_big_endian = data.startswith(_BYTE_ORDER_MARK.encode(f"{encoding}-BE"))
    return f"{encoding}-BE" if is_big_endian else f"{encoding}-LE"


def _days_in(data: bytes, game: Game) -> tuple[Day, ...] | None:
    with TemporaryDirectory() as folder, suppress(InputError):
        trial = Path(folder, "history")
        trial.write_bytes(data)
        return read_history(trial, game).days
    return None
