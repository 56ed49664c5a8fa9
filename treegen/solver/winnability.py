"""Whether words can all be won in time. Totals and weights play no part."""

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from treegen.kernels import entry
from treegen.kernels.entry import ALL, NO_GUESS, STRICT, Array, make_memo
from treegen.solver.budget import GLANCE, UNLIMITED, attempt
from treegen.solver.calling import Caller, memo_for
from treegen.solver.objective import Objective
from treegen.solver.position import Position
from treegen.solver.search import WINNABLE_WIDTH
from treegen.solver.solver import Solver

WIDTHS = 2, 10, WINNABLE_WIDTH, ALL
LEAST_MEMO = 1 << 16  # entries: even one small family has thousands of parts


class WinSearch(Caller):
    """The search for a win at one width. Its yes is always true, and its no if it is exact.

    Without `probes`, only candidates are played. A memo must not serve both kinds.
    """

    def __init__(self, solver: Solver, memo: Array, width: int = ALL, probes: bool = True) -> None:
        super().__init__(solver, solver.unit_weights, solver.gain_type, memo, width)
        if not probes:  # the words that strict mode allows are the candidates
            matrix = solver.matrix._replace(playable=solver.playable_words)
            self.state = self.state._replace(matrix=matrix, mode=STRICT)

    def winning_guess(self, position: Position) -> int | None:
        """A guess after which every word can be won in time."""
        entered, every = self.enter(position), np.empty(0, np.int64)
        guess, _ = entry.find_winning_guess(self.state, self.families, entered, every)
        self.leave()
        return None if guess == NO_GUESS else guess

    def can_win(self, position: Position) -> bool:
        return self.winning_guess(position) is not None

    def wins_after(self, position: Position, guess: int) -> bool:
        buckets = self.solver.split(position, guess)
        return position.guesses_left > 0 and all(map(self.can_win, buckets))

    def count_losing(self, position: Position, guesses: Array) -> tuple[int, bool]:
        """How many of `guesses` lose a word, in a row from the first, and whether the next wins.

        The count stops early if the work runs out.
        """
        entered = self.enter(position)
        guess, lost = entry.find_winning_guess(self.state, self.families, entered, guesses)
        attempt(self.leave, None)
        return lost, guess != NO_GUESS


class _Verdict(NamedTuple):
    """If there is no winner and no loss, the work ran out."""

    winner: WinSearch | None = None
    is_lost: bool = False


class WinChecker:
    """Looks for a win with ever wider searches. The last tries every guess, so its no is a proof.

    Each may do so much `work` for one question, the last no more than `refuting`, and together they
    may do `whole` for all. Where the answers have a tighter limit, a yes says only that each
    limit can be kept.
    """

    def __init__(
        self,
        solver: Solver,
        objective: Objective,
        position: Position,
        work: int,
        whole: int = UNLIMITED,
        probes: bool = True,
        refuting: int = UNLIMITED,
    ) -> None:
        self.solver, self.objective, self.probes = solver, objective, probes
        self._position, self._work_for_each, self._whole = position, work, whole
        self._refuting = refuting
        self._verdicts: dict[tuple[bytes, tuple[int, ...], int], _Verdict] = {}
        self.certain = True  # whether every guess that was passed over is proven to lose

    @cached_property
    def _searches(self) -> list[WinSearch]:
        memo = memo_for(self._position)
        if len(memo) < 2 * LEAST_MEMO and len(self.solver.guesses) ** 2 > LEAST_MEMO:
            memo = make_memo(LEAST_MEMO)
        return [WinSearch(self.solver, memo, width, self.probes) for width in WIDTHS]

    @property
    def work(self) -> int:
        return sum(search.work for search in self._searches)

    def can_win(self, position: Position) -> bool:
        return all(self.winner(part) is not None for part in self._parts(position))

    def is_lost(self, position: Position) -> bool:
        """Whether it is proven that the words cannot all be won."""
        return any(self._verdict(part).is_lost for part in self._parts(position))

    def winner(self, position: Position) -> WinSearch | None:
        """The narrowest search that wins all the words within the position's one limit."""
        return self._verdict(position).winner

    def safe_guess(self, position: Position) -> int | None:
        """A guess that wins all the words in time. Under two limits, none is sure to keep both."""
        if len(self._parts(position)) > 1 or (winner := self.winner(position)) is None:
            return None
        winner.allow(UNLIMITED)  # it has won this position once, and only recalls that
        return winner.winning_guess(position)

    def winning_guesses(self, position: Position, guesses: Iterable[int]) -> Iterator[int]:
        """Those of `guesses` after which every word can be won, in order."""
        first, *others = self._parts(position)
        for guess in self._winning(first, np.fromiter(guesses, np.int64)):
            if all(list(self._winning(part, np.array([guess]))) for part in others):
                yield guess

    def _verdict(self, position: Position) -> _Verdict:
        key = position.words.tobytes(), position.played, position.guesses_left
        if key not in self._verdicts:
            self._verdicts[key] = self._decide(position)
        return self._verdicts[key]

    def _decide(self, position: Position) -> _Verdict:
        for search in self._searches:
            work = min(self._work_for_each, self._refuting if search.exact else UNLIMITED)
            if not self._allow(search, work):
                break
            is_won = attempt(partial(search.can_win, position), None)
            if is_won:
                return _Verdict(winner=search)
            if is_won is False and search.exact:
                return _Verdict(is_lost=True)
        return _Verdict()

    def _winning(self, position: Position, guesses: Array) -> Iterator[int]:
        """Most guesses that lose are soon shown to, so the full search sifts them first."""
        if position.guesses_left < 2:
            if position.guesses_left == len(position.words) == 1:
                yield from guesses[guesses == self.solver.likeliest(position)].tolist()
            return
        full = self._searches[-1]
        while len(guesses) and self._allow(full, GLANCE):
            lost, next_wins = full.count_losing(position, guesses)
            guesses = guesses[lost:]
            if next_wins or not lost:
                if next_wins or self._wins_with(position, guesses[:1]):
                    yield int(guesses[0])
                guesses = guesses[1:]
        self.certain = self.certain and not len(guesses)

    def _wins_with(self, position: Position, one_guess: Array) -> bool:
        for search in self._searches:
            if not self._allow(search, self._work_for_each):
                break
            lost, wins = search.count_losing(position, one_guess)
            if wins or (lost and search.exact):
                return wins
        self.certain = False
        return False

    def _parts(self, position: Position) -> list[Position]:
        """The listed answers, if they have a tighter limit, and then all the words."""
        objective = self.objective
        if objective.has_two_limits and len((answers := objective.listed_part(position)).words):
            return [answers, position]
        return [position]

    def _allow(self, search: WinSearch, work: int) -> bool:
        """Let `search` do so much more work, or what is left. Return whether any is."""
        left = self._whole - self.work
        search.allow(min(work, left))
        return left > 0


def is_plainly_won(solver: Solver, position: Position) -> bool:
    """Whether the words are so few that any strategy wins them, since each guess rules one out."""
    words = position.words
    if len(words) > position.guesses_left:
        return False
    return len(words) == 1 or bool(solver.matrix.playable[solver.matrix.guess_of[words]].all())


def is_soon_lost(solver: Solver, position: Position, guess: int, memo: Array, work: int) -> bool:
    """Whether so much work proves that some word cannot be won in time after `guess`."""
    search = WinSearch(solver, memo)
    search.allow(work)
    return not attempt(partial(search.wins_after, position, guess), True)
