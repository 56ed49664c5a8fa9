"""Tables and word lists for the coaching commands, within 80 columns."""

import os
import re
import sys
import textwrap
import unicodedata
from collections.abc import Sequence

from lookup.patterns import TILE_LETTERS
from treegen.game.familiar import examples, name_some

LINE_WIDTH = 80
_TILE_STYLES = dict(zip(TILE_LETTERS, ("97;100", "30;43", "30;42"), strict=True))


def print_table(rows: Sequence[Sequence[str]], alignments: str) -> None:
    """`alignments` has a < or a > for each column."""
    for cells in _aligned(rows, alignments):
        print("  ".join(cells).rstrip())


def print_markdown(rows: Sequence[Sequence[str]], alignments: str) -> None:
    """The first row is the heading. Nerdle's * and a file name's | stay text."""
    escaped = [[_escaped(cell) for cell in row] for row in rows]
    heading, *body = _aligned(escaped, alignments)
    rule = [
        "-" * (len(cell) - 1) + (":" if alignment == ">" else "-")
        for cell, alignment in zip(heading, alignments, strict=True)
    ]
    for cells in heading, rule, *body:
        print(f"| {' | '.join(cells)} |")


def print_wrapped(text: str, indent: str = "") -> None:
    lines = textwrap.wrap(text, LINE_WIDTH - len(indent), break_on_hyphens=False)
    print("\n".join(indent + line for line in lines))


def print_words(words: Sequence[str], most: int, advice: str) -> None:
    """At most `most` of `words`, and `advice` on how to see the rest."""
    more = f" ... and {len(words) - most:,} more ({advice})" if len(words) > most else ""
    print_wrapped(" ".join(words[:most]) + more, indent="  ")


def print_examples(words: Sequence[str], most: int, advice: str) -> None:
    """As `print_words`, but a word that may offend is only counted."""
    if shown := examples(words, most):
        more = len(words) - len(shown)
        print_wrapped(" ".join(shown) + f" ... and {more:,} more ({advice})" * (more > 0), "  ")
    else:
        print_wrapped(f"{name_some(words, most)} ({advice})", "  ")


def tiles(word: str, pattern: str) -> str:
    """`word` in the colours of `pattern` on a terminal, and otherwise as it is."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return word
    styled = zip(word, pattern, strict=True)
    return "".join(f"\x1b[{_TILE_STYLES[tile]}m{letter}" for letter, tile in styled) + "\x1b[0m"


def _escaped(text: str) -> str:
    return re.sub(r"[\\|*_`\[\]<>&~$]", r"\\\g<0>", text)


def _aligned(rows: Sequence[Sequence[str]], alignments: str) -> list[list[str]]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, width: int, alignment: str) -> str:
        space = " " * (width - _width(cell))
        return cell + space if alignment == "<" else space + cell

    return [list(map(padded, row, widths, alignments)) for row in rows]


def _width(cell: str) -> int:
    """Columns on a terminal: colour codes and marks take none, and wide letters two."""
    letters = (c for c in re.sub(r"\x1b\[[\d;]*m", "", cell) if unicodedata.category(c) != "Mn")
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
