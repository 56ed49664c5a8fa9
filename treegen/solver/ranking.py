"""`rank`: the best guesses at a position. Every question about the optimal strategy is this one."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cached_property, partial
from itertools import chain, islice, zip_longest
from typing import NamedTuple, Protocol

import numpy as np

from treegen.kernels.entry import NORMAL, Array, in_order
from treegen.solver.budget import MOVE, TREE, UNLIMITED, Budget, attempt
from treegen.solver.calling import memo_for
from treegen.solver.leaders import Leaders
from treegen.solver.objective import Objective
from treegen.solver.position import Position
from treegen.solver.promise import SafeOrders, safe_orders
from treegen.solver.scores import greedy_order
from treegen.solver.search import ALL, NO_CUTOFF, UNWINNABLE, WINNABLE_WIDTH, Figures, Search
from treegen.solver.solver import Marks, Solver
from treegen.solver.winnability import WinChecker, WinSearch

# Entering the search takes time that it does not count, and more with more words.
WORK_PER_CALL, _WORK_PER_WORD = 1000, 5
_LONGLIST = 1000  # a narrow search gives up once so many guesses have all lost a word
_FAMILIES_FOR_A_MOVE = 100
_LEAST_ENTRIES, _WORK_PER_ENTRY = 30_000, 125  # of a memo


class Guarantee(IntEnum):
    """How far a result can be relied on. Each holds all that those before it do."""

    NONE = 0  # the work ran out
    REACHED = 1  # some way to go on reaches the figures
    EXACT = 2  # and no way to go on does better
    BEST = 3  # and no other guess does either


class Rated(NamedTuple):
    """A guess that keeps the limits. It has no figures if there was no time for them."""

    guess: int
    figures: Figures | None
    guarantee: Guarantee


class Ranking(NamedTuple):
    """`guarantee` is the first guess's. With no guess, BEST says that there is none to be found.

    `search` found the first guess's figures, and knows how to go on from it within `guesses_left`,
    which may be fewer than the objective allows.
    """

    best: list[Rated]
    guarantee: Guarantee
    search: Search | None = None
    guesses_left: int = 0


class TieRule(Protocol):
    """Chooses among equal guesses, in place of a tree's own rule."""

    def places(self, position: Position) -> Array: ...

    def best(self, search: Search, position: Position) -> int: ...


def rank(
    solver: Solver,
    position: Position,
    objective: Objective,
    top: int,
    budget: Budget,
    *,
    among: Marks | None = None,
    only: int | None = None,
    cutoff: int = NO_CUTOFF,
    ties: TieRule | None = None,
    wins: WinChecker | None = None,
    memo: Array | None = None,
) -> Ranking:
    """The `top` guesses with the least costs, of those that keep the objective's limits.

    The first does not depend on `top`. They are taken from `among`, or by default from all that may
    be played. `only` asks about one guess that may be, and whether it costs less than `cutoff`.
    Callers may share what is learnt through `wins` and `memo`.
    """
    position = objective.limited(position)
    if objective.out_of_time(position):
        return Ranking([], Guarantee.BEST)
    if len(position.words) == 1:
        search, guess = Search(solver, objective, position), solver.likeliest(position)
        figures = Figures(search.missed(position), objective.weight(position))
        only_word = Rated(guess, figures, Guarantee.BEST)
        return Ranking([only_word], Guarantee.BEST, search, position.guesses_left)
    ranker = _Ranker(solver, position, objective, budget, among, only, cutoff, ties, memo)
    ranker.find_first(
        wins or WinChecker(solver, objective, position, budget.securing, refuting=budget.refuting)
    )
    if (first := ranker.first) is None:
        return Ranking([], Guarantee.BEST if ranker.is_settled else Guarantee.NONE)
    best = [first, *ranker.runners_up(top - 1)]
    guesses_left = ranker.limits.get(ranker.search, position.guesses_left)
    return Ranking(best, first.guarantee, ranker.search, guesses_left)


class _Ranker:
    """The searches at one position. They share a memo, and so all that they learn about wins."""

    def __init__(
        self,
        solver: Solver,
        position: Position,
        objective: Objective,
        budget: Budget,
        among: Marks | None,
        only: int | None,
        cutoff: int,
        ties: TieRule | None,
        memo: Array | None,
    ) -> None:
        self._solver, self._position, self._objective = solver, position, objective
        self._budget, self._among, self._cutoff, self._ties = budget, among, cutoff, ties
        # No larger than a move can fill, since fresh memory takes a good part of its time.
        work = max(budget.first_look, budget.widening) if budget.tries else UNLIMITED
        entries = max(_LEAST_ENTRIES, work // _WORK_PER_ENTRY)
        self._memo = memo_for(position, entries) if memo is None else memo
        self._only, self._is_free = only, among is None and only is None
        self._is_wary = budget.is_wary
        self.first: Rated | None = None
        self.search: Search | None = None
        self.limits: dict[Search | None, int] = {}  # under which each search's choice is shallowest
        self.is_settled = False  # whether an exact search has finished
        self._has_figures = False  # whether any search has found a way, however costly

    def find_first(self, wins: WinChecker) -> None:
        budget = self._budget
        if budget.first_look and self._try(ALL, budget.first_look):
            return
        if budget.securing and not self._secure(wins):
            return
        if budget.securing and self._objective.is_aiming and self._solver.mode == NORMAL:
            self._secure_the_aim()
        finished, too_wide, work = 0, ALL, budget.widening
        for width in budget.widths:
            if finished < width < too_wide:
                if search := self._try(width, work):
                    finished, work = width, work - search.work
                else:
                    too_wide = width
        # Under a tight limit, the few guesses that are best for the total may all lose a word.
        if finished and not self._has_figures:
            work = budget.retrying or 2 * budget.widening
            if self._objective.is_plain(self._position) and not self._is_wary:
                self._is_wary, self._memo = True, memo_for(self._position)  # without the losses
                self._try(max(finished, budget.widths[0]), work)
            elif finished < WINNABLE_WIDTH and too_wide == ALL and self._solver.mode == NORMAL:
                self._try(WINNABLE_WIDTH, work)
        is_out_of_reach = self._is_wary and too_wide != ALL  # as even a narrow search ran out
        if budget.proving > budget.first_look and not is_out_of_reach:
            self._try(ALL, budget.proving)

    def runners_up(self, count: int) -> list[Rated]:
        """The next best guesses, by the widest search that has the work for them."""
        first, budget = self.first, self._budget
        if count < 1 or first is None or first.figures is None or self.search is None:
            return []
        widths = {self.search.width, *(each for each in budget.widths if each < self.search.width)}
        found: dict[int, Rated] = {}
        for width in sorted(widths, reverse=True):
            work = max(budget.first_look, budget.proving) if width == ALL else budget.widening
            search, leaders = self._search_at(width, work), Leaders[Rated](count)
            others = (guess for guess in self._by_promise() if guess != first.guess)
            is_done = attempt(partial(self._compare, search, others, leaders), None) is not None
            for _, _, each in leaders.best:  # if the search ran out, a better one may be missing
                rough = each._replace(guarantee=Guarantee.REACHED)
                found.setdefault(each.guess, each if is_done else rough)
            if is_done:
                break
        rated = sorted(found.values(), key=lambda each: (self._cost(each), self._place(each.guess)))
        return [each for each in rated if self._cost(each) >= self._cost(first)][:count]

    def _secure(self, wins: WinChecker) -> bool:
        """Take any guess that keeps the limits. Return whether they can be kept."""
        if not wins.can_win(self._position):
            self.is_settled = wins.is_lost(self._position)
            return False
        if self._is_free and (guess := wins.safe_guess(self._position)) is not None:
            self.first = Rated(guess, None, Guarantee.REACHED)
        return True

    def _secure_the_aim(self) -> None:
        """Put in the memo any rare way to miss nothing, which a narrow search would overlook."""
        in_time = self._position.within(self._objective.aim - len(self._position.played))
        for width, work in (WINNABLE_WIDTH, self._budget.securing), (ALL, MOVE):
            search = WinSearch(self._solver, self._memo, width)
            search.allow(work)
            if attempt(partial(search.can_win, in_time), False):
                return

    def _try(self, width: int, work: int) -> Search | None:
        """Look for a better first guess. Return the search, if it finished."""
        search, leaders = self._search_at(width, work), Leaders[Rated](1)
        is_complete = attempt(partial(self._find_best, search, leaders), None)
        self.is_settled = search.exact and bool(is_complete)
        for _, _, rated in leaders.best:  # even a search that ran out may have found one
            if self.first is None or self._cost(rated) <= self._cost(self.first):
                best = rated._replace(guarantee=Guarantee.BEST) if self.is_settled else rated
                self.first, self.search = best, search
        return None if is_complete is None else search

    def _find_best(self, search: Search, leaders: Leaders[Rated]) -> bool:
        """Return whether no guess was left out."""
        if not self._is_free or (self._budget.tries and not search.exact):
            # The leader sets a cutoff. But an opener that is merely safe takes too long to rate.
            first = self.first
            earlier = [first.guess] if first and (first.figures or self._position.played) else []
            return self._compare(search, chain(earlier, self._by_promise()), leaders)
        position = self._position
        if search.total(position) == UNWINNABLE:
            return True
        # The hard part is done, and is not to be lost over a tie.
        search.allow(max(2 * TREE, self._budget.first_look))
        if (choice := search.best_guess(position)) is None:
            return True
        guess, self.limits[search] = choice
        if self._ties and search.exact:
            guess = self._ties.best(search, position)
        if self._objective.is_aiming:
            figures = search.figures(position, guess)
        else:
            figures = Figures(0, search.total(position))
        if figures is not None:
            self._add(leaders, search, guess, figures, tie_place=0)
        return figures is not None

    def _compare(self, search: Search, guesses: Iterable[int], leaders: Leaders[Rated]) -> bool:
        """Rate `guesses`, each only as far as it may lead. Return whether none was left out."""
        is_aiming, seen = self._objective.is_aiming, set[int]()
        # Under an aim, no bound on the total rules a guess out, so even an exact search must stop.
        tries = max(self._budget.tries or search.width, leaders.count)
        if search.exact:
            tries = max(_LONGLIST // 10, leaders.count) if is_aiming else UNLIMITED
        for guess in guesses:
            if guess in seen:
                continue
            if tries <= 0 or (len(seen) >= max(_LONGLIST, leaders.count) and not search.exact):
                return False
            seen.add(guess)
            cutoff = self._cutoff
            if leaders.is_full:
                cutoff = leaders.cutoff(self._place(guess))
                if not is_aiming and self._bounds[guess] >= leaders.cutoff():
                    break
            search.work += WORK_PER_CALL + _WORK_PER_WORD * len(self._position.words)
            figures = search.figures(self._position, guess, cutoff)
            self._has_figures = self._has_figures or figures is not None
            if figures is not None and self._objective.cost(*figures) < cutoff:
                self._add(leaders, search, guess, figures, self._place(guess))
            tries -= figures is not None
        return True

    def _by_promise(self) -> Iterator[int]:
        """The guesses that may be played, by rising bound. Under an aim, safe ones come first."""
        if self._only is not None:
            return iter([self._only])
        solver, position, objective = self._solver, self._position, self._objective
        is_useful = self._bounds < UNWINNABLE
        if not objective.is_aiming:
            return self._by_bound()
        candidates = filter(is_useful.item, solver.matrix.guess_of[position.words].tolist())
        if objective.aim - len(position.played) == 1:
            return chain(candidates, self._by_bound())
        if objective.aim - len(position.played) == 2:
            # A bound credits a candidate twice: as a bucket, and for winning a turn sooner.
            by_wins = self._bounds.copy()
            by_wins[solver.matrix.guess_of[position.words]] += objective.weights[position.words]
            return in_order(np.flatnonzero(is_useful), [by_wins, self._bounds, self._places])
        by_entropy = filter(is_useful.item, greedy_order(solver, position, "entropy"))
        safe = self._safe_orders
        mixed = zip_longest(safe.by_both, safe.by_safety, by_entropy, islice(candidates, 2))
        return (guess for guess in chain.from_iterable(mixed) if guess is not None)

    def _by_bound(self) -> Iterator[int]:
        return in_order(np.flatnonzero(self._bounds < UNWINNABLE), [self._bounds, self._places])

    def _search_at(self, width: int, work: int) -> Search:
        is_wary = self._is_wary and width != ALL
        search = Search(self._solver, self._objective, self._position, width, self._memo, is_wary)
        search.allow(work)
        return search

    def _add(
        self, leaders: Leaders[Rated], search: Search, guess: int, figures: Figures, tie_place: int
    ) -> None:
        self._has_figures = True
        rated = Rated(guess, figures, Guarantee.EXACT if search.exact else Guarantee.REACHED)
        leaders.add(rated, self._cost(rated), tie_place)

    def _cost(self, rated: Rated) -> int:
        return NO_CUTOFF if rated.figures is None else self._objective.cost(*rated.figures)

    def _place(self, guess: int) -> int:
        return int(self._places[guess]) if self._only is None else 0

    @cached_property
    def _bounds(self) -> Array:
        """For each guess, a lower bound on its total; UNWINNABLE if it is not to be played."""
        bounds = self._search_at(ALL, UNLIMITED).lower_bounds(self._position)
        return bounds if self._among is None else np.where(self._among, bounds, UNWINNABLE)

    @cached_property
    def _safe_orders(self) -> SafeOrders:
        promising = np.fromiter(self._by_bound(), np.int64)
        return safe_orders(self._solver, self._position, promising, _FAMILIES_FOR_A_MOVE)

    @cached_property
    def _places(self) -> Array:
        solver, ties = self._solver, self._ties
        return ties.places(self._position) if ties else solver.tie_places(self._position)
