"""The coach's choice among guesses with equal totals: the safer one, and then the more familiar.

A total counts only the candidates, and other accepted words may fit the clues too. Advice is *safe*
if following it to the end wins all of those in time. Each later piece of advice is chosen here as
well, so that can be found out by playing it ahead.
"""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain, islice

import numpy as np

from treegen.game.familiar import familiarity_in, offensive_words
from treegen.kernels.entry import Array, in_order
from treegen.solver.budget import GLANCE, OverBudget, attempt
from treegen.solver.calling import memo_for
from treegen.solver.position import Position
from treegen.solver.search import UNWINNABLE, Search
from treegen.solver.solver import Marks, Solver
from treegen.solver.winnability import WinChecker, WinSearch, is_plainly_won

_WORK, _STEPS = 3 * GLANCE, 150  # for playing ahead, at the first turn
_TRIED = 10  # of the most familiar equal guesses, and as many of those that split the words best


def offensive_guesses(solver: Solver) -> Marks:
    marks = np.zeros(len(solver.guesses), np.bool_)
    words = offensive_words(solver.recipe.game.length) & solver.column_of.keys()
    marks[[solver.column_of[word] for word in words]] = True
    return marks


class Ties:
    """Breaks ties at the start of one solver's problem."""

    def __init__(self, solver: Solver) -> None:
        self._solver, self._offensive = solver, offensive_guesses(solver)
        # Each turn may do more work than the last, so what one turn found, the next finds again.
        turn = len(solver.start.played) + 1
        self._candidates_in = solver.objective.scored_part
        self._search = Search(solver, solver.objective, self._candidates_in(solver.start))
        self._wins_search = WinSearch(solver, memo_for(solver.start))
        for search in self._search, self._wins_search:
            search.allow(turn * _WORK)
        self._steps_left = turn * _STEPS
        self._is_safe_after: dict[int, bool] = {}

    def places(self, candidates: Position) -> Array:
        """Each guess's place among equals: a candidate first, and then by familiarity."""
        places = self._familiar_places
        return np.where(self._solver.marks(candidates), places, places + len(places))

    @cached_property
    def _familiar_places(self) -> Array:
        solver = self._solver
        familiarity = np.array(familiarity_in(solver.recipe.game, solver.guesses))
        keys = self._offensive, ~solver.listed, -familiarity, solver.alphabetical
        return np.argsort(np.lexsort(keys[::-1]))

    def best(self, search: Search, candidates: Position) -> int:
        """The guess to advise. `search` is exact, and has found the candidates' least total."""
        solver, start = self._solver, self._solver.start
        familiar, splitting = self._equal_guesses(search, start.within(candidates.guesses_left))
        is_lost_anyway = candidates.guesses_left > start.guesses_left  # it plays on past the limit
        if is_lost_anyway or len(candidates.words) == len(start.words):
            return next(familiar)
        preferred = list(familiar)
        splitters = list(splitting)
        equals = list(dict.fromkeys(preferred + splitters))
        if len(equals) == 1:
            return equals[0]
        if (safe := next(filter(self.is_safe, equals), None)) is not None:
            return safe
        wins = WinChecker(solver, solver.objective, start, _WORK, _WORK * len(splitters))
        return next(wins.winning_guesses(start, splitters), splitters[0])

    def is_safe(self, guess: int) -> bool:
        """Whether `guess`, and then the advice, was found to win every word in time."""
        if guess not in self._is_safe_after:
            playing_ahead = partial(self._wins_after, self._solver.start, guess)
            self._is_safe_after[guess] = attempt(playing_ahead, False)
        return self._is_safe_after[guess]

    def _wins_after(self, position: Position, guess: int) -> bool:
        self._steps_left -= 1
        if self._steps_left < 0:
            raise OverBudget
        return position.guesses_left > 0 and all(
            map(self._wins, self._solver.split(position, guess))
        )

    def _wins(self, position: Position) -> bool:
        solver, search = self._solver, self._search
        candidates = self._candidates_in(position)
        if is_plainly_won(solver, position):
            return True
        if position.guesses_left < 2:
            return False
        if len(candidates.words) == 0:  # the other words become the candidates
            return self._wins_search.can_win(position)
        if len(candidates.words) == 1:
            return self._wins_after(position, solver.likeliest(candidates))
        if search.total(candidates) == UNWINNABLE:
            return False
        equals = chain(*self._equal_guesses(search, position))
        return any(self._wins_after(position, guess) for guess in equals)

    def _equal_guesses(
        self, search: Search, position: Position
    ) -> tuple[Iterator[int], Iterator[int]]:
        """A few of the guesses with the least total: the most familiar, and the best splitters.

        Neither list depends on the order of the matrix, which changes from turn to turn.
        """
        candidates = self._candidates_in(position)
        total, places = search.total(candidates), self.places(candidates)
        contenders = np.flatnonzero(search.lower_bounds(candidates) <= total)

        def reaching_total(limited: Position, keys: list[Array]) -> Iterator[int]:
            ordered = in_order(contenders, keys)
            equals = (each for each in ordered if search.total(limited, each, total + 1) <= total)
            return islice(equals, _TRIED)

        by_splitting = [self._offensive, search.splitting_bounds(position), places]
        shallowest = search.shallowest(candidates, total)
        return reaching_total(shallowest, [places]), reaching_total(candidates, by_splitting)
