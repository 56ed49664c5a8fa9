"""Growing a whole tree from its opening words, one job for each branch."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lookup.patterns import to_text
from treegen.builder.branches import BranchJob, OptimumJob, Outcome
from treegen.builder.errors import NoTreeError, Obstacle, no_tree
from treegen.game.rules import Row, breach, feedback
from treegen.jobs.runner import Runner
from treegen.solver.board import Situation
from treegen.solver.search import OverBudget
from treegen.solver.solver import Solver
from treegen.solver.strategies import BEAM, play
from treegen.tree.assemble import Path
from treegen.tree.recipe import Strategy

# With no width, the work that a whole tree may spend on its proof: about 20 s of one core.
_PROOF_BUDGET = 1_500_000_000
_LEAST_BUDGET = 2_000_000
_OBSTACLE_BUDGET = 100_000_000


class Grown(NamedTuple):
    paths: list[Path]
    proven: bool


def grow(
    runner: Runner, opening: Sequence[str], strategy: Strategy, start: Situation | None = None
) -> Grown:
    """The games for the words of `start`, by default all that the tree must win.

    Raises NoTreeError for the largest branch that cannot keep the limit.
    """
    engine = runner.engine
    paths, jobs = _plan(engine, start or engine.start, opening, strategy)
    outcomes = _run_branches(runner, jobs, f"Growing {opening[0]}")
    for job in jobs:
        if (outcome := outcomes[job]).paths is None:
            raise _no_tree(engine, job, outcome.proven)
        paths += outcome.paths
    return Grown(paths, strategy == "optimal" and all(each.proven for each in outcomes.values()))


def answers_optimum(runner: Runner, opening: Sequence[str]) -> int | None:
    """What a cover is compared with: the least total on the answers alone, if a proof is quick."""
    engine = runner.engine
    paths, jobs = _plan(
        engine, engine.situation(runner.recipe.game.answers.words), opening, "optimal"
    )
    totals = [total for _, total in runner.run(map(OptimumJob, jobs))]
    return None if None in totals else engine.cost(paths) + sum(totals)


def _plan(
    engine: Solver, start: Situation, opening: Sequence[str], strategy: Strategy
) -> tuple[list[Path], list[BranchJob]]:
    """The games that the opening wins, and a job for each branch that it leaves, largest first."""
    branches: list[Situation] = []
    paths = _open(engine, start, opening, branches)
    branches.sort(key=lambda branch: -len(branch.words))
    effort = sum(len(branch.words) ** 2 for branch in branches)
    return paths, [
        BranchJob(
            engine.path(branch.played),
            engine.words_in(branch),
            strategy,
            budget=_LEAST_BUDGET + _PROOF_BUDGET * len(branch.words) ** 2 // effort,
        )
        for branch in branches
    ]


def _open(
    engine: Solver, situation: Situation, opening: Sequence[str], branches: list[Situation]
) -> list[Path]:
    """The games that the fixed words win. What they leave is added to `branches`."""
    played, word = engine.path(situation.played), engine.words[situation.words[0]]
    if (
        len(played) == len(opening)
        or (played and (len(situation.words) == 1 or engine.out_of_time(situation)))
        or breach(opening[len(played)], _rows(played, word), engine.recipe.game.mode)
    ):
        branches.append(situation)
        return []
    guess = engine.column_of[opening[len(played)]]
    return play(engine, situation, guess, lambda rest: _open(engine, rest, opening, branches)) or []


def _run_branches(runner: Runner, jobs: list[BranchJob], title: str) -> dict[BranchJob, Outcome]:
    """Stops after a failure. Every job before it has then begun, so the first failure is known."""
    outcomes: dict[BranchJob, Outcome] = {}
    failed = False

    def until_failure() -> Iterator[BranchJob]:
        for job in jobs:
            if not failed:
                yield job

    done, total = 0, sum(len(job.words) for job in jobs)
    runner.report(title, done, total)
    for job, outcome in runner.run(until_failure()):
        outcomes[job] = outcome
        failed = failed or outcome.paths is None
        done += len(job.words)
        runner.report(title, done, total, f"{len(jobs) - len(outcomes):,} branches left")
    return outcomes


def _rows(played: Path, word: str) -> list[Row]:
    return [(guess, feedback(guess, word)) for guess in played]


def _no_tree(engine: Solver, job: BranchJob, proven: bool) -> NoTreeError:
    recipe, words = engine.recipe, _obstacle(engine, job)
    rows = _rows(job.played, words[0])
    clues = " ".join(f"{guess}:{to_text(pattern, recipe.game.length)}" for guess, pattern in rows)
    return no_tree(recipe, ",".join(job.played), proven, Obstacle(clues, words))


def _obstacle(engine: Solver, job: BranchJob) -> tuple[str, ...]:
    """The branch's words, less as many as can go with the rest still not winnable."""
    situation = engine.situation(job.words, job.played)
    searcher = engine.searcher(situation, BEAM, _OBSTACLE_BUDGET)
    answers = engine.answers_in(situation)
    with suppress(OverBudget):
        if engine.spare and len(answers.words) and searcher.winning_guess(answers) is None:
            situation = answers
        step = len(situation.words) // 2
        while step:
            for start in reversed(range(0, len(situation.words), step)):
                fewer = situation._replace(
                    words=np.delete(situation.words, slice(start, start + step))
                )
                if len(fewer.words) and searcher.winning_guess(fewer) is None:
                    situation = fewer
            step //= 2
    return engine.words_in(situation)
