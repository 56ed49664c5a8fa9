"""Sheets with a column of words, beside others such as a date, an index or a count."""

from collections import Counter

from lookup.errors import InputError
from treegen.readers.cells import (
    COUNT_HEADINGS,
    INDEX_HEADINGS,
    MAX_COLUMNS,
    ROLE_NAMES,
    WORD_HEADINGS,
    CellTest,
    has_digit,
    is_index,
    is_letters,
    mostly,
    names,
    pieces,
    usual_width,
    word_test,
)
from treegen.readers.header import named_top, unnamed_top
from treegen.readers.sheet import (
    SAMPLE_ROWS,
    Entries,
    Request,
    Row,
    Sheet,
    left_out,
    quoted,
    skipped_top,
)
from treegen.readers.weights import ends_in_sum, is_number

_TOTALS = {"total", "totals", "sum", "summe", "gesamt"}


def table_entries(sheet: Sheet, request: Request) -> Entries | None:
    """None if the sheet is no table: it has one column, or words in all of them."""
    sample = sheet.rows[:SAMPLE_ROWS]
    if not 1 < usual_width(sample) <= MAX_COLUMNS:
        return None
    is_word = word_test(sample)
    top = int(sample[0].line == 0)  # the keys of JSON objects
    if not top and request.header is not False:
        top = named_top(sample, sheet.separator)
    column = _named_column(sample[top - 1], sample[top:], is_word, request) if top else None
    if column is None and not _is_all_words(sample, is_word):
        column = _likeliest_column(sheet, sample[top:], is_word, request.length)
    if column is None:
        return None
    if not top and request.header is not False and sheet.separator is not None:
        top = unnamed_top(sample, column, is_word)
    top = top or int(bool(request.header))

    header = sheet.rows[top - 1] if top else Row(0, [])
    rows, dropped = _data_rows(sheet, sheet.rows[top:], header, column)
    how = f"read as a table {sheet.form}, with the words in column {column + 1}"
    counts = None
    if request.weighted and (counted := _count_column(sheet, rows, header, column)) is not None:
        how += f" and their counts in column {counted + 1}"
        counts = [row.cell(counted) for row in rows]
    notes = [how, *skipped_top([row for row in sheet.rows[:top] if row.line]), *sheet.notes]
    notes += left_out(dropped, "row without a word", "rows without a word")
    words, lines = [row.cells[column] for row in rows], [row.line for row in rows]
    return Entries(sheet.name, words, counts, lines, sheet.separator, notes)


def _is_all_words(rows: list[Row], is_word: CellTest) -> bool:
    """Whether there is nothing but words of one length, however they are separated."""
    found = [piece for row in rows for piece in pieces(row)]
    return all(map(is_word, found)) and len(set(map(len, found))) == 1


def _named_column(header: Row, rows: list[Row], is_word: CellTest, request: Request) -> int | None:
    for headings in ROLE_NAMES[request.role], WORD_HEADINGS:
        for column, heading in enumerate(header.cells[:MAX_COLUMNS]):
            if names(heading, headings) and not names(heading, COUNT_HEADINGS | INDEX_HEADINGS):
                filled = [row for row in rows if row.cell(column)]
                if mostly(is_word, filled, column):
                    return column
    return None


def _likeliest_column(
    sheet: Sheet, rows: list[Row], is_word: CellTest, length: int | None
) -> int | None:
    """The column with the most distinct words, unless the sheet is better read as a flow."""
    lengths: dict[int, Counter[int]] = {}
    has_other_cells = False
    for column in range(usual_width(rows)):
        cells = [row.cell(column) for row in rows]
        if is_index(cells) or mostly(lambda cell: bool(cell) and not is_word(cell), rows, column):
            has_other_cells = True
        elif words := set(filter(is_word, cells)):
            lengths[column] = Counter(map(len, words))
    if not lengths:
        return None
    best = max(lengths, key=lambda each: (lengths[each].total(), max(lengths[each].values())))
    if length is None or length not in lengths[best]:
        length = lengths[best].most_common(1)[0][0]
    found = lengths[best][length]
    rivals = [each for each in lengths if each != best and 2 * lengths[each][length] >= found]
    if not has_other_cells or len(rows) == 1:
        is_uniform = 4 * found >= 3 * lengths[best].total() and len(rows) > 1
        return best if not rivals and (is_uniform or has_other_cells) else None
    if rivals:
        first, second = sorted([best, rivals[0]])
        raise InputError(
            f"{sheet.name}, line {rows[-1].line}: columns {first + 1} and {second + 1} both hold "
            f"words ({quoted(rows[-1].text)}). Add a header that names the right one `word`."
        )
    return best


def _data_rows(
    sheet: Sheet, rows: list[Row], header: Row, column: int
) -> tuple[list[Row], list[str]]:
    """The rows that have a word, and the text of the others."""
    sample = rows[:SAMPLE_ROWS]
    # Spaces split `drag queen 12` into a word too many.
    figure_follows = sheet.separator == " " and mostly(has_digit, sample, column + 1)
    width, footer = usual_width(sample), _footer(rows)
    kept, dropped = [], []
    for row in rows:
        is_phrase = figure_follows and len(row.cells) > width and is_letters(row.cell(column + 1))
        if row.cell(column) and row.cells != header.cells and row is not footer and not is_phrase:
            kept.append(row)
        else:
            dropped.append(row.text)
    return kept, dropped


def _footer(rows: list[Row]) -> Row | None:
    """A spreadsheet's last row of totals. `total` is a word too, so a sum must bear it out."""
    if len(rows) < 3 or _TOTALS.isdisjoint(map(str.lower, rows[-1].cells)):
        return None
    columns = range(min(len(rows[-1].cells), MAX_COLUMNS))
    is_total = any(ends_in_sum([row.cell(column) for row in rows]) for column in columns)
    return rows[-1] if is_total else None


def _count_column(sheet: Sheet, rows: list[Row], header: Row, word_column: int) -> int | None:
    width = max(usual_width(rows[:SAMPLE_ROWS]), min(len(header.cells), MAX_COLUMNS))
    others = [column for column in range(width) if column != word_column]
    named = [column for column in others if names(header.cell(column), COUNT_HEADINGS)]
    unnamed = [column for column in others if not names(header.cell(column), INDEX_HEADINGS)]
    found = named[:1] or _number_columns(rows, unnamed, word_column)
    if not found:
        return None
    if len(found) > 1:
        raise InputError(
            f"{sheet.name}, line {rows[0].line}: columns {found[0] + 1} and {found[1] + 1} both "
            f"hold numbers ({quoted(rows[0].text)}). Add a header that names the right one "
            "`count`, or put quotes round numbers that hold the separator."
        )
    expected = len(header.cells) if named else width
    for row in rows:
        if len(row.cells) > expected and is_number(row.cell(found[0] + 1)):
            raise InputError(
                f"{sheet.name}, line {row.line}: {quoted(row.text)} has a number too many. "
                "Write the count without separators, or put quotes round it."
            )
    return found[0]


def _number_columns(rows: list[Row], columns: list[int], word_column: int) -> list[int]:
    """Those of `columns` that may be counts. 1, 2, 3 after the words are, if nothing else is."""
    numbers = [column for column in columns if mostly(is_number, rows[:SAMPLE_ROWS], column)]
    counts = [column for column in numbers if not is_index([row.cell(column) for row in rows])]
    return counts or [column for column in numbers if column > word_column]
