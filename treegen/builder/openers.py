"""Comparing openers: the best few by their totals, and the first that keeps the limit."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from treegen.builder.opener_jobs import OpenerJob, ScreeningJob, Totals
from treegen.jobs.runner import Runner
from treegen.kernels.state import UNWINNABLE
from treegen.solver.solver import Solver

_LARGEST_BATCH = 32
_FIRST_WAVE = 16  # jobs


def by_promise(engine: Solver) -> list[str]:
    """Every opener that tells something about the answers, by rising lower bound."""
    answers = engine.answers_in(engine.start)
    bounds = engine.searcher(answers._replace(words=answers.words[:1])).lower_bounds(answers)
    order = np.argsort(bounds, kind="stable")
    return [engine.guesses[guess] for guess in order[bounds[order] < UNWINNABLE].tolist()]


def best_openers(runner: Runner, openers: Sequence[str], width: int, top: int) -> Totals:
    """The `top` least totals among `openers`. Of equals, a listed answer, then the alphabet.

    The cutoff is one more than the `top`-th best total so far, so ties are found in any order.
    """
    listed = set(runner.recipe.game.answers.words)
    best: Totals = []
    done = finished = 0

    def jobs() -> Iterator[OpenerJob | None]:
        for drawn, batch in enumerate(_batches(openers)):
            # A poor opener is slow without a cutoff, so a large pool is filled by degrees.
            while len(best) < top and drawn >= top + _FIRST_WAVE + 2 * finished:
                yield None
            yield OpenerJob(batch, width, best[top - 1][1] + 1 if len(best) >= top else UNWINNABLE)

    runner.report("Comparing openers", done, len(openers))
    for job, totals in runner.run(jobs()):
        ranked = sorted(
            [*best, *totals], key=lambda each: (each[1], each[0] not in listed, each[0])
        )
        best = ranked[:top]
        done, finished = done + len(job.openers), finished + 1
        leader = f"; best {best[0][0]} {_shown(runner.engine, best[0][1])}" if best else ""
        runner.report(
            "Comparing openers", done, len(openers), f"{len(openers) - done:,} left{leader}"
        )
    return best


def first_viable(
    runner: Runner, openers: Sequence[str], probes: bool = True
) -> tuple[str | None, bool]:
    """The first of `openers` that can keep the limit; if there is none, whether that is proven."""
    viable: list[str] = []
    certain, done = True, 0
    jobs = (ScreeningJob(batch, probes) for batch in _batches(openers) if not viable)
    for job, (word, is_certain) in runner.run(jobs):
        viable += [word] if word else []
        certain, done = certain and is_certain, done + len(job.openers)
        runner.report("Looking for an opener", done, len(openers), f"{len(openers) - done:,} left")
    return min(viable, key=openers.index, default=None), certain


def _shown(engine: Solver, total: int) -> str:
    """A weighted total is in arbitrary units, so its mean stands for it."""
    weights = engine.recipe.game.answers.weights
    return f"{total / sum(weights):.4f}" if weights else f"{total:,}"


def _batches(openers: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Small at first, while the openers are close rivals and the cutoff still falls."""
    remaining, done = iter(openers), 0
    while batch := tuple(islice(remaining, min(1 + done // 32, _LARGEST_BATCH))):
        done += len(batch)
        yield batch
