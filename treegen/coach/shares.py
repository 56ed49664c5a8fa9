"""`read_share`: what a pasted result says, for programs that keep score in a chat."""

from dataclasses import dataclass
from statistics import mode

from lookup import ClueError, InputError
from lookup.clues import as_typed, parse_clues, read_grid
from lookup.pasted import heading_in, runs_in
from lookup.patterns import all_green, to_text
from lookup.spelling import Spelling
from lookup.treefile import MAX_GUESSES

_USUAL_LENGTH = 5


@dataclass(frozen=True)
class Share:
    number: int | None  # the puzzle's, if the heading gives it
    hard: bool
    won: bool
    rows: tuple[tuple[str | None, str], ...]  # each word, if it was given, and its colours
    score: int | None  # the guesses that the win took, even if the grid leaves out its last rows


def read_share(text: str, length: int | None = None) -> Share:
    """Return the game in a chat message. Raises ClueError if it holds none, or several.

    >>> read_share("Wordle 1,234 2/6*\\n⬛🟨⬛⬛🟩 ||CRANE||\\n🟩🟩🟩🟩🟩").rows
    (('crane', 'bybbg'), (None, 'ggggg'))

    `length` is that of the game's words. By default it is 5, unless a grid under a heading shows
    another.
    """
    if not isinstance(text, str):
        raise InputError(f"The message must be text, not {type(text).__name__}.")
    if length is not None and not (isinstance(length, int) and length > 1):
        raise InputError(f"The length must be a whole number above 1, not {length!r}.")
    text = as_typed(text)
    if not (widths := [len(run) for run in runs_in(text)]):
        raise ClueError("The message has no grid of coloured squares. Paste the whole result.")
    if length is None:
        is_usual = any(width % _USUAL_LENGTH == 0 for width in widths)
        is_headed = any(map(heading_in, text.splitlines()))
        length = mode(widths) if is_headed and not is_usual else _USUAL_LENGTH
    clues = parse_clues(text, length, Spelling())
    if len(clues) > MAX_GUESSES:
        raise ClueError(f"A game has at most {MAX_GUESSES} rows. Paste one game at a time.")
    if any(clue.pattern == all_green(length) for clue in clues[:-1]):
        raise ClueError("Rows follow the one that won. Paste one game at a time.")
    rows = tuple((clue.guess, to_text(clue.pattern, length)) for clue in clues)
    if heading := read_grid(text, length, Spelling()).heading:
        return Share(heading.number, heading.hard, heading.score is not None, rows, heading.score)
    won = clues[-1].pattern == all_green(length)
    return Share(None, False, won, rows, len(rows) if won else None)
