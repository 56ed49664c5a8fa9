"""Absurdle's host, which keeps as many candidates as it can."""

from collections import Counter
from collections.abc import Iterable

from lookup.patterns import GREEN, YELLOW, Pattern, all_green, to_tiles
from treegen.game.rules import feedback


def tie_order(pattern: Pattern, length: int) -> int:
    """Return a number that ranks patterns by their greens, then their yellows, then their value.

    Among buckets of equal size, the host keeps the one for which this number is lowest.
    """
    tiles = to_tiles(pattern, length)
    colours = tiles.count(GREEN) * (length + 1) + tiles.count(YELLOW)
    return colours * (all_green(length) + 1) + pattern


def reply(guess: str, candidates: Iterable[str]) -> Pattern:
    sizes = Counter(feedback(guess, word) for word in candidates)
    return min(sizes, key=lambda pattern: (-sizes[pattern], tie_order(pattern, len(guess))))
