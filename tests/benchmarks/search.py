"""Time whole `treegen` processes, beside Alex Selby's solver if its program is given.

    python tests/benchmarks/search.py [--peer PROGRAM] [--large FILE] [GROUP]...

The groups are `quick` (the default), `large`, `proofs`, `cover`, `games`, `scaling` and `compile`.
`large` needs WordleBot's 3,158 answers, which cannot be shipped. Exits 1 on a wrong total.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, STDOUT
from typing import NamedTuple

import psutil

import treegen
from treegen.solver.problem import whole_game
from treegen.solver.searches import search_for
from treegen.solver.solver import Solver
from treegen.tree.recipe import Recipe

DATA = Path(__file__).parents[2] / "data"
ORIGINAL = ["-h", DATA / "answers-2315.txt", "-a", DATA / "guesses-12972.txt"]
SALET = "--answers original --opener salet --width all"
COVER = "--answers original --guesses nyt --cover-within 6"


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def timed(command, env=None):
    start, sizes = time.perf_counter(), [0]
    process = subprocess.Popen(
        [str(part) for part in command], stdout=PIPE, stderr=STDOUT, text=True, env=env
    )

    def watch_memory():
        with suppress(psutil.Error):
            watched = psutil.Process(process.pid)
            while process.returncode is None:
                sizes.append(watched.memory_info().rss)
                time.sleep(0.05)

    threading.Thread(target=watch_memory).start()
    output = process.communicate()[0]
    return Timing(time.perf_counter() - start, max(sizes) / 2**20, output)


def medians(runs, commands):
    """The commands take turns, so that a slow spell of the machine falls on all of them."""
    rounds = [[timed(command) for command in commands] for _ in range(runs)]
    return [
        Timing(
            statistics.median(each.seconds for each in timings),
            max(each.megabytes for each in timings),
            timings[0].output,
        )
        for timings in zip(*rounds, strict=True)
    ]


class Benchmark:
    def __init__(self, folder, peer, large):
        self.folder, self.peer, self.large_list = Path(folder), peer, large
        self.wrong = False

    def command(self, options, tree="out.tree"):
        verb = [] if options.startswith("openers") else ["build", "-o", self.folder / tree]
        return [sys.executable, "-m", "treegen", *verb, *options.split()]

    def job(self, title, options, expect="", runs=1, peer=None, tree="out.tree"):
        """Print one row. `expect` is a part of the right output."""
        rival = [[self.peer, *peer]] if peer and self.peer else []
        timing, *rivals = medians(runs, [self.command(options, tree), *rival])
        row = f"{title:38} {timing.seconds:7.2f} s {timing.megabytes:5.0f} MB"
        for theirs, _, _ in rivals:
            row += f"  peer {theirs:6.2f} s, {theirs / timing.seconds:5.1f} times ours"
        if expect not in timing.output:
            self.wrong = True
            row += f"  WRONG: expected {expect}"
        verdicts = (line for line in timing.output.splitlines() if " wins " in line)
        print(f"{row}\n    {next(verdicts, timing.output.strip())}", flush=True)
        return timing.seconds

    def quick(self):
        salet = [*ORIGINAL, "-w", "salet"]
        for options in SALET, f"{SALET} --strategy entropy":
            timed(self.command(options))  # compile first
        self.job("salet", SALET, "7,920", 7, salet)
        self.job("salet, entropy", f"{SALET} --strategy entropy", "7,964", 7, salet)
        self.job("salet, hard", f"{SALET} --mode hard", "8,122", 7, [*salet, "-H"])
        for mode in "normal", "hard", "strict":
            solver = Solver(whole_game(Recipe(treegen.load_game("original", mode=mode))))
            search = search_for(solver, solver.start)
            total = search.total(solver.start, solver.column_of["salet"])
            print(
                f"One thread, salet, {mode}: total {total}, "
                f"{search.positions:,} positions, {search.work:,} units of work"
            )

    def large(self):
        if not self.large_list:
            sys.exit("The group `large` needs --large FILE.")
        tarse = f"--answers {self.large_list} --guesses nyt --opener tarse --width all"
        peer = ["-h", self.large_list, "-a", DATA / "guesses-14855.txt", "-w", "tarse"]
        self.job("3,158 answers, tarse", tarse, "11,219", peer=peer)
        self.job("3,158 answers, tarse, hard", f"{tarse} --mode hard", "11,627", peer=[*peer, "-H"])

    def proofs(self):
        every = "--answers original --width all"
        two = self.job("All openers", f"{every} --jobs 2", "7,920", 3, tree="two.tree")
        one = self.job("All openers, one thread", f"{every} --jobs 1", "7,920", 3, tree="one.tree")
        same = (self.folder / "one.tree").read_bytes() == (self.folder / "two.tree").read_bytes()
        self.wrong |= not same
        print(f"Two threads are {one / two:.2f} times as fast. The same bytes: {same}.")
        self.job("The best six", f"openers {every} --top 6", "crane")
        self.job("All openers, hard", f"{every} --mode hard", "8,122")
        self.job("palet, hard, 5", f"{every} --mode hard --opener palet --max-guesses 5", "8,206")
        self.job("raise, hard", f"{every} --mode hard --opener raise", "Proven: no tree")
        self.job("Any opener within 4", f"{every} --max-guesses 4", "Proven: no tree")

    def cover(self):
        timed(self.command("--answers everyday --opener trace --cover-within 6"))  # compile first
        self.job("Cover from crate", f"{COVER} --opener crate", "also wins all")
        whole = self.job("Cover from slant", f"{COVER} --opener slant", "also wins all", tree="old")
        for change in (
            "--add zoeal",
            "--add qajaq",
            "--add gizmo",
            "--remove mummy",
            "--remove cigar",
        ):
            part = self.job(
                f"  {change}", f"--from {self.folder / 'old'} {change}", "also wins all"
            )
            print(f"    {part / whole:.2f} of the whole build")
        self.job("Cover from any opener", COVER, "also wins all")
        self.job("All 14,855 as answers", f"--answers {DATA / 'guesses-14855.txt'}", "6 at most")

    def games(self):
        timed(self.command("--answers english --length 6"))  # compile for two-byte labels first
        self.job("Mini Nerdle", "--answers nerdle-mini", "544")
        self.job("Primel", "--answers primel", "all 8,363")
        self.job("Nerdle", "--answers nerdle", "all 17,723")
        for length in range(4, 9):
            self.job(f"English, {length} letters", f"--answers english --length {length}", " wins ")

    def scaling(self):
        """Random words with English letter frequencies, at one and ten times the usual sizes."""
        letters, draw = (DATA / "guesses-14855.txt").read_text().replace("\n", ""), random.Random(1)
        words = list(dict.fromkeys("".join(draw.choices(letters, k=5)) for _ in range(200_000)))
        for times in 1, 10:
            answers, guesses = self.folder / "answers.txt", self.folder / "guesses.txt"
            answers.write_text("\n".join(words[: 2315 * times]))
            guesses.write_text("\n".join(words[: 12972 * times]))
            options = f"--answers {answers} --guesses {guesses} --strategy entropy --max-guesses 9"
            self.job(f"Entropy, lists {times} times as long", options, " wins ")

    def compile(self):
        for title, options in ("salet", SALET), ("a cover", f"{COVER} --opener slant"):
            with tempfile.TemporaryDirectory() as cache:
                cold = timed(self.command(options), {**os.environ, "NUMBA_CACHE_DIR": cache})
            print(f"First run, {title}: {cold.seconds:.1f} s, {cold.megabytes:.0f} MB", flush=True)


GROUPS = ["quick", "large", "proofs", "cover", "games", "scaling", "compile"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--peer", help="the program built from github.com/alex1770/wordle")
    parser.add_argument("--large", type=Path, help="the list of 3,158 answers")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"no such group: {min(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(folder, arguments.peer, arguments.large)
        for group in arguments.groups or ["quick"]:
            getattr(benchmark, group)()
    sys.exit(benchmark.wrong)
