"""Opening a runner for the builder's jobs."""

from functools import partial

from treegen.builder.facts import Facts
from treegen.jobs.progress import Reporter
from treegen.jobs.runner import Runner
from treegen.solver.problem import Problem
from treegen.tree.files import Destination


def open_runner(
    problem: Problem,
    jobs: int | None = None,
    progress: Reporter | None = None,
    checkpoint: Destination | None = None,
    scheduler: str | None = None,
) -> Runner:
    """A runner that keeps the results of the builder's jobs in `checkpoint`, if one is given."""
    open_facts = None if checkpoint is None else partial(Facts, checkpoint, problem.recipe)
    return Runner(problem, jobs, progress, scheduler, open_facts)
