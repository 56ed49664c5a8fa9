"""How hard each question is searched: for a proof if that is quick, and otherwise more narrowly.

Every budget of work is here. Work is counted by the search itself, so one question narrows in the
same way on every machine. One core does roughly 50 million units in a second.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple, TypeVar

from treegen.solver.position import Position
from treegen.solver.search import ALL, UNLIMITED, OverBudget, SolverSearch
from treegen.solver.searches import search_for
from treegen.solver.solver import Solver
from treegen.tree.recipe import Width

Result = TypeVar("Result")

MILLION = 1_000_000
NARROW_WIDTH = 10
WINNABLE_WIDTH = 50


class Narrowing(NamedTuple):
    width: int
    budget: int = UNLIMITED


class Effort(NamedTuple):
    """The work allowed for a proof, and the narrow searches to try in turn if that runs out."""

    proof_budget: int
    narrowings: tuple[Narrowing, ...] = ()
    most_words: int = UNLIMITED  # with more words than this, a proof is not even tried


# For the least total.
WHOLE_TREE = Effort(1500 * MILLION, (Narrowing(NARROW_WIDTH),))  # its branches share the budget
LONG_TAILED_BRANCH = Effort(
    2 * MILLION, (Narrowing(32, 1400 * MILLION), Narrowing(8)), most_words=24
)
BEST_OPENER = Effort(150 * MILLION, most_words=600)
COVERED_ANSWERS = Effort(30 * MILLION, (Narrowing(NARROW_WIDTH),))
MOVE = Effort(36 * MILLION, (Narrowing(20, 30 * MILLION), Narrowing(3)), most_words=700)
REPORT = Effort(288 * MILLION, (Narrowing(20, 240 * MILLION), Narrowing(3)), most_words=700)
LEAST_BRANCH_BUDGET = 2 * MILLION

# A narrow search for the best first guesses tries this many, or fewer where the lists are large.
SHORTLIST = 24
SHORTLIST_PAIRS = (
    1000 * MILLION
)  # the guesses tried, times the candidates, times the accepted words

# Under a long tail of light words, so many openers are estimated and then so many fully compared.
ESTIMATED_OPENERS, ESTIMATE_WIDTH = 150, 2
COMPARED_OPENERS, COMPARISON_WIDTH = 6, 6

# Under an aim, a narrow search looks for the fewest misses among this many openers, or fewer.
AIMED_OPENERS, AIMED_PAIRS = 200, 8000 * MILLION

# For whether some words can be won in time.
GREEDY_LOOK_AHEAD = 10 * MILLION
SCREENING_AN_OPENER = 20 * MILLION
NAMING_AN_OBSTACLE = 100 * MILLION
PROVING_A_FAILURE = 300 * MILLION

# For a move that protects every word. An opening gets as much again for each so many words.
MOVE_OFF_A_TREE, MOVE_BY_CHANCES, WORDS_PER_MOVE = 16 * MILLION, 40 * MILLION, 7000
LEAST_SAFEST_MOVE = MILLION // 10
SAFEST_WIDTHS = 1, 4, 16
PROVEN_AT_ONCE, PROVEN_AT_MOST = 24, 100  # words: a proof comes before those widths, or after them
WINNING_SHARE, RISKY_SHARE = 0.75, 0.25  # of the work: for any safe guess, then for risky ones
REFUTED_AT_MOST = 1000  # words: with more, no work goes to proving that a risky guess can lose
HASTY_WIDTH = 10  # of the search for a win, while risky guesses are compared

# For whether the coach's advice wins the other words too. With more words, it is not asked.
SAFETY, SAFETY_STEPS, SAFETY_WORDS = 3 * MILLION, 150, 3000


def branch_budgets(branches: list[Position]) -> list[int]:
    """Each branch's share of the work for a tree's proof, by the square of its size."""
    squares = [len(branch.words) ** 2 for branch in branches]
    whole = sum(squares)
    return [LEAST_BRANCH_BUDGET + WHOLE_TREE.proof_budget * each // whole for each in squares]


def prove_or_narrow(
    solver: Solver,
    position: Position,
    effort: Effort,
    width: Width,
    question: Callable[[SolverSearch], Result],
) -> Result:
    """Put `question` to ever narrower searches, until one answers it within its budget.

    A `width` that the user gave overrules `effort`. Raises OverBudget if no search answers.
    """
    for search in _searches(solver, position, effort, width):
        with suppress(OverBudget):
            return question(search)
    raise OverBudget


def _searches(
    solver: Solver, position: Position, effort: Effort, width: Width
) -> Iterator[SolverSearch]:
    if width is not None:
        yield search_for(solver, position, ALL if width == "all" else width)
        return
    if len(position.words) <= effort.most_words:
        yield search_for(solver, position, ALL, effort.proof_budget)
    for narrowing in effort.narrowings:
        yield search_for(solver, position, narrowing.width, narrowing.budget)
