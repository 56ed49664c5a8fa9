"""Follows the page's advice against every accepted word, in node. Exits 1 if a target is missed.

python -m tests.benchmarks.page_advice HISTORY [OPENER]...

It checks each "Wins within N" and each guess's legality in both modes, and compares the expected
mean in normal mode with that of the tree that `build` makes from the same opener.
"""

import sys

import lookup
from tests.export.modules import broken_promises, follow_advice
from treegen import build
from treegen.game.history import read_history
from treegen.game.prior import probabilities
from treegen.game.rules import breach, feedback
from treegen.tree.recipe import read_recipe

MOST_EXCESS = 0.06


def is_legal(word, guesses, mode):
    rows = [(guess, feedback(guess, word)) for guess in guesses]
    return not any(breach(guess, rows[:turn], mode) for turn, guess in enumerate(guesses))


def check(trees, opening, mode, past):
    """Prints the figures of one opening. Returns whether they meet their targets."""
    game = read_recipe(trees[0]).game
    chances = probabilities(game)
    games = follow_advice(trees, opening, mode)
    lost = {word for word, played in games.items() if played["guesses"][-1] != word}
    # A lost game counts as one guess over the limit.
    mean = sum(chances[word] * (len(games[word]["guesses"]) + (word in lost)) for word in games)
    promised = sum(any(played["promises"]) for played in games.values())
    broken = len(broken_promises(games))
    illegal = sum(not is_legal(word, played["guesses"], mode) for word, played in games.items())
    print(
        f"{mode} from {opening[0] if opening else 'the tree'}: mean {mean:.3f}; lost {len(lost)} "
        f"words ({sum(chances[word] for word in lost):.3%}), {len(lost & past)} of the history; "
        f"{promised:,} games had a promise, {broken} broken; {illegal} illegal",
        flush=True,
    )
    is_met = not broken and not illegal
    if mode == "normal" and opening:
        built = build(game, opener=opening[0], aim=game.max_guesses).stats["weighted_mean"]
        print(f"  built with --aim: {built:.3f}; excess {mean - built:+.3f}, target {MOST_EXCESS}")
        is_met &= mean - built <= MOST_EXCESS and not lost & past
    return is_met


def check_hints(trees, mode):
    """In Play the word is a listed answer."""
    games = follow_advice(trees, [], mode, "listed")
    lost = sum(played["guesses"][-1] != word for word, played in games.items())
    broken = len(broken_promises(games))
    illegal = sum(not is_legal(word, played["guesses"], mode) for word, played in games.items())
    print(
        f"{mode} hints in Play: {lost} of {len(games):,} lost; {broken} broken; {illegal} illegal"
    )
    return not broken and not illegal


def main(history, *openers):
    trees = [lookup.load("daily"), lookup.load("daily-hard")]
    days = read_history(history, read_recipe(trees[0]).game)
    past = {day.word for day in days.days}
    openings = [[], *([word] for word in openers or ("adieu", "audio", "stare", "crane"))]
    results = [check(trees, each, mode, past) for mode in ("normal", "hard") for each in openings]
    results += [check_hints(trees, mode) for mode in ("normal", "hard")]
    print("Every target is met." if all(results) else "A target is MISSED.")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
