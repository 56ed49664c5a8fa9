"""A branch that wins every accepted word, with as low a total on the answers as can be found."""

from treegen.kernels.state import ALL
from treegen.solver.board import Situation
from treegen.solver.coverer import Coverer
from treegen.solver.search import OverBudget, SolverSearch
from treegen.solver.solver import Solver
from treegen.solver.strategies import BEAM, unfold
from treegen.tree.assemble import Path
from treegen.tree.recipe import Width

_WIDTH = 48  # on the Times's lists, more than this gains about one guess in 8,000
_WIDTH_WITHOUT_ANSWERS = 3
_NARROW_TOTALS = 10
_EXACT_TOTALS_BUDGET = 30_000_000


def cover(engine: Solver, situation: Situation, width: Width) -> list[Path] | None:
    """Where no answer is left, the familiar words get the short games, and after them the rest."""
    board, exhaustive = engine.board, width == "all"
    tries = ALL if width == "all" else width or _WIDTH
    winnable = engine.searcher(situation, max(BEAM, tries))
    narrow = engine.searcher(situation, _NARROW_TOTALS)
    totals = engine.searcher(situation) if exhaustive else _exact_if_quick(engine, situation)
    for_answers = Coverer(winnable, totals or narrow, tries, board.answers, engine.spare)
    for_familiar, for_rest = (
        Coverer(winnable, narrow, _WIDTH_WITHOUT_ANSWERS, scored, spare=0)
        for scored in (engine.familiar_end, len(engine.words))
    )

    def choose(here: Situation) -> tuple[int, int] | None:
        if engine.out_of_time(here):
            return None
        first = here.words[0]
        coverer = for_familiar if first < engine.familiar_end else for_rest
        guess = (for_answers if first < board.answers else coverer).best_guess(here)
        if guess is None:  # a narrow total can fail where the beam does not
            guess = winnable.winning_guess(here)
        return None if guess is None else (guess, here.guesses_left)

    return unfold(engine, situation, choose)


def _exact_if_quick(engine: Solver, situation: Situation) -> SolverSearch | None:
    answers = engine.answers_in(situation)
    searcher = engine.searcher(situation, budget=_EXACT_TOTALS_BUDGET)
    try:
        if len(answers.words):
            searcher.total(answers)
    except OverBudget:
        return None
    return searcher
