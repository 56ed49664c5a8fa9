"""The chance of each word being the answer on one day, as whole-number weights."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from lookup import chances
from treegen.game.wordlist import WordList


@dataclass(frozen=True)
class Chances:
    """`words` has the weights for `day`, which were learnt from the answers up to `last_day`.

    `added` are the words that are listed answers only because the history has them.
    """

    day: date
    last_day: date | None
    words: WordList
    added: tuple[str, ...] = ()

    def describe(self) -> str:
        return chances.describe(str(self.day), str(self.last_day) if self.last_day else None)


def from_probabilities(
    day: date, last_day: date | None, words: Sequence[str], probabilities: Iterable[float]
) -> Chances:
    """The weights are rounded as a tree file stores them, so a tree's file holds its whole game."""
    weights = [max(1, round(each * chances.WHOLE_WEIGHT)) for each in probabilities]
    stored = chances.unpack(chances.pack(weights))
    return Chances(day, last_day, WordList("chances", tuple(words), tuple(stored)))
