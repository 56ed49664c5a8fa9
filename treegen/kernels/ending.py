"""The exact search of an ending on several boards, which share their guesses.

An ending has at most 64 candidates over all its boards, so a position is one number, with a bit for
each that is left. A word that fits two boards has a bit in each. A won board has no bits left.

    board   0                    1             2
    bit     0      1      2      3      4      5
    word    bound  hound  mound  shade  shame  crisp

A guess is *wasted* if it wins no board. Every answer must be played once whatever the strategy, so
the strategy that wastes the fewest guesses is the quickest. The search finds the least *risk*, the
probability of passing the limit, and among equal risks the least expected waste.
"""

from typing import NamedTuple

import numpy as np

from treegen.kernels.bits import count_bits, lowest_bit, scramble
from treegen.kernels.compiling import inner, kernel, recursive
from treegen.kernels.matrix import Array

Words = np.uint64  # a set of the ending's candidates
Value = tuple[float, float]  # the risk and the waste

ENDING_WORDS = 64
WORST = 2.0, 1e9  # worse than any real value

_MEMO_BITS = 15
_ONE = np.uint64(1)
_ROUNDING = 1e-9  # values that differ by less are equal, so that the earlier guess wins a tie
# A value that is not `exact` is a lower bound.
_SOLVED = np.dtype(
    [("words", "u8"), ("guesses_left", "i4"), ("exact", "i4"), ("risk", "f8"), ("waste", "f8")]
)
# An outcome's `bound` is the least chance that the guess after it is wasted.
_OUTCOME = np.dtype([("words", "u8"), ("chance", "f8"), ("bound", "f8")])


class Ending(NamedTuple):
    """The guesses that are worth trying are numbered from 0: the candidates, and then probes."""

    boards: Array  # each board's words
    weights: Array  # for each word. A board's heaviest word has its lowest bit
    guess_of: Array  # for each word, the guess that spells it
    wins: Array  # for each guess, the words that it spells
    buckets: Array  # for each guess and word, the words of that board that share its pattern
    playable: Array  # for each guess, whether it may be played before it is a board's last word
    any_win: bool  # whether to settle for the first guess without risk, however much it wastes
    work_left: Array  # one number. Once it is negative, the search has proved nothing
    memo: Array
    guesses: Array  # a row for each depth of the search, with the guesses to try
    outcomes: Array  # and one with the positions that follow the guess being tried


def ending_scratch(words: int, guesses: int, combinations: int) -> tuple[Array, Array, Array]:
    """Return the last three arrays of an ending of this size."""
    return (
        np.zeros(1 << min(words + 2, _MEMO_BITS), _SOLVED),
        np.empty((words + 1, guesses), np.int64),
        np.empty((words + 1, combinations), _OUTCOME),
    )


@kernel
def rate_guess(ending: Ending, words: Words, guesses_left: int, guess: int, cutoff: Value) -> Value:
    """Return the value of playing `guess`, or WORST if that is no better than `cutoff`."""
    return _guess_value(ending, words, guesses_left, guess, cutoff, 0)


@recursive
def _best_value(
    ending: Ending, words: Words, guesses_left: int, cutoff: Value, depth: int
) -> Value:
    """Return the value of the best guess, or WORST if that is no better than `cutoff`."""
    # Every guess that is tried removes a word, so more guesses than words change nothing.
    guesses_left = min(guesses_left, count_bits(words))

    # Step 1. A game that must be lost is played on. If every answer is known, none is wasted.
    if guesses_left < _different_boards(ending, words):
        if cutoff[0] == 0:
            return WORST
        return 1.0, _best_value(ending, words, count_bits(words), cutoff, depth)[1]
    known = np.uint64(0)
    for board in ending.boards:
        if count_bits(board & words) == 1:
            known |= board & words
    if known == words:
        return 0.0, 0.0

    # Step 2. Look in the memo.
    slot = scramble(words + scramble(np.uint64(guesses_left))) & np.uint64(len(ending.memo) - 1)
    solved = ending.memo[slot]
    if solved["words"] == words and solved["guesses_left"] == guesses_left:
        if solved["exact"]:
            return solved["risk"], solved["waste"]
        if not _is_better((solved["risk"], solved["waste"]), cutoff):
            return WORST

    # Step 3. Try the guesses in turn. Probes come last, and stop once a wasted guess cannot pay.
    best, is_exact, guesses = cutoff, False, ending.guesses[depth]
    winners, count = _list_guesses(ending, words, known, guesses)
    for index in range(count):
        if index >= winners and not _is_better((0.0, 1.0), best):
            break
        value = _guess_value(ending, words, guesses_left, guesses[index], best, depth)
        if ending.work_left[0] < 0:
            return WORST
        if _is_better(value, best):
            best, is_exact = value, True
            if ending.any_win:
                break
    solved["words"], solved["guesses_left"], solved["exact"] = words, guesses_left, is_exact
    solved["risk"], solved["waste"] = best
    return best if is_exact else WORST


@inner
def _guess_value(
    ending: Ending, words: Words, guesses_left: int, guess: int, cutoff: Value, depth: int
) -> Value:
    outcomes = ending.outcomes[depth]
    count, waste = _list_outcomes(ending, words, guess, outcomes)
    ending.work_left[0] -= count + count_bits(words)
    if outcomes[0]["words"] == words:
        return WORST

    # The chance that the next guess is wasted bounds the later waste. If this guess uses up the
    # last one to spare, it bounds the risk too.
    later_bound = least_risk = risk = 0.0
    for index in range(count):
        if outcomes[index]["words"]:
            later_bound += outcomes[index]["chance"] * outcomes[index]["bound"]
    if ending.wins[guess] & words == 0:
        spare = guesses_left - 1 - _different_boards(ending, words)
        if spare <= 0:
            least_risk = later_bound if spare == 0 else 1.0

    for index in range(count):
        if not _is_better((max(risk, least_risk), waste + later_bound), cutoff):
            return WORST
        outcome = outcomes[index]
        if outcome["words"]:
            later_bound -= outcome["chance"] * outcome["bound"]
            later_cutoff = WORST
            if ending.any_win:
                later_cutoff = cutoff
            elif cutoff[0] == 0:
                later_cutoff = 0.0, (cutoff[1] - waste - later_bound) / outcome["chance"]
            later = _best_value(ending, outcome["words"], guesses_left - 1, later_cutoff, depth + 1)
            if later[0] == WORST[0]:
                return WORST
            risk += outcome["chance"] * later[0]
            waste += outcome["chance"] * later[1]
        elif guesses_left <= 0:
            risk += outcome["chance"]
    return (risk, waste) if _is_better((risk, waste), cutoff) else WORST


@inner
def _different_boards(ending: Ending, words: Words) -> int:
    """Count the open boards that differ. They share no word, so each needs a guess of its own."""
    seen, count = np.uint64(0), 0
    for board in ending.boards:
        if board & words and not board & seen:
            seen |= ending.wins[ending.guess_of[lowest_bit(board & words)]] & words
            count += 1
    return count


@inner
def _list_guesses(ending: Ending, words: Words, known: Words, guesses: Array) -> tuple[int, int]:
    """List the guesses that may win a board, and then the probes. Return where each kind ends."""
    if known:
        # A board's last word must be played some time, and it tells the most if it is played now.
        guesses[0] = ending.guess_of[lowest_bit(known)]
        return 1, 1
    winners = count = 0
    for guess in range(len(ending.wins)):
        if ending.playable[guess]:
            guesses[count] = guess
            if ending.wins[guess] & words:
                guesses[count], guesses[winners] = guesses[winners], guess
                winners += 1
            count += 1
    return winners, count


@inner
def _list_outcomes(ending: Ending, words: Words, guess: int, outcomes: Array) -> tuple[int, float]:
    """List the positions that can follow `guess`. Return their number, and its chance of waste."""
    outcomes[0]["words"], outcomes[0]["chance"], outcomes[0]["bound"] = 0, 1.0, 1.0
    count, waste, won = 1, 1.0, ending.wins[guess]
    for board in ending.boards:
        rest = board & words
        if rest == 0:
            continue
        whole = _weight(ending, rest)
        waste *= 1.0 - _weight(ending, rest & won) / whole
        # Each bucket gets a copy of the outcomes so far. The last one overwrites them.
        end = count
        while rest:
            heaviest = lowest_bit(rest)
            bucket = ending.buckets[guess, heaviest] & rest
            rest ^= bucket
            weight, bound = _weight(ending, bucket), 1.0
            if not bucket & won:
                for _ in range(count_bits(ending.wins[ending.guess_of[heaviest]] & words)):
                    bound *= 1.0 - ending.weights[heaviest] / weight
            for index in range(count):
                old, new = outcomes[index], outcomes[end + index if rest else index]
                new["words"] = old["words"] | (bucket & ~won)
                new["chance"] = old["chance"] * (weight / whole)
                new["bound"] = min(old["bound"], bound)
            end += count if rest else 0
        count = end
    return count, waste


@inner
def _weight(ending: Ending, words: Words) -> float:
    weight = 0.0
    while words:
        weight += ending.weights[lowest_bit(words)]
        words &= words - _ONE
    return weight


@inner
def _is_better(value: Value, other: Value) -> bool:
    """Risks are compared by their ratio, so that the smallest of them still differs from none."""
    if abs(value[0] - other[0]) > _ROUNDING * other[0]:
        return value[0] < other[0]
    return value[1] < other[1] - _ROUNDING
