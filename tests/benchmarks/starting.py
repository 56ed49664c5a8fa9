"""Time whole processes where starting is most of the work: `lookup`, salet, and first runs.

    python tests/benchmarks/starting.py [--peer PROGRAM] [--avx2] [GROUP]...

The groups are `lookup`, `warm` and `first`, and the default is all three. With the program built
from github.com/alex1770/wordle, times are also given in P, which is its time for salet.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

DATA = Path(__file__).parents[2] / "data"
PEER_SALET = ["-h", DATA / "answers-2315.txt", "-a", DATA / "guesses-12972.txt", "-w", "salet"]
SALET = "--answers original --opener salet"
COVER = "--answers original --guesses nyt --cover-within 6 --opener crate"
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi,+bmi2,+fma,+lzcnt,+popcnt"}


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def medians(rounds, commands):
    """The commands take turns, so that a slow spell of the machine falls on all of them."""
    timings = [[seconds(command) for command in commands] for _ in range(rounds)]
    return [statistics.median(each) for each in zip(*timings, strict=True)]


class Benchmark:
    def __init__(self, folder, peer):
        self.folder, self.cache = folder, Path(folder, "kernels")
        os.environ["NUMBA_CACHE_DIR"] = str(self.cache)
        self.unit = peer and medians(3, [[peer, *PEER_SALET]])[0]
        if peer:
            print(f"P is {self.unit:.2f} s")

    def build(self, options):
        tree = Path(self.folder, "out.tree")
        return [sys.executable, "-m", "treegen", "build", "-o", tree, *options.split()]

    def show(self, title, taken, target):
        in_units = f", {taken / self.unit:.2f} P (target {target})" if self.unit else ""
        print(f"{title}: {taken:.2f} s{in_units}", flush=True)

    def lookup(self):
        """The command's launcher is written by the installer, and an older pip's imports `re`."""
        commands = {"python -m lookup": [sys.executable, "-m", "lookup", "bbbbb"]}
        if launcher := shutil.which("lookup", path=sysconfig.get_path("scripts")):
            commands["lookup"] = [launcher, "bbbbb"]
        bare, *others = medians(101, [[sys.executable, "-c", "pass"], *commands.values()])
        for title, taken in zip(commands, others, strict=True):
            print(f"{title}: {taken * 1e3:.1f} ms, {taken / bare:.2f} times bare Python (target 2)")

    def warm(self):
        seconds(self.build(SALET))
        self.show("salet", medians(11, [self.build(SALET)])[0], 0.33)

    def first(self):
        for title, options, target in ("salet", SALET, 4), ("a cover", COVER, 12):
            runs = [self.cold(options) for _ in range(3)]
            self.show(f"First run, {title}", statistics.median(runs), target)

    def cold(self, options):
        shutil.rmtree(self.cache, ignore_errors=True)
        return seconds(self.build(options))


def run_groups(parser, groups, make_benchmark, default=None):
    """Add the usual options to `parser`, and call the benchmark's method for each group chosen."""
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(groups))
    parser.add_argument("--peer", help="the program built from github.com/alex1770/wordle")
    parser.add_argument("--avx2", action="store_true", help="use AVX2 code on a wider processor")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.groups) - set(groups):
        parser.error(f"no such group: {min(unknown)}")
    os.environ.update(AVX2 if arguments.avx2 else {})
    with tempfile.TemporaryDirectory() as folder:
        benchmark = make_benchmark(Path(folder), arguments)
        for group in arguments.groups or default or groups:
            getattr(benchmark, group)()


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    run_groups(
        argparse.ArgumentParser(description=__doc__.splitlines()[0]),
        ["lookup", "warm", "first"],
        lambda folder, arguments: Benchmark(folder, arguments.peer),
    )
