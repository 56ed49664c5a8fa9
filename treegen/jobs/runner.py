"""Running jobs: on threads or on a cluster, and only those whose results are not yet known."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import count
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from joblib import cpu_count

from lookup import InputError
from treegen.jobs.cluster import Cluster
from treegen.jobs.pool import Job, Pool, ThreadPool
from treegen.jobs.progress import Progress, Reporter
from treegen.solver.memory import threads_that_fit
from treegen.solver.problem import Problem
from treegen.solver.solver import Solver

MAX_THREADS = 1024

AnyJob = TypeVar("AnyJob", bound=Job)


class Recalled(NamedTuple):
    """The part of a job still to run, and what makes the whole job's result from that part's."""

    rest: Job | None
    complete: Callable[[Any], Any] = lambda result: result


class Journal(Protocol):
    """Keeps the results of jobs for a later run. Only it knows what the results mean."""

    def recall(self, job: Job) -> Recalled: ...

    def record(self, job: Job | None, result: Any) -> None: ...

    def close(self) -> None: ...


def thread_count(jobs: int | None) -> int:
    if jobs is not None and not 1 <= jobs <= MAX_THREADS:
        raise InputError(f"--jobs must be from 1 to {MAX_THREADS}.")
    return jobs or int(cpu_count())


class Runner:
    """Runs jobs on one problem's solver.

    Use it in a `with` block: leaving on an error or Ctrl-C stops the compiled loops.
    """

    def __init__(
        self,
        problem: Problem,
        jobs: int | None = None,
        progress: Reporter | None = None,
        scheduler: str | None = None,
        open_journal: Callable[[], Journal] | None = None,
    ) -> None:
        wanted = thread_count(jobs)
        self.recipe = problem.recipe
        self.threads: int = jobs or threads_that_fit(problem, wanted)
        self._progress = progress
        self._tickets = count()
        with ExitStack() as stack:
            # What can be refused comes before the matrix, which may take long.
            cluster = self._journal = None
            if scheduler is not None:
                cluster = stack.enter_context(closing(Cluster(scheduler, problem)))
            if open_journal is not None:
                self._journal = stack.enter_context(closing(open_journal()))
            self.solver = Solver(problem, self.threads)
            self.pool: Pool = cluster or stack.enter_context(
                closing(ThreadPool(self.solver, self.threads))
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
                recalled = self._journal.recall(job) if self._journal else Recalled(job)
                if recalled.rest is None:
                    yield job, recalled.complete(None)
                else:
                    running[ticket := next(self._tickets)] = job, recalled
                    self.pool.start(ticket, recalled.rest)
            while len(running) >= self.pool.size:
                yield from self._collect(running)
        while running:
            yield from self._collect(running)

    def _collect(self, running: dict[int, tuple[AnyJob, Recalled]]) -> Iterator[tuple[AnyJob, Any]]:
        """One of `running`, if it finishes within a moment."""
        finished = self.pool.wait() if running else None
        if finished and finished.ticket in running:  # or else it is from a run that was abandoned
            job, recalled = running.pop(finished.ticket)
            if self._journal:
                self._journal.record(recalled.rest, finished.result)
            yield job, recalled.complete(finished.result)
