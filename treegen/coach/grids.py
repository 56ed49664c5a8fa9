"""`review_grid`: the words behind a pasted share grid."""

from collections import defaultdict
from typing import NamedTuple

from lookup import ClueError
from lookup.clues import parse_clues
from lookup.patterns import to_text
from lookup.treefile import MAX_GUESSES
from treegen.game.loading import GameSource, as_game
from treegen.game.rules import feedback


class GridRow(NamedTuple):
    """The accepted words that give `pattern`: those on the answer list, and the others."""

    pattern: str
    answers: tuple[str, ...]
    others: tuple[str, ...]


def review_grid(game: GameSource, grid: str, answer: str) -> tuple[GridRow, ...]:
    """The words that fit each row of a pasted share grid, if the answer was `answer`."""
    game = as_game(game)
    secret, listed = game.accepted_word(answer, "answer"), set(game.answers.words)
    clues = parse_clues(grid, game.length, game.spelling)
    if not 1 <= len(clues) <= MAX_GUESSES:
        raise ClueError(f"A grid has from 1 to {MAX_GUESSES} rows of squares. Paste one, whole.")
    buckets = defaultdict(list)
    for word in game.accepted:
        buckets[feedback(word, secret)].append(word)
    return tuple(
        GridRow(
            to_text(clue.pattern, game.length),
            tuple(word for word in buckets[clue.pattern] if word in listed),
            tuple(word for word in buckets[clue.pattern] if word not in listed),
        )
        for clue in clues
    )
