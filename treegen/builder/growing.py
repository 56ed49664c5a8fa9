"""Growing a whole tree from its opening words, one job for each branch."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from lookup.console import counted
from treegen.builder.errors import NoTreeError, Obstacle, no_tree
from treegen.builder.job_kinds import BranchJob, OptimumJob, SecuringJob
from treegen.game.rules import as_clue, rows_for
from treegen.jobs.runner import Runner
from treegen.solver.branches import Branch
from treegen.solver.budget import shares_of_a_tree
from treegen.solver.obstacles import crowding, lost_family, words_in_the_way
from treegen.solver.position import Position
from treegen.solver.solver import Solver
from treegen.solver.unfolding import branches_of
from treegen.tree.assemble import GamePath
from treegen.tree.recipe import Strategy

_SLOW_BRANCH = 500  # words


class Grown(NamedTuple):
    paths: list[GamePath]
    proven: bool


def grow(
    runner: Runner,
    opening: Sequence[str],
    strategy: Strategy,
    start: Position | None = None,
    has_fallback: bool = False,
) -> Grown:
    """The games for the words of `start`, by default all that the tree must win.

    Raises NoTreeError for a lost family, or else the first branch that cannot keep the limit.
    """
    solver = runner.solver
    paths, branches = branches_of(solver, solver.objective, start or solver.start, opening)
    # Where greens must stay, a small branch is often lost, and a large one takes long to decide.
    if solver.recipe.game.mode != "normal" and branches and len(branches[0].words) > _SLOW_BRANCH:
        _refuse_a_lost_family(solver, branches)
    if solver.objective.has_long_tail:  # or one slow branch may start last, and run alone
        branches.sort(key=partial(crowding, solver), reverse=True)
    jobs = _jobs_for(solver, branches, strategy)
    if has_fallback:
        _refuse_unless_secured(runner, jobs, opening)
    solved = _run_branches(runner, jobs, f"Growing {opening[0]}")
    for job in jobs:
        if (branch := solved[job]).paths is None:
            if not branch.proven:
                _refuse_a_lost_family(solver, branches)
            raise _no_tree(solver, solver.position(job.words, job.played), branch.proven)
        paths += branch.paths
    return Grown(paths, strategy == "optimal" and all(each.proven for each in solved.values()))


def answers_optimum(runner: Runner, opening: Sequence[str]) -> int | None:
    """What a cover is compared with: the least total on the answers alone, if a proof is quick."""
    solver = runner.solver
    alone = solver.objective.within(solver.objective.listed_limit)
    paths, branches = branches_of(solver, alone, alone.scored_part(solver.start), opening)
    jobs = _jobs_for(solver, branches, "optimal")
    totals = [total for _, total in runner.run(map(OptimumJob, jobs))]
    return None if None in totals else alone.cost_of(paths) + sum(totals)


def _jobs_for(solver: Solver, branches: list[Position], strategy: Strategy) -> list[BranchJob]:
    return [
        BranchJob(solver.path(branch.played), solver.words_in(branch), strategy, budget)
        for branch, budget in zip(branches, shares_of_a_tree(branches), strict=True)
    ]


def _run_branches(runner: Runner, jobs: list[BranchJob], title: str) -> dict[BranchJob, Branch]:
    """Stops after a failure. Every job before it has then begun, so the first failure is known."""
    solved: dict[BranchJob, Branch] = {}
    failed = False

    def until_failure() -> Iterator[BranchJob]:
        for job in jobs:
            if not failed:
                yield job

    done, total = 0, sum(len(job.words) for job in jobs)
    runner.report(title, done, total)
    for job, branch in runner.run(until_failure()):
        solved[job] = branch
        failed = failed or branch.paths is None
        done += len(job.words)
        left = counted(len(jobs) - len(solved), "branch", "branches")
        runner.report(title, done, total, f"{left} left")
    return solved


def _refuse_unless_secured(runner: Runner, jobs: list[BranchJob], opening: Sequence[str]) -> None:
    """Finding a win takes far less work than finding the best, which a failure would waste."""
    verdicts: dict[BranchJob, bool | None] = {}
    easiest_first = jobs[::-1]
    pending = (SecuringJob(job) for job in easiest_first if all(verdicts.values()))
    for done, (job, is_won) in enumerate(runner.run(pending), 1):
        verdicts[job.branch] = is_won
        runner.report(f"Checking {opening[0]}", done, len(jobs))
    for branch in easiest_first:  # the first failure has begun, however the threads ran
        if not verdicts[branch]:
            raise no_tree(runner.recipe, ",".join(opening), verdicts[branch] is False, None)


def _refuse_a_lost_family(solver: Solver, branches: list[Position]) -> None:
    if (family := lost_family(solver, branches)) is not None:
        raise _no_tree(solver, family, proven=True)


def _no_tree(solver: Solver, failed: Position, proven: bool) -> NoTreeError:
    played, words = solver.path(failed.played), words_in_the_way(solver, solver.objective, failed)
    clues = " ".join(map(as_clue, rows_for(played, words[0])))
    return no_tree(solver.recipe, ",".join(played), proven, Obstacle(clues, words))
