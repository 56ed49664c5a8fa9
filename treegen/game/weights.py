"""Turns counts into the whole numbers that the search adds."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, lcm

from treegen.game.wordlist import MAX_TOTAL_WEIGHT


def whole_weights(counts: Sequence[Fraction]) -> tuple[tuple[int, ...], bool]:
    """Return whole weights in the ratios of `counts`, and whether the ratios are exact.

    A count of zero gets a weight of 1, and the others are scaled up as far as the limit allows.
    """
    scale = lcm(*{count.denominator for count in counts})
    weights = _reduced([count.numerator * (scale // count.denominator) for count in counts])
    total, zeros = sum(weights), weights.count(0)
    exact = total + zeros <= MAX_TOTAL_WEIGHT
    if not exact:
        room = MAX_TOTAL_WEIGHT - len(weights)
        weights = [weight * room // total for weight in weights]
    elif zeros and total:
        factor = (MAX_TOTAL_WEIGHT - zeros) // total
        weights = [weight * factor for weight in weights]
    return tuple(_reduced([max(weight, 1) for weight in weights])), exact


def _reduced(weights: list[int]) -> list[int]:
    divisor = gcd(*weights) or 1
    return [weight // divisor for weight in weights]
