"""The jobs that a build hands to the runner. Each holds words, and so means the same anywhere."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from treegen.solver import budgets
from treegen.solver.branches import Branch, answers_optimum, solve_branch
from treegen.solver.search import UNWINNABLE, OverBudget
from treegen.solver.searches import aimed_search, search_for, shared_total
from treegen.solver.solver import Solver
from treegen.solver.weighted import likeliest_part
from treegen.solver.winnability import WinChecker, is_soon_lost
from treegen.tree.assemble import GamePath
from treegen.tree.recipe import Strategy

Totals = list[tuple[str, int]]  # openers, each with its total
Figure = Literal["missed", "total"]


@dataclass(frozen=True)
class BranchJob:
    """Solves one bucket of the opener. `budget` is the work allowed for a proof."""

    played: GamePath
    words: tuple[str, ...]
    strategy: Strategy
    budget: int

    def run(self, solver: Solver) -> Branch:
        position = solver.position(self.words, self.played)
        return solve_branch(solver, position, self.strategy, self.budget)


@dataclass(frozen=True)
class OptimumJob:
    """Finds the least total of a branch's answers alone, or None if no proof is quick."""

    branch: BranchJob

    def run(self, solver: Solver) -> int | None:
        position = solver.position(self.branch.words, self.branch.played)
        return answers_optimum(solver, position, self.branch.budget)


@dataclass(frozen=True)
class OpenerJob:
    """Finds the totals that are below `cutoff`. The other openers are shown to reach it.

    With `estimate`, a total is only that of the likeliest words, and without the limit.
    """

    openers: tuple[str, ...]
    width: int
    cutoff: int
    estimate: bool = False

    def run(self, solver: Solver) -> Totals:
        start = likeliest_part(solver) if self.estimate else solver.scored_part(solver.start)
        guesses = [solver.column_of[word] for word in self.openers]
        if self.cutoff == UNWINNABLE:  # no total prunes yet, and perhaps none ever will
            guesses = [guess for guess in guesses if not is_soon_lost(solver, start, guess)]
        totals = [shared_total(solver, start, guess, self.width, self.cutoff) for guess in guesses]
        pairs = zip(solver.path(guesses), totals, strict=True)
        return [(word, total) for word, total in pairs if total < self.cutoff]


@dataclass(frozen=True)
class AimedOpenerJob(OpenerJob):
    """Under an aim, finds each opener's least weight `"missed"`, or else its `"total"`.

    A narrow search's result depends on the cutoff, which must therefore not depend on timing.
    """

    figure: Figure | None = None  # a checkpoint notes a field only if it is not the default

    def run(self, solver: Solver) -> Totals:
        found = []
        for word in self.openers:
            search = aimed_search(solver, solver.start, self.width)
            find = search.missed if self.figure == "missed" else search.total_of_buckets
            found.append((word, find(solver.start, solver.column_of[word], self.cutoff)))
        return [(word, figure) for word, figure in found if figure < self.cutoff]


@dataclass(frozen=True)
class BestOpenerJob:
    """Finds the best opener of a small game in one search, and whether that search finished."""

    def run(self, solver: Solver) -> tuple[str | None, bool]:
        start, width = solver.start, solver.recipe.width
        with suppress(OverBudget):
            choice = budgets.prove_or_narrow(
                solver, start, budgets.BEST_OPENER, width, lambda search: search.best_guess(start)
            )
            return solver.guesses[choice.guess] if choice else None, True
        return None, False


@dataclass(frozen=True)
class EasyOpenerJob:
    """Finds whether the search that a default build falls back on can win every word."""

    opener: str

    def run(self, solver: Solver) -> bool:
        search = search_for(
            solver, solver.start, budgets.WINNABLE_WIDTH, budgets.SCREENING_AN_OPENER
        )
        buckets = solver.split(solver.start, solver.column_of[self.opener])
        with suppress(OverBudget):
            return all(search.winning_guess(bucket) is not None for bucket in buckets)
        return False


@dataclass(frozen=True)
class ScreeningJob:
    """Finds the first opener that can keep the limit, and whether those before it surely cannot."""

    openers: tuple[str, ...]
    probes: bool

    def run(self, solver: Solver) -> tuple[str | None, bool]:
        certain = True
        for word in self.openers:
            if is_soon_lost(solver, solver.start, solver.column_of[word]):
                continue
            buckets = solver.split(solver.start, solver.column_of[word])
            largest = buckets[0] if buckets else solver.start
            checker = WinChecker(solver, largest, budgets.SCREENING_AN_OPENER, self.probes)
            # A cover usually fails on a small family, and a tight limit on the largest bucket.
            if all(map(checker.can_win, buckets[::-1] if solver.covering else buckets)):
                return word, certain
            certain = certain and checker.certain
        return None, certain
