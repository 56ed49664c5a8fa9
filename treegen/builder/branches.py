"""One branch of a tree: the job that solves a bucket of the opener."""

from dataclasses import dataclass
from typing import NamedTuple

from treegen.kernels.state import UNWINNABLE
from treegen.solver.board import Situation
from treegen.solver.covering import cover
from treegen.solver.search import UNLIMITED, Greedy, OverBudget
from treegen.solver.solver import Solver
from treegen.solver.strategies import GreedyPlayer, Oracle, unfold
from treegen.tree.assemble import Path
from treegen.tree.recipe import Strategy, Width

NARROW_WIDTH = 10  # where no width was given and the proof is not quick
_IMPOSSIBILITY_BUDGET = 300_000_000


class Outcome(NamedTuple):
    """The games of a branch, or None; and whether the total, or the None, is proven."""

    paths: list[Path] | None
    proven: bool


@dataclass(frozen=True)
class BranchJob:
    """`budget` is the work allowed for a proof when the recipe gives no width."""

    played: Path
    words: tuple[str, ...]
    strategy: Strategy
    budget: int

    def run(self, engine: Solver) -> Outcome:
        situation = engine.situation(self.words, self.played)
        if self.strategy != "optimal":
            return _greedy(engine, situation, self.strategy)
        width = engine.recipe.width
        if engine.covering:
            return _covered(engine, situation, width)
        if isinstance(width, int):
            return _narrowed(engine, situation, width)
        try:
            return _exact(engine, situation, self.proof_budget(engine))
        except OverBudget:
            return _narrowed(engine, situation, NARROW_WIDTH)

    def proof_budget(self, engine: Solver) -> int:
        return UNLIMITED if engine.recipe.width == "all" else self.budget


@dataclass(frozen=True)
class OptimumJob:
    """The least total of a branch's answers alone; or None if no proof is quick."""

    branch: BranchJob

    def run(self, engine: Solver) -> int | None:
        answers = engine.answers_in(engine.situation(self.branch.words, self.branch.played))
        try:
            total = engine.searcher(answers, budget=self.branch.proof_budget(engine)).total(answers)
        except OverBudget:
            return None
        return total + len(answers.played) * int(engine.board.weights[answers.words].sum())


def _greedy(engine: Solver, situation: Situation, strategy: Greedy) -> Outcome:
    if (paths := GreedyPlayer(engine, situation, strategy).unfold(situation)) is not None:
        return Outcome(paths, proven=False)
    return _failure(engine, situation)


def _failure(engine: Solver, situation: Situation) -> Outcome:
    oracle = Oracle(engine, situation, budget=_IMPOSSIBILITY_BUDGET)
    return Outcome(None, proven=not oracle.can_win(situation) and oracle.certain)


def _exact(engine: Solver, situation: Situation, budget: int) -> Outcome:
    searcher = engine.searcher(situation, budget=budget)
    if searcher.total(situation) == UNWINNABLE:
        return Outcome(None, proven=True)
    searcher.budget = UNLIMITED  # the total is proven; what remains is to choose among ties
    paths = unfold(engine, situation, searcher.best_guess)
    return Outcome(paths, proven=paths is not None)


def _narrowed(engine: Solver, situation: Situation, width: int) -> Outcome:
    paths = unfold(engine, situation, engine.searcher(situation, width).best_guess)
    return _unless_entropy_is_better(engine, situation, paths)


def _covered(engine: Solver, situation: Situation, width: Width) -> Outcome:
    paths = cover(engine, situation, width)
    if width == "all":
        return Outcome(paths, proven=True)
    return _unless_entropy_is_better(engine, situation, paths)


def _unless_entropy_is_better(
    engine: Solver, situation: Situation, paths: list[Path] | None
) -> Outcome:
    """A narrow search can miss what entropy finds."""
    rival = GreedyPlayer(engine, situation, "entropy").unfold(situation)
    found = [games for games in (paths, rival) if games is not None]
    return Outcome(min(found, key=engine.cost), False) if found else _failure(engine, situation)
