"""A game as arrays, shared by every thread that searches it."""

import threading
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from treegen.kernels.families import number_families
from treegen.kernels.greedy import Costs, bucket_costs, positional_scores
from treegen.kernels.matrix import Array, LetterArray, Matrix, Spread, make_matrix

Kept = TypeVar("Kept")


class Situation(NamedTuple):
    """A position, as Python holds it."""

    words: Array  # rows of the matrix, rising, as uint32
    played: tuple[int, ...]  # columns of the matrix
    guesses_left: int


class Board:
    """`accepted` is in alphabetical order, and `words` index it: the answers first, by weight."""

    def __init__(
        self,
        accepted: LetterArray,
        words: Array,
        answer_weights: Array,
        playable: NDArray[np.bool_],
        mode: int,
        spread: Spread,
    ) -> None:
        self.matrix, self.alphabetical = make_matrix(accepted, words, playable, spread)
        self.letters = accepted[words]
        self.answers = len(answer_weights)
        self.weights = np.ones(len(words), np.int64)
        self.unit_weights = self.weights.copy()
        self.weights[: self.answers] = answer_weights
        self.weighted = bool(self.weights[0] > 1)
        self.mode = mode
        self.stop = np.zeros(1, np.int64)
        self._threads = threading.local()
        self._labels = self.matrix.cells.reshape(-1, self.matrix.stride)[self.matrix.length :]

    @cached_property
    def listed(self) -> NDArray[np.bool_]:
        """For each guess, whether it is a listed answer."""
        return self.marks(np.arange(self.answers))

    @cached_property
    def matrix_of_words(self) -> Matrix:
        """The matrix, with no guess playable but the words to win."""
        playable = np.zeros_like(self.matrix.playable)
        playable[self.matrix.guess_of] = self.matrix.playable[self.matrix.guess_of]
        return self.matrix._replace(playable=playable)

    @cached_property
    def family_numbers(self) -> Array:
        return number_families(self.letters)

    @cached_property
    def entropy_costs(self) -> Costs:
        return bucket_costs(int(self.weights.sum()), entropy=True)

    @cached_property
    def square_costs(self) -> Costs:
        return bucket_costs(int(self.weights.sum()), entropy=False)

    @cached_property
    def positional(self) -> Array:
        """For each guess that is also a word, its positional score."""
        scores = np.zeros(len(self.alphabetical), np.int64)
        scores[self.matrix.guess_of] = positional_scores(self.letters, self.letters[: self.answers])
        return scores

    def per_thread(self, name: str, make: Callable[[], Kept]) -> Kept:
        """This thread's own working arrays, made when it first asks for them."""
        kept: dict[str, Kept] = vars(self._threads)
        if name not in kept:
            kept[name] = make()
        return kept[name]

    def marks(self, words: Array) -> NDArray[np.bool_]:
        """For each guess, whether it is one of `words`."""
        marks = np.zeros(len(self.alphabetical), np.bool_)
        marks[self.matrix.guess_of[words]] = True
        return marks

    def split(self, situation: Situation, guess: int) -> list[Situation]:
        """The situations that `guess` can lead to, largest first. A word it wins is in none."""
        words = situation.words[self.matrix.guess_of[situation.words] != guess]
        buckets: dict[int, list[int]] = {}
        for word, label in zip(words.tolist(), self._labels[words, guess].tolist(), strict=True):
            buckets.setdefault(label, []).append(word)
        played, left = (*situation.played, guess), situation.guesses_left - 1
        largest_first = sorted(buckets.values(), key=len, reverse=True)
        return [Situation(np.array(bucket, np.uint32), played, left) for bucket in largest_first]
