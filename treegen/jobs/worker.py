"""The side of a cluster that does the work: one solver for each run, in each worker process."""

import hashlib
import pickle
import threading
import time
import zlib
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from treegen.solver.problem import Problem
from treegen.solver.solver import Solver

_WATCH_SECONDS = 0.2
_IDLE_SECONDS = 600

_runs: dict[str, "_Run"] = {}
_runs_lock = threading.Lock()


class ProblemWanted(NamedTuple):
    """A worker's reply to a job of a run that it does not know."""

    address: str


@cache
def release() -> str:
    """The version, and a hash of the whole package's code, since checkouts can share a version."""
    package = Path(__file__).parent.parent
    sources = hashlib.sha256()
    for path in sorted(package.rglob("*.py"), key=lambda path: path.parts):
        sources.update(path.read_text("utf-8").encode())
    return f"{version('wordle-treegen')} ({sources.hexdigest()[:8]})"


def run_job(worker: Any, name: str, problem: bytes, job: bytes) -> Any:
    """Run a pickled job of the run called `name`, as a task of the Dask `worker`."""
    with _runs_lock:
        if (run := _runs.get(name)) is None:
            if not problem:
                return ProblemWanted(worker.address)
            run = _runs[name] = _Run(name, pickle.loads(zlib.decompress(problem)))
    task = worker.state.tasks.get(worker.get_current_task())
    run.tasks.append(task)
    try:
        return pickle.loads(job).run(run.solver(worker.state.nthreads))
    finally:
        run.last_used = time.monotonic()
        run.tasks.remove(task)


def end_run(name: str) -> None:
    """Stop the run's compiled loops, and free its memory."""
    if run := _runs.pop(name, None):
        run.end()


class _Run:
    def __init__(self, name: str, problem: Problem) -> None:
        self.problem = problem
        self.tasks: list[Any] = []
        self.last_used = time.monotonic()
        self._solver: Solver | None = None
        self._making = threading.Lock()
        self._ended = threading.Event()
        threading.Thread(target=self._watch, args=[name], daemon=True).start()

    def solver(self, threads: int) -> Solver:
        with self._making:
            self._solver = self._solver or Solver(self.problem, threads)
        if self._ended.is_set():  # while the matrix was being made
            self.end()
        return self._solver

    def end(self) -> None:
        self._ended.set()
        if self._solver:
            self._solver.stop()

    def _watch(self, name: str) -> None:
        """A client that is killed cannot end its run. Dask then only marks its tasks cancelled."""
        while not self._ended.wait(_WATCH_SECONDS):
            tasks = self.tasks.copy()
            idle = not tasks and time.monotonic() > self.last_used + _IDLE_SECONDS
            if idle or any(task.state == "cancelled" for task in tasks):
                end_run(name)
