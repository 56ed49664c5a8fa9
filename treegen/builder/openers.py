"""Comparing openers: the best few by their totals, and the first that keeps the limit."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from lookup.treefile import MAX_GUESSES
from treegen.builder.job_kinds import Costs, EasyOpenerJob, OpenerJob
from treegen.builder.screening import OpenerScreen
from treegen.builder.shortlist import shortlist_cutoff, shortlist_waves
from treegen.jobs.runner import Runner
from treegen.solver.budget import SCREENING_ALL_OPENERS
from treegen.solver.calling import memo_for
from treegen.solver.leaders import Leaders
from treegen.solver.position import Position
from treegen.solver.search import ALL, NO_CUTOFF, UNWINNABLE, Search
from treegen.solver.solver import Solver

LARGEST_BATCH = 32
_FIRST_WAVE = 16  # jobs
_OPENERS_SCREENED, _OPENERS_NAMED = 24, 3

# How many openers are compared, and how widely. Larger lists get fewer: see `_affordable`.
_SHORTLIST, _EXPLORED, _AIMED, _WIDTH = 24, 144, 200, 10
_ESTIMATED, _ESTIMATE_WIDTH = 150, 2
_AFTER_AN_ESTIMATE, _WIDTH_AFTER_AN_ESTIMATE = 6, 6


def by_promise(solver: Solver, words: Position | None = None) -> list[str]:
    """Every opener that may tell something about the words, or `words`, by rising lower bound."""
    position, objective = words or solver.start, solver.objective.within(MAX_GUESSES)
    search = Search(solver, objective, position, memo=memo_for(position, 4))
    bounds = search.lower_bounds(position)
    order = np.argsort(bounds, kind="stable")
    return [solver.guesses[guess] for guess in order[bounds[order] < UNWINNABLE].tolist()]


def comparing_width(runner: Runner) -> int:
    """The width at which openers are compared."""
    if (width := runner.recipe.width) is not None:
        return ALL if width == "all" else width
    return _WIDTH_AFTER_AN_ESTIMATE if runner.solver.objective.has_long_tail else _WIDTH


def ranked_openers(runner: Runner, top: int) -> Costs:
    """The best openers: of all if a proof is asked for, and otherwise of the most promising."""
    solver, width = runner.solver, comparing_width(runner)
    if width == ALL:
        return best_openers(runner, by_promise(solver), ALL, top)
    if solver.objective.has_long_tail:
        return best_openers(runner, _viable_by_estimate(runner, top), width, top)
    promising, at_least = by_promise(solver), 5 * top if top > 1 else 0
    if solver.objective.is_aiming:
        return _fewest_misses(runner, promising, width, top)
    if runner.recipe.width is not None:
        return best_openers(runner, promising[: max(width, at_least)], width, top)

    first = max(2, _affordable(solver, _SHORTLIST, 1000), at_least)
    costs: dict[str, int] = {}
    for wave in shortlist_waves(promising, costs, first, _affordable(solver, _EXPLORED, 10_000)):
        cutoff = shortlist_cutoff(costs, top)
        costs.update(best_openers(runner, wave, width, len(wave), below=cutoff))
    return _least(solver, costs, top)


def _affordable(solver: Solver, openers: int, millions: int) -> int:
    """So many openers, or fewer: each takes time by its pairs of a scored word and a guess."""
    return min(openers, millions * 10**6 // (solver.objective.scored * len(solver.guesses)))


def _least(solver: Solver, costs: dict[str, int], top: int) -> Costs:
    places = solver.tie_places(solver.objective.scored_part(solver.start))
    return sorted(costs.items(), key=lambda each: (each[1], places[solver.column_of[each[0]]]))[
        :top
    ]


def _fewest_misses(runner: Runner, promising: list[str], width: int, top: int) -> Costs:
    """A bound on the total says little of misses. So while the best still miss, more are tried."""
    first = max(_SHORTLIST, 5 * top)
    best = best_openers(runner, promising[:first], width, top)
    cutoff = best[-1][1] + 1 if len(best) == top else NO_CUTOFF
    if cutoff > UNWINNABLE:
        more = promising[first : _affordable(runner.solver, _AIMED, 8000)]
        best += best_openers(runner, more, width, top, below=cutoff)
    return _least(runner.solver, dict(best), top)


def _viable_by_estimate(runner: Runner, top: int) -> list[str]:
    """The first few openers that keep the limit, by their totals on the likeliest words alone."""
    solver, objective = runner.solver, runner.solver.objective
    promising = by_promise(solver, objective.likeliest_part(solver.start))
    del promising[max(_ESTIMATED, 10 * top) :]
    estimates = best_openers(runner, promising, _ESTIMATE_WIDTH, len(promising), estimate=True)

    wanted = max(top, _AFTER_AN_ESTIMATE)
    screen = OpenerScreen(
        runner, [word for word, _ in estimates], SCREENING_ALL_OPENERS * wanted // 3
    )
    if objective.is_aiming and objective.miss_cost >= UNWINNABLE:  # the estimate knows no misses
        wanted = max(wanted, _affordable(solver, _AIMED, 8000))
    return list(islice(iter(screen.take_first_viable, None), wanted))


def best_openers(
    runner: Runner,
    openers: Sequence[str],
    width: int,
    top: int,
    estimate: bool = False,
    below: int = NO_CUTOFF,
) -> Costs:
    """The `top` least costs of `openers` under `below`. Equal costs go by the solver's ties."""
    solver, done, finished = runner.solver, 0, 0
    tie_places = solver.tie_places(solver.objective.scored_part(solver.start))
    leaders: Leaders[str] = Leaders(top)

    def narrow_jobs() -> Iterator[OpenerJob | None]:
        """Each wave waits for the one before it, so that its cutoff does not depend on timing."""
        drawn = 0
        while wave := openers[drawn : drawn + max(top, 2, drawn // 4)]:
            while done < drawn:
                yield None
            cutoff, drawn = min(below, leaders.cutoff()), drawn + len(wave)
            yield from (OpenerJob((word,), width, cutoff, estimate) for word in wave)

    def exact_jobs() -> Iterator[OpenerJob | None]:
        for drawn, batch in enumerate(_batches(openers)):
            # A poor opener is slow without a cutoff, so a large pool is filled by degrees.
            while not leaders.is_full and drawn >= top + _FIRST_WAVE + 2 * finished:
                yield None
            yield OpenerJob(batch, width, min(below, leaders.cutoff()), estimate)

    title = "Estimating openers" if estimate else "Comparing openers"
    runner.report(title, done, len(openers))
    for job, costs in runner.run(exact_jobs() if width == ALL else narrow_jobs()):
        for word, cost in costs:
            leaders.add(word, cost, int(tie_places[solver.column_of[word]]))
        done, finished = done + len(job.openers), finished + 1
        detail = f"{len(openers) - done:,} left"
        if leaders.best and not estimate:
            first = leaders.best[0]
            detail += f"; best {first.guess} {_shown(solver, first.cost)}"
        runner.report(title, done, len(openers), detail)
    return [(each.guess, each.cost) for each in leaders.best]


def openers_that_work(runner: Runner) -> list[str]:
    """A few promising listed words that are sure to keep the limits, for a message to name."""
    solver, objective = runner.solver, runner.solver.objective
    if objective.has_two_limits:  # that each limit can be kept does not show that both can
        return []
    listed = set(runner.recipe.game.answers.words).difference(runner.recipe.opener)
    promising = by_promise(solver, objective.likeliest_part(solver.start))
    tried = [word for word in promising if word in listed][:_OPENERS_SCREENED]
    working: set[str] = set()
    jobs = (EasyOpenerJob(word) for word in tried if len(working) < _OPENERS_NAMED)
    for done, (job, works) in enumerate(runner.run(jobs), 1):
        working.update([job.opener] if works else [])
        runner.report("Looking for openers that work", done, len(tried))
    return [word for word in tried if word in working][:_OPENERS_NAMED]


def _shown(solver: Solver, cost: int) -> str:
    """A weighted total is in arbitrary units, so its mean stands for it."""
    objective, total = solver.objective, cost % UNWINNABLE
    is_weighted = objective.weights[0] > 1
    return f"{total / objective.weight(solver.start):.4f}" if is_weighted else f"{total:,}"


def _batches(openers: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Small at first, while the openers are close rivals and the cutoff still falls."""
    remaining, done = iter(openers), 0
    while batch := tuple(islice(remaining, min(1 + done // 32, LARGEST_BATCH))):
        done += len(batch)
        yield batch
