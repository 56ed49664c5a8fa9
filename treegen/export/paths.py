"""The `paths` format: a line for each word, with its guesses in order."""

import csv
import io
from collections.abc import Iterator
from itertools import chain, dropwhile, islice
from typing import NamedTuple

from lookup import Tree
from treegen.export.stated import MAX_TITLE_LINES, StatedGame, check_turn, numbered_lines, read_word
from treegen.game.game import Game
from treegen.readers.cells import escaped_cell, unescaped_cell

_SEPARATORS = ",;\t|"


class _NumberedCells(NamedTuple):
    number: int
    cells: list[str]


def render(tree: Tree) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        map(escaped_cell, path) for path in tree.paths()
    )
    return text.getvalue()


def read(text: str, game: Game) -> Iterator[StatedGame]:
    lines = (
        _NumberedCells(number, _cells(line, game)) for number, line in numbered_lines(text, game)
    )
    for number, cells in _below_titles((line for line in lines if line.cells), game):
        check_turn(number, len(cells))
        yield StatedGame(number, tuple(read_word(number, cell, game) for cell in cells))


def _cells(line: str, game: Game) -> list[str]:
    """Split a line into cells, without the empty ones that a spreadsheet pads it with."""
    # A comma always separates, since one inside a word is quoted. Any other mark separates only
    # if it is not a letter of the game.
    marks = (mark for mark in _SEPARATORS if mark == "," or mark not in game.alphabet)
    separator = next((mark for mark in marks if mark in line), " ")
    if separator == " ":
        line = " ".join(line.split())
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [_as_word(cell.strip(), game) for cell in cells if cell.strip()]


def _as_word(cell: str, game: Game) -> str:
    """Where the apostrophe is a letter, only a cell's length shows whether it is an escape."""
    is_escaped = cell[0] == "'" and len(game.spelling.normalise(cell)) != game.length
    return unescaped_cell(cell) if is_escaped else cell


def _below_titles(lines: Iterator[_NumberedCells], game: Game) -> Iterator[_NumberedCells]:
    """Skip titles and a header, which are top lines with no opener and with more than words."""
    top = list(islice(lines, MAX_TITLE_LINES + 1))
    spell = game.spelling.normalise

    def is_title(line: _NumberedCells) -> bool:
        cells, opener = line.cells, top[-1].cells[0]
        # A game whose opener is mistyped is no title: it must be reported.
        only_words = all(len(spell(cell)) == game.length for cell in cells[1:] or cells)
        return spell(cells[0]) != spell(opener) and not only_words

    return chain(dropwhile(is_title, top), lines)
