"""Skill and luck on the scale of 0 to 99 that players know. The web page uses the same rules."""

import math
from collections.abc import Sequence
from fractions import Fraction

from treegen.coach.figures import entropy, weights_by_pattern
from treegen.game.rules import Row, feedback
from treegen.game.wordlist import WordList

BEST_SCORE, NEUTRAL_LUCK = 99, 50

_EQUAL_BITS = 1e-9  # entropies that differ by less are equal, but for rounding
_COST_PLACES = 9  # a cost is rounded first, so that a float just below a half still rounds up


def skill_score(cost: float, is_best: bool) -> int:
    """`cost` is in expected guesses. Only a guess that is as good as the best gets 99."""
    if is_best:
        return BEST_SCORE
    unrounded = round(BEST_SCORE * max(0.0, 1 - cost), _COST_PLACES)
    return min(_rounded(Fraction(unrounded)), BEST_SCORE - 1)


def luck_score(row: Row, before: WordList, after: WordList) -> int | None:
    """The share of the guess's patterns, by probability, that are worse than the one in `row`.

    Equal patterns count half. A pattern is worse if the words that it leaves have more entropy, and
    a win is the best of all. `before` and `after` are the candidates. Returns None if no other
    pattern was possible.
    """
    guess, pattern = row
    buckets = weights_by_pattern(guess, before)
    if buckets.keys() == {pattern}:
        return None
    winning = feedback(guess, guess)
    own = -1.0 if pattern == winning else entropy(after.weight_of().values())
    worse = equal = 0
    for other, weights in buckets.items():
        bits = -1.0 if other == winning else entropy(weights)
        if abs(bits - own) < _EQUAL_BITS:
            equal += sum(weights)
        elif bits > own:
            worse += sum(weights)
    whole = sum(map(sum, buckets.values()))
    return _rounded(BEST_SCORE * (worse + Fraction(equal, 2)) / whole)


def mean_score(scores: Sequence[int]) -> int:
    return _rounded(Fraction(sum(scores), len(scores)))


def _rounded(score: Fraction) -> int:
    """Halves go up."""
    return math.floor(score + Fraction(1, 2))
