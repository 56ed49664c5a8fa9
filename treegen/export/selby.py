"""The `selby` format: a line for each game, with each guess, its pattern and its turn.

The start of a line is blank as far as it repeats the line above.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice

from lookup import Tree
from lookup.patterns import to_text
from treegen.export.stated import (
    MAX_TITLE_LINES,
    LineError,
    StatedGame,
    check_turn,
    numbered_lines,
    read_word,
)
from treegen.game.game import Game
from treegen.game.rules import feedback
from treegen.tree.assemble import GamePath

_FIRST_LINE = re.compile(r"\S+\s+([bgy]{2,}1)(\s|$)", re.IGNORECASE)
_PATTERN_AND_TURN = re.compile(r"([bgy]+)([1-9][0-9]{0,3})", re.IGNORECASE | re.ASCII)


def render(tree: Tree) -> str:
    lines, above = [], [""]
    for cells in sorted(map(_cells, tree.paths())):
        pairs = enumerate(zip(cells, above, strict=False))
        repeated = next((place for place, (cell, other) in pairs if cell != other), 0)
        blanks = [" " * len(cell) for cell in cells[:repeated]]
        lines.append(" ".join(blanks + cells[repeated:]) + "\n")
        above = cells
    return "".join(lines)


def recognises(text: str, game: Game) -> bool:
    top = islice(numbered_lines(text, game), MAX_TITLE_LINES + 1)
    return any(_starts_a_game(line, game) for _, line in top)


def read(text: str, game: Game) -> Iterator[StatedGame]:
    """Yield the games. Turn numbers say how much of the line above repeats, so spacing is free."""
    above = StatedGame(0, ())
    lines = numbered_lines(text, game)
    for number, line in dropwhile(lambda numbered: _is_title(numbered[1]), lines):
        above = _read_line(number, line.split(), above, game)
        yield above


def _cells(path: GamePath) -> list[str]:
    cells = []
    for turn, word in enumerate(path, start=1):
        cells += [word, f"{to_text(feedback(word, path[-1]), len(word)).upper()}{turn}"]
    return cells


def _is_title(line: str) -> bool:
    return not any(map(_PATTERN_AND_TURN.fullmatch, line.split()))


def _starts_a_game(line: str, game: Game) -> bool:
    """Return whether `line` starts with a word, a pattern and turn 1.

    In an alphabet with b, g, y and 1, a second word can look like a shorter pattern and its turn.
    """
    match = _FIRST_LINE.match(line)
    return match is not None and not (len(match[1]) == game.length and "1" in game.alphabet)


def _read_line(number: int, cells: list[str], above: StatedGame, game: Game) -> StatedGame:
    repeats_word = _read_pattern(cells[0], game) is not None
    # Words and patterns come in pairs, but the first word may be left to the line above.
    cell_count = len(cells) + 1 if repeats_word else len(cells)
    if cell_count % 2:
        raise LineError(number, "each word needs a pattern and a turn after it, like salet BBYBG1.")
    start = _expect_pattern(number, cells[0 if repeats_word else 1], game)[1]
    if len(above.path) < (start if repeats_word else start - 1):
        raise LineError(number, f"it starts at turn {start}, which the line above does not reach.")
    if repeats_word:
        cells = [above.path[start - 1], *cells]

    words, patterns = list(above.path[: start - 1]), list(above.patterns[: start - 1])
    for word, cell in zip(cells[::2], cells[1::2], strict=True):
        words.append(read_word(number, word, game))
        pattern, turn = _expect_pattern(number, cell, game)
        if turn != len(words):
            raise LineError(number, f"{cell} stands at turn {len(words)}. Mend its number.")
        check_turn(number, turn)
        patterns.append(pattern)
    if patterns[-1] != "g" * game.length:
        raise LineError(number, "the game does not end in all green. Is the line cut short?")
    return StatedGame(number, tuple(words), tuple(patterns))


def _read_pattern(cell: str, game: Game) -> tuple[str, int] | None:
    match = _PATTERN_AND_TURN.fullmatch(cell)
    return (match[1].lower(), int(match[2])) if match and len(match[1]) == game.length else None


def _expect_pattern(number: int, cell: str, game: Game) -> tuple[str, int]:
    if found := _read_pattern(cell, game):
        return found
    raise LineError(
        number,
        f"{cell[:40]!r} is not {game.length} colours and a turn, like {'B' * game.length}1. "
        "Mend it, or give the strategy's own lists with --answers and --guesses.",
    )
