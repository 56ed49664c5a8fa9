"""The game to review, read from its words or its clues."""

from contextlib import suppress
from typing import NamedTuple

from lookup import ClueError, InputError
from lookup.clues import Clue, has_squares, parse_clues, undecorated
from lookup.patterns import all_green
from lookup.treefile import MAX_GUESSES
from treegen.coach.clues import GivenClues, clue_texts
from treegen.game.game import Game
from treegen.game.rules import Row, as_clue, feedback


class GameRecord(NamedTuple):
    """The answer is None if the game was given as clues, and none of them is all green."""

    rows: tuple[Row, ...]
    answer: str | None


def read_game(game: Game, words: GivenClues, answer: str | None) -> GameRecord:
    """A word without colours gets them from the answer, which by default is the last word."""
    played = _played(game, words)
    if not 1 <= len(played) <= MAX_GUESSES:
        raise InputError(f"Give the words of one game, in order: from 1 to {MAX_GUESSES} of them.")
    last_word, last_pattern = played[-1]
    secret = None if answer is None else game.accepted_word(answer, "answer")
    if secret is None and last_pattern in (None, all_green(game.length)):
        secret = last_word

    rows: list[Row] = []
    for guess, given in played:
        if rows and rows[-1][1] == all_green(game.length):
            raise InputError(
                f"The game was won with {rows[-1][0]} at turn {len(rows)}. Drop the later words."
            )
        pattern = given if secret is None else feedback(guess, secret)
        if pattern is None:
            raise InputError(f"{guess} has no colours. Add them, or give the answer with --answer.")
        if given not in (None, pattern):
            raise InputError(
                f"If the answer is {secret}, turn {len(rows) + 1} is {as_clue((guess, pattern))}. "
                "Check its colours, and the answer."
            )
        rows.append((guess, pattern))
    return GameRecord(tuple(rows), secret)


def _played(game: Game, words: GivenClues) -> list[tuple[str, int | None]]:
    """Each guess, with its pattern if that was given."""
    played: list[tuple[str, int | None]] = []
    for text in clue_texts(words):
        for guess, pattern, bare in _clues_in(game, text):
            if guess is not None:
                played.append((game.accepted_word(guess, "guess"), None if bare else pattern))
            elif played and played[-1][1] is None:  # as in `crane bybbg`
                played[-1] = played[-1][0], pattern
            else:
                raise ClueError(
                    "Give each row with its word, as in crate:bybbg. For a share grid, use --grid."
                )
    return played


def _clues_in(game: Game, text: str) -> list[Clue]:
    """Text with squares is a pasted message, unless it is just words, each before its colours."""
    if not has_squares(text):
        return _listed_clues(game, text)
    with suppress(ClueError):
        clues = _listed_clues(game, text)
        words = [clue.guess for clue in clues if clue.guess]
        if words and clues[0].guess and all(word in game.accepted for word in words):
            return clues
    return parse_clues(text, game.length, game.spelling)


def _listed_clues(game: Game, text: str) -> list[Clue]:
    """An accepted word is never colours, although in Primel it may look like them."""
    clues = []
    for piece in " ".join(map(undecorated, text.splitlines())).replace(",", " ").split():
        word = game.spelling.normalise(piece)
        is_other_word = piece.isalpha() and len(word) != game.length
        if word in game.accepted or is_other_word:
            clues.append(Clue(word, 0, bare=True))
        else:
            clues += parse_clues(piece, game.length, game.spelling)
    return clues
