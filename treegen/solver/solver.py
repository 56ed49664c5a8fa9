"""A recipe made ready for the search, and the translation between its words and the arrays."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np
from joblib import Parallel, delayed

from lookup.treefile import MODES
from treegen.game.builtin import builtin_list
from treegen.kernels.matrix import Array, LetterArray
from treegen.kernels.memo import make_memo
from treegen.kernels.state import ALL
from treegen.solver.board import Board, Situation
from treegen.solver.memory import check_memory
from treegen.solver.search import UNLIMITED, SolverSearch
from treegen.tree.assemble import Path
from treegen.tree.recipe import Recipe

_LARGEST_OWN_MEMO = 1 << 21  # entries


class Solver:
    """Rows are the answers, heaviest first; then, for a cover, familiar words and the rest."""

    def __init__(self, recipe: Recipe, threads: int = 1) -> None:
        self.recipe, game = recipe, recipe.game
        check_memory(recipe, threads)
        weight_of = dict(zip(game.answers.words, game.answers.weights or (), strict=False))
        answers = sorted(game.answers.words, key=lambda word: -weight_of.get(word, 1))
        others = set(recipe.words_to_win).difference(answers, recipe.settled)
        familiar = others.intersection(builtin_list("everyday", "guesses").words if others else ())
        self.words = [*answers, *sorted(familiar), *sorted(others - familiar)]
        self.familiar_end = len(answers) + len(familiar)
        self.covering = len(recipe.words_to_win) > len(answers)
        self.limit = recipe.limit_for(listed=True)
        # How many more guesses than `limit` the other words may take.
        self.spare = recipe.limit_for(listed=False) - self.limit if self.covering else 0

        def spread(job: Callable[[int, int], None], spans: Iterable[tuple[int, int]]) -> None:
            Parallel(threads, backend="threading")(delayed(job)(*span) for span in spans)

        index_of = {word: index for index, word in enumerate(game.accepted)}
        playable = np.ones(len(index_of), np.bool_)
        barred = recipe.never_play.words if recipe.never_play else ()
        playable[[index_of[word] for word in barred if word in index_of]] = False
        self.board = Board(
            self.encode(game.accepted),
            np.array([index_of[word] for word in self.words]),
            np.array([weight_of.get(word, 1) for word in answers]),
            playable,
            MODES.index(game.mode),
            spread,
        )
        self.guesses: list[str] = [
            game.accepted[index] for index in self.board.alphabetical.tolist()
        ]
        self.column_of = {word: column for column, word in enumerate(self.guesses)}
        self.row_of = {word: row for row, word in enumerate(self.words)}

    def encode(self, words: Sequence[str]) -> LetterArray:
        game = self.recipe.game
        symbols = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
        indices = np.searchsorted([ord(letter) for letter in game.alphabet], symbols)
        return indices.astype(np.uint8).reshape(len(words), game.length)

    def situation(self, words: Iterable[str], played: Sequence[str] = ()) -> Situation:
        """Where `words` are left after `played`. It has the guesses left of the loosest limit."""
        rows = np.array(sorted(self.row_of[word] for word in words), np.uint32)
        left = self.limit + self.spare - len(played)
        return Situation(rows, tuple(self.column_of[word] for word in played), left)

    @cached_property
    def start(self) -> Situation:
        return self.situation(self.words)

    def answers_in(self, situation: Situation) -> Situation:
        """The situation for the answers alone, under their own limit."""
        words, played, guesses_left = situation
        return Situation(words[words < self.board.answers], played, guesses_left - self.spare)

    def out_of_time(self, situation: Situation) -> bool:
        """One word needs a guess, and several need two."""
        parts = (situation, self.answers_in(situation)) if self.spare else (situation,)
        return any(len(p.words) and p.guesses_left < min(2, len(p.words)) for p in parts)

    def words_in(self, situation: Situation) -> tuple[str, ...]:
        return tuple(sorted(self.words[row] for row in situation.words.tolist()))

    def path(self, played: Iterable[int]) -> Path:
        return tuple(self.guesses[guess] for guess in played)

    def cost(self, paths: Iterable[Path]) -> int:
        """The total that the strategies minimise: over the answers, and by weight."""
        rows = ((self.row_of.get(path[-1], self.board.answers), len(path)) for path in paths)
        return sum(int(self.board.weights[row]) * n for row, n in rows if row < self.board.answers)

    def searcher(
        self, situation: Situation, width: int = ALL, budget: int = UNLIMITED
    ) -> SolverSearch:
        """A searcher with a memo of its own, sized for `situation`."""
        entries = min(_LARGEST_OWN_MEMO, 1 << (len(situation.words) ** 2 + 1024).bit_length())
        return SolverSearch(self.board, make_memo(entries), width, budget)

    def shared_searcher(self, width: int) -> SolverSearch:
        """A searcher on the memo that all threads share while they compare openers."""
        return SolverSearch(self.board, self._shared_memo, width)

    @cached_property
    def _shared_memo(self) -> Array:
        pairs = len(self.words) * len(self.guesses)
        return make_memo(min(1 << 24, 1 << (pairs // 4 + 1024).bit_length()))
