"""Clues for several boards: a word, and its colours on each board in order."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from lookup import ClueError
from lookup.clues import has_squares, parse_clues, read_grid, refuse_picture, undecorated
from lookup.console import counted
from lookup.pasted import Line
from lookup.patterns import Pattern, to_text
from treegen.coach.boards.setting import BoardsSetting, Rows
from treegen.coach.clues import is_won
from treegen.game.game import Game

# Text, or a word and its colours: text with commas, or a list with an entry for each board.
GivenClue = str | tuple[str, str | Sequence[str | None]]
GivenClues = str | Iterable[GivenClue]

MAX_TURNS = 200


class SharedRow(NamedTuple):
    """One guess, and its pattern on each board. A board that was won before it has None."""

    guess: str
    patterns: tuple[Pattern | None, ...]

    def as_clue(self) -> str:
        length = len(self.guess)
        colours = ("" if each is None else to_text(each, length) for each in self.patterns)
        return f"{self.guess}:{','.join(colours)}"


def rows_by_board(played: Sequence[SharedRow], boards: int) -> list[Rows]:
    """Return each board's own rows, which end with its win."""
    return [
        tuple((guess, each) for guess, patterns in played if (each := patterns[board]) is not None)
        for board in range(boards)
    ]


def open_boards(played: Sequence[SharedRow], boards: int) -> list[int]:
    return [board for board, rows in enumerate(rows_by_board(played, boards)) if not is_won(rows)]


def read_clues(
    setting: BoardsSetting, clues: GivenClues, suggest: Callable[[Sequence[SharedRow]], str]
) -> tuple[tuple[SharedRow, ...], tuple[str, ...]]:
    """Return the rows, and notes on their reading. `suggest` names the word for colours alone."""
    game, notes = setting.game, []
    played: list[SharedRow] = []
    for text in _clue_texts(setting, clues):
        if not (still_open := open_boards(played, setting.boards)):
            raise ClueError(f"The game was already won with {played[-1][0]}. Drop the later clues.")
        if len(played) == MAX_TURNS:
            raise ClueError(f"A game can have at most {MAX_TURNS} rows. Give fewer clues.")
        guess, colours = split_clue(game, text)
        row = f"row {len(played) + 1}" if guess is None else guess
        patterns = _read_patterns(setting, row, colours, still_open)
        if guess is None:
            guess = suggest(played)
            notes.append(f"Row {len(played) + 1} is {guess}, as that is the suggestion there.")
        elif guess not in game.accepted:
            notes.append(f"{guess} is not in the list {game.guesses.name}; its colours count.")
        played.append(SharedRow(guess, patterns))
    return tuple(played), tuple(notes)


def split_clue(game: Game, text: str) -> tuple[str | None, list[str]]:
    """Return the word, if `text` starts with one, and the text of each board's colours."""
    word, colon, colours = _with_colon(game, text.strip().replace(";", ",")).partition(":")
    if not colon:
        word, colours = "", word
        first, *rest = colours.split(maxsplit=1) or [""]
        if "," not in first and as_pattern(game, first) is None:
            word, colours = first, "".join(rest)
    guess = game.spelling.normalise(word.strip())
    if (word or colon) and not (len(guess) == game.length and guess.isprintable()):
        raise ClueError(
            f"Cannot read the clue {_shortened(text)!r}. Give a word of {game.length} letters and "
            f"its colours on each board, as in WORD:{_example(game)},{'b' * game.length}."
        )
    pieces = [each.strip() for each in colours.split(",")] if "," in colours else colours.split()
    return guess or None, pieces


def _with_colon(game: Game, text: str) -> str:
    """Rewrite `crate=bybbg,...`. In Nerdle the word has an = of its own, so the last one counts."""
    word, _, colours = re.split(r"[\s,]", text, maxsplit=1)[0].rpartition("=")
    if word and ":" not in text and as_pattern(game, colours) is not None:
        return f"{word}:{text[len(word) + 1 :]}"
    return text


def as_pattern(game: Game, colours: str) -> Pattern | None:
    """Return the pattern, if `colours` is one pattern in any notation and nothing else."""
    try:
        clues = parse_clues(colours, game.length, game.spelling)
    except ClueError:
        return None
    return clues[0].pattern if len(clues) == 1 and clues[0].guess is None else None


def read_pattern(game: Game, colours: str, board: int, row: str) -> Pattern:
    """Raises ClueError, which names the board and the `row`, unless `colours` is one pattern."""
    if (pattern := as_pattern(game, colours)) is not None:
        return pattern
    fault = f"Cannot read {_shortened(colours)!r} as the" if colours else "There are no"
    raise ClueError(
        f"{fault} colours of {row} on board {board + 1}. Give {game.length} colours, as in "
        f"{_example(game)} (b grey, y yellow, g green)."
    )


def _read_patterns(
    setting: BoardsSetting, row: str, colours: Sequence[str], still_open: Sequence[int]
) -> tuple[Pattern | None, ...]:
    """`colours` has an entry for every board, or else for every open one."""
    every = range(setting.boards)
    if len(colours) not in (len(every), len(still_open)):
        or_open = f", or for the {len(still_open)} still open" * (len(still_open) < len(every))
        found = counted(sum(map(bool, colours)), "pattern")
        if "" in colours:
            found += f" and {counted(colours.count(''), 'empty place')}"
        raise ClueError(
            f"The clue for {row} has {found}. Give one pattern for each of the "
            f"{len(every)} boards{or_open}, in order and with commas between."
        )
    given = dict(zip(every if len(colours) == len(every) else still_open, colours, strict=True))
    return tuple(
        read_pattern(setting.game, given[board], board, row) if board in still_open else None
        for board in every
    )


def _clue_texts(setting: BoardsSetting, clues: GivenClues) -> Iterator[str]:
    is_one = isinstance(clues, str) or not isinstance(clues, Iterable)
    for clue in [clues] if is_one else clues:
        match clue:
            case str():
                yield from _rows_in(setting, clue)
            case (str(word), str(colours)):
                yield f"{word}:{colours}"
            case (str(word), [*each]):
                yield f"{word}:{','.join(str(one or '') for one in each)}"
            case _:
                raise ClueError(
                    f"Cannot read the clue {clue!r}. Give text such as 'crate:bybbg,bbbbb', or a "
                    "word and its colours such as ('crate', ['bybbg', 'bbbbb'])."
                )


def _rows_in(setting: BoardsSetting, text: str) -> list[str]:
    """Return a clue for each turn. Quordle and Octordle stack their boards in blocks of two."""
    refuse_picture(text)
    game, texts = setting.game, [line for line in text.splitlines() if line.strip()]
    if len(texts) < 2 or not has_squares(text):
        return [undecorated(line) for line in texts] or [""]
    lines = read_grid(text, game.length, game.spelling).lines
    blocks = [list(block) for _, block in groupby(lines, lambda line: line.block)]
    if sum(len(block[0].patterns) for block in blocks) != setting.boards:
        blocks = [lines]
    widths = [len(block[0].patterns) for block in blocks]
    return [_joined(game, turn, widths) for turn in zip_longest(*blocks)]


def _joined(game: Game, turn: Sequence[Line | None], widths: Sequence[int]) -> str:
    """Return one turn's lines as a clue. A block ends early once its boards are won."""
    words = sorted({line.word for line in turn if line and line.word})
    if len(words) > 1:
        raise ClueError(
            f"One turn has {words[0]} in one block of boards and {words[1]} in another. "
            "Give each block the same words, in the same order."
        )
    colours = [
        ",".join([to_text(each, game.length) for each in line.patterns] if line else [""] * width)
        for line, width in zip(turn, widths, strict=True)
    ]
    return "".join(f"{word}:" for word in words) + ",".join(colours)


def _example(game: Game) -> str:
    return ("bybbg" * 3)[: game.length]


def _shortened(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:57]}..."
