"""Where a table's titles and header end. Each function gives the number of rows above the data."""

from collections.abc import Sequence

from treegen.readers.cells import (
    HEADINGS,
    MAX_COLUMNS,
    WORD_HEADINGS,
    CellTest,
    has_digit,
    mostly,
    names,
    usual_width,
)
from treegen.readers.sheet import TOP_ROWS, Row
from treegen.readers.weights import is_number

# What stands for a missing number, and is no heading.
_NO_VALUE = {"", "-", "?", "na", "n/a", "#n/a", "nan", "inf", "infinity", "null", "none", "unknown"}


def named_top(sample: Sequence[Row], separator: str | None) -> int:
    """Down to a header that names a column of words."""
    top = 0
    for index, row in enumerate(sample[: min(TOP_ROWS, len(sample) - 1)]):
        if top and row.cells == sample[top - 1].cells:
            break  # two files joined
        below = sample[index + 1 :]
        # With spaces, a longer row is a title or has headings of two words: it does not line up.
        widest = usual_width(below) if separator == " " else MAX_COLUMNS
        if usual_width(below) <= len(row.cells) <= widest and _is_header(row, below, index == 0):
            top = index + 1
    return top


def unnamed_top(sample: Sequence[Row], word_column: int, is_word: CellTest) -> int:
    """Down to the last row that is unlike the data, above the first that is like it."""
    top = 0
    figures = [each for each in range(usual_width(sample)) if mostly(has_digit, sample, each)]
    for index, row in enumerate(sample[: min(TOP_ROWS, len(sample) - 1)]):
        if any(_is_label(row, column, sample) for column in figures):
            top = index + 1
        elif is_word(row.cell(word_column)) and all(row.cell(column) for column in figures):
            break
        elif len(row.cells) == 1 and not is_word(row.text):
            top = index + 1
    return top


def _is_header(row: Row, below: Sequence[Row], is_first: bool) -> bool:
    """A word such as `guess` is not enough: `guess,guest,guide` and `guess,12` are data."""
    cells = list(filter(None, row.cells))
    if len(row.cells) < 2 or any(map(is_number, cells)):
        return False
    if not any(names(cell, WORD_HEADINGS) for cell in cells):
        return False
    if any(_is_label(row, column, below) for column in range(len(row.cells))):
        return True
    known = sum(names(cell, HEADINGS) for cell in cells)
    if known > 1 and 2 * known > len(cells):
        return True
    lengths = [len(cell) for each in below for cell in each.cells[:MAX_COLUMNS] if cell]
    length = len(cells[0])
    is_like_data = set(map(len, cells)) == {length} and 3 * lengths.count(length) > 2 * len(lengths)
    return (
        is_first
        and len(cells) > 1
        and not is_like_data
        and _NO_VALUE.isdisjoint(map(str.lower, cells))
    )


def _is_label(row: Row, column: int, below: Sequence[Row]) -> bool:
    """Whether `row` has text in a column of figures."""
    cell = row.cell(column).lower()
    return cell not in _NO_VALUE and not has_digit(cell) and mostly(has_digit, below, column)
