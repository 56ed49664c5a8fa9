"""A point in a game, as the solver and its callers hold it."""

from typing import NamedTuple

from treegen.kernels.entry import Array


class Position(NamedTuple):
    """The words that can still be the answer, the guesses played, and how many are left.

    Its numbers refer to one solver's matrix. `Solver.position` makes one from words.
    """

    words: Array  # rows of the matrix, rising, as uint32; so the heaviest word comes first
    played: tuple[int, ...]  # columns of the matrix
    guesses_left: int

    def within(self, guesses_left: int) -> "Position":
        """The same position under another limit."""
        return Position(self.words, self.played, guesses_left)

    def only(self, words: Array) -> "Position":
        """The same position, if only some of its words were left."""
        return Position(words, self.played, self.guesses_left)
