"""What a job is, and the pool that runs jobs on this machine."""

import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, Protocol

from joblib import Parallel, delayed

from treegen.solver.solver import Solver

WAKE_SECONDS = 0.25  # on Windows, Ctrl-C cannot break into a wait


class Job(Protocol):
    """A piece of a search. Its fields and its result are plain data, and mean the same anywhere."""

    def run(self, solver: Solver) -> Any: ...


class Finished(NamedTuple):
    ticket: int
    result: Any


class Pool(Protocol):
    """Somewhere to run jobs."""

    @property
    def size(self) -> int:
        """How many jobs can run at once."""

    def start(self, ticket: int, job: Job) -> None: ...

    def wait(self) -> Finished | None:
        """A job's result, or None after a moment. A job's error is raised here."""


class ThreadPool:
    """joblib threads that share one solver.

    Each takes its jobs from a queue. Given the jobs themselves, joblib would draw a round ahead,
    before the results that should shape them had been seen.
    """

    def __init__(self, solver: Solver, size: int) -> None:
        self.solver, self.size = solver, size
        self._waiting: SimpleQueue[tuple[int, Job] | None] = SimpleQueue()
        self._finished: SimpleQueue[Finished | BaseException] = SimpleQueue()
        # The caller's thread stays free for Ctrl-C, which compiled code cannot see.
        self._thread = threading.Thread(
            target=self._report_failure, args=[self._serve_all], daemon=True
        )

    def start(self, ticket: int, job: Job) -> None:
        self._waiting.put((ticket, job))
        if self._thread.ident is None:
            self._thread.start()

    def wait(self) -> Finished | None:
        try:
            finished = self._finished.get(timeout=WAKE_SECONDS)
        except Empty:
            return None
        if isinstance(finished, BaseException):
            raise finished
        return finished

    def close(self) -> None:
        self.solver.stop()
        for _ in range(self.size):
            self._waiting.put(None)

    def _serve_all(self) -> None:
        parallel = Parallel(self.size, backend="threading", pre_dispatch="all", batch_size=1)
        parallel(delayed(self._report_failure)(self._serve) for _ in range(self.size))

    def _serve(self) -> None:
        while waiting := self._waiting.get():
            ticket, job = waiting
            self._finished.put(Finished(ticket, job.run(self.solver)))

    def _report_failure(self, work: Callable[[], None]) -> None:
        try:
            work()
        except BaseException as error:
            self._finished.put(error)
