"""The search for an objective's least cost, at one width."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np

from treegen.kernels import entry
from treegen.kernels.entry import (
    FEWEST_MISSES,
    MAX_TURNS,
    NO_GUESS,
    NORMAL,
    Array,
    Limits,
    Scratch,
    Weighted,
    gain_type,
    in_order,
)
from treegen.solver.calling import Caller, memo_for
from treegen.solver.objective import Objective
from treegen.solver.position import Position
from treegen.solver.solver import Solver

# The callers of this module need these two as well.
ALL, UNWINNABLE = entry.ALL, entry.UNWINNABLE
NO_CUTOFF = 1 << 100  # above every cost

SHALLOWEST_UP_TO = 10  # among this many words or fewer, the shallower of two equal trees is taken
WINNABLE_WIDTH = 50
# A position tries the whole width if it holds this share of the weight, and a lighter position
# tries fewer guesses in proportion.
_FULL_WIDTH_SHARE = 1 / 1000
_WORK_PER_TRY = 1e7  # for each of the width, shared out by weight: see `kernels/picking.py`
_TOLERANCE = 0.005  # in guesses a game. A narrow search does not look for a smaller saving
_HASTY_WINNABLE_WIDTH, _ROUGH_WINNABLE_WIDTH = 10, 16
_MISS_WIDTH, _LATER_TIER_WIDTH = 8, 2
_EVERY_GUESS = np.empty(0, np.int64)


class Choice(NamedTuple):
    """A guess, and the limit for what follows it, which may be tighter than the position's."""

    guess: int
    guesses_left: int


class Figures(NamedTuple):
    """The least weight that a guess must miss, and its total.

    Where misses have a price, the total also holds the cost of any further ones that pay.
    """

    missed: int
    total: int


def _checking_widths(
    solver: Solver, objective: Objective, position: Position, width: int
) -> tuple[int, int]:
    """How widely a search of `width` looks for a win, and for the fewest misses.

    Those two take most of its time, so they are narrowed where a rough figure is enough.
    """
    if width == ALL:
        return ALL, ALL
    if width == 1 and (objective.is_aiming or not position.played):
        return _HASTY_WINNABLE_WIDTH, 1
    wins, misses = max(width, WINNABLE_WIDTH), max(_MISS_WIDTH, width // 3)
    if solver.recipe.width is not None:
        return wins, misses
    if objective.has_long_tail and not position.played:  # the openers are only compared
        return _ROUGH_WINNABLE_WIDTH, 2
    has_few_guesses = solver.mode != NORMAL and objective.is_aiming
    return _ROUGH_WINNABLE_WIDTH if has_few_guesses else wins, misses


class Search(Caller):
    """Answers for `position` and those below it: by the weighted kernel, or its plain case.

    Under a width, the weighted kernel's totals depend on the cutoffs that it has met, so threads
    may then not share a memo. A search that `is_wary` takes that kernel even for the plain case,
    since it spends none of its width on guesses that lose a word.
    """

    def __init__(
        self,
        solver: Solver,
        objective: Objective,
        position: Position,
        width: int = ALL,
        memo: Array | None = None,
        is_wary: bool = False,
    ) -> None:
        self.objective, self._is_even = objective, objective.is_plain(position)
        self._is_plain = self._is_even and not is_wary
        self._checking = _checking_widths(solver, objective, position, width)
        # Under a long tail, a tie between words of different weights is not worth its search.
        self._minds_every_tie = width == ALL and not objective.has_long_tail
        gains = solver.count_type if self._is_plain else gain_type(objective.miss_weights)
        memo = memo_for(position) if memo is None else memo
        super().__init__(solver, objective.weights, gains, memo, width)

    def total(self, position: Position, guess: int | None = None, cutoff: int = UNWINNABLE) -> int:
        """The least total, after `guess` if one is given. It is exact if it is below `cutoff`.

        Under an aim, it charges only for the misses beyond the least that the position must have.
        """
        if position.guesses_left < min(2, len(position.words)):
            return UNWINNABLE
        if position.words[0] >= self.objective.scored:
            return 0
        if guess is None and len(position.words) == 1:
            return self.objective.weight(position)
        if position.guesses_left == 1:
            wins = guess == self.solver.likeliest(position)
            return self.objective.weight(position) if wins else UNWINNABLE
        return self._first_below(position, [] if guess is None else [guess], cutoff)[1]

    def figures(self, position: Position, guess: int, cutoff: int = NO_CUTOFF) -> Figures | None:
        """What `guess` leads to, or None if it breaks a limit.

        The figures are only lower bounds if their cost reaches `cutoff`.
        """
        objective, missed = self.objective, 0
        if objective.is_aiming:
            too_many = min(-(-cutoff // objective.miss_cost), UNWINNABLE)
            if (missed := self.missed(position, guess, too_many)) >= too_many:
                return Figures(missed, 0) if missed < UNWINNABLE else None
        cutoff = min(cutoff - objective.cost(missed, 0), UNWINNABLE)
        if objective.is_aiming:
            total = self._total_of_buckets(position, guess, cutoff)
        else:
            total = self.total(position, guess, cutoff)
        return Figures(missed, total) if total < UNWINNABLE else None

    def missed(self, position: Position, guess: int | None = None, cutoff: int = UNWINNABLE) -> int:
        """The least weight missed, after `guess` if one is given; UNWINNABLE if a limit is broken.

        A result below `cutoff` is always true of some strategy, and exact if the search is.
        """
        solver, objective = self.solver, self.objective
        if objective.out_of_time(position):
            return UNWINNABLE
        if guess is None and len(position.words) > 1:
            entered = self.enter(position)
            _, missed = entry.find_cost(self._tiers[0], entered, _EVERY_GUESS, cutoff, True)
            self.leave()
            return min(missed, UNWINNABLE)
        guess, missed = solver.likeliest(position) if guess is None else guess, 0
        if len(position.played) >= objective.aim:
            is_won = solver.matrix.guess_of[position.words] == guess
            missed = int(objective.miss_weights[position.words[is_won]].sum())
        for bucket in solver.split(position, guess):
            if missed < cutoff:
                missed += self.missed(bucket, cutoff=cutoff - missed)
        return min(missed, UNWINNABLE)

    def lower_bounds(self, position: Position) -> Array:
        """For each guess, a bound on its total; UNWINNABLE if it is illegal or tells nothing.

        A guess that tells nothing of the words with weight is kept, if there are others.
        """
        return self._bounds_by(self._weights_at(position), self._scored_part(position), position)

    def splitting_bounds(self, position: Position) -> Array:
        """The same if every word counted alike. It is lower for a guess that splits more."""
        return self._bounds_by(self.solver.unit_weights, position, position)

    def _bounds_by(self, weights: Array, scored: Position, position: Position) -> Array:
        entered = self.enter(scored, weights)
        entry.find_gains(self.state._replace(weights=weights), entered)
        self.leave()
        gains = self.state.scratch.gains[entered.turn + 1, : len(self.solver.guesses)]
        least_useful = weights[position.words[0]] + (len(scored.words) == len(position.words))
        return np.where(gains >= least_useful, 3 * entered.weight - gains.astype(int), UNWINNABLE)

    def best_guess(self, position: Position) -> Choice | None:
        """The guess for two or more words, by the rules for ties; None if they cannot be won."""
        solver, objective = self.solver, self.objective
        likeliest = solver.likeliest(position)
        if objective.out_of_time(position):
            return None
        is_pair = len(position.words) == 2 and not objective.has_two_limits
        if is_pair and solver.matrix.playable[likeliest]:
            return Choice(likeliest, position.guesses_left)

        found, total = self._first_below(position, [], UNWINNABLE)
        if total == UNWINNABLE:
            return None
        if (tighter := self.shallowest(position, total)) is not position:
            # Under a width, a tighter limit can find a lower total.
            position, (found, total) = tighter, self._first_below(tighter, [], UNWINNABLE)
        has_others = 1 < len(self._scored_part(position).words) < len(position.words)
        if found != likeliest or has_others or self._minds_every_tie:
            rivals = takewhile(found.__ne__, self._contenders(position, found, total))
            for guesses in list(islice(rivals, 1)), rivals:  # the first comes without a sort
                guess = self._first_of(position, list(guesses), total)
                if guess != NO_GUESS:
                    return Choice(guess, position.guesses_left)
        assert found != NO_GUESS, "no guess reaches the best total"
        return Choice(found, position.guesses_left)

    def shallowest(self, position: Position, total: int) -> Position:
        """For a few words, the tightest limit under which they keep their least `total`."""
        objective = self.objective
        is_simple = self._is_even or (
            self._minds_every_tie
            and position.words[-1] < objective.scored
            and not objective.is_aiming
        )
        if len(position.words) > SHALLOWEST_UP_TO or not is_simple:
            return position
        tighter = map(position.within, range(2, position.guesses_left))
        return next((p for p in tighter if self.total(p, None, total + 1) <= total), position)

    def _contenders(self, position: Position, found: int, total: int) -> Iterator[int]:
        """The guesses that may reach `total`, as `found` does if it is known, in order of ties."""
        bounds, scored = self.lower_bounds(position), len(self._scored_part(position).words)
        guesses, keys = np.flatnonzero(bounds <= total), self.solver.tie_keys(position)
        if found == NO_GUESS and self.width < len(guesses):
            guesses = guesses[np.argsort(bounds[guesses], kind="stable")]
            guesses = guesses[(np.arange(len(guesses)) < self.width) | (bounds[guesses] == total)]
        elif found != NO_GUESS and not self.exact and scored > SHALLOWEST_UP_TO:
            # Among many words of different weights, a tie nearly always comes with the same gain.
            guesses = np.flatnonzero(bounds == bounds[found])
        if scored < len(position.words) and len(guesses) > 1:  # the other words decide a tie
            keys.insert(0, self.splitting_bounds(position))
        return in_order(guesses, keys)

    def _first_of(self, position: Position, guesses: list[int], total: int) -> int:
        return self._first_below(position, guesses, total + 1)[0] if guesses else NO_GUESS

    def _first_below(
        self, position: Position, guesses: Iterable[int], cutoff: int
    ) -> tuple[int, int]:
        columns = np.fromiter(guesses, np.int64)
        if self._is_plain:
            guess, total = entry.find_total(self.state, self.enter(position), columns, cutoff)
        else:
            search = next(each for each in self._tiers if each.own.weights[position.words[0]])
            entered = self.enter(position, search.own.weights)
            guess, total = entry.find_cost(search, entered, columns, cutoff, False)
        self.leave()
        return guess, min(total, UNWINNABLE)

    def _total_of_buckets(self, position: Position, guess: int, cutoff: int) -> int:
        """Unlike `total`, this need not first search `position` for its own least misses."""
        objective, buckets = self.objective, self.solver.split(position, guess)
        # At best, a bucket's heaviest word takes one guess and the rest take two.
        bounds = [
            2 * objective.weight(each) - int(objective.weights[each.words[0]]) for each in buckets
        ]
        total = objective.weight(position) + sum(bounds)
        for bucket, bound in zip(buckets, bounds, strict=True):
            if total < cutoff:
                total += self.total(bucket, cutoff=cutoff - total + bound) - bound
        return total

    def _weights_at(self, position: Position) -> Array:
        """The weights of the first tier that has a word in the position."""
        objective, first = self.objective, position.words[0]
        if first < objective.scored:
            return objective.weights
        return next(weights for weights in objective.later_weights if weights[first])

    def _scored_part(self, position: Position) -> Position:
        weights, words = self._weights_at(position), position.words
        return position if weights[words[-1]] else position.only(words[weights[words] > 0])

    @cached_property
    def _tiers(self) -> list[Weighted]:
        """The kernel's arguments for each tier. No speed for a later one is worth a miss."""
        objective, narrow = self.objective, min(self.width, _LATER_TIER_WIDTH)

        def arguments(weights: Array, width: int, miss_cost: int) -> Weighted:
            whole = max(1, int(weights.sum()))
            per_try = (1 if self._is_even else whole * _FULL_WIDTH_SHARE) / width
            state = self.state._replace(weights=weights, width=width)
            # Where misses have a price, a small saving may be a word that is no longer lost.
            is_priced = objective.is_aiming and miss_cost != FEWEST_MISSES
            work = math.inf if self.exact else (1 + is_priced) * width * _WORK_PER_TRY / whole
            tolerance = 0.0 if self.exact or self._is_even or is_priced else _TOLERANCE
            return Weighted(state, self._limits, per_try, work, tolerance, miss_cost)

        later = (arguments(each, narrow, FEWEST_MISSES) for each in objective.later_weights)
        return [arguments(objective.weights, self.width, objective.miss_cost), *later]

    @cached_property
    def _limits(self) -> Limits:
        solver, objective = self.solver, self.objective
        width, miss_width = self._checking
        gains = self.state.scratch.gains.dtype
        scratch, listed_words = solver.per_thread(f"limits {gains}", self._make_arrays)
        state = self.state._replace(scratch=scratch, weights=solver.unit_weights, width=width)
        return Limits(
            state,
            state._replace(weights=objective.miss_weights),
            self.families,
            objective.listed,
            objective.listed_limit if objective.has_two_limits else MAX_TURNS,
            listed_words,
            objective.aim,
            objective.miss_weights,
            miss_width,
        )

    def _make_arrays(self) -> tuple[Scratch, Array]:
        """The search for a win shares the guesses played, and the count of work."""
        own, solver = self.state.scratch, self.solver
        scratch = entry.make_scratch(solver.matrix, own.gains.dtype.type)
        listed_words = np.zeros((MAX_TURNS, len(solver.words)), np.uint32)
        return scratch._replace(played=own.played, meter=own.meter), listed_words
