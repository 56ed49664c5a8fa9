"""The side of a cluster that does the work: one engine for each run, in each worker process."""

import hashlib
import pickle
import threading
import time
import zlib
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from treegen.solver.solver import Solver
from treegen.tree.recipe import Recipe

_WATCH_SECONDS = 0.2
_IDLE_SECONDS = 600

_runs: dict[str, "_Run"] = {}
_runs_lock = threading.Lock()


class RecipeWanted(NamedTuple):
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


def run_job(worker: Any, name: str, recipe: bytes, job: bytes) -> Any:
    """Run a pickled job of the run called `name`, as a task of the Dask `worker`."""
    with _runs_lock:
        if (run := _runs.get(name)) is None:
            if not recipe:
                return RecipeWanted(worker.address)
            run = _runs[name] = _Run(name, pickle.loads(zlib.decompress(recipe)))
    task = worker.state.tasks.get(worker.get_current_task())
    run.tasks.append(task)
    try:
        return pickle.loads(job).run(run.engine(worker.state.nthreads))
    finally:
        run.last_used = time.monotonic()
        run.tasks.remove(task)


def end_run(name: str) -> None:
    """Stop the run's compiled loops, and free its memory."""
    if run := _runs.pop(name, None):
        run.end()


class _Run:
    def __init__(self, name: str, recipe: Recipe) -> None:
        self.recipe = recipe
        self.tasks: list[Any] = []
        self.last_used = time.monotonic()
        self._engine: Solver | None = None
        self._making = threading.Lock()
        self._ended = threading.Event()
        threading.Thread(target=self._watch, args=[name], daemon=True).start()

    def engine(self, threads: int) -> Solver:
        with self._making:
            self._engine = self._engine or Solver(self.recipe, threads)
        if self._ended.is_set():  # while the matrix was being made
            self.end()
        return self._engine

    def end(self) -> None:
        self._ended.set()
        if self._engine:
            self._engine.board.stop[0] = 1

    def _watch(self, name: str) -> None:
        """A client that is killed cannot end its run. Dask then only marks its tasks cancelled."""
        while not self._ended.wait(_WATCH_SECONDS):
            tasks = self.tasks.copy()
            idle = not tasks and time.monotonic() > self.last_used + _IDLE_SECONDS
            if idle or any(task.state == "cancelled" for task in tasks):
                end_run(name)
