"""The jobs that try a batch of openers."""

from dataclasses import dataclass

from treegen.kernels.state import ALL, UNWINNABLE
from treegen.solver.board import Situation
from treegen.solver.solver import Solver
from treegen.solver.strategies import Oracle

_SCREENING_BUDGET = 20_000_000
_SHORT = 3  # guesses left, up to which a full search for a win needs no budget

Totals = list[tuple[str, int]]


@dataclass(frozen=True)
class OpenerJob:
    """Finds the totals that are below `cutoff`. The other openers are shown to reach it."""

    openers: tuple[str, ...]
    width: int
    cutoff: int

    def run(self, engine: Solver) -> Totals:
        searcher, answers = engine.shared_searcher(self.width), engine.answers_in(engine.start)
        openers = list(self.openers)
        if self.cutoff == UNWINNABLE:  # no total prunes yet, and perhaps none ever will
            openers = [word for word in openers if not _soon_lost(engine, answers, word)]
        totals = ((w, searcher.total(answers, engine.column_of[w], self.cutoff)) for w in openers)
        return [(word, total) for word, total in totals if total < self.cutoff]


@dataclass(frozen=True)
class ScreeningJob:
    """Finds the first opener that can keep the limit, and whether those before it surely cannot."""

    openers: tuple[str, ...]
    probes: bool

    def run(self, engine: Solver) -> tuple[str | None, bool]:
        certain = True
        for word in self.openers:
            if _soon_lost(engine, engine.start, word):
                continue
            buckets = engine.board.split(engine.start, engine.column_of[word])
            oracle = Oracle(
                engine, buckets[0] if buckets else engine.start, self.probes, _SCREENING_BUDGET
            )
            # A cover usually fails on a small family, and a tight limit on the largest bucket.
            if all(map(oracle.can_win, buckets[::-1] if engine.covering else buckets)):
                return word, certain
            certain = certain and oracle.certain
        return None, certain


def _soon_lost(engine: Solver, start: Situation, opener: str) -> bool:
    """Under a tight limit, whether `opener` is proven to lose some word."""
    if start.guesses_left - 1 > _SHORT:
        return False
    searcher = engine.shared_searcher(ALL)
    buckets = engine.board.split(start, engine.column_of[opener])
    return any(searcher.winning_guess(bucket) is None for bucket in buckets)
