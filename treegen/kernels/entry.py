"""All that the solver may use of the kernels. Nothing outside this package imports the rest.

The functions defined here start a search. Each is compiled when it is first needed.
"""

from treegen.kernels.absurdle import (
    NONE,
    Replies,
    find_finish,
    find_replies,
    make_host,
    order_labels,
    restrict,
)
from treegen.kernels.absurdle_challenge import (
    Challenge,
    challenge_bytes,
    make_challenge,
    make_sieve,
    sift,
)
from treegen.kernels.blocks import BLOCK
from treegen.kernels.compiling import announcing_compilation, kernel
from treegen.kernels.ending import ENDING_WORDS, WORST, Ending, ending_scratch, rate_guess
from treegen.kernels.exact import best_total, guess_total
from treegen.kernels.families import Families, make_families, number_families
from treegen.kernels.greedy import (
    SHARE_SCALE,
    Costs,
    Measures,
    bucket_costs,
    in_order,
    measure,
    positional_scores,
    unscaled,
)
from treegen.kernels.matrix import Array, LetterArray, Matrix, by_place, fill_patterns, make_matrix
from treegen.kernels.memo import make_memo
from treegen.kernels.misses import Limits, least_missed
from treegen.kernels.playouts import LEFT_BY_ANOTHER_BOARD, Playouts, make_playouts, mean_waste
from treegen.kernels.risks import FEWEST_MISSES, Weighted
from treegen.kernels.scan import credit_candidates, scan
from treegen.kernels.screening import Screen, letter_sets, opener_bound
from treegen.kernels.sheets import start_sheet
from treegen.kernels.state import (
    ALL,
    MAX_TURNS,
    NO_GUESS,
    NORMAL,
    STRICT,
    UNWINNABLE,
    KernelPosition,
    KernelState,
    Scratch,
    count_type,
    gain_type,
    make_scratch,
)
from treegen.kernels.weighted import first_guess_below, weighted_total
from treegen.kernels.winnable import first_winning_guess, winning_guess

__all__ = [
    "ALL",
    "BLOCK",
    "ENDING_WORDS",
    "FEWEST_MISSES",
    "LEFT_BY_ANOTHER_BOARD",
    "MAX_TURNS",
    "NONE",
    "NORMAL",
    "NO_GUESS",
    "SHARE_SCALE",
    "STRICT",
    "UNWINNABLE",
    "WORST",
    "Array",
    "Challenge",
    "Costs",
    "Ending",
    "Families",
    "KernelPosition",
    "KernelState",
    "LetterArray",
    "Limits",
    "Matrix",
    "Measures",
    "Playouts",
    "Replies",
    "Scratch",
    "Screen",
    "Weighted",
    "announcing_compilation",
    "bucket_costs",
    "by_place",
    "challenge_bytes",
    "count_type",
    "ending_scratch",
    "fill_patterns",
    "find_cost",
    "find_finish",
    "find_gains",
    "find_replies",
    "find_total",
    "find_winning_guess",
    "gain_type",
    "in_order",
    "letter_sets",
    "make_challenge",
    "make_families",
    "make_host",
    "make_matrix",
    "make_memo",
    "make_playouts",
    "make_scratch",
    "make_sieve",
    "mean_waste",
    "measure",
    "number_families",
    "opener_bound",
    "order_labels",
    "positional_scores",
    "rate_guess",
    "restrict",
    "sift",
    "unscaled",
]


@kernel
def find_total(
    state: KernelState, position: KernelPosition, guesses: Array, cutoff: int
) -> tuple[int, int]:
    """Return the first of `guesses` whose total is below `cutoff`, and that total.

    If there is no such guess, return NO_GUESS and a lower bound for the last one. If `guesses` is
    empty, return NO_GUESS and the position's own total, which is exact if it is below `cutoff`.
    """
    start_sheet(state, position)
    if len(guesses) == 0:
        return NO_GUESS, best_total(state, position, cutoff)
    for guess in guesses:
        total = guess_total(state, position, guess, UNWINNABLE, cutoff)
        if total < cutoff:
            return guess, total
    return NO_GUESS, total


@kernel
def find_gains(state: KernelState, position: KernelPosition) -> None:
    """Leave each legal guess's gain, and 0 for the others, in the position's row of `gains`."""
    start_sheet(state, position)
    scan(state, position, 0, best_only=False)
    credit_candidates(state, position, 0)


@kernel
def find_winning_guess(
    state: KernelState, families: Families, position: KernelPosition, guesses: Array
) -> tuple[int, int]:
    """Return a guess after which every word can still be won in time, or NO_GUESS.

    If `guesses` is not empty, only those are tried, in order. The second result is how many of
    them lost before one won or the search was halted.
    """
    start_sheet(state, position)
    if len(guesses) == 0:
        return winning_guess(state, families, position), 0
    return first_winning_guess(state, families, position, guesses)


@kernel
def find_cost(
    search: Weighted, position: KernelPosition, guesses: Array, cutoff: int, misses_only: bool
) -> tuple[int, int]:
    """Do what `find_total` does, by the weighted search. With no guesses, also give the best.

    With `misses_only`, give the least weight that must miss in place of the total. That search is
    part of the other, and as a kernel of its own it would be compiled a second time.
    """
    start_sheet(search.limits.state, position)
    if misses_only:
        missed, guess = least_missed(search.limits, position, cutoff)
        return guess, missed
    start_sheet(search.own, position)
    if len(guesses) == 0:
        total, guess = weighted_total(search, position, cutoff)
        return guess, total
    return first_guess_below(search, position, guesses, cutoff)
