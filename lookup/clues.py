"""Reads the notations in which players write a row. See docs/player/lookup.md."""

import unicodedata
from collections import namedtuple

from lookup.errors import ClueError
from lookup.patterns import GREEN, GREY, YELLOW, Pattern, from_tiles
from lookup.spelling import INVISIBLE, Spelling, unescaped

# Orange and blue are the high-contrast green and yellow. Purple is Nerdle's yellow.
_SQUARES = {
    **dict.fromkeys("⬛⬜◼◻◾◽", GREY),
    **dict.fromkeys("🟨🟦🟪", YELLOW),
    **dict.fromkeys("🟩🟧", GREEN),
}
TILES = {
    **dict.fromkeys("bBxX.-_0", GREY),
    **dict.fromkeys("yY1", YELLOW),
    **dict.fromkeys("gG2", GREEN),
    **_SQUARES,
}
_SQUARE_NAMES = {
    "black": "⬛",
    "white": "⬜",
    "yellow": "🟨",
    "blue": "🟦",
    "purple": "🟪",
    "green": "🟩",
    "orange": "🟧",
}
# Phones turn ... into an ellipsis and -- into a dash. This undoes that.
_AS_TYPED = str.maketrans({**dict.fromkeys(INVISIBLE, ""), "…": "...", "—": "--"})

# These are compiled, and `re` is imported, on first use. Most runs of `lookup` need none of them.
_CHAT_CODE = rf":(?:large_)?({'|'.join(_SQUARE_NAMES)})_(?:large_|medium_)?square:"
_SCORE = r"(?<=\s)[\dxX]{1,2}/\d{1,2}\*?(?![\w=:/*+-])"
_MARKED_LETTERS = r"\[([^][()]+)\]|\(([^][()]+)\)|([^][()]+)|."
_SQUARE_RUN = f"[{''.join(_SQUARES)}]+"

SEVERAL_BOARDS = (
    "This grid has several boards side by side, so its rows are not the turns of one game.\n"
    "For Dordle, Quordle and the like, use `treegen assist --boards N`."
)

_MOST_SYMBOLS_PER_TILE = 8  # a letter, its accents, and its brackets or its colour


class Clue(namedtuple("Clue", "guess pattern bare", defaults=[False])):
    """One row of a game. `guess` is None when only the colours were given."""

    __slots__ = ()
    guess: str | None
    pattern: Pattern
    bare: bool  # True for a word with no colours, which is read as all grey.


def parse_clues(text: str, length: int, spelling: Spelling) -> list[Clue]:
    """Return the clues in `text`: one if it was typed, several for a grid, none for a header.

    A guess has the right length, but is not checked against any list or alphabet. Raises ClueError
    if the text is in no known notation, or is a grid of several boards.
    """
    text = _as_typed(text)
    parser = _ClueParser(length, spelling)
    lines = [line for line in text.splitlines() if line.strip()]
    if not lines:
        raise parser.unreadable(text, "The clue or share grid is empty")
    if _SQUARES.keys().isdisjoint(text):
        return [clue for line in lines for clue in parser.typed_line(line)]
    pasted = [parser.pasted_line(line) for line in lines]
    if sum(map(_is_row_of_patterns, pasted)) > 1:  # one alone is a grid without its line breaks
        raise ClueError(SEVERAL_BOARDS)
    return [clue for clues in pasted for clue in clues]


def has_several_patterns(line: str, length: int, spelling: Spelling) -> bool:
    """Return whether a pasted line may be one row of a grid with boards side by side."""
    try:
        clues = parse_clues(line, length, spelling)
    except ClueError:
        return False
    return _is_row_of_patterns(clues) and not _SQUARES.keys().isdisjoint(_as_typed(line))


def hint_at_boards(texts: list[str], length: int, spelling: Spelling) -> str | None:
    """Point to --boards if a clue is one word and several patterns, with commas between."""
    for text in texts:
        try:
            clues = parse_clues(text, length, spelling) if "," in text else []
        except ClueError:
            return None
        if clues[1:] and clues[0].guess and not any(clue.guess for clue in clues[1:]):
            return (
                f"The clue for {clues[0].guess} was read as {len(clues)} turns on one board.\n"
                f"If it is for {len(clues)} boards, use `treegen assist --boards {len(clues)}`."
            )
    return None


def rejoin(texts: list[str]) -> list[str]:
    """Join again what the shell split for lack of quotes: a share grid, or `b y b b g`."""
    if has_grid_header(" ".join(texts)) and not any(map(has_grid_header, texts)):
        return [" ".join(texts)]
    whole: list[str] = []
    unfinished = False
    for text in texts:
        whole.append(f"{whole.pop()} {text}" if unfinished else text)
        unfinished = len(text.rstrip(",\ufe0f")) == 1 or text.endswith((":", "="))
    return whole


def has_grid_header(text: str) -> bool:
    """Return whether `text` holds the score of a share grid, as in `Wordle 1,234 4/6`."""
    if "/" not in text:
        return False
    import re

    return re.search(_SCORE, text) is not None


def _is_row_of_patterns(clues: list[Clue]) -> bool:
    return len(clues) > 1 and clues[0].guess is None


def _as_typed(text: str) -> str:
    text = unescaped(text)
    if "square:" in text.lower():
        import re

        text = re.sub(_CHAT_CODE, lambda code: _SQUARE_NAMES[code[1].lower()], text, flags=re.I)
    return unicodedata.normalize("NFC", text.translate(_AS_TYPED))


class _ClueParser:
    """Parses the clues of one game. A method returns None for text in another notation."""

    def __init__(self, length: int, spelling: Spelling) -> None:
        self.length = length
        self.spelling = spelling

    def typed_line(self, line: str) -> list[Clue]:
        clues = self._clues(line)
        if clues is None and not has_grid_header(line):
            raise self.unreadable(line)
        return clues or []

    def pasted_line(self, line: str) -> list[Clue]:
        """Read a line of a pasted grid, and ignore any header, link or chat around the squares."""
        clues = self._clues(line)
        if clues is not None and not any(clue.bare for clue in clues):
            return clues
        import re

        line = re.split(_SCORE, line, maxsplit=1)[-1]
        patterns = self._grid_rows(line)
        beside = re.sub(_SQUARE_RUN, "", line).strip().strip("|")  # bars hide a spoiler
        guess = self._word(beside) if len(patterns) == 1 and self._is_letters(beside) else None
        return [Clue(guess, pattern) for pattern in patterns]

    def unreadable(self, text: str, cause: str = "") -> ClueError:
        shown = text.strip() if len(text) <= 60 else f"{text[:57]}..."
        cause = cause or f"Cannot read the clue {shown!r}"
        example = ("bybbg" * 3)[: self.length]
        return ClueError(
            f"{cause}. Give {self.length} colours, as in {example} "
            f"(b grey, y yellow, g green), or a word and its colours, as in WORD:{example}."
        )

    def _grid_rows(self, line: str) -> list[Pattern]:
        """Some programs drop a grid's line breaks, so a run of squares may be several rows."""
        import re

        rows = []
        for run in re.findall(_SQUARE_RUN, line):
            if len(run) % self.length:
                raise self.unreadable(line)
            tiles = [TILES[square] for square in run]
            starts = range(0, len(run), self.length)
            rows += [from_tiles(tiles[start : start + self.length]) for start in starts]
        return rows

    def _clues(self, line: str) -> list[Clue] | None:
        """Read the clues on a line.

        Spaces and commas may separate two clues or the symbols of one, so pieces are joined until
        they make a clue.
        """
        clues: list[Clue] = []
        pending = ""
        spaced = " ".join(line.replace(",", " ").replace(";", " ").split())
        for piece in spaced.replace(" :", ":").replace(" =", "=").split():
            pending += piece
            if len(pending) > _MOST_SYMBOLS_PER_TILE * self.length:
                return None
            if clue := self._clue(pending):
                if clue.guess is None and clues and clues[-1].bare:  # as in `crate bybbg`
                    clue = Clue(clues.pop().guess, clue.pattern)
                clues.append(clue)
                pending = ""
        return None if pending or not clues else clues

    def _clue(self, text: str) -> Clue | None:
        before, tiles = text[: -self.length], text[-self.length :]
        if len(tiles) == self.length and all(tile in TILES for tile in tiles):
            pattern = from_tiles(TILES[tile] for tile in tiles)
            if not before:
                return Clue(None, pattern)
            if before[-1] in ":=" and (guess := self._word(before[:-1])):
                return Clue(guess, pattern)
        return self._marked_word(text)

    def _marked_word(self, text: str) -> Clue | None:
        """Read `[c](r)ate`, where brackets mean green, parentheses yellow, and the rest grey."""
        import re

        letters, tiles = "", []
        for green, yellow, grey in re.findall(_MARKED_LETTERS, text):
            run = green or yellow or grey
            if not run:
                return None
            letters += run
            if green:
                colour = GREEN
            elif yellow:
                colour = YELLOW
            else:
                colour = GREY
            tiles += [colour] * len(self.spelling.normalise(run))
        guess = self._word(letters)
        if guess is None or len(tiles) != self.length:
            return None
        return Clue(guess, from_tiles(tiles), bare=letters == text)

    def _is_letters(self, text: str) -> bool:
        letters = self.spelling.normalise(text) if self.spelling.tiles else text
        return all(letter.isalpha() or letter in self.spelling.tiles for letter in letters)

    def _word(self, text: str) -> str | None:
        word = self.spelling.normalise(text)
        is_word = len(word) == self.length and word.isprintable()
        return word if is_word and _SQUARES.keys().isdisjoint(word) else None
