"""Comparing openers: the best few by their totals, and the first that keeps the limit."""

from collections.abc import Iterator, Sequence
from itertools import islice

from treegen.builder.job_kinds import Costs, EasyOpenerJob, OpenerJob
from treegen.builder.screening import viable_openers
from treegen.builder.shortlist import shortlist_cutoff, shortlist_waves
from treegen.jobs.runner import Runner
from treegen.solver.leaders import Leaders
from treegen.solver.promise import by_promise, safe_openers
from treegen.solver.scores import greedy_order
from treegen.solver.search import ALL, NO_CUTOFF, UNWINNABLE
from treegen.solver.solver import Solver

LARGEST_BATCH = 32
_FIRST_WAVE = 16  # jobs
_OPENERS_SCREENED, _OPENERS_NAMED = 24, 3

# How many openers are compared, and how widely. Larger lists get fewer: see `_affordable`.
_SHORTLIST, _EXPLORED, _AIMED, _WIDTH = 24, 144, 400, 10
_ESTIMATED, _BY_ENTROPY, _BEST_ESTIMATES, _ESTIMATE_WIDTH = 100, 10, 32, 1
_RIVALS, _FINALISTS, _FINAL_WIDTH = 12, 4, 6
_CLOSE = 1 / 70  # at width 1, the best opener may seem to cost so much more than the leader


def comparing_width(runner: Runner) -> int:
    """The width at which openers are compared."""
    if (width := runner.recipe.width) is not None:
        return ALL if width == "all" else width
    return _FINAL_WIDTH if runner.solver.objective.has_long_tail else _WIDTH


def ranked_openers(runner: Runner, top: int) -> Costs:
    """The best openers: of all if a proof is asked for, and otherwise of the most promising."""
    solver, width = runner.solver, comparing_width(runner)
    if width == ALL:
        return best_openers(runner, by_promise(solver), ALL, top)
    if solver.objective.has_long_tail:
        return best_openers(runner, _finalists(runner, top), width, top)
    if solver.objective.is_aiming:
        return _fewest_misses(runner, width, top)
    promising, at_least = by_promise(solver), 5 * top if top > 1 else 0
    if runner.recipe.width is not None:
        return best_openers(runner, promising[: max(width, at_least)], width, top)

    first = max(2, _affordable(solver, _SHORTLIST, 1000), at_least)
    costs: dict[str, int] = {}
    for wave in shortlist_waves(promising, costs, first, _affordable(solver, _EXPLORED, 10_000)):
        cutoff = shortlist_cutoff(costs, top)
        costs.update(best_openers(runner, wave, width, len(wave), below=cutoff))
    if not costs:  # the limit is tight. Where hints can trap an opener, little else matters
        by_safety, by_both = safe_openers(solver, promising)
        safe = by_both if runner.recipe.game.mode == "normal" else by_safety
        viable = viable_openers(runner, solver.path(safe[:_ESTIMATED]), max(top, _FINALISTS), top)
        return best_openers(runner, viable, width, top)
    return _least(solver, costs, top)


def _affordable(solver: Solver, openers: int, millions: int) -> int:
    """So many openers, or fewer: each takes time by its pairs of a scored word and a guess."""
    return min(openers, millions * 10**6 // (solver.objective.scored * len(solver.guesses)))


def _least(solver: Solver, costs: dict[str, int], top: int) -> Costs:
    places = solver.tie_places(solver.objective.scored_part(solver.start))
    return sorted(costs.items(), key=lambda each: (each[1], places[solver.column_of[each[0]]]))[
        :top
    ]


def _fewest_misses(runner: Runner, width: int, top: int) -> Costs:
    """While the best still miss, more are tried: by entropy, since large buckets miss most."""
    solver, first = runner.solver, max(_SHORTLIST, 5 * top)
    quick = by_promise(solver)[:first]
    best = best_openers(runner, quick, width, top)
    cutoff = best[-1][1] + 1 if len(best) == top else NO_CUTOFF
    if cutoff > UNWINNABLE:
        by_entropy = solver.path(greedy_order(solver, solver.start, "entropy"))
        more = [word for word in by_entropy if word not in quick]
        del more[_affordable(solver, _AIMED, 10_000) :]
        best += best_openers(runner, more, width, top, below=cutoff)
    return _least(solver, dict(best), top)


def _finalists(runner: Runner, top: int) -> list[str]:
    """A few openers that keep the limits, and that do well on the likeliest words alone."""
    solver, objective = runner.solver, runner.solver.objective
    likeliest = objective.likeliest_part(solver.start)
    promising = by_promise(solver, likeliest)
    # This also compiles the measure of entropy, which advice needs, along with the rest.
    by_entropy = solver.path(islice(greedy_order(solver, likeliest, "entropy"), _BY_ENTROPY))
    estimated = list(dict.fromkeys([*promising[: max(_ESTIMATED, 10 * top)], *by_entropy]))
    kept = max(_BEST_ESTIMATES, 4 * top)
    estimates = best_openers(runner, estimated, _ESTIMATE_WIDTH, kept, estimate=True)
    quick = list(dict.fromkeys([*(word for word, _ in estimates), *estimated]))
    if not objective.is_aiming:
        return viable_openers(runner, quick, max(top, _FINALISTS), top)

    # An estimate knows no misses, so openers that look safe join in.
    is_priced = objective.miss_cost < UNWINNABLE
    count = _RIVALS if is_priced else _affordable(solver, _AIMED, 8000)
    rivals = viable_openers(runner, quick, max(top, count * 2 // 3), top)
    by_both = solver.path(safe_openers(solver, promising).by_both)
    safe = [word for word in by_both if word not in rivals]
    rivals += viable_openers(runner, safe[:_ESTIMATED], count // 3)
    if not is_priced:  # the leader's misses soon rule out the others
        return rivals
    hasty = best_openers(runner, rivals, 1, len(rivals))
    close = sum(cost <= hasty[0][1] * (1 + _CLOSE) for _, cost in hasty)
    ranked = list(dict.fromkeys([*(word for word, _ in hasty), *rivals]))
    return ranked[: max(top, min(close or _FINALISTS, _FINALISTS))]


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
