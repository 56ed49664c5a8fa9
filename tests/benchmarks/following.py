"""Follow `assist --tree` from openers that the tree does not play, and time its slowest moves.

Run `python tests/benchmarks/following.py HISTORY --since 2026-01-01` to play those days' answers.
Without a history, it only times the second move, after each opener's commonest patterns.
With `--peer`, each move takes turns with Alex Selby's proof of salet, whose time is the target.
Exits 1 if a day is lost, or a move takes longer than the target for the whole process.
"""

import argparse
import gc
import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from treegen import assist, feedback, load
from treegen.game.history import read_history
from treegen.tree.recipe import read_recipe

OPENERS = "adieu", "audio", "stare", "crane"
DATA = Path(__file__).parents[2] / "data"
SALET = "-h", f"{DATA}/answers-2315.txt", "-a", f"{DATA}/guesses-12972.txt", "-w", "salet"


class Seconds(NamedTuple):
    wall: float
    cpu: float


def timed(command: list[str]) -> Seconds:
    # An installed package has its bytecode, so let this one keep it too.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    before = os.times()
    subprocess.run(command, check=True, capture_output=True, env=environment)
    after = os.times()
    return Seconds(after.elapsed - before.elapsed, sum(after[2:4]) - sum(before[2:4]))


def medians(commands: list[list[str]], rounds: int) -> list[Seconds]:
    """The commands take turns, so that a slow spell of the machine falls on all of them."""
    timings = zip(*([timed(command) for command in commands] for _ in range(rounds)), strict=True)
    return [Seconds(*map(statistics.median, zip(*each, strict=True))) for each in timings]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("history", nargs="?")
    parser.add_argument("--since", type=date.fromisoformat, default=date(2026, 1, 1))
    parser.add_argument("--tree", default="daily")
    parser.add_argument("--timed", type=int, default=6, help="how many of the slowest moves")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--target", type=float, default=1.8, help="seconds, without --peer")
    parser.add_argument("--peer", help="the program built from github.com/alex1770/wordle")
    options = parser.parse_args()
    gc.set_threshold(100_000)  # as the command does, so that no move is charged for a long sweep
    tree = load(options.tree)
    game = read_recipe(tree).game
    seconds: dict[tuple[str, ...], float] = {}

    @cache
    def next_word(clues: tuple[str, ...]) -> str:
        start = time.process_time()
        word = assist(tree=tree, clues=clues).suggestions[0].word
        seconds[clues] = time.process_time() - start
        return word

    def guesses_for(secret: str, opener: str) -> int:
        word, clues = opener, ()
        while word != secret:
            clues += (f"{word}:{feedback(word, secret)}",)
            word = next_word(clues)
        return len(clues) + 1

    assist(tree=tree, clues="crane:bbbbb")  # loads the compiled code
    lost = 0
    for opener in OPENERS:
        for pattern, _ in Counter(feedback(opener, w) for w in game.accepted).most_common(6):
            next_word((f"{opener}:{pattern}",))
        if options.history:
            days = read_history(options.history, game).days
            lengths = [guesses_for(word, opener) for day, word in days if day >= options.since]
            lost += (late := sum(length > game.max_guesses for length in lengths))
            mean = statistics.mean(lengths)
            print(f"{opener}: {len(lengths)} days, {mean:.3f} a game, {late} lost", flush=True)

    late_moves = 0
    peers = [[options.peer, *SALET]] if options.peer else []
    for clues in sorted(seconds, key=seconds.__getitem__, reverse=True)[: options.timed]:
        move = [sys.executable, "-m", "treegen", "assist", "--tree", options.tree]
        move += [part for clue in clues for part in ("-g", clue)]
        own, *theirs = medians([move, *peers], options.rounds)
        target = theirs[0].wall if theirs else options.target
        late_moves += own.wall > target
        row = f"{' '.join(clues)}: {own.wall:.2f} s (target {target:.2f}), {own.cpu:.2f} s of CPU"
        print(row + "".join(f" (the peer {each.cpu:.2f})" for each in theirs), flush=True)
    return int(lost > 0 or late_moves > 0)


if __name__ == "__main__":
    sys.exit(main())
