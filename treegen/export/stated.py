"""What the readers of strategies share: the games that they find, and their limits."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lookup import InputError
from lookup.treefile import MAX_GUESSES, MAX_WORDS
from treegen.game.game import Game
from treegen.tree.assemble import GamePath

MAX_BYTES = 50 << 20
MAX_LINES = 2 * MAX_WORDS  # a game for each word of a full answer list and a full guess list
MAX_LINE_LENGTH = 4096
MAX_TITLE_LINES = 5


class StatedGame(NamedTuple):
    """One game as a file states it. `patterns` are those that the file gives, as in `bybbg`."""

    line: int
    path: GamePath
    patterns: tuple[str, ...] = ()


class LineError(InputError):
    """A line cannot be read. The importer adds the file's name."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")


def numbered_lines(text: str, game: Game) -> Iterator[tuple[int, str]]:
    """Yield each line that is neither blank nor a comment, trimmed, after its number."""
    has_comments = "#" not in game.alphabet
    number, scanned = 1, 0
    for match in _filled_lines(text):
        number += text.count("\n", scanned, match.start())
        scanned = match.end()
        if match.end() - match.start() > MAX_LINE_LENGTH:
            raise LineError(
                number, f"it is over {MAX_LINE_LENGTH:,} characters. Put each game on its own line."
            )
        if line := (match[0].partition("#")[0] if has_comments else match[0]).rstrip():
            yield number, line


def check_line_count(text: str) -> None:
    if text.count("\n") < MAX_LINES:
        return
    if extra := next(islice(_filled_lines(text), MAX_LINES, None), None):
        raise LineError(
            text.count("\n", 0, extra.start()) + 1,
            f"the limit for a strategy is {MAX_LINES:,} lines. Give a smaller one.",
        )


def check_turn(line: int, turn: int) -> None:
    if turn > MAX_GUESSES:
        raise LineError(line, f"a game takes over {MAX_GUESSES} guesses, the limit for any tree.")


def read_word(line: int, text: str, game: Game) -> str:
    word = game.spelling.normalise(text[:MAX_LINE_LENGTH].strip())
    if len(word) != game.length or not word.isprintable():
        raise LineError(
            line,
            f"{text[:40]!r} is not a word of {game.length} letters. "
            "Mend it, or give the strategy's own lists with --answers and --guesses.",
        )
    return word


def _filled_lines(text: str) -> Iterator[re.Match[str]]:
    return re.finditer(r"\S[^\n]*", text)
