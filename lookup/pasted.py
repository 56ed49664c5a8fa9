"""Finds one game's grid in a pasted message. The page's game/pasted.js keeps the same rules."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from lookup.errors import ClueError
from lookup.patterns import SQUARES, Pattern, all_green, from_tiles
from lookup.spelling import Spelling

_RUN = re.compile("[{0}](?: [{0}](?![{0}]))+|[{0}]+".format("".join(SQUARES) + "🟥🟡"))
# A date can look like a score, so a heading needs a game's name or a puzzle's number before it.
_HEADING = re.compile(
    r"(?:(?<![\w:/.,-])(?P<number>\d{1,3}(?:[,.'’\s]\d{3}){1,2}|\d{1,6})|dle)[^\w/:,]{1,4}"
    r"(?P<score>[1-9]\d?|x)/(?P<limit>[1-9]\d?)(?P<hard>\\?\*)?(?![\w=:/*+-])",
    re.IGNORECASE,
)
_SPEAKER = re.compile(r"^\[[^]]{0,20}\d:\d\d[^]]{0,20}\][^:]{1,40}: ")
_COUNT = re.compile(r"\d[\d,.]{0,9}(?: (?:words?|answers?|left|remain\w*|possib\w*|bits))+", re.I)
_WRAPPING = "|*_~`\"'“”()[]<>:=,.;-–→"
_MOTUS = str.maketrans("🟥🟡🟦", "🟩🟨⬛")

# Reads a line in a notation for typing, as each row's word and pattern. It gives none for chat.
TypedReader = Callable[[str], Sequence[tuple[str | None, Pattern]]]


class Heading(NamedTuple):
    """As in `Wordle 1,234 4/6*`. The score is None for X, a lost game."""

    number: int | None
    score: int | None
    limit: int
    hard: bool

    @property
    def rows(self) -> int:
        return self.score or self.limit


class Line(NamedTuple):
    """Several patterns are boards side by side, or rows that lost their line breaks."""

    word: str | None
    patterns: tuple[Pattern, ...]
    block: int  # blank lines and chat part the blocks


class Grid(NamedTuple):
    heading: Heading | None
    lines: list[Line]


def runs_in(line: str) -> list[str]:
    """Return the runs of squares in `line`. One square alone is an ornament."""
    return [run.replace(" ", "") for run in _RUN.findall(line) if len(run) > 1]


def heading_in(line: str) -> Heading | None:
    if not (found := _heading_match(line)):
        return None
    number = int(re.sub(r"\D", "", found["number"])) if found["number"] else None
    score = int(found["score"]) if found["score"].isdigit() else None
    return Heading(number, score, int(found["limit"]), bool(found["hard"]))


def _heading_match(line: str) -> re.Match[str] | None:
    for found in _HEADING.finditer(line):
        if not found["score"].isdigit() or int(found["score"]) <= int(found["limit"]):
            return found
    return None


class GridReader:
    def __init__(self, length: int, spelling: Spelling, typed: TypedReader) -> None:
        self.length = length
        self.spelling = spelling
        self.typed = typed

    def read(self, text: str) -> Grid:
        """Raises ClueError where it would otherwise have to drop a row or a word, or guess."""
        texts = self._in_usual_colours(self._one_game(text.splitlines()))
        heading = next(filter(None, map(heading_in, texts)), None)
        texts = [_without_heading(each) for each in texts]
        lines: list[Line] = []
        chat: list[str] = []
        for block, (_, group) in enumerate(groupby(texts, self._may_be_row)):
            members = list(group)
            if self._may_be_row(members[0]) and not self._is_another_game(members):
                lines += [line for each in members for line in self._lines_in(each, block)]
            else:
                chat += members
        if not lines:
            raise self._wrong_width(next(iter(runs_in(text)), "⬛"))
        return Grid(heading, self._with_lone_words(lines, chat))

    def _one_game(self, texts: list[str]) -> list[str]:
        """A game's part of a message starts at a heading, or at any text after its last row."""
        parts: list[list[str]] = [[]]
        is_over, to_come = False, 0
        for text in texts:
            runs, heading = runs_in(text), heading_in(text)
            if heading or (is_over and text.strip() and not runs):
                parts.append([])
                is_over, to_come = False, heading.rows if heading else 0
            parts[-1].append(text)
            if self._has_whole_row(text):
                to_come -= 1
                is_won = runs in ([square * self.length] for square in "🟩🟧🟥")
                is_over = is_won or (to_come == 0 and len(runs) == 1)
        grids = [part for part in parts if any(map(runs_in, part))]
        named = [part for part in grids if heading_in(part[0]) and "wordle" in part[0].lower()]
        games = named or [part for part in grids if any(map(self._has_whole_row, part))]
        if len(games) > 1:
            raise ClueError(f"This holds {len(games)} games. Paste one game at a time.")
        if len(grids) < 2 or not games:
            start = parts.index(grids[0]) if grids and heading_in(grids[0][0]) else 0
            return [text for part in parts[start:] for text in part]
        return games[0]

    def _in_usual_colours(self, texts: list[str]) -> list[str]:
        """In the French games red is right, a yellow disc is elsewhere, and blue is absent."""
        used = {
            each for text in filter(self._has_whole_row, texts) for each in "".join(runs_in(text))
        }
        allowed = "🟥🟡🟦🟨" if "🟦" in used else "🟥🟡"
        is_motus = used <= set(allowed) and not used.isdisjoint("🟥🟡")
        return [text.translate(_MOTUS) for text in texts] if is_motus else texts

    def _has_whole_row(self, text: str) -> bool:
        return any(len(run) % self.length == 0 for run in runs_in(text))

    def _may_be_row(self, text: str) -> bool:
        """A few squares among other words are chat."""
        runs = runs_in(text)
        is_short = all(len(run) < self.length - 1 for run in runs)
        is_chat = is_short and not all(map(self._word, _pieces_beside(text)))
        return bool((runs and not is_chat) or self.typed(text))

    def _is_another_game(self, block: list[str]) -> bool:
        """One line alone that is nearly a row is a damaged row."""
        if any(self._has_whole_row(text) or self.typed(text) for text in block):
            return False
        return len(block) > 1 or all(abs(len(run) - self.length) > 1 for run in runs_in(block[0]))

    def _lines_in(self, text: str, block: int) -> list[Line]:
        typed = self.typed(text)
        if typed and all(word for word, _ in typed):
            return [Line(word, (pattern,), block) for word, pattern in typed]
        if not (runs := runs_in(text)):
            return [Line(typed[0][0], tuple(pattern for _, pattern in typed), block)]
        patterns = tuple(pattern for run in runs for pattern in self._patterns_in(run))
        words = self._words_beside(text, patterns)
        if len(words) < 2:
            return [Line(words[0] if words else None, patterns, block)]
        return [Line(word, (each,), block) for word, each in zip(words, patterns, strict=True)]

    def _patterns_in(self, run: str) -> list[Pattern]:
        if len(run) % self.length:
            raise self._wrong_width(run)
        if not SQUARES.keys() >= set(run):
            raise ClueError(
                f"Cannot tell what the colours of {run[: self.length]} mean. "
                f"Give {self.length} colours as letters: b grey, y yellow, g green."
            )
        rows = (run[start : start + self.length] for start in range(0, len(run), self.length))
        return [from_tiles(SQUARES[square] for square in row) for row in rows]

    def _words_beside(self, text: str, patterns: tuple[Pattern, ...]) -> list[str]:
        """Return no word, one word, or a word for each pattern."""
        pieces = _pieces_beside(text)
        words = [each for each in pieces if self._word(each)]
        marked = list(filter(_is_marked, words))
        is_win = patterns == (all_green(self.length),)
        if len(marked) in (1, len(patterns)):
            words = marked
        elif len(words) < len(pieces) or len(words) not in (0, 1, len(patterns)):
            is_mistyped = len(pieces) == 1 and _is_marked(pieces[0]) and not is_win
            if is_mistyped and abs(len(pieces[0].strip(_WRAPPING)) - self.length) == 1:
                words = pieces
            if words and not is_win:
                raise ClueError(
                    f"Cannot tell which word was played beside {runs_in(text)[0][: self.length]}. "
                    f"Leave one word of {self.length} letters there, or none."
                )
            words = []
        return [word for each in words if (word := self._word(each))]

    def _with_lone_words(self, lines: list[Line], chat: list[str]) -> list[Line]:
        """Words on lines of their own belong to the rows, if there is one for each."""
        listed = [text.replace("||||", "|| ||").replace(",", " ").split() for text in chat]
        lone = [each for pieces in listed if all(map(self._word, pieces)) for each in pieces]
        marked = list(filter(_is_marked, lone))
        words = marked or lone
        has_words = any(line.word for line in lines)
        if not has_words and len(words) == len(lines) and (marked or len(lines) > 2):
            return [line._replace(word=self._word(w)) for line, w in zip(lines, words, strict=True)]
        is_won = lines[-1].patterns[-1] == all_green(self.length)
        if len(marked) > 1 or (words and has_words and not is_won):
            raise ClueError(
                f"Cannot tell which row {self._word(words[0])} belongs to. "
                "Put each word beside its colours."
            )
        return lines

    def _word(self, piece: str) -> str | None:
        word = self.spelling.normalise(piece.strip(_WRAPPING))
        is_letters = all(letter.isalpha() or letter in self.spelling.tiles for letter in word)
        return word if is_letters and len(word) == self.length else None

    def _wrong_width(self, run: str) -> ClueError:
        squares = f"{len(run)} square{'s' * (len(run) > 1)}"
        return ClueError(f"A row has {squares}. Give {self.length} colours in each row.")


def _pieces_beside(text: str) -> list[str]:
    """Return what stands beside the squares and has letters, but for counts of the words left."""
    pieces = re.split(r"[\s\d]+", _COUNT.sub(" ", _RUN.sub(" ", text)).replace("||", "| |"))
    return [each for each in pieces if any(map(str.isalpha, each))]


def _is_marked(piece: str) -> bool:
    """Capitals and spoiler bars set a played word apart from chat."""
    return piece.isupper() or "|" in piece


def _without_heading(text: str) -> str:
    found = _heading_match(text)
    return text[found.end() :] if found else _SPEAKER.sub("", text)
