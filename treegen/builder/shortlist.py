"""Which openers a default build compares.

An opener's lower bound is a poor guide where many openers have nearly the same one. Its total
depends mostly on which letters it holds, so the search tries many sets of letters, and then
follows those that did best.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from treegen.solver.search import NO_CUTOFF

_NEW_SETS_AT_FIRST, _WAVE = 24, 16
_LEADING_SETS, _ANAGRAMS_IN_A_WAVE = 4, 2
_PATIENCE = 2  # waves in a row that find no better opener
_POOL_SHARE, _LEAST_POOL = 4, 200  # only the most promising quarter of the openers is drawn on


def shortlist_waves(
    promising: Sequence[str], totals: Mapping[str, int], first: int, most: int
) -> Iterator[Sequence[str]]:
    """The `first` most promising openers, and then further waves, up to `most` openers in all.

    Before it asks for the next wave, the caller adds each total that it found to `totals`.
    """
    yield promising[:first]
    pool, tried = promising[: max(_LEAST_POOL, len(promising) // _POOL_SHARE)], {*promising[:first]}
    leading: list[frozenset[str]] = []
    idle = 0
    while totals and idle < _PATIENCE and len(tried) < most:
        size = min(_WAVE if leading else _NEW_SETS_AT_FIRST, most - len(tried))
        wave, best = _next_wave(pool, tried, leading, size), min(totals.values())
        tried.update(wave)
        yield wave
        idle = idle + 1 if min(totals.values()) == best else 0
        leading = list(_leading_sets(totals))


def shortlist_cutoff(totals: Mapping[str, int], top: int) -> int:
    """An opener with this total or more is not among the `top`, and does not steer the waves."""
    leading = _leading_sets(totals)
    if len(leading) < _LEADING_SETS or len(totals) < top:
        return NO_CUTOFF
    return 1 + max(*leading.values(), sorted(totals.values())[top - 1])


def _leading_sets(totals: Mapping[str, int]) -> dict[frozenset[str], int]:
    """The best few sets of letters, each with its least total."""
    least: dict[frozenset[str], int] = {}
    for word in sorted(totals, key=lambda word: (totals[word], word)):
        least.setdefault(frozenset(word), totals[word])
    return dict(islice(least.items(), _LEADING_SETS))


def _next_wave(
    pool: Sequence[str], tried: set[str], leading: list[frozenset[str]], size: int
) -> list[str]:
    """More words with the leading sets of letters, and one each for the new sets most like them."""
    votes = Counter(letter for letters in leading for letter in letters)
    room = dict.fromkeys(map(frozenset, tried), 0) | dict.fromkeys(leading, _ANAGRAMS_IN_A_WAVE)
    wave = []
    for word in sorted(pool, key=lambda word: -sum(votes[letter] for letter in set(word))):
        letters = frozenset(word)
        if word not in tried and room.setdefault(letters, 1):
            room[letters] -= 1
            wave.append(word)
    return wave[:size]
