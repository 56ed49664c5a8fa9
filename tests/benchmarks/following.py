"""Follow `assist --tree` from openers that the tree does not play, and time its slowest moves.

Run `python tests/benchmarks/following.py HISTORY --since 2026-01-01` to play those days' answers.
Without a history, it only times the second move, after each opener's commonest patterns.
Exits 1 if a day is lost, or a move takes longer than `--target` seconds for the whole process.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections import Counter
from datetime import date
from functools import cache

from treegen import assist, feedback, load
from treegen.game.history import read_history
from treegen.tree.recipe import read_recipe

OPENERS = "adieu", "audio", "stare", "crane"


def process_seconds(tree: str, clues: tuple[str, ...], rounds: int) -> float:
    command = [sys.executable, "-m", "treegen", "assist", "--tree", tree]
    command += [part for clue in clues for part in ("-g", clue)]
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("history", nargs="?")
    parser.add_argument("--since", type=date.fromisoformat, default=date(2026, 1, 1))
    parser.add_argument("--tree", default="daily")
    parser.add_argument("--timed", type=int, default=6, help="how many of the slowest moves")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--target", type=float, default=1.8)
    options = parser.parse_args()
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

    slowest = 0.0
    for clues in sorted(seconds, key=seconds.__getitem__, reverse=True)[: options.timed]:
        whole = process_seconds(options.tree, clues, options.rounds)
        slowest = max(slowest, whole)
        print(f"{' '.join(clues)}: {whole:.2f} s (target {options.target})", flush=True)
    return int(lost > 0 or slowest > options.target)


if __name__ == "__main__":
    sys.exit(main())
