"""Time default builds that must end: those with no easy tree, and those that choose an opener.

    python -m tests.benchmarks.budgets [--peer PROGRAM] [--avx2] [GROUP]...

The groups are `stalls`, `openers` and `hard`, and the default is all three. With the
program built from github.com/alex1770/wordle, times are also given in P, its time for salet.
Run it twice, since the first run may have to compile.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.starting import DATA, PEER_SALET, run_groups, seconds
from treegen import export_tree, load

SHARED = Path(__file__).parents[3] / "shared"
ALL_12972, ALL_14855 = DATA / "guesses-12972.txt", DATA / "guesses-14855.txt"
STRATEGIES = "optimal", "entropy", "expected", "positional"
GAMES = "original", "nyt", "primel", "nerdle-mini"
UNBARRED = "--never-play", "none"
PLAIN = "--cover-within", "none", *UNBARRED


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Benchmark:
    def __init__(self, folder, peer, shared):
        self.folder, self.tree, self.shared = folder, folder / "out.tree", shared
        self.unit = peer and statistics.median(seconds([peer, *PEER_SALET]) for _ in range(3))
        if peer:
            print(f"P is {self.unit:.2f} s")

    def build(self, *options, target=None):
        """Show each line that the build prints, with its time. Return whether it gave a tree."""
        command = [sys.executable, "-m", "treegen", "build", *map(str, options)]
        print(f"\n{' '.join(command[2:])}", flush=True)
        start, cpu = time.perf_counter(), children_cpu()
        with subprocess.Popen(
            [*command, "-o", self.tree], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as process:
            for line in process.stdout:
                print(f"{time.perf_counter() - start:7.1f} s  {line}", end="", flush=True)
        taken = time.perf_counter() - start
        if process.returncode not in (0, 1):
            sys.exit(f"The build ended with exit code {process.returncode}.")
        in_units = f", {taken / self.unit:.1f} P" if self.unit else ""
        aim = f" (target {target} P)" if target else ""
        print(f"=> {taken:.1f} s, {children_cpu() - cpu:.1f} CPU s{in_units}{aim}", flush=True)
        return process.returncode == 0

    def stalls(self):
        self.build("--answers", "english", "--length", 4, "--mode", "hard", target=40)
        self.build("--answers", "nyt", *UNBARRED, "--mode", "hard", "--cover-within", 6, target=40)
        wide = self.shared / "inputs" / "wide-alphabet.txt"
        for strategy in STRATEGIES:
            self.build("--answers", wide, "--strategy", strategy, target=40)

    def openers(self):
        """The best total is proven anew, unless a shipped tree has it."""
        for game in GAMES:
            self.build("--answers", game, *PLAIN)
            total = load(self.tree).stats["total"]
            is_shipped = game in ("original", "primel")
            if not is_shipped:
                self.build("--answers", game, *PLAIN, "--width", "all")
            best = load(game if is_shipped else self.tree).stats["total"]
            print(f"=> {game}: {total:,}, {total / best - 1:.3%} above {best:,} (target 0.1%)")

    def hard(self):
        paths, referee = self.folder / "paths.txt", self.shared / "referee.py"
        rules = "--mode", "hard", "--max-guesses", "7"
        for words, opener, target in (ALL_12972, "chomp", 125), (ALL_14855, "whomp", None):
            lists = "--answers", words, "--guesses", words
            if not self.build(*lists, *rules, "--opener", opener, target=target):
                sys.exit("There should be a tree.")
            paths.write_text(export_tree(self.tree, "paths"), encoding="utf-8")
            subprocess.run([sys.executable, referee, paths, *lists, *rules], check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--shared", type=Path, default=SHARED, help="holds the referee and inputs")
    run_groups(
        parser,
        ["stalls", "openers", "hard"],
        lambda folder, arguments: Benchmark(folder, arguments.peer, arguments.shared),
    )
