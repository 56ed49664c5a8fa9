"""The rules of the game, written for reading. Every tree is replayed against them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from lookup.patterns import GREEN, GREY, YELLOW, Pattern, to_text, to_tiles

Mode = Literal["normal", "hard", "strict"]
Row = tuple[str, Pattern]


def feedback(guess: Sequence[str], answer: Sequence[str]) -> Pattern:
    """Greens claim their letters first, then yellows from the left."""
    unclaimed = [wanted for played, wanted in zip(guess, answer, strict=True) if played != wanted]
    pattern = 0
    for played, wanted in zip(guess, answer, strict=True):
        if played == wanted:
            tile = GREEN
        elif played in unclaimed:
            unclaimed.remove(played)
            tile = YELLOW
        else:
            tile = GREY
        pattern = pattern * 3 + tile
    return pattern


@lru_cache(maxsize=16)
def feedbacks(guess: str, answers: tuple[str, ...]) -> tuple[Pattern, ...]:
    """The pattern for each of many answers. One game asks about its opener's several times."""
    return tuple(feedback(guess, answer) for answer in answers)


def rows_for(guesses: Iterable[str], answer: str) -> list[Row]:
    """The rows that `guesses` show when the answer is `answer`."""
    return [(guess, feedback(guess, answer)) for guess in guesses]


def as_clue(row: Row) -> str:
    """The row as text, such as `crate:bybbg`."""
    guess, pattern = row
    return f"{guess}:{to_text(pattern, len(guess))}"


def fits(word: Sequence[str], rows: Iterable[Row]) -> bool:
    """Return whether `word` can be the answer after `rows`."""
    return all(feedback(guess, word) == pattern for guess, pattern in rows)


def breach(word: str, rows: Iterable[Row], mode: Mode) -> str | None:
    """Return the reason why `mode` forbids playing `word` after `rows`, or None if it allows it."""
    if mode == "normal":
        return None
    for guess, pattern in rows:
        if unused := _unused_hint(word, guess, pattern):
            return unused
        if mode == "strict" and feedback(guess, word) != pattern:
            return f"it must fit the colours of {guess}"
    return None


def _unused_hint(word: str, guess: str, pattern: Pattern) -> str | None:
    tiles = list(zip(guess, to_tiles(pattern, len(guess)), strict=True))
    for place, (letter, tile) in enumerate(tiles):
        if tile == GREEN and word[place] != letter:
            return f"letter {place + 1} must be {letter}"
    revealed = [letter for letter, tile in tiles if tile != GREY]
    for letter in revealed:
        copies = revealed.count(letter)
        if word.count(letter) < copies:
            return f"it must contain {letter}" + (f" {copies} times" if copies > 1 else "")
    return None
