"""`rank_pairs`: the best two words to play first, whatever colours the first one gets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from lookup import InputError
from treegen.builder.errors import no_tree
from treegen.builder.job_kinds import Costs
from treegen.builder.ranking import load_among
from treegen.builder.running import open_runner
from treegen.game.loading import GameSource, ListSource, as_game
from treegen.jobs.progress import Reporter
from treegen.jobs.runner import Runner
from treegen.solver.leaders import Leaders
from treegen.solver.pairs import Seconds
from treegen.solver.problem import whole_game
from treegen.solver.promise import by_promise
from treegen.solver.search import UNWINNABLE
from treegen.solver.solver import Solver
from treegen.tree.defaults import recipes_for
from treegen.tree.recipe import Width

_FIRST_WORDS = 500  # without --width
_SHORTLIST = 500  # pairs
_FEW_TRIPLES = 10**7  # of two guesses and an answer: up to this many, every pair is tried

Words = tuple[str, ...] | None  # None stands for every word


class Pair(NamedTuple):
    """Two words, written as for `--opener`, and the least total of a tree that opens with them."""

    word: str
    total: int
    mean: float


class PairRanking(NamedTuple):
    """Every total in `best` is exact. `proven` says that no pair left out has a lower one."""

    best: tuple[Pair, ...]
    proven: bool


@dataclass(frozen=True)
class _ShortlistJob:
    """Finds the `count` second words with the lowest bounds, and those bounds."""

    first: str
    seconds: Words
    count: int

    def run(self, solver: Solver) -> Costs:
        promising = Seconds(solver, self.first, self.seconds).by_bound(self.count)
        return [(second, bound) for bound, second, _ in promising]


@dataclass(frozen=True)
class _PairJob:
    """Finds the `top` second words with the least totals below `cutoff`, and those totals."""

    first: str
    seconds: Words
    top: int
    cutoff: int

    def run(self, solver: Solver) -> Costs:
        seconds, leaders = Seconds(solver, self.first, self.seconds), Leaders[str](self.top)
        for bound, second, index in seconds.by_bound():
            if bound >= (cutoff := min(self.cutoff, leaders.cutoff(), UNWINNABLE)):
                break
            if (total := seconds.total(index, cutoff)) < cutoff:
                leaders.add(second, total, tie_place=0)  # equal totals then go by the alphabet
        return [(leader.guess, leader.cost) for leader in leaders.best]


def rank_pairs(
    game: GameSource | None = None,
    *,
    top: int = 10,
    width: Width = None,
    among: ListSource | None = None,
    never_play: ListSource | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Reporter | None = None,
) -> PairRanking:
    """Return the `top` best pairs. Raises NoTreeError if it finds none that keeps the limit.

    `width` is how many first words are tried, and `"all"` tries every pair. With `among`, both
    words come from that list. Only the listed answers count.
    The rest are the options of `treegen openers`.
    """
    game = as_game(game)
    if top < 1:
        raise InputError("--top must be at least 1.")
    words = None if among is None else load_among(among, game)
    [recipe] = recipes_for(
        game, width=width, cover_within="none", never_play=never_play, wanted=words or ()
    )
    if len(words or game.accepted) < 2 or len(game.answers) < 2:
        raise InputError("--pairs needs at least two answers, and two words to choose from.")
    triples = len(words or game.accepted) ** 2 * len(game.answers)
    proven = width == "all" or (width is None and triples <= _FEW_TRIPLES)
    with open_runner(whole_game(recipe), jobs, progress, scheduler=scheduler) as runner:
        solver = runner.solver
        firsts = _first_words(solver, words or game.accepted)
        if proven:
            totals = _best_pairs(runner, dict.fromkeys(firsts, words), top)
        else:
            del firsts[width if isinstance(width, int) else _FIRST_WORDS :]
            totals = _best_pairs(runner, _shortlist(runner, firsts, words, top), top)
        weight = solver.weight(solver.start)
    if not totals:
        raise no_tree(
            recipe, "any pair" if among is None else "a pair of these words", proven, None
        )
    return PairRanking(tuple(Pair(word, total, total / weight) for word, total in totals), proven)


def _first_words(solver: Solver, words: Iterable[str]) -> list[str]:
    """Return the playable ones of `words`, the most promising first.

    Those that tell nothing come last, but stay: one may open the only pair that keeps the limit.
    """
    playable = {word for word in words if solver.matrix.playable[solver.column_of[word]]}
    telling = [word for word in by_promise(solver) if word in playable]
    return telling + sorted(playable.difference(telling))


def _shortlist(runner: Runner, firsts: list[str], seconds: Words, top: int) -> dict[str, Words]:
    """Return the pairs with the lowest bounds, as the second words for each first word."""
    count, bounds = max(_SHORTLIST, 5 * top), list[tuple[int, str, str]]()
    jobs = (_ShortlistJob(first, seconds, count) for first in firsts)
    for done, (job, found) in enumerate(runner.run(jobs), 1):
        bounds = sorted([*bounds, *((bound, job.first, second) for second, bound in found)])[:count]
        runner.report("Looking for pairs", done, len(firsts))
    shortlist = defaultdict(list)
    for _, first, second in bounds:
        shortlist[first].append(second)
    return {first: tuple(words) for first, words in shortlist.items()}


def _best_pairs(runner: Runner, pairs: Mapping[str, Words], top: int) -> Costs:
    leaders = Leaders[str](top)

    def jobs() -> Iterator[_PairJob]:
        for first, seconds in pairs.items():
            yield _PairJob(first, seconds, top, leaders.cutoff())

    runner.report("Comparing pairs", 0, len(pairs))
    for done, (job, totals) in enumerate(runner.run(jobs()), 1):
        for second, total in totals:
            leaders.add(f"{job.first},{second}", total, tie_place=0)
        best = f"best {leaders.best[0].guess}" if leaders.best else ""
        runner.report("Comparing pairs", done, len(pairs), best)
    return [(leader.guess, leader.cost) for leader in leaders.best]
