"""Grids that users draw. A shape has a row for each guess, which says what each tile may be."""

import re
from typing import NamedTuple

from lookup import ClueError, InputError
from lookup.clues import TILES, parse_clues
from lookup.patterns import Pattern, all_green, to_tiles
from lookup.spelling import Spelling
from treegen.readers.records import quoted

MAX_SHAPE_BYTES = 64 << 10

# A row is read twice, with its open tiles at their dullest and at their brightest.
_PUNCTUATION = dict.fromkeys("\"'`[]|", " ")
_DULLEST = str.maketrans({"#": "y", "*": "y", "?": "b", **_PUNCTUATION})
_BRIGHTEST = str.maketrans({"#": "g", "*": "g", "?": "g", **_PUNCTUATION})
_COMMENT = re.compile(r"(?:^|\s)(?://|#+\s*(?=[^\W\d]*[^\W\d_bBxXyYgG])).*")
_SQUARES = {tile for tile in TILES if not tile.isascii()}


class ShapeRow(NamedTuple):
    """Each tile's colour lies between its colours in these two: grey, then yellow, then green."""

    dullest: Pattern
    brightest: Pattern

    def allows(self, pattern: Pattern, length: int) -> bool:
        tiles = (to_tiles(each, length) for each in (self.dullest, pattern, self.brightest))
        return all(low <= tile <= high for low, tile, high in zip(*tiles, strict=True))


def parse_shape(text: str, length: int) -> list[ShapeRow]:
    """The rows above the winning one, which may be drawn or left out."""
    is_pasted = not _SQUARES.isdisjoint(text)
    rows: list[ShapeRow] = []
    drawn = ""
    for number, whole in enumerate(text.splitlines(), 1):
        line = _COMMENT.sub("", whole)
        is_chat = is_pasted and _SQUARES.isdisjoint(line) and not _is_drawing(line)
        if line.translate(_DULLEST).strip(" \t,;") and not is_chat:
            found = _read_line(line, number, length)
            rows += found
            drawn += line.lower() if found else ""
    if not rows:
        raise InputError(f"The shape has no rows. {_advice(length)}")
    if "x" in drawn and set(drawn) & set(".-_0") and ":" not in drawn:
        raise InputError(
            "The shape has x beside other marks for grey, and x is grey too. "
            "For a coloured tile, draw # (either colour), g or y."
        )
    if rows[-1].brightest == all_green(length):
        rows.pop()
    if any(row.dullest == all_green(length) for row in rows):
        raise InputError("An all-green row ends the game. Keep it for the shape's last row.")
    return rows


def _is_drawing(line: str) -> bool:
    return all(mark in TILES or mark in " \t,;" for mark in line.translate(_DULLEST))


def _read_line(line: str, number: int, length: int) -> list[ShapeRow]:
    try:
        dull, bright = (
            parse_clues(line.translate(table), length, Spelling())
            for table in (_DULLEST, _BRIGHTEST)
        )
    except ClueError:
        pass
    else:
        if len(dull) == len(bright) and not any(clue.bare for clue in dull):
            return [ShapeRow(a.pattern, b.pattern) for a, b in zip(dull, bright, strict=True)]
    raise InputError(f"Cannot read line {number} of the shape, {quoted(line)}. {_advice(length)}")


def _advice(length: int) -> str:
    return (
        f"Draw {length} tiles on each line: g for green, y for yellow, . for grey, "
        "# for either colour and ? for any tile. Squares from a share grid work too."
    )
