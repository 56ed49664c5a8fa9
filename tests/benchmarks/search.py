"""Time whole `treegen` processes, beside Alex Selby's solver if its program is given.

    python tests/benchmarks/search.py [--peer PROGRAM] [--large FILE] [--code KIND] [GROUP]...

The groups are `quick` (the default), `large`, `openers`, `proofs`, `cover`, `updates`, `games`,
`scaling` and `compile`. `large` needs WordleBot's 3,158 answers, which cannot be shipped. With the
peer, each time is also given in P, the time that the peer takes for salet. `--code avx2` makes a
processor that has AVX-512 do without it. Exits 1 on a wrong total.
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
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, STDOUT
from typing import NamedTuple

import psutil

import treegen
from treegen.game.rules import feedback
from treegen.solver.problem import whole_game
from treegen.solver.search import Search
from treegen.solver.solver import Solver
from treegen.tree.recipe import Recipe

DATA = Path(__file__).parents[2] / "data"
ORIGINAL = ["-h", DATA / "answers-2315.txt", "-a", DATA / "guesses-12972.txt"]
SALET = "--answers original --opener salet --width all"
COVER = "--answers original --guesses nyt --cover-within 6"

CODE = {
    "native": {},
    "avx2": {
        "NUMBA_CPU_NAME": "haswell",
        "NUMBA_CPU_FEATURES": "+avx2,+bmi,+bmi2,+fma,+lzcnt,+popcnt",
    },
    "plain": {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""},
}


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
        self.wrong, self.unit = False, None

    def run(self, group):
        """The machine's speed drifts, so P is measured again for each group."""
        if self.peer:
            self.unit = medians(3, [[self.peer, *ORIGINAL, "-w", "salet"]])[0].seconds
            print(f"P is {self.unit:.2f} s", flush=True)
        getattr(self, group)()

    def row(self, title, timing):
        in_units = f" {timing.seconds / self.unit:6.2f} P" if self.unit else ""
        return f"{title:38} {timing.seconds:7.2f} s{in_units} {timing.megabytes:5.0f} MB"

    def command(self, options, tree="out.tree"):
        verb = [] if options.startswith("openers") else ["build", "-o", self.folder / tree]
        return [sys.executable, "-m", "treegen", *verb, *options.split()]

    def job(self, title, options, expect="", runs=1, peer=None, tree="out.tree"):
        """Print one row. `expect` is a part of the right output."""
        rival = [[self.peer, *peer]] if peer and self.peer else []
        timing, *rivals = medians(runs, [self.command(options, tree), *rival])
        row = self.row(title, timing)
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
            search = Search(solver, solver.objective, solver.start)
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

    def openers(self):
        timed(self.command("--answers primel --opener 14783"))  # compile first
        timed(self.command("openers --answers original --width all --among salet,crane,fuzzy"))
        self.job("All openers", "--answers original --width all", "7,920", 3)
        self.job("All openers, Primel", "--answers primel --width all", "28,858")
        if self.large_list:
            large = f"--answers {self.large_list} --guesses nyt --width all"
            self.job("All openers, 3,158 answers", large, "11,219")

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
        self.job("Cover from crate", f"{COVER} --opener crate", "also wins all", 3)
        self.job("Cover from slant", f"{COVER} --opener slant", "also wins all")
        self.job("Cover from any opener", COVER, "also wins all")
        every = f"--answers {DATA / 'guesses-14855.txt'} --guesses nyt"
        self.job("All 14,855 as answers", every, "6 at most")

    def updates(self):
        """A word changes only its own branch, so one is added to each large branch of `nyt`."""
        game, branches = treegen.load_game("nyt"), defaultdict(list)
        for word in sorted(set(game.accepted).difference(game.answers.words)):
            branches[feedback("slant", word)].append(word)
        timed(self.command("--from nyt --remove cigar"))  # compile first
        for words in sorted(branches.values(), key=len, reverse=True)[:16]:
            word = words[len(words) // 2]
            self.job(f"Adding {word}", f"--from nyt --add {word}", "also wins all")
        self.job("Removing cigar", "--from nyt --remove cigar", "also wins all")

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
            print(self.row(f"First run, {title}", cold), flush=True)


GROUPS = ["quick", "large", "openers", "proofs", "cover", "updates", "games", "scaling", "compile"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--peer", help="the program built from github.com/alex1770/wordle")
    parser.add_argument("--large", type=Path, help="the list of 3,158 answers")
    parser.add_argument("--code", choices=CODE, default="native", help="the instructions to use")
    arguments = parser.parse_args()
    os.environ.update(CODE[arguments.code])
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"no such group: {min(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(folder, arguments.peer, arguments.large)
        for group in arguments.groups or ["quick"]:
            benchmark.run(group)
    sys.exit(benchmark.wrong)
