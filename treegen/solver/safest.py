"""The best guesses where every word counts: the least weight missed, and then the least total.

The solver's recipe must have an aim and no miss cost. One guess can take longer to search than a
player will wait. So a first guess is found quickly, and then ever wider searches try to beat it
while the budget lasts.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice

import numpy as np

from treegen.kernels.entry import Array, Limits, in_order
from treegen.solver import budgets
from treegen.solver.aiming import AimedSearch
from treegen.solver.best_guesses import WORK_PER_CALL, BestGuesses, Rated
from treegen.solver.leaders import Leaders
from treegen.solver.outlook import Total, cannot_finish
from treegen.solver.position import Position
from treegen.solver.search import ALL, UNLIMITED, UNWINNABLE, OverBudget
from treegen.solver.searches import aimed_search, own_memo
from treegen.solver.solver import Marks, Solver
from treegen.solver.weighted import has_long_tail

_SAFE_TRIES, _LONGLIST = 12, 1000  # a narrow search tries so many safe guesses, out of so many
_RISKY_TRIES = 10
_WORK_PER_WORD = 5  # each call looks for the position's families again
_LEAST_ENTRIES, _WORK_PER_ENTRY = 30_000, 125  # of a memo


def in_time(solver: Solver, position: Position) -> Position:
    """`position` with the guesses that are left before the aim."""
    return position.within((solver.recipe.aim or 0) - len(position.played))


def safest_guesses(
    solver: Solver, top: int, allowed: Marks, budget: int, known_safe: int | None = None
) -> BestGuesses:
    """Up to `top` of the `allowed` guesses at the start, and at least one.

    The first does not depend on `top`. `known_safe` is a guess that is known to miss nothing. A
    guess lacks its total if there was no time for it.
    """
    ranking = _Ranking(solver, solver.start, allowed, budget)
    first = ranking.first(known_safe)
    rest = ranking.runners_up(top - 1) if top > 1 else []
    return BestGuesses([first, *rest], ranking.is_proven, narrowed=not ranking.is_proven)


def safest_outlook(solver: Solver, guess: int, budget: int) -> tuple[int, int, bool]:
    """The total of `guess` at the start, the weight that it wins in time, and if both are exact.

    The buckets share `budget` by their sizes. Raises NoResultError if some game cannot be finished.
    """
    start, everything = solver.start, np.ones(len(solver.guesses), np.bool_)
    total = wins = solver.weight(start)
    exact = True
    for bucket in solver.split(start, guess):
        share = max(budgets.LEAST_SAFEST_MOVE, budget * len(bucket.words) // len(start.words))
        ranking = _Ranking(solver, bucket, everything, share)
        rated = ranking.first()
        if rated.total is None:
            rated = _rate(aimed_search(solver, bucket, 1), bucket, rated.guess)
        if rated.total is None:
            raise cannot_finish(solver, guess)
        total += rated.total.guesses
        wins -= solver.weight(bucket) - (rated.wins or 0)
        exact = exact and ranking.is_proven
    return total, wins, exact


class _HastySearch(AimedSearch):
    """Gives up soon on words that are hard to win, which is where a search spends most time."""

    def limits(self, position: Position) -> Limits:
        limits = super().limits(position)
        state = limits.state._replace(width=budgets.HASTY_WIDTH)
        return limits._replace(state=state, miss_width=1)


def _rate(search: AimedSearch, position: Position, guess: int) -> Rated:
    wins = max(0, search.solver.weight(position) - search.missed(position, guess))
    total = search.total_of_buckets(position, guess)
    return Rated(guess, Total(total, search.exact) if total < UNWINNABLE else None, wins)


class _Ranking:
    """The searches at one position. A guess is *safe* here if it misses nothing."""

    def __init__(self, solver: Solver, position: Position, allowed: Marks, budget: int) -> None:
        self._solver, self._position, self._allowed = solver, position, allowed
        self._in_time, self._weight = in_time(solver, position), solver.weight(position)
        self._budget = budget
        self._leader: Rated | None = None
        self._tried = np.zeros_like(allowed)
        self._work = 0
        self._widest_finished: int | None = None
        self.is_proven = False

    def first(self, known_safe: int | None = None) -> Rated:
        solver, position = self._solver, self._position
        if len(position.words) == 1:
            self.is_proven = True
            wins = self._weight if self._in_time.guesses_left > 0 else 0
            return Rated(solver.likeliest(position), Total(self._weight, exact=True), wins)
        if known_safe is not None:
            self._consider(Rated(known_safe, None, self._weight))
        for width, budget in self._searches():
            if self._leader is None and width != ALL:
                self._find_a_leader()
            search = self._search(width, budget - self._work)
            with suppress(OverBudget):
                self._improve(search)
                self._widest_finished = width
            self._work += search.work
            if self.is_proven or self._work >= self._budget:
                break
        return self._leader or Rated(solver.likeliest(position))

    def runners_up(self, count: int) -> list[Rated]:
        """The next best of the guesses that the first is known to beat, as far as time allows."""
        if (first := self._leader) is None:
            return []
        width, others = self._widest_finished, self._allowed.copy()
        search = self._search(width, self._budget) if width else self._hasty_search(self._budget)
        others[first.guess] = False
        beaten = self._tried | self.is_proven
        if self._is_safe(first) and first.total:
            beaten |= self._bounds >= first.total.guesses

        leaders: Leaders[int] = Leaders(count)
        risky = []
        with suppress(OverBudget):
            if self._is_safe(first):
                self._rank_safe(search, self._by_promise(search, others & beaten), leaders)
                others[[each.guess for each in leaders.best]] = False
            else:
                others &= beaten
            if not leaders.is_full:
                rater = search if search.exact else self._hasty_search(self._budget - search.work)
                for guess in self._shortlist(others):
                    risky.append(_rate(rater, self._position, guess))
        rated = sorted([*self._as_rated(search, leaders), *risky], key=self._rank)
        return [each for each in rated if self._rank(each) > self._rank(first)][:count]

    def _searches(self) -> list[tuple[int, int]]:
        """Each width to try, with the work that may have been done by its end."""
        width, size = self._solver.recipe.width, len(self._position.words)
        if width is not None:
            return [(ALL if width == "all" else width, self._budget)]
        narrow = [(each, self._budget) for each in budgets.SAFEST_WIDTHS]
        if size <= budgets.PROVEN_AT_ONCE:
            return [(ALL, self._budget // 2), *narrow]
        return [*narrow, (ALL, self._budget)] if size <= budgets.PROVEN_AT_MOST else narrow

    def _search(self, width: int, budget: int = UNLIMITED) -> AimedSearch:
        return AimedSearch(self._solver, self._memo, width, max(budget, 0))

    def _hasty_search(self, budget: int = UNLIMITED) -> AimedSearch:
        """Its totals allow for more misses, so it cannot share the memo."""
        return _HastySearch(self._solver, self._new_memo(), 1, budget)

    def _new_memo(self) -> Array:
        """No larger than the budget can fill, since fresh memory takes a good part of a move."""
        return own_memo(self._position, max(_LEAST_ENTRIES, self._budget // _WORK_PER_ENTRY))

    def _find_a_leader(self) -> None:
        """Any safe guess will do. Failing that, take the least risky of a few good ones."""
        share = int(budgets.WINNING_SHARE * self._budget)
        if not self._position.played and has_long_tail(self._solver):
            # Here one guess takes so long to rate that it should be a promising one.
            hasty = self._hasty_search(self._budget)
            with suppress(OverBudget):
                self._try_safe_guesses(hasty)
            self._work += hasty.work
            if self._leader is not None:
                return
        search = self._search(budgets.WINNABLE_WIDTH, share)
        with suppress(OverBudget):
            guess = search.winning_guess(self._in_time)
            if guess is not None and self._bounds[guess] < UNWINNABLE:
                self._consider(Rated(guess, None, self._weight))
        self._work += search.work
        if self._leader is None:
            self._try_risky_guesses()

    def _try_risky_guesses(self) -> None:
        search = self._hasty_search()
        least = UNWINNABLE
        for guess in self._shortlist(self._allowed):
            self._tried[guess] = True
            if (missed := search.missed(self._position, guess, least + 1)) <= least:
                least = missed
                self._consider(_rate(search, self._position, guess))
            if search.work > budgets.RISKY_SHARE * self._budget:
                break
        self._work += search.work

    def _improve(self, search: AimedSearch) -> None:
        """Try to beat the leader. If `search` is exact, the result is the best guess of all."""
        position, is_free = self._position, bool(self._allowed.all())
        is_winnable = self._is_safe(self._leader)
        if search.exact and not is_winnable:
            is_winnable = search.winning_guess(self._in_time) is not None
        if is_winnable:
            self._try_safe_guesses(search)
        elif is_free and (choice := search.best_guess(position)):
            self._consider(_rate(search, position, choice.guess))
        if self._leader is None:
            self._try_risky_guesses()
        self.is_proven = search.exact and (is_free or self._is_safe(self._leader))

    def _try_safe_guesses(self, search: AimedSearch) -> None:
        leaders: Leaders[int] = Leaders(1)
        earlier = [self._leader.guess] if self._leader and self._is_safe(self._leader) else []
        try:
            self._rank_safe(search, chain(earlier, self._by_promise(search)), leaders)
        finally:
            for rated in self._as_rated(search, leaders):
                self._consider(rated)

    def _rank_safe(
        self, search: AimedSearch, guesses: Iterable[int], leaders: Leaders[int]
    ) -> None:
        tries_left = max(_SAFE_TRIES, leaders.count)
        for guess in dict.fromkeys(guesses):
            if self._bounds[guess] >= leaders.cutoff() or (tries_left <= 0 and not search.exact):
                break
            place = int(self._places[guess])
            cutoff = leaders.cutoff(place)
            search.work += WORK_PER_CALL + _WORK_PER_WORD * len(self._position.words)
            total = search.total(self._in_time, guess, cutoff)
            self._tried[guess] = True
            if total < UNWINNABLE:
                tries_left -= 1
            if total < cutoff:
                leaders.add(guess, total, place)

    def _by_promise(self, search: AimedSearch, among: Marks | bool = True) -> Iterator[int]:
        guesses = np.flatnonzero((self._bounds < UNWINNABLE) & among)
        ordered = in_order(guesses, [self._bounds, self._places])
        return ordered if search.exact else islice(ordered, _LONGLIST)

    def _shortlist(self, among: Marks) -> list[int]:
        """The guesses with the most entropy and those with the lowest bounds, by turns."""
        search = self._search(1)
        by_entropy = filter(among.item, search.ranked(self._position, "entropy"))
        pairs = islice(zip(by_entropy, self._by_promise(search, among), strict=False), _RISKY_TRIES)
        return list(dict.fromkeys(chain.from_iterable(pairs)))[:_RISKY_TRIES]

    def _as_rated(self, search: AimedSearch, leaders: Leaders[int]) -> list[Rated]:
        return [
            Rated(each.guess, Total(each.total, search.exact), self._weight)
            for each in leaders.best
        ]

    def _is_safe(self, rated: Rated | None) -> bool:
        return rated is not None and rated.wins == self._weight

    def _rank(self, rated: Rated) -> tuple[int, int, int]:
        total = rated.total.guesses if rated.total else UNWINNABLE
        return -(rated.wins or 0), total, int(self._places[rated.guess])

    def _consider(self, rated: Rated) -> None:
        """An equal rating replaces the leader too, since it comes from a wider search."""
        if self._leader is None or self._rank(rated) <= self._rank(self._leader):
            self._leader = rated

    @cached_property
    def _memo(self) -> Array:
        """The searches share what they learn about winning in time, which takes the most work."""
        return self._new_memo()

    @cached_property
    def _bounds(self) -> Array:
        """For each guess, a lower bound on its total; UNWINNABLE if it is not to be played."""
        return np.where(self._allowed, self._search(1).lower_bounds(self._position), UNWINNABLE)

    @cached_property
    def _places(self) -> Array:
        return self._solver.tie_places(self._position)
