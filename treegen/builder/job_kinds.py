"""The jobs that a build hands to the runner. Each holds words, and so means the same anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from lookup.treefile import MAX_GUESSES
from treegen.solver import budget as budgets
from treegen.solver.branches import Branch, answers_optimum, solve_branch
from treegen.solver.budget import PROOF, SCREENING_AN_OPENER, UNLIMITED, WIN, Budget, attempt
from treegen.solver.calling import memo_for
from treegen.solver.position import Position
from treegen.solver.ranking import Guarantee, rank
from treegen.solver.remedies import Remedy, improved, remedy_for
from treegen.solver.screening import may_cost_less
from treegen.solver.search import ALL, WINNABLE_WIDTH
from treegen.solver.solver import Solver
from treegen.solver.winnability import WinChecker, WinSearch
from treegen.tree.assemble import GamePath
from treegen.tree.recipe import Greedy, Strategy

Costs = list[tuple[str, int]]  # openers, each with its cost


@dataclass(frozen=True)
class BranchJob:
    """Solves one bucket of the opener. `budget` is the work allowed for a proof."""

    played: GamePath
    words: tuple[str, ...]
    strategy: Strategy
    budget: int

    def run(self, solver: Solver) -> Branch:
        position = solver.position(self.words, self.played)
        return solve_branch(solver, position, self.strategy, self.budget_at(solver, position))

    def budget_at(self, solver: Solver, position: Position) -> Budget:
        recipe = solver.recipe
        budget = budgets.for_branch(solver.objective, position, self.budget, bool(recipe.opener))
        return budget.at(recipe.width)


@dataclass(frozen=True)
class SecuringJob:
    """Finds whether a branch can be won in time, or None if that is not soon settled."""

    branch: BranchJob

    def run(self, solver: Solver) -> bool | None:
        position = solver.position(self.branch.words, self.branch.played)
        work = self.branch.budget_at(solver, position).securing
        # Only a proof waits long for the news that there is no win.
        refuting = work if work == UNLIMITED else WIN
        wins = WinChecker(solver, solver.objective, position, work, refuting=refuting)
        return wins.can_win(position) or (False if wins.is_lost(position) else None)


@dataclass(frozen=True)
class OptimumJob:
    """Finds the least total of a branch's answers alone, or None if no proof is quick."""

    branch: BranchJob

    def run(self, solver: Solver) -> int | None:
        position = solver.position(self.branch.words, self.branch.played)
        budget = PROOF if solver.recipe.width == "all" else Budget(first_look=self.branch.budget)
        return answers_optimum(solver, position, budget)


@dataclass(frozen=True)
class OpenerJob:
    """Finds the costs that are below `cutoff`. The other openers are shown to reach it.

    With `estimate`, a cost is only the total of the likeliest words, without the limit. A narrow
    search has a budget, so its result depends on the cutoff, which must not depend on timing.
    """

    openers: tuple[str, ...]
    width: int
    cutoff: int
    estimate: bool = False

    def run(self, solver: Solver) -> Costs:
        objective, start = solver.objective, solver.start
        if self.estimate:
            objective, start = objective.within(MAX_GUESSES), objective.likeliest_part(start)
        budget = budgets.for_opener(solver, objective, start, self.width)
        guesses: Sequence[int] = [solver.column_of[word] for word in self.openers]
        memo = None
        if self.width == ALL:  # only then are the results the same whatever the memo holds
            guesses, memo = may_cost_less(solver, guesses, self.cutoff), solver.shared_memo
        rankings = (
            rank(solver, start, objective, 1, budget, only=guess, cutoff=self.cutoff, memo=memo)
            for guess in guesses
        )
        return [
            (solver.guesses[guess], objective.cost(*figures))
            for ranking in rankings
            for guess, figures, _ in ranking.best
            if figures
        ]


@dataclass(frozen=True)
class BestOpenerJob:
    """Finds the best opener of a small game in one search, and whether that search finished."""

    def run(self, solver: Solver) -> tuple[str | None, bool]:
        budget = PROOF if solver.recipe.width == "all" else budgets.for_best_opener(solver.start)
        best, guarantee, *_ = rank(solver, solver.start, solver.objective, 1, budget)
        return solver.guesses[best[0].guess] if best else None, guarantee == Guarantee.BEST


@dataclass(frozen=True)
class EasyOpenerJob:
    """Finds whether the search that a default build falls back on can win every word."""

    opener: str

    def run(self, solver: Solver) -> bool:
        search = WinSearch(solver, memo_for(solver.start), WINNABLE_WIDTH)
        search.allow(SCREENING_AN_OPENER)
        guess = solver.column_of[self.opener]
        return attempt(partial(search.wins_after, solver.start, guess), False)


class Screened(NamedTuple):
    viable: str | None
    certain: bool  # whether the openers before that one surely cannot keep the limit
    work: int = 0


@dataclass(frozen=True)
class ScreeningJob:
    """Finds the first opener that can keep the limit, with no more work than `budget`."""

    openers: tuple[str, ...]
    probes: bool
    budget: int = UNLIMITED

    def run(self, solver: Solver) -> Screened:
        wins = WinChecker(
            solver, solver.objective, solver.start, SCREENING_AN_OPENER, self.budget, self.probes
        )
        guesses = [solver.column_of[word] for word in self.openers]
        guess = next(wins.winning_guesses(solver.start, guesses), None)
        return Screened(None if guess is None else solver.guesses[guess], wins.certain, wins.work)


@dataclass(frozen=True)
class RemedyJob:
    """Finds limits under which `opening` has a tree."""

    opening: tuple[str, ...]
    strategy: Greedy

    def run(self, solver: Solver) -> Remedy | None:
        return remedy_for(solver, self.opening, self.strategy)


@dataclass(frozen=True)
class BetterRemedyJob:
    """Looks among `openers` for one that works under lower limits than those of `known`."""

    known: Remedy
    openers: tuple[str, ...]
    strategy: Greedy

    def run(self, solver: Solver) -> Remedy:
        return improved(solver, self.known, self.openers, self.strategy)
