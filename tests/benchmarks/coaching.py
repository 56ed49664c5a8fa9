"""Time `assist` and `simulate`, and check `assist` against the proven tree in every bucket.

Run `python tests/benchmarks/coaching.py`. Exits 1 if a target is missed.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections import Counter

from lookup import load
from treegen import load_game
from treegen.coach.advice import assist
from treegen.game.builtin import DATA
from treegen.game.rules import as_clue, feedback

OPENERS = "slate", "crane", "raise", "stare", "adieu", "audio"
GREEDY = "entropy", "expected", "positional"
ASSIST_TARGET, TURN_TARGET, SIMULATE_TARGET = 1.5, 0.2, 3.0  # seconds
ANSWERS = DATA / "answers-nyt.txt"  # as a file, it is a closed list


def median_seconds(action, rounds):
    action()  # the first run may compile
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def process_seconds(rounds, *arguments):
    command = [
        sys.executable,
        "-m",
        "treegen",
        *arguments,
        "--answers",
        ANSWERS,
        "--guesses",
        "nyt",
    ]
    return median_seconds(lambda: subprocess.run(command, check=True, capture_output=True), rounds)


def largest_bucket(guess, words):
    pattern = Counter(feedback(guess, word) for word in words).most_common(1)[0][0]
    return as_clue((guess, pattern))


def later_turn_seconds(game, clue, rounds):
    """The slower of two next turns: after the top word, and after a word that tells little."""
    advice = assist(game, clue)
    turns = [
        [clue, largest_bucket(g, advice.candidates)] for g in (advice.suggestions[0].word, "month")
    ]
    return max(median_seconds(lambda clues=clues: assist(game, clues), rounds) for clues in turns)


def disagreements():
    """The buckets of the shipped, proven tree where `assist` has another total."""
    game, tree = load_game("original"), load("original")
    turns = {path[-1]: len(path) - 1 for path in tree.paths()}
    for pattern, node in tree.root.children().items():
        advice, words = assist(game, f"{tree.root.word}:{pattern}"), node.candidates()
        best, mean = advice.suggestions[0], sum(map(turns.get, words)) / len(words)
        if (best.expected_guesses, advice.proven) != (mean, True):
            yield pattern


def report(name, seconds, target):
    print(f"{name}: {seconds:.2f} s (target {target})", flush=True)
    return seconds > target


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds, game = parser.parse_args().rounds, load_game(ANSWERS, "nyt")
    wrong = list(disagreements())
    print(f"Buckets where assist and the proven tree disagree: {len(wrong)}", *wrong)
    missed = bool(wrong)
    for opener in OPENERS:
        clue = largest_bucket(opener, game.answers.words)
        advice = assist(game, clue)
        search = "narrowed" if not advice.proven else "best proven" if advice.narrowed else "exact"
        name = f"assist -g {clue}, {len(advice.candidates)} candidates, {search}"
        missed |= report(name, process_seconds(rounds, "assist", "-g", clue), ASSIST_TARGET)
        missed |= report("  a later turn", later_turn_seconds(game, clue, rounds), TURN_TARGET)
    for strategy in GREEDY:
        seconds = process_seconds(rounds, "simulate", "--all", "--strategy", strategy)
        missed |= report(f"simulate --all --strategy {strategy}", seconds, SIMULATE_TARGET)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
