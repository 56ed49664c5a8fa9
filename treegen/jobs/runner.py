"""Running a search's jobs: on threads or on a cluster, and only those that no checkpoint holds."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import count
from typing import Any, Self, TypeVar

from joblib import cpu_count

from lookup import InputError
from treegen.builder.facts import Facts, Recalled
from treegen.jobs.cluster import Cluster
from treegen.jobs.pool import Job, Pool, ThreadPool
from treegen.jobs.progress import Progress, Reporter
from treegen.solver.memory import threads_that_fit
from treegen.solver.solver import Solver
from treegen.tree.recipe import Recipe

MAX_THREADS = 1024

AnyJob = TypeVar("AnyJob", bound=Job)


class Runner:
    """Use it in a `with` block: leaving on an error or Ctrl-C stops the compiled loops."""

    def __init__(
        self,
        recipe: Recipe,
        jobs: int | None = None,
        progress: Reporter | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
        scheduler: str | None = None,
    ) -> None:
        if jobs is not None and not 1 <= jobs <= MAX_THREADS:
            raise InputError(f"--jobs must be from 1 to {MAX_THREADS}.")
        self.recipe = recipe
        self.threads: int = jobs or threads_that_fit(recipe, cpu_count())
        self._progress = progress
        self._tickets = count()
        with ExitStack() as stack:
            # What can be refused comes before the matrix, which may take long.
            cluster = self._facts = None
            if scheduler is not None:
                cluster = stack.enter_context(closing(Cluster(scheduler, recipe)))
            if checkpoint is not None:
                self._facts = stack.enter_context(closing(Facts(checkpoint, recipe)))
            self.engine = Solver(recipe, self.threads)
            self._pool: Pool = cluster or stack.enter_context(
                closing(ThreadPool(self.engine, self.threads))
            )
            self._opened = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def report(self, title: str, done: int, total: int, detail: str = "") -> None:
        if self._progress:
            self._progress(Progress(title, done, total, detail))

    def run(self, jobs: Iterable[AnyJob | None]) -> Iterator[tuple[AnyJob, Any]]:
        """Each job with its result, as they finish.

        A job is drawn from `jobs` on the caller's thread, only when there is room to start it, so
        a generator can use every result that the caller has had. It may yield None to wait for
        one more. To end early, end the generator: then every job that began is still reported.
        """
        running: dict[int, tuple[AnyJob, Recalled]] = {}
        for job in jobs:
            if job is None:
                yield from self._collect(running)
            else:
                recalled = self._facts.recall(job) if self._facts else Recalled(job)
                if recalled.rest is None:
                    yield job, recalled.complete(None)
                else:
                    running[ticket := next(self._tickets)] = job, recalled
                    self._pool.start(ticket, recalled.rest)
            while len(running) >= self._pool.size:
                yield from self._collect(running)
        while running:
            yield from self._collect(running)

    def _collect(self, running: dict[int, tuple[AnyJob, Recalled]]) -> Iterator[tuple[AnyJob, Any]]:
        """One of `running`, if it finishes within a moment."""
        finished = self._pool.wait() if running else None
        if finished and finished.ticket in running:  # or else it is from a run that was abandoned
            job, recalled = running.pop(finished.ticket)
            if self._facts:
                self._facts.record(recalled.rest, finished.result)
            yield job, recalled.complete(finished.result)
