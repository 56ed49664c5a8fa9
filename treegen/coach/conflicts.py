"""Clues that no word fits: which of them conflict, and what the player may have meant."""

from collections.abc import Sequence
from typing import NamedTuple

from lookup import NoResultError
from lookup.console import counted
from lookup.patterns import one_tile_away
from treegen.game.familiar import name_some
from treegen.game.game import Game
from treegen.game.rules import Row, as_clue, feedback, fits

_CORRECTIONS_SHOWN, _WORDS_SHOWN = 10, 5


class Correction(NamedTuple):
    """With `clue` in place of the clue of `turn`, `words` fit; listed answers come first."""

    turn: int
    clue: str
    words: tuple[str, ...]


class NoFitError(NoResultError):
    """No accepted word fits `clues`. None fits `conflict` either, which has no clue to spare."""

    def __init__(
        self,
        message: str,
        clues: tuple[str, ...] = (),
        conflict: tuple[str, ...] = (),
        corrections: tuple[Correction, ...] = (),
    ) -> None:
        super().__init__(message)
        self.clues = clues
        self.conflict = conflict
        self.corrections = corrections


def no_fit(game: Game, rows: Sequence[Row], words: Sequence[str]) -> NoFitError:
    """The error for `rows`, which none of `words` fits."""
    conflict = tuple(map(as_clue, _conflict(rows, words)))
    corrections = _corrections(game, rows, words)
    if len(conflict) == 1:
        lines = [f"No word fits {conflict[0]}."]
    else:
        lines = [f"No word fits: {', '.join(conflict[:-1])} and {conflict[-1]} conflict."]
    if corrections:
        lines.append("With one tile changed:")
        lines += map(_offer, corrections[:_CORRECTIONS_SHOWN])
        if more := corrections[_CORRECTIONS_SHOWN:]:
            lines.append(f"  and {counted(len(more), 'other change')}")
    else:
        lines.append("No change of one tile mends it. Check the words and their colours.")
    return NoFitError("\n".join(lines), tuple(map(as_clue, rows)), conflict, corrections)


def _conflict(rows: Sequence[Row], words: Sequence[str]) -> list[Row]:
    kept = list(rows)
    for row in rows:
        rest = kept.copy()
        rest.remove(row)
        if not any(fits(word, rest) for word in words):
            kept = rest
    return kept


def _corrections(game: Game, rows: Sequence[Row], words: Sequence[str]) -> tuple[Correction, ...]:
    """Those that leave a listed answer come first, then the later rows."""
    listed, corrections = set(game.answers.words), []
    for index, (guess, pattern) in reversed(list(enumerate(rows))):
        others = [*rows[:index], *rows[index + 1 :]]
        near: dict[int, list[str]] = {each: [] for each in one_tile_away(pattern, game.length)}
        for word in words:
            if fits(word, others) and (shown := feedback(guess, word)) in near:
                near[shown].append(word)
        for shown, fitting in near.items():
            if fitting:
                fitting.sort(key=lambda word: word not in listed)
                corrections.append(Correction(index + 1, as_clue((guess, shown)), tuple(fitting)))
    return tuple(sorted(corrections, key=lambda correction: correction.words[0] not in listed))


def _offer(correction: Correction) -> str:
    words = name_some(correction.words, _WORDS_SHOWN)
    return f"  row {correction.turn} as {correction.clue} gives {words}"
