"""Score the model on past days, each from a fit that knew only earlier days.

    python tests/benchmarks/chances.py [HISTORY] [--since DATE] [--until DATE] [--every DAYS]

The score is bits a day: the mean of -log2 of the chance that the day's word was given.
Lower is better. To choose between models, use --since 2024-03-01 --until 2026-02-28, and leave
the default period for reporting.
"""

import argparse
import math
import statistics
import time
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path

from treegen.game.builtin import DATA
from treegen.game.history import read_history
from treegen.game.loading import load_game
from treegen.game.model import fit_chances

HISTORY = Path(__file__).parents[3] / "shared/lists/history-nyt.csv"


def scored_days(history, since, until, every):
    """Yield the kind of each day's word, and its bits."""
    game = load_game("nyt")
    first_list = set((DATA / "answers-2309.txt").read_text("utf-8").split())
    fitted_on = chances = None
    for day, word in history.days:
        if not since <= day <= until:
            continue
        due = day - timedelta((day - since).days % every)
        if due != fitted_on:
            fitted = fit_chances(game.answers.words, game.accepted, history, due)
            fitted_on, chances = due, dict(zip(game.accepted, fitted, strict=True))
        is_repeat = any(each.word == word for each in history.before(day).days)
        kind = "repeats" if is_repeat else "unused" if word in first_list else "new"
        yield kind, -math.log2(chances[word])


def report(label, bits):
    error = statistics.stdev(bits) / math.sqrt(len(bits)) if len(bits) > 1 else math.nan
    print(f"{label:<8}{len(bits):>5} days {statistics.mean(bits):>7.3f} ± {error:.3f} bits a day")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("history", nargs="?", default=HISTORY)
    parser.add_argument("--since", type=date.fromisoformat, default=date(2026, 3, 1))
    parser.add_argument("--until", type=date.fromisoformat, default=date(2026, 10, 17))
    parser.add_argument("--every", type=int, default=15)
    options = parser.parse_args()
    history = read_history(options.history, load_game("nyt"))
    start, by_kind = time.process_time(), defaultdict(list)
    for kind, bits in scored_days(history, options.since, options.until, options.every):
        by_kind["all"].append(bits)
        by_kind[kind].append(bits)
    for kind, bits in sorted(by_kind.items()):
        report(kind, bits)
    print(f"{time.process_time() - start:.1f} CPU seconds")


if __name__ == "__main__":
    main()
