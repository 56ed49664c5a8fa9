"""Time the builds by chances and by aims, and play past days.

    python -m tests.benchmarks.daily HISTORY [--peer PROGRAM] [GROUP]...

The groups are `aims`, `weighted` and `backtests`. With Alex Selby's solver as the peer,
each time is also given in P, the time that the peer takes for salet. `weighted` needs wordfreq.
"""

import argparse
import os
import pty
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.search import DATA, ORIGINAL, medians, timed

TREEGEN = [sys.executable, "-m", "treegen"]
TEST_DAYS = "--since 2026-03-01 --until 2026-10-17"
SECONDS_BEFORE_CTRL_C = 2, 4, 8


class Benchmark:
    def __init__(self, folder, history, peer):
        self.folder, self.history, self.peer = Path(folder), history, peer

    def job(self, options, lines=2):
        output = ["-o", self.folder / "out"] if options.startswith(("build", "chances")) else []
        timing = timed([*TREEGEN, *options.split(), *output])
        row = f"{timing.seconds:.1f} s, {timing.megabytes:.0f} MB"
        if self.peer:
            (unit,) = medians(3, [[self.peer, *ORIGINAL, "-w", "salet"]])
            row += f", {timing.seconds / unit.seconds:.1f} P (P is {unit.seconds:.2f} s)"
        print(options, row, *timing.output.splitlines()[:lines], sep="\n    ", flush=True)

    def compile(self):
        options = ["--answers", "daily", "--aim", "6", "--opener", "saint", "--width", "1"]
        timed([*TREEGEN, "build", *options, "-o", self.folder / "out"])

    def aims(self):
        self.job(f"chances {self.history}")
        for opener in "crane", "stare", "audio":
            self.job(f"build --answers daily --aim 6 --opener {opener}")
        self.job("build --answers original --aim 4 --max-guesses 5", lines=4)
        self.job("build --answers original --aim 3 --max-guesses 8", lines=4)

    def weighted(self):
        words = self.folder / "weighted.csv"
        listing = [*TREEGEN, "lists", DATA / "guesses-14855.txt", "--frequencies", "en"]
        words.write_bytes(subprocess.run(listing, check=True, capture_output=True).stdout)
        options = f"build --answers {words} --guesses nyt --weighted"
        self.job(options, lines=4)
        for delay in SECONDS_BEFORE_CTRL_C:
            bar, stop = interrupted([*TREEGEN, *options.split(), "-o", self.folder / "out"], delay)
            print(f"    First progress at {bar:.1f} s. Ctrl-C at {delay} s ends it in {stop:.2f} s")

    def backtests(self):
        for options in (
            "--every 15",
            "--tree nyt",
            "--every 60 --mode hard --opener plait",
            "--tree nyt-hard",
        ):
            self.job(f"backtest {self.history} {TEST_DAYS} {options}", lines=4)


def interrupted(command, delay):
    """On a terminal: the seconds until the progress bar shows, and from Ctrl-C until the exit."""
    ours, theirs = pty.openpty()
    start = time.perf_counter()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
    process = subprocess.Popen(command, stdout=theirs, stderr=theirs, env=environment)
    while "━".encode() not in os.read(ours, 4096):
        pass
    bar = time.perf_counter() - start
    time.sleep(max(0, delay - bar))
    sent = time.perf_counter()
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    return bar, time.perf_counter() - sent


GROUPS = ["aims", "weighted", "backtests"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("history", type=Path)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--peer", help="the program built from github.com/alex1770/wordle")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"no such group: {min(unknown)}")
    signal.signal(signal.SIGINT, signal.default_int_handler)  # or a background run ignores it
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(folder, arguments.history, arguments.peer)
        benchmark.compile()
        for group in arguments.groups or GROUPS:
            getattr(benchmark, group)()
