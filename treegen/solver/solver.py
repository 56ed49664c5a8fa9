"""A problem as arrays, and the translation between its words and those arrays."""

import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from lookup import InputError
from lookup.treefile import MAX_LETTERS, MODES
from treegen.game.model import familiarity
from treegen.kernels.entry import (
    Array,
    Costs,
    LetterArray,
    bucket_costs,
    count_type,
    gain_type,
    letter_sets,
    make_matrix,
    make_memo,
    number_families,
    positional_scores,
    unscaled,
)
from treegen.solver.memory import check_memory
from treegen.solver.objective import objective_for
from treegen.solver.position import Position
from treegen.solver.problem import Problem
from treegen.tree.assemble import GamePath

Kept = TypeVar("Kept")
Marks = NDArray[np.bool_]  # one flag for each guess

_LARGEST_SHARED_MEMO = 1 << 24  # entries


# The coach makes a solver for each turn, and they all have the same guesses.
@lru_cache(maxsize=1)
def _indices(guesses: tuple[str, ...]) -> dict[str, int]:
    return {word: index for index, word in enumerate(guesses)}


@lru_cache(maxsize=1)
def _familiarities(guesses: tuple[str, ...]) -> Array:
    return np.array(familiarity(guesses))


class Solver:
    """One problem's matrix, shared by every thread.

    The matrix has a column for each of `guesses`, and a row for each of the objective's words.
    """

    def __init__(self, problem: Problem, threads: int = 1) -> None:
        check_memory(problem, threads)
        self.problem, self.recipe = problem, problem.recipe
        self.mode = MODES.index(self.recipe.game.mode)
        self.objective = objective_for(problem)
        self.words, self.row_of = self.objective.words, self.objective.row_of
        # For the questions that have no objective, such as a greedy score, every word has weight.
        self.weights = np.maximum(self.objective.weights, 1)
        self.unit_weights = np.ones_like(self.weights)
        self._fill_matrix(threads)
        self.stop_flag = np.zeros(1, np.int64)  # the kernels watch it
        self._threads = threading.local()

    def _fill_matrix(self, threads: int) -> None:
        def spread(job: Callable[[int, int], None], spans: Iterable[tuple[int, int]]) -> None:
            # joblib looks for results only every 10 ms, which is as long as this may take.
            with ThreadPoolExecutor(threads) as pool:
                list(pool.map(lambda span: job(*span), spans))

        guesses, never_play = self.problem.guesses, self.recipe.never_play
        index_of = _indices(guesses)
        barred = set(self.problem.played).difference(self.recipe.game.accepted)
        barred.update(never_play.words if never_play else ())
        playable = np.ones(len(guesses), np.bool_)
        playable[[index_of[word] for word in barred if word in index_of]] = False

        letters, rows = self.encode(guesses), np.array([index_of[word] for word in self.words])
        # `alphabetical` gives each column's place in the alphabet.
        self.matrix, self.alphabetical = make_matrix(letters, rows, playable, spread)
        self.letters = letters[rows]
        self.count_type = count_type(self.matrix)
        self.labels = self.matrix.cells.reshape(-1, self.matrix.stride)[self.matrix.length :]
        self.guesses: list[str] = [guesses[index] for index in self.alphabetical.tolist()]
        self.column_of = {word: column for column, word in enumerate(self.guesses)}

    @cached_property
    def gain_type(self) -> type:
        """What this problem's own search keeps gains in. Any other would be compiled anew."""
        objective = self.objective
        is_plain = objective.is_plain(self.start)
        return self.count_type if is_plain else gain_type(objective.miss_weights)

    def allowing(self, guesses: Marks) -> "Solver":
        """The same matrix, on which `guesses` may be played even if they are barred."""
        playable, lenient = self.matrix.playable.copy(), copy(self)
        playable[np.flatnonzero(guesses)] = 1
        lenient.matrix = self.matrix._replace(playable=playable)
        lenient._threads = threading.local()  # their lists of guesses would leave those out
        return lenient

    # From words to arrays.

    def encode(self, words: Sequence[str]) -> LetterArray:
        if self.recipe.game.spelling.tiles:
            indices = np.searchsorted(self._alphabet, [tile for word in words for tile in word])
        else:  # far quicker
            symbols = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
            indices = np.searchsorted(list(map(ord, self._alphabet)), symbols)
        return indices.astype(np.uint8).reshape(len(words), self.recipe.game.length)

    @cached_property
    def _alphabet(self) -> list[str]:
        letters = set(self.recipe.game.alphabet).union(*self.problem.played)
        if len(letters) > MAX_LETTERS:
            raise InputError(
                f"The lists and the clues use over {MAX_LETTERS} different symbols, which is the "
                "limit. Check the spelling of the words played."
            )
        return sorted(letters)

    def position(self, words: Iterable[str], played: Sequence[str] = ()) -> Position:
        """The position where `words` are left after `played`, under the loosest limit."""
        rows = np.array(sorted(self.row_of[word] for word in words), np.uint32)
        left = self.objective.limit - len(played)
        return Position(rows, tuple(self.column_of[word] for word in played), left)

    @cached_property
    def start(self) -> Position:
        return self.position(self.words, self.problem.played)

    # From arrays to words.

    def words_in(self, position: Position) -> tuple[str, ...]:
        return tuple(sorted(self.words[row] for row in position.words.tolist()))

    def path(self, played: Iterable[int]) -> GamePath:
        return tuple(self.guesses[guess] for guess in played)

    # What can be said of a position without a search.

    def split(self, position: Position, guess: int) -> list[Position]:
        """The positions that `guess` can lead to, largest first. A word it wins is in none."""
        words = position.words[self.matrix.guess_of[position.words] != guess]
        buckets: dict[int, list[int]] = {}
        for word, label in zip(words.tolist(), self.labels[words, guess].tolist(), strict=True):
            buckets.setdefault(label, []).append(word)
        played, left = (*position.played, guess), position.guesses_left - 1
        largest_first = sorted(buckets.values(), key=len, reverse=True)
        return [Position(np.array(bucket, np.uint32), played, left) for bucket in largest_first]

    def weight(self, position: Position) -> int:
        return int(self.weights[position.words].sum())

    def likeliest(self, position: Position) -> int:
        """The heaviest word as a guess. Of equal words, it is the first in the alphabet."""
        return int(self.matrix.guess_of[position.words[0]])

    def marks(self, position: Position) -> Marks:
        """For each guess, whether it is one of the position's words."""
        marks = np.zeros(len(self.guesses), np.bool_)
        marks[self.matrix.guess_of[position.words]] = True
        return marks

    def tie_keys(self, position: Position) -> list[Array]:
        """Sort keys for equal guesses: a word that fits, a familiar one, then the alphabet."""
        return [~self.marks(position), self.unfamiliarity, self.alphabetical]

    def tie_places(self, position: Position) -> Array:
        """Each guess's place in the order of `tie_keys`."""
        return np.argsort(np.lexsort(self.tie_keys(position)[::-1]))

    # Arrays that only some searches need.

    @cached_property
    def listed(self) -> Marks:
        """For each guess, whether it is a listed answer."""
        listed = np.zeros(len(self.guesses), np.bool_)
        listed[[self.column_of[word] for word in self.recipe.game.answers.words]] = True
        return listed

    @cached_property
    def unfamiliarity(self) -> Array:
        """For each guess, a number that is lower if players know it better."""
        if self.recipe.game.chances:
            return -_familiarities(self.problem.guesses)[self.alphabetical]
        return ~self.listed

    @cached_property
    def positional(self) -> Array:
        """For each guess, its positional score against all the listed answers."""
        answers = self.encode(self.recipe.game.answers.words)
        return positional_scores(self.encode(self.guesses), answers)

    @cached_property
    def positional_scores(self) -> Array:
        """The same in the units that people read."""
        return unscaled(self.positional)

    @cached_property
    def family_numbers(self) -> Array:
        return number_families(self.letters)

    @cached_property
    def letter_sets(self) -> tuple[Array, Array, Array]:
        return letter_sets(self.letters, self.encode(self.guesses))

    @cached_property
    def entropy_costs(self) -> Costs:
        return bucket_costs(int(self.weights.sum()), entropy=True)

    @cached_property
    def square_costs(self) -> Costs:
        return bucket_costs(int(self.weights.sum()), entropy=False)

    @cached_property
    def playable_words(self) -> Array:
        """The matrix's `playable`, for a strategy that plays only the words to win."""
        playable = np.zeros_like(self.matrix.playable)
        playable[self.matrix.guess_of] = self.matrix.playable[self.matrix.guess_of]
        return playable

    # Threads.

    @cached_property
    def shared_memo(self) -> Array:
        """The memo that all threads share while they compare openers."""
        pairs = len(self.words) * len(self.guesses)
        return make_memo(min(_LARGEST_SHARED_MEMO, 1 << (pairs // 4 + 1024).bit_length()))

    def per_thread(self, name: str, make: Callable[[], Kept]) -> Kept:
        """This thread's own working arrays, made when it first asks for them."""
        kept: dict[str, Kept] = vars(self._threads)
        if name not in kept:
            kept[name] = make()
        return kept[name]

    def stop(self) -> None:
        """End every search on this solver, on any thread."""
        self.stop_flag[0] = 1
