"""Reads the notations in which players write a row. See docs/player/lookup.md."""

import unicodedata
from collections import namedtuple

from lookup.errors import ClueError
from lookup.patterns import GREEN, GREY, SQUARES, YELLOW, Pattern, all_green, from_tiles
from lookup.spelling import INVISIBLE, Spelling, unescaped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lookup.pasted import Grid

TILES = {
    **dict.fromkeys("bBxX.-_0", GREY),
    **dict.fromkeys("yY1", YELLOW),
    **dict.fromkeys("gG2", GREEN),
    **SQUARES,
}
_SQUARE_NAMES = {
    "black": "⬛",
    "white": "⬜",
    "yellow": "🟨",
    "blue": "🟦",
    "purple": "🟪",
    "green": "🟩",
    "orange": "🟧",
    "red": "🟥",
}
# Phones turn ... into an ellipsis and -- into a dash. This undoes that.
_AS_TYPED = str.maketrans({**dict.fromkeys(INVISIBLE, ""), "…": "...", "—": "--"})

# These are compiled, and `re` is imported, on first use. Most runs of `lookup` need none of them.
_CHAT_CODE = rf":(?:large_)?({'|'.join(_SQUARE_NAMES)})_(?:large_|medium_)?square:"
_SCORE = r"(?<=\s)[\dxX]{1,2}/\d{1,2}\*?(?![\w=:/*+-])"
_MARKED_LETTERS = r"\[([^][()]+)\]|\(([^][()]+)\)|([^][()]+)|."
_ROW_NUMBER = r"^\s*\d{1,2}(?:[.):]\s+(?=\S{2})|[.)]?\s*(?=[^\W\d]{2,}[\s:=]+\S))"

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".bmp")

SEVERAL_BOARDS = (
    "This grid has several boards side by side, so its rows are not the turns of one game.\n"
    "For Dordle, Quordle and the like, use `treegen assist --boards N`."
)

PAGE_READS_PICTURES = (
    "The commands read only text, but the web page reads screenshots in Solve and Review.\n"
    "Make it with `treegen export --format html -o wordle.html`."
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
    text = as_typed(text)
    parser = _ClueParser(length, spelling)
    if not text.strip():
        raise parser.unreadable(text, "The clue or share grid is empty")
    refuse_picture(text)
    if len(text) == length and SQUARES.keys() >= set(text):  # the usual paste needs no search
        return [Clue(None, from_tiles(SQUARES[square] for square in text))]
    if not has_squares(text):
        lines = filter(str.strip, text.splitlines())
        return [clue for line in lines for clue in parser.typed_line(line)]
    heading, found = read_grid(text, length, spelling)
    # One such line alone is a grid without its line breaks.
    if sum(len(line.patterns) > 1 for line in found) > 1:
        raise ClueError(SEVERAL_BOARDS)
    clues = [
        Clue(None if place else line.word, pattern)
        for line in found
        for place, pattern in enumerate(line.patterns)
    ]
    stated = heading and heading.rows
    is_won = clues[-1].pattern == all_green(length)
    if stated and (len(clues) > stated or (is_won and len(clues) < stated)):
        raise ClueError(
            f"The heading says {stated} rows, but the grid has {len(clues)}. Paste one game, whole."
        )
    return clues


def read_grid(text: str, length: int, spelling: Spelling) -> "Grid":
    """Return the one game in a message that has squares, whatever its number of boards."""
    from lookup.pasted import GridReader

    parser = _ClueParser(length, spelling)
    return GridReader(length, spelling, parser.rows_among_chat).read(as_typed(text))


def has_squares(text: str) -> bool:
    return not {*SQUARES, "🟥"}.isdisjoint(as_typed(text))


def refuse_picture(text: str) -> None:
    if (
        text.strip(" '\"").lower().endswith(_PICTURES)
        and "\n" not in text
        and not has_squares(text)
    ):
        raise ClueError(f"That names a picture. {PAGE_READS_PICTURES}")


def undecorated(line: str) -> str:
    """Return a typed line without its number in a list, and without spoiler bars."""
    line = line.replace("||", " ")
    if not line.lstrip()[:1].isdigit():
        return line
    import re

    return re.sub(_ROW_NUMBER, "", line)


def has_several_patterns(line: str, length: int, spelling: Spelling) -> bool:
    """Return whether a pasted line may be one row of a grid with boards side by side."""
    try:
        clues = parse_clues(line, length, spelling)
    except ClueError:
        return False
    return _is_row_of_patterns(clues) and has_squares(line)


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


def as_typed(text: str) -> str:
    text = unescaped(text).replace(">!", "||").replace("!<", "||")  # Reddit's spoiler marks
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
        self._refuse_own_letters(line)
        clues = self._clues(undecorated(line)) or self._clues(line)
        if clues is None and not has_grid_header(line):
            raise self.unreadable(line)
        return clues or []

    def rows_among_chat(self, line: str) -> list[tuple[str | None, Pattern]]:
        """Beside a grid, a bare word is chat, and so are a count and a rule of dashes."""
        import re

        line = undecorated(line)
        clues = None if re.search(r"\d,\d{3}\b", line) else self._clues(line)
        if not clues or any(clue.bare for clue in clues):
            return []
        is_plain = clues[0].guess or not set("byg").isdisjoint(line.lower())
        return [(clue.guess, clue.pattern) for clue in clues if is_plain]

    def _refuse_own_letters(self, line: str) -> None:
        """Some solvers write a green as its letter. In `BLAND=B....` it would pass for grey."""
        for piece in line.lower().replace("=", ":").split():
            word, _, marks = piece.partition(":")
            if len(word) != self.length or len(marks) != self.length or not word.isalpha():
                continue
            shown = [pair for pair in zip(word, marks, strict=True) if pair[1] not in ".-_"]
            is_own = len(shown) < self.length and all(own == mark for own, mark in shown)
            if is_own and any(mark not in "gy" for _, mark in shown):
                raise self.unreadable(line, f"{piece!r} has the word's own letters for colours")

    def unreadable(self, text: str, cause: str = "") -> ClueError:
        shown = text.strip() if len(text) <= 60 else f"{text[:57]}..."
        cause = cause or f"Cannot read the clue {shown!r}"
        example = ("bybbg" * 3)[: self.length]
        return ClueError(
            f"{cause}. Give {self.length} colours, as in {example} "
            f"(b grey, y yellow, g green), or a word and its colours, as in WORD:{example}."
        )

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

    def _word(self, text: str) -> str | None:
        word = self.spelling.normalise(text)
        is_word = len(word) == self.length and word.isprintable()
        return word if is_word and SQUARES.keys().isdisjoint(word) else None
