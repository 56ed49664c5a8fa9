"""What a long command shows on standard error while it works."""

import logging
import os
import signal
import sys
import threading
import time
import traceback
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TYPE_CHECKING

from lookup.console import warn
from treegen.game.game import Game
from treegen.jobs.progress import Progress, Reporter, notices

if TYPE_CHECKING:
    import rich.progress

_DELAY = 0.7  # seconds: quick work needs no bar
_WARM_UP = 3  # seconds before the pace means anything
_RETRY = 0.01  # seconds


def print_notes(game: Game) -> None:
    """Say how the lists were read, and what was left out."""
    for note in game.notes:
        warn(note)


@contextmanager
def showing_progress(quiet: bool = False) -> Iterator[Reporter | None]:
    """A notice if the search must be compiled, and on a terminal a bar once the work takes long."""
    from treegen.solver.compiling import announcing_compilation

    if quiet:
        with _careful_ctrl_c():
            yield None
        return
    notice = "Compiling the search for this machine. It takes up to a minute, and is kept."
    with announcing_compilation(lambda: warn(notice)), showing_notices(), _careful_ctrl_c():
        if not sys.stderr.isatty() or os.environ.get("NO_COLOR"):
            yield None
            return
        bar = _Bar()
        try:
            yield bar.report
        finally:
            bar.close()


@contextmanager
def showing_notices() -> Iterator[None]:
    told: set[str] = set()

    class Printer(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if (message := record.getMessage()) not in told:  # a backtest builds many times
                told.add(message)
                warn(message)

    printer, level = Printer(), notices.level
    notices.addHandler(printer)
    notices.setLevel(logging.INFO)
    try:
        yield
    finally:
        notices.removeHandler(printer)
        notices.setLevel(level)


@contextmanager
def _careful_ctrl_c() -> Iterator[None]:
    """Hold Ctrl-C back while in llvmlite, whose callbacks would print it and then carry on."""

    def interrupt(number: int, frame: FrameType | None) -> None:
        modules = (each.f_globals.get("__name__", "") for each, _ in traceback.walk_stack(frame))
        if not any(module.startswith("llvmlite") for module in modules):
            raise KeyboardInterrupt
        threading.Timer(_RETRY, signal.raise_signal, [number]).start()

    usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not usual or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


class Pace:
    """The time to go, by the last third of the time so far.

    The start misleads: the hardest jobs come first, and a checkpoint's take no time.
    """

    def __init__(self, now: float, done: int) -> None:
        self._times, self._done = [now], [done]

    def to_go(self, now: float, done: int, total: int) -> str:
        if done != self._done[-1]:
            self._times.append(now)
            self._done.append(done)
        elapsed = now - self._times[0]
        gained = done - self._done[bisect_right(self._times, now - elapsed / 3) - 1]
        if elapsed < _WARM_UP or gained <= 0:
            return ""
        seconds = (total - done) * elapsed / 3 / gained
        size, unit = (1, "s") if seconds < 90 else (60, "min") if seconds < 5400 else (3600, "h")
        return f"{max(1, round(seconds / size)):,} {unit} to go"


class _Bar:
    def __init__(self) -> None:
        self._latest: Progress | None = None
        self._closed = threading.Event()
        self._drawing = threading.Thread(target=self._draw, daemon=True)
        self._drawing.start()

    def report(self, progress: Progress) -> None:
        self._latest = progress

    def close(self) -> None:
        self._closed.set()
        self._drawing.join()

    def _draw(self) -> None:
        if self._closed.wait(_DELAY):
            return
        with _make_display() as display:
            task = display.add_task("Preparing", total=None, detail="", to_go="")
            title, pace = "", None
            while True:
                if latest := self._latest:
                    if pace is None or latest.title != title:
                        title, pace = latest.title, Pace(time.monotonic(), latest.done)
                        display.reset(task, description=title)
                    display.update(
                        task,
                        completed=latest.done,
                        total=latest.total,
                        detail=latest.detail,
                        to_go=pace.to_go(time.monotonic(), latest.done, latest.total),
                    )
                display.refresh()
                if self._closed.wait(0.1):
                    return


def _make_display() -> "rich.progress.Progress":
    from rich import progress
    from rich.console import Console

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=None),
        progress.TextColumn("{task.fields[detail]}", markup=False),
        progress.TextColumn("{task.fields[to_go]}", style="cyan"),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
