"""Tells what a cell holds: a word, a figure, or the name of a column."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from treegen.readers.records import SAMPLE_RECORDS, Record, Role

CellTest = Callable[[str], bool]

MAX_COLUMNS = 64
# No word is near this long, and some tests on text take more than linear time.
LONGEST_CELL = 200

ROLE_NAMES: dict[Role, tuple[str, ...]] = {
    "answers": ("answer", "answers", "solution", "solutions", "target", "targets", "secret"),
    "guesses": ("guess", "guesses", "allowed", "valid", "accepted"),
}
# Alone on the first line these are a header. `guess` or `entry` there is more likely a word.
LONE_HEADINGS = {"word", "words", "wordlist", "answer", "answers", "guesses", "solutions"}
WORD_HEADINGS = LONE_HEADINGS | {
    *ROLE_NAMES["answers"],
    *ROLE_NAMES["guesses"],
    *("entry", "term", "token", "lemma", "equation", "prime"),
    *("palabra", "wort", "mot", "parola", "palavra", "woord", "kelime", "слово", "מילה"),
}
COUNT_HEADINGS = {
    *("count", "counts", "frequency", "frequencies", "freq", "weight", "weights", "occurrences"),
    *("probability", "prob", "prior", "frecuencia", "häufigkeit", "anzahl", "fréquence"),
}
LOGARITHM_HEADINGS = re.compile(
    r"""zipf|(?:(?<![a-z])|(?-i:(?<=[a-z])(?=L)))  # at the start of a word, also in freqLog
    (?:log|lg|ln)(?:arithm|it|freq|prob|count|weight|odds|lik|[fp]?(?![a-z]))""",
    re.IGNORECASE | re.VERBOSE,
)
INDEX_HEADINGS = {"index", "id", "no", "nr", "number", "rank", "day", "date", "year", "puzzle"}
HEADINGS = WORD_HEADINGS | COUNT_HEADINGS | INDEX_HEADINGS

_EQUATION = re.compile(r"[-+*/\d()^]+=-?\d+")
_NUMBER_OR_DATE = re.compile(r"[-+#$]?\d[-+\d.,:/%)TZeE]*|\d+[-/][A-Za-z]{3}[-/]\d+")
_BREAK = re.compile(r"[\s,;]")
_DIGIT = re.compile(r"\d")
_FORMULA_STARTS = ("=", "+", "-", "@")
_QUOTES = "\"'`“”„‘’«»"


def unquote(cell: str) -> str:
    cell = cell.strip()
    if len(cell) > 1 and cell[0] in _QUOTES and cell[-1] in _QUOTES:
        return cell[1:-1].strip()
    return unescaped_cell(cell) if cell[:1] == "'" else cell


def escaped_cell(word: str) -> str:
    """Return `word` as a cell of CSV. A spreadsheet would run one such as =1+23 as a formula."""
    return f"'{word}" if str(word).startswith(_FORMULA_STARTS) else word


def unescaped_cell(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell.startswith(_FORMULA_STARTS, 1) else cell


def pieces(record: Record) -> list[str]:
    """Split the start of `record` at every kind of separator."""
    return [
        unquote(piece) for piece in _BREAK.split(record.text, MAX_COLUMNS)[:MAX_COLUMNS] if piece
    ]


def is_letters(cell: str) -> bool:
    """Return whether `cell` is made of letters. `_` is one, since it stands for a space."""
    if cell.isalpha():
        return True
    return 0 < len(cell) <= LONGEST_CELL and all(
        symbol == "_" or unicodedata.category(symbol)[0] in "LM" for symbol in cell
    )


def is_equation(cell: str) -> bool:
    return bool(_EQUATION.fullmatch(cell))


def is_symbols(cell: str) -> bool:
    """Return whether `cell` can be a word in some game.

    A word cannot hold a space, a comma or a semicolon, because exports and clues separate words
    with those.
    """
    return bool(cell) and cell.isprintable() and not _BREAK.search(cell)


def has_digit(cell: str) -> bool:
    return bool(_DIGIT.search(cell))


def is_index(cells: Sequence[str]) -> bool:
    """Return whether `cells` are consecutive whole numbers, in any order."""
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    numbers = set(map(int, cells))
    return max(numbers) - min(numbers) + 1 == len(numbers) == len(cells)


def word_test(records: Sequence[Record]) -> CellTest:
    """Return the test that tells this file's words from its other cells.

    The words are usually letters, but in Nerdle they are equations, and in Primel numbers.
    """
    sample = [record.cells[:MAX_COLUMNS] for record in records[:SAMPLE_RECORDS]]
    for test in is_equation, is_letters, _is_code:
        if 2 * sum(any(map(test, cells)) for cells in sample) > len(sample):
            return test
    return str.isdecimal


def usual_width(records: Sequence[Record]) -> int:
    """Return the number of columns that at least half of the records have."""
    return sorted(len(record.cells) for record in records)[len(records) // 2] if records else 0


def mostly(test: CellTest, records: Sequence[Record], column: int) -> bool:
    return bool(records) and 2 * sum(test(record.cell(column)) for record in records) >= len(
        records
    )


def matches_heading(cell: str, headings: set[str] | tuple[str, ...]) -> bool:
    """Return whether `cell` is one of `headings`, or a short phrase with one: `Word count`."""
    parts = re.findall(r"[^\W_]+", cell[:LONGEST_CELL].lower())
    return len(parts) <= 3 and any(part in headings for part in parts)


def _is_code(cell: str) -> bool:
    return is_symbols(cell) and not _NUMBER_OR_DATE.fullmatch(cell)
