"""Opening a runner for the builder's jobs."""

from functools import partial

from treegen.builder.facts import Facts
from treegen.jobs.progress import Reporter
from treegen.jobs.runner import Runner
from treegen.solver.problem import Problem
from treegen.tree.files import Destination
from treegen.tree.recipe import Recipe


def open_runner(
    problem: Problem,
    jobs: int | None = None,
    progress: Reporter | None = None,
    checkpoint: Destination | None = None,
    scheduler: str | None = None,
    asked: Recipe | None = None,
) -> Runner:
    """A runner that keeps the results of the builder's jobs in `checkpoint`, if one is given.

    `asked` is the recipe that the checkpoint belongs to, if the problem's is a fallback from it.
    """
    recipes = asked or problem.recipe, problem.recipe
    open_facts = None if checkpoint is None else partial(Facts, checkpoint, *recipes)
    return Runner(problem, jobs, progress, scheduler, open_facts)
