"""The best guesses for several boards, found exactly once few combinations of answers are left."""

from bisect import insort
from collections.abc import Sequence
from itertools import combinations
from math import comb, prod

import numpy as np

from treegen.kernels.entry import ENDING_WORDS, WORST, Array, Ending, ending_scratch, rate_guess
from treegen.solver.boards.position import Boards, RatedGuess, known_words
from treegen.solver.budget import UNLIMITED, OverBudget
from treegen.solver.solver import Solver

SURELY_SOLVED = 14  # with no more words than this, the search for a sure win has no budget

_BUDGET = 1_000_000  # outcomes looked at, which take about a thirtieth of a second
_MOST_COMBINATIONS = 1000
_MOST_COMPARISONS = 2_000_000  # the pairs of words on a board, times the accepted words
_NO_RISK = 0.0, WORST[1]
_BITS_SET = np.array([byte.bit_count() for byte in range(256)], np.uint8)


def is_ending(solver: Solver, boards: Boards) -> bool:
    """Whether the position is small enough for an exact search to be worth trying."""
    sizes = [len(board) for board in boards.open]
    pairs = sum(comb(len(board), 2) for board in boards.copies)
    return sum(sizes) <= SURELY_SOLVED or (
        sum(sizes) <= ENDING_WORDS
        and prod(sizes) <= _MOST_COMBINATIONS
        and pairs * len(solver.guesses) <= _MOST_COMPARISONS
    )


class EndingSearch:
    """The questions about one ending. `playable` has the guesses in the order that breaks ties."""

    def __init__(self, solver: Solver, boards: Boards, playable: Array) -> None:
        self._solver, self._boards = solver, boards
        rows = [row for board in sorted(boards.copies, key=len) for row in board]
        candidates = solver.matrix.guess_of[rows].tolist()
        self._guesses = list(dict.fromkeys(candidates + _best_probes(solver, boards, playable)))
        allowed = [guess for guess in self._guesses if solver.matrix.playable[guess]]
        self._first_guesses = known_words(solver, boards) or allowed

    def best(self, top: int) -> list[RatedGuess]:
        """Return up to `top` guesses: those with the least risk, and of those the least waste.

        Raises OverBudget if the best is not found. The runners-up have a budget of their own.
        """
        ending = self._make_ending(self._guesses, _BUDGET, any_win=False)
        best = self._leaders(ending, self._first_guesses, 1)
        if ending.work_left[0] < 0:
            raise OverBudget
        if top > 1 and best:
            ending.work_left[0] = _BUDGET
            others = [guess for guess in self._first_guesses if guess != best[0].guess]
            best += self._leaders(ending, others, top - 1)
        return best

    def sure_guess(self, preferred: Sequence[int]) -> int | None:
        """Return a guess that leaves no risk, from `preferred` if it can. None is a proof.

        Raises OverBudget if that is not settled.
        """
        guesses = list(dict.fromkeys([*self._guesses, *preferred]))
        is_small = sum(map(len, self._boards.open)) <= SURELY_SOLVED
        ending = self._make_ending(guesses, UNLIMITED if is_small else _BUDGET, any_win=True)
        for guess in dict.fromkeys([*preferred, *self._first_guesses]):
            rated = self._rate(ending, guesses.index(guess), _NO_RISK)
            if ending.work_left[0] < 0:
                raise OverBudget
            if rated != WORST:
                return guess
        return None

    def _leaders(self, ending: Ending, guesses: Sequence[int], count: int) -> list[RatedGuess]:
        leaders: list[tuple[tuple[float, float], int]] = []
        index_of = {guess: index for index, guess in enumerate(self._guesses)}
        for guess in guesses:
            cutoff = leaders[count - 1][0] if len(leaders) >= count else WORST
            value = self._rate(ending, index_of[guess], cutoff)
            if ending.work_left[0] < 0:
                break
            if value != WORST:
                insort(leaders, (value, guess), key=lambda leader: _rounded(*leader[0]))
        return [RatedGuess(guess, waste, risk) for (risk, waste), guess in leaders[:count]]

    def _rate(self, ending: Ending, index: int, cutoff: tuple[float, float]) -> tuple[float, float]:
        words = np.uint64((1 << len(ending.weights)) - 1)
        return rate_guess(ending, words, self._boards.guesses_left, index, cutoff)

    def _make_ending(self, guesses: Sequence[int], budget: int, any_win: bool) -> Ending:
        solver, boards, columns = self._solver, self._boards.open, np.array(guesses)
        rows = np.concatenate(boards)
        board_of = np.repeat(np.arange(len(boards)), [len(board) for board in boards])
        bits = np.uint64(1) << np.arange(len(rows), dtype=np.uint64)
        labels = solver.labels[rows, columns[:, None]]
        together = (labels[:, :, None] == labels[:, None, :]) & (board_of[:, None] == board_of)
        spells = columns[:, None] == solver.matrix.guess_of[rows]
        return Ending(
            (np.arange(len(boards))[:, None] == board_of) @ bits,
            solver.weights[rows].astype(np.float64),
            spells.argmax(axis=0),
            spells @ bits,
            np.ascontiguousarray(together @ bits),
            solver.matrix.playable[columns],
            any_win,
            np.array([budget], np.int64),
            *ending_scratch(len(rows), len(columns), prod(map(len, boards))),
        )


def _rounded(risk: float, waste: float) -> tuple[float, float]:
    return float(f"{risk:.9g}"), round(waste, 9)


def _best_probes(solver: Solver, boards: Boards, playable: Array) -> list[int]:
    """Return the guesses that may be needed as probes, those that separate most pairs first.

    A guess is not needed if one of these separates every pair of words that it does.
    """
    pairs = [pair for board in boards.copies for pair in combinations(board, 2)]
    if not pairs:
        return []
    # Each column has a bit for each pair that its guess leaves together.
    count = len(solver.guesses)
    together = np.zeros((-(-len(pairs) // 8), count), np.uint8)
    for index, (one, other) in enumerate(pairs):
        same = solver.labels[one, :count] == solver.labels[other, :count]
        together[index // 8] += same.view(np.uint8) * np.uint8(1 << index % 8)
    pairs_left = _BITS_SET.take(together).sum(axis=0, dtype=np.uint32)

    probes, rest = [], playable
    while len(rest):
        probes.append(int(rest[pairs_left[rest].argmin()]))
        separates_another = ~together.take(rest, axis=1) & together[:, probes[-1], None]
        rest = rest[separates_another.any(axis=0)]
    return probes
