"""The JavaScript library's advice beside its targets, in node. Exits 1 if one is missed.

python -m tests.benchmarks.page_advice hints HISTORY [OPENER]...
python -m tests.benchmarks.page_advice reviews [--mode MODE] [--seed N] [--games N] [--keep FILE]
python -m tests.benchmarks.page_advice speed

`hints` follows the hints against every accepted word, in both modes, and `treegen assist` in hard
mode. `reviews` compares random games with `treegen review`, whose answers --keep saves for the next
run. `speed` times each hint of random games, one process for each mode.
"""

import argparse
import json
import random
import statistics
import sys
from collections import defaultdict
from pathlib import Path

import lookup
from tests.export.browser import colours
from tests.export.modules import broken_promises, follow_advice, run_library
from treegen import assist, review
from treegen.game.history import read_history
from treegen.game.prior import probabilities
from treegen.game.rules import breach, feedback, fits
from treegen.tree.recipe import read_recipe

TREES = {"normal": lookup.load("daily"), "hard": lookup.load("daily-hard")}
BOTH = list(TREES.values())
GAME = read_recipe(TREES["normal"]).game
OPENERS = "adieu", "audio", "stare", "crane"
MOST_SKILL_GAP, MOST_SECONDS = 5, 0.3

REVIEW = """async games => {
    const reviews = [];
    for (const [words, answer, mode] of games) {
        const start = process.cpuUsage().user;
        const review = await wordle.review(words, answer, { mode });
        reviews.push({ ...review, seconds: (process.cpuUsage().user - start) / 1e6 });
    }
    return reviews;
}"""
# A position that came before is remembered, and so is not counted again.
TIME_HINTS = """async ([games, mode]) => {
    const seconds = new Map();
    for (const [opener, answer] of games) {
        const rows = [];
        for (let word = opener; word && word !== answer; ) {
            rows.push([word, wordle.feedback(word, answer)]);
            const start = process.cpuUsage().user;
            word = (await wordle.hint(rows, { mode }))?.word;
            const spent = (process.cpuUsage().user - start) / 1e6;
            if (!seconds.has(String(rows))) seconds.set(String(rows), spent);
        }
    }
    return [...seconds.values()];
}"""


def is_legal(word, guesses, mode):
    rows = [(guess, feedback(guess, word)) for guess in guesses]
    return not any(breach(guess, rows[:turn], mode) for turn, guess in enumerate(guesses))


def lost_by_assist(clues, guess, words):
    """Those of `words` that are lost in hard mode, if `treegen assist` takes over after `guess`."""
    buckets, lost, left = defaultdict(set), set(), GAME.max_guesses - len(clues) - 1
    for word in words - {guess}:
        buckets[colours(guess, word)].add(word)
    for pattern, bucket in buckets.items():
        after = [*clues, (guess, pattern)]
        if not left:
            lost |= bucket
        elif len(bucket) > 1 and not (advice := assist(tree=TREES["hard"], clues=after)).safe:
            lost |= lost_by_assist(after, advice.suggestions[0].word, bucket)
    return lost


def check_hints(opening, mode, past, listed_only=False):
    games, chances = follow_advice(BOTH, opening, mode, listed_only), probabilities(GAME)
    lost = {word for word, played in games.items() if played["guesses"][-1] != word}
    broken = len(broken_promises(games))
    illegal = sum(not is_legal(word, played["guesses"], mode) for word, played in games.items())
    if listed_only:
        played = [guess for each in games.values() for guess in each["guesses"]]
        unlisted = sum(guess not in games for guess in played) / len(played)
        figures = f"for listed answers: {len(lost)} lost; {unlisted:.1%} of the guesses unlisted"
        missed = []
    else:
        # A lost game counts as one guess over the limit.
        mean = sum(chances[word] * (len(games[word]["guesses"]) + (word in lost)) for word in games)
        missed = sorted(lost & past)
        figures = (
            f"from {opening[0]}: mean {mean:.3f}; lost {len(lost)} words "
            f"({sum(chances[word] for word in lost):.4%}); of the history: {missed}"
        )
        if mode == "hard":
            theirs = lost_by_assist([], opening[0], set(games))
            missed = [word for word in missed if word not in theirs]
            figures += (
                f", of which assist wins {missed}; assist loses {len(theirs)} words "
                f"({sum(map(chances.get, theirs)):.4%}), {len(theirs & past)} of the history"
            )
    print(f"{mode} {figures}; {broken} promises broken; {illegal} games illegal", flush=True)
    return not (broken or illegal or missed)


def hints(options):
    past = {day.word for day in read_history(options.history, GAME).days}
    openers = options.openers or OPENERS
    results = [check_hints([word], mode, past) for mode in TREES for word in openers]
    return all(results + [check_hints([], mode, past, listed_only=True) for mode in TREES])


def random_game(rng, mode):
    """A player who opens with any listed word, and mostly plays a listed word that fits."""
    answer, rows = rng.choice(GAME.answers.words), []
    while len(rows) < GAME.max_guesses and answer not in dict(rows):
        is_probe = mode == "normal" and rng.random() < 0.25
        guess = rng.choice([word for word in GAME.answers.words if is_probe or fits(word, rows)])
        rows.append((guess, feedback(guess, answer)))
    return [guess for guess, _ in rows], answer, mode


def reviews(options):
    rng, keep = random.Random(options.seed), options.keep
    games = [random_game(rng, options.mode) for _ in range(options.games)]
    kept = json.loads(keep.read_text()) if keep and keep.exists() else {}
    for words, answer, mode in games:
        if (key := " ".join([*words, answer, mode])) not in kept:
            turns = review(None, words, answer, tree=TREES[mode]).turns
            kept[key] = [[turn.skill_score, turn.risky] for turn in turns]
            if keep:
                keep.write_text(json.dumps(kept))

    found, marked, differing, gaps, turn_gaps = run_library(BOTH, REVIEW, games), 0, 0, [], []
    for (words, answer, mode), whole in zip(games, found, strict=True):
        skills, risky = zip(*kept[" ".join([*words, answer, mode])], strict=True)
        ours = [turn["guess"] for turn in whole["turns"] if turn["risky"]]
        theirs = [word for word, is_risky in zip(words, risky, strict=True) if is_risky]
        marked, differing = marked + bool(theirs), differing + (ours != theirs)
        if ours != theirs:
            print(f"  {' '.join(words)} ({answer}, {mode}): marked {ours}, the command {theirs}")
        gaps.append(abs(whole["skill"] - round(statistics.mean(skills))))
        turn_gaps += [abs(t["skill"] - s) for t, s in zip(whole["turns"], skills, strict=True)]
    gap = statistics.mean(gaps)
    print(f"The command marks a guess in {marked} of {len(games)} games. {differing} differ.")
    print(f"Skill differs by {gap:.2f} a game, and {statistics.mean(turn_gaps):.2f} a turn.")
    print(f"A review takes {statistics.median(each['seconds'] for each in found):.1f} s, median.")
    return not differing and gap <= MOST_SKILL_GAP


def speed(options):
    rng, chances, slowest = random.Random(options.seed), probabilities(GAME), []
    for mode in TREES:
        answers = rng.choices(list(chances), list(chances.values()), k=options.games)
        games = [(rng.choice(OPENERS), answer) for answer in answers]
        seconds = run_library(BOTH, TIME_HINTS, [games, mode])
        slowest.append(statistics.quantiles(seconds, n=20)[-1])
        print(
            f"{mode}, {len(seconds)} positions, in seconds of processor time: median "
            f"{statistics.median(seconds):.3f}; 95th percentile {slowest[-1]:.3f}; "
            f"slowest {max(seconds):.2f}"
        )
    return max(slowest) <= MOST_SECONDS


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("part", choices=["hints", "reviews", "speed"])
    parser.add_argument("history", nargs="?")
    parser.add_argument("openers", nargs="*")
    parser.add_argument("--mode", choices=list(TREES), default="normal")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    if options.part == "hints" and not options.history:
        parser.error("hints needs a history")
    is_met = {"hints": hints, "reviews": reviews, "speed": speed}[options.part](options)
    print("Every target is met." if is_met else "A target is MISSED.")
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
