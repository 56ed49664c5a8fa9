"""Each strategy, unfolded from one position into the games that it plays."""

from collections.abc import Callable, Iterator

from treegen.solver.board import Situation
from treegen.solver.search import Greedy, OverBudget, SolverSearch
from treegen.solver.solver import Solver
from treegen.tree.assemble import Path

# Picks a guess for two or more words. It may tighten the guesses left for what follows.
Chooser = Callable[[Situation], tuple[int, int] | None]

BEAM = 50
_WINNABLE_BUDGET = 10_000_000


def unfold(engine: Solver, situation: Situation, choose: Chooser) -> list[Path] | None:
    """Every game from `situation`, or None if `choose` is ever at a loss."""
    if len(situation.words) == 1:
        return _last_word(engine, situation)
    if (choice := choose(situation)) is None:
        return None
    guess, guesses_left = choice
    tightened = situation._replace(guesses_left=guesses_left)
    return play(engine, tightened, guess, lambda bucket: unfold(engine, bucket, choose))


def play(
    engine: Solver,
    situation: Situation,
    guess: int,
    go_on: Callable[[Situation], list[Path] | None],
) -> list[Path] | None:
    """Play `guess`, and `go_on` in each of its buckets."""
    buckets = engine.board.split(situation, guess)
    wins = sum(len(bucket.words) for bucket in buckets) < len(situation.words)
    paths = [engine.path((*situation.played, guess))] if wins else []
    for bucket in buckets:
        if (more := go_on(bucket)) is None:
            return None
        paths += more
    return paths


def _last_word(engine: Solver, situation: Situation) -> list[Path] | None:
    path = (*engine.path(situation.played), engine.words[situation.words[0]])
    return None if engine.out_of_time(situation) else [path]


class Oracle:
    """Says whether positions can be won in time: by a beam, then in full while the budget lasts."""

    def __init__(
        self,
        engine: Solver,
        situation: Situation,
        probes: bool = True,
        budget: int = _WINNABLE_BUDGET,
    ) -> None:
        self._engine, self._probes = engine, probes
        self._beam = engine.searcher(situation, BEAM)
        self._full: SolverSearch | None = engine.searcher(situation, budget=budget)

    @property
    def certain(self) -> bool:
        """Whether every no so far was a proof."""
        return self._full is not None

    def can_win(self, situation: Situation) -> bool:
        """Where the answers have a tighter limit, a yes says only that each limit can be kept."""
        answers = self._engine.answers_in(situation)
        if self._engine.spare and len(answers.words) and not self._can_win(answers):
            return False
        return self._can_win(situation)

    def _can_win(self, situation: Situation) -> bool:
        if self._beam.winning_guess(situation, self._probes) is not None:
            return True
        try:
            return (
                self._full is not None
                and self._full.winning_guess(situation, self._probes) is not None
            )
        except OverBudget:
            self._full = None
            return False


def ranked_guesses(
    engine: Solver, searcher: SolverSearch, situation: Situation, strategy: Greedy
) -> Iterator[int]:
    """Under a cover, the guesses that suit the answers come first, then those for the rest."""
    answers, seen = engine.answers_in(situation), set()
    if 0 < len(answers.words) < len(situation.words):
        if len(answers.words) > 1:
            preferred = searcher.ranked(answers, strategy)
        else:
            guess = int(engine.board.matrix.guess_of[answers.words[0]])
            preferred = iter([guess] if engine.board.matrix.playable[guess] else [])
        for guess in preferred:
            seen.add(guess)
            yield guess
    yield from (guess for guess in searcher.ranked(situation, strategy) if guess not in seen)


class GreedyPlayer:
    """Plays its first-ranked guess whose subtree keeps the limit."""

    def __init__(self, engine: Solver, situation: Situation, strategy: Greedy) -> None:
        self.engine, self.strategy = engine, strategy
        self.searcher = engine.searcher(situation)
        self.oracle = Oracle(engine, situation, probes=strategy != "positional")

    def unfold(self, situation: Situation) -> list[Path] | None:
        if len(situation.words) == 1:
            return _last_word(self.engine, situation)
        if self.engine.out_of_time(situation):
            return None
        for guess in self._viable_guesses(situation):
            if (paths := play(self.engine, situation, guess, self.unfold)) is not None:
                return paths
        return None

    def _viable_guesses(self, situation: Situation) -> Iterator[int]:
        """The first choice nearly always works, so the oracle is asked only once it has failed."""
        ranked = ranked_guesses(self.engine, self.searcher, situation, self.strategy)
        if (first := next(ranked, None)) is None:
            return
        yield first
        if not self.oracle.can_win(situation):
            return
        for guess in ranked:
            if all(map(self.oracle.can_win, self.engine.board.split(situation, guess))):
                yield guess
