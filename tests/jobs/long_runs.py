"""Games and probes for the tests of checkpoints and clusters."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from tests.support import random_words
from treegen import load_game
from treegen.builder.job_kinds import BranchJob, OpenerJob, ScreeningJob

SAMPLE = Path(__file__).parent.parent / "formats" / "version-1.checkpoint"
SAMPLE_WORDS = (  # noqa: SIM905
    "batch catch hatch latch match patch watch clamp blimp champ chomp whelp crane brine prone"
).split()


def sample_game(**rules):
    return load_game(SAMPLE_WORDS, SAMPLE_WORDS, **rules)


def small_game(seed=1, answers=60, guesses=120, **rules):
    words = random_words(seed, guesses, length=4)
    return load_game(words[:: guesses // answers], words, **rules)


def watch_jobs(monkeypatch):
    """The list to which each job is added when it is run in this process."""
    ran = []
    for kind in BranchJob, OpenerJob, ScreeningJob:

        def run(job, solver, run=kind.run):
            ran.append(job)
            return run(job, solver)

        monkeypatch.setattr(kind, "run", run)
    return ran


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def meet(folder):
    """Return only once another process has come to `folder` too."""
    folder.mkdir(exist_ok=True)
    (folder / str(os.getpid())).touch()
    wait_until(lambda: len(list(folder.iterdir())) == 2, 60)


@dataclass(frozen=True)
class UntilStopped:
    """Watches the flag that the compiled loops watch, and leaves a file at each end."""

    folder: Path

    def run(self, solver):
        (self.folder / "began").touch()
        wait_until(lambda: solver.stop_flag[0])
        (self.folder / "stopped").touch()


@dataclass(frozen=True)
class Call:
    function: object
    arguments: tuple = ()

    def run(self, solver):
        return self.function(*self.arguments)


class Where:
    """Finds out which process and which solver it was given."""

    def run(self, solver):
        return os.getpid(), vars(solver).setdefault("first_seen", time.time_ns())
