"""Time the jobs that people run every day, and build the trees that hold our records.

    python -m tests.benchmarks.everyday HISTORY [--peer PROGRAM] [GROUP]...

The groups are `jobs` (the default), `first`, `words` and `records`. With Alex Selby's solver as the
peer, each time is also given in P, the time that the peer takes for salet.
"""

import argparse
import os
import sys
from pathlib import Path

from tests.benchmarks.search import DATA, ORIGINAL, medians, timed
from tests.benchmarks.starting import run_groups

TREEGEN = [sys.executable, "-m", "treegen"]
GAMES = [
    "crane moist point joint",
    "adieu story short shout",
    "stare cloud mound wound",
    "saint cored rover joker",
    "audio rents wheat cheat",
]
COMMON_WORDS = """adieu audio stare raise arise crane slate house about irate
train heart least great dream ocean steam alone ghost mouse
radio media later table music water plant world pizza queen aisle"""
ALL_12972 = f"--answers {DATA / 'guesses-12972.txt'} --guesses original"
ALL_14855 = f"--answers {DATA / 'guesses-14855.txt'} --guesses nyt"
RECORDS = [
    "--answers original --aim 4 --max-guesses 5",
    f"{ALL_12972} --mode hard --max-guesses 7",
    f"{ALL_14855} --mode hard --max-guesses 7",
    ALL_12972,
]


class Benchmark:
    def __init__(self, folder, history, peer):
        self.folder, self.history, self.peer, self.unit = folder, history, peer, None

    def measure_unit(self):
        """The machine's speed drifts, so P is measured again for each group."""
        if self.peer:
            self.unit = medians(3, [[self.peer, *ORIGINAL, "-w", "salet"]])[0].seconds
            print(f"P is {self.unit:.2f} s", flush=True)

    def job(self, arguments, lines=2, env=None):
        output = ["-o", self.folder / "out.tree"] if arguments.startswith("build") else []
        timing = timed([*TREEGEN, *arguments.split(), *output], env)
        in_units = f", {timing.seconds / self.unit:.2f} P" if self.unit else ""
        row = f"{arguments}: {timing.seconds:.1f} s{in_units}, {timing.megabytes:.0f} MB"
        print(row, *timing.output.splitlines()[:lines], sep="\n    ", flush=True)

    def jobs(self):
        self.measure_unit()
        timed([*TREEGEN, "review", *GAMES[0].split()])  # compile first
        for options in "", "--opener saint", "--opener adieu", "--opener audio", "--mode hard":
            self.job(f"build {options}", lines=3)
        for game in GAMES:
            self.job(f"review {game}", lines=0)
        history, site = self.folder / "history.csv", self.folder / "site"
        days = self.history.read_text().splitlines(keepends=True)
        for missing in 3, 2, 1:  # the first run builds both trees afresh
            history.write_text("".join(days[:-missing]))
            self.job(f"update {history} -o {site}", lines=0)

    def first(self):
        """A first run, and then the commands that must find all their code compiled."""
        self.measure_unit()
        cache = self.folder / "kernels"
        env = {**os.environ, "NUMBA_CACHE_DIR": str(cache)}
        self.job("build --opener saint", lines=0, env=env)
        self.job("build", lines=0, env=env)
        compiled = set(cache.rglob("*"))
        for arguments in (
            "build --mode hard --opener plait",
            f"review {GAMES[1]}",
            "assist fuzzy:bbbbb",
        ):
            self.job(arguments, lines=0, env=env)
        print("Compiled later:", sorted(each.name for each in set(cache.rglob("*")) - compiled))

    def words(self):
        self.measure_unit()
        for word in COMMON_WORDS.split():
            self.job(f"build --opener {word}", lines=3)

    def records(self):
        self.measure_unit()
        for options in RECORDS:
            self.job(f"build {options}", lines=4)


GROUPS = ["jobs", "first", "words", "records"]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("history", type=Path)
    run_groups(
        parser,
        GROUPS,
        lambda folder, arguments: Benchmark(folder, arguments.history, arguments.peer),
        default=["jobs"],
    )
