"""The types that the readers' steps hand to each other, and the limits that they share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lookup.errors import InputError
from lookup.spelling import Spelling
from lookup.treefile import MAX_WORDS

Role = Literal["answers", "guesses"]

USUAL_LENGTH = 5

# These bound the memory that a file takes before its words can be counted.
MAX_LINES = 4 * MAX_WORDS
MAX_CELLS = 8 * MAX_WORDS
# Titles and a header are looked for in this many records.
TOP_RECORDS = 10
# The layout of a file is worked out from this many.
SAMPLE_RECORDS = 500

_EXAMPLES = 3
_EXAMPLE_LENGTH = 40


class Request(NamedTuple):
    """What the user asked of a list."""

    role: Role = "answers"
    length: int | None = None
    weighted: bool = False
    header: bool | None = None
    spelling: Spelling = Spelling()

    def size(self, cell: str) -> int:
        """Return how many tiles `cell` would take as a word."""
        return len(self.spelling.normalise(cell) if self.spelling.tiles else cell)


class Record(NamedTuple):
    """The cells of one line of text, or of one item of a JSON array.

    The cells are trimmed and unquoted, and the last is never empty. In JSON, `line` is the item's
    number, and the keys of the objects form a record with the number 0.
    """

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


class Document(NamedTuple):
    """A file, split into records.

    `separator` is what stands between the cells. It is None for JSON, and a space for any kind of
    white space. `guesses` are the accepted words, if the file is a game that has its own.
    """

    name: str
    records: list[Record]
    separator: str | None
    notes: list[str]
    guesses: tuple[str, ...] = ()

    @property
    def form(self) -> str:
        names = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", ":": "colons"}
        if self.separator is None:
            return "in JSON or JavaScript"
        return f"separated by {names.get(self.separator, 'spaces')}"


@dataclass(frozen=True)
class Entries:
    """The cells that should be words, as they are written.

    `counts` and `lines`, where they are known, hold each word's count and line number.
    """

    name: str
    words: list[str]
    counts: list[str] | None = None
    lines: list[int] | None = None
    separator: str | None = None
    notes: list[str] = field(default_factory=list)
    any_symbols: bool = False
    count_heading: str = ""
    guesses: tuple[str, ...] = ()


def too_many_words(name: str) -> InputError:
    return InputError(
        f"{name} is past the limit for a list: {MAX_WORDS:,} words, in {MAX_LINES:,} lines and "
        f"{MAX_CELLS:,} cells at most. Cut it down first, say to the words of one length."
    )


def left_out(items: Sequence[str], one: str, many: str) -> list[str]:
    """Return a note that counts and shows `items`, or no note if there are none."""
    if not items:
        return []
    return [f"left out {len(items):,} {many if len(items) > 1 else one} ({examples(items)})"]


def skipped_top(records: Sequence[Record]) -> list[str]:
    """Return a note on the titles and the header, or no note if there are none."""
    if not records:
        return []
    texts = examples(record.text for record in records)
    what = f"{len(records)} lines as a title and header" if len(records) > 1 else "a header"
    return [f"skipped {what} ({texts}); --no-header reads every line as data"]


def examples(items: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(items))
    more = ["..."] if len(distinct) > _EXAMPLES else []
    return ", ".join([*map(quoted, distinct[:_EXAMPLES]), *more])


def quoted(text: str) -> str:
    """Return `text` in quotes, shortened and safe to print."""
    return repr(text if len(text) <= _EXAMPLE_LENGTH else text[:_EXAMPLE_LENGTH] + "...")
