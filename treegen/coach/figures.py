"""A guess's figures, worked out from the plain rules."""

import math
from collections import defaultdict
from collections.abc import Collection

from lookup.patterns import Pattern
from treegen.coach.results import Suggestion
from treegen.game.familiar import offensive_words
from treegen.game.rules import feedbacks
from treegen.game.wordlist import WordList


def weights_by_pattern(guess: str, candidates: WordList) -> dict[Pattern, list[int]]:
    """The weights of the words in each bucket of `guess`. A win is a bucket too."""
    buckets = defaultdict(list)
    weights = candidates.weight_of().values()
    for pattern, weight in zip(feedbacks(guess, candidates.words), weights, strict=True):
        buckets[pattern].append(weight)
    return buckets


def entropy(weights: Collection[int]) -> float:
    """In bits."""
    whole = sum(weights)
    return sum(weight * math.log2(whole / weight) for weight in weights) / whole


def plain_suggestion(guess: str, candidates: WordList) -> Suggestion:
    """`guess` with the figures that depend only on how it splits the candidates."""
    buckets = weights_by_pattern(guess, candidates).values()
    sizes, weights = list(map(len, buckets)), list(map(sum, buckets))
    return suggestion_for(guess, guess not in candidates.words, sizes, weights)


def suggestion_for(guess: str, probe: bool, sizes: list[int], weights: list[int]) -> Suggestion:
    """The same, from the number of words in each bucket and their weight."""
    left = sum(size * weight for size, weight in zip(sizes, weights, strict=True)) / sum(weights)
    return Suggestion(
        guess,
        probe,
        entropy=entropy(weights),
        expected_left=left,
        expected_eliminated=sum(sizes) - left,
        largest=max(sizes),
        offensive=guess in offensive_words(len(guess)),
    )
