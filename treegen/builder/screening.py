"""Screening openers: passing quickly over those that cannot keep the limit."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

from treegen.builder.job_kinds import Screened, ScreeningJob
from treegen.jobs.runner import Runner
from treegen.solver.budget import SCREENING_ALL_OPENERS, SCREENING_AN_OPENER, UNLIMITED

_LARGEST_BATCH = 1024  # the openers of a batch share a memo


def viable_openers(
    runner: Runner, openers: Sequence[str], wanted: int, needed: int = 1
) -> list[str]:
    """The first few of `openers` that are found to keep the limits.

    Most wins are found far sooner than a loser is given up on, so each gets a longer look only if
    fewer than `needed` are found.
    """
    short, long = SCREENING_AN_OPENER, 4 * SCREENING_AN_OPENER
    found = _viable(runner, openers, wanted, short)
    if len(found) >= needed:
        return found
    return max(found, _viable(runner, openers, wanted, long), key=len)


def _viable(runner: Runner, openers: Sequence[str], wanted: int, each: int) -> list[str]:
    """Threads may screen more openers than are needed, which must not affect the result."""
    results: dict[str, Screened] = {}
    found, work, most_work = 0, 0, SCREENING_ALL_OPENERS * wanted // 3
    drawn = takewhile(lambda _: found < wanted and work < most_work, openers)
    for job, screened in runner.run(ScreeningJob((word,), True, each) for word in drawn):
        results[job.openers[0]] = screened
        found, work = found + (screened.viable is not None), work + screened.work
        runner.report(
            "Looking for an opener", min(found, wanted), wanted, f"{len(results):,} tried"
        )

    viable: list[str] = []
    for word in openers[: len(results)]:
        if len(viable) < wanted and most_work > 0:
            viable += filter(None, [results[word].viable])
            most_work -= results[word].work
    return viable


class OpenerScreen:
    """Hands out some openers in their order, until they or the budget of work run out."""

    def __init__(
        self, runner: Runner, openers: Iterable[str], budget: int, probes: bool = True
    ) -> None:
        self._runner, self._work_left, self._probes = runner, budget, probes
        self.untried = list(openers)
        self.certain = True  # whether every opener that was passed over is proven to fail

    def keep_only(self, wanted: Callable[[str], bool]) -> None:
        self.untried = list(filter(wanted, self.untried))

    def take_first(self) -> str | None:
        return self.untried.pop(0) if self.untried else None

    def take_first_viable(self) -> str | None:
        viable = None
        for job, screened in self._screened_in_order():
            viable = screened.viable
            if self._work_left != UNLIMITED:
                self._work_left -= screened.work
            self.certain = self.certain and screened.certain
            del self.untried[: job.openers.index(viable) + 1 if viable else len(job.openers)]
            if viable or self._work_left <= 0:
                break
        if viable is None and self.untried:
            self.certain = False
        return viable

    def _screened_in_order(self) -> Iterator[tuple[ScreeningJob, Screened]]:
        """Threads may finish more batches than the caller reads, which must not affect it."""
        openers, jobs = tuple(self.untried), list[ScreeningJob]()
        results: dict[ScreeningJob, Screened] = {}
        done, work, is_found = 0, 0, False

        def draw() -> Iterator[ScreeningJob]:
            drawn = 0
            while drawn < len(openers) and work < self._work_left and not is_found:
                batch = openers[drawn : drawn + min(1 + drawn // 8, _LARGEST_BATCH)]
                jobs.append(ScreeningJob(batch, self._probes, self._work_left))
                drawn += len(batch)
                yield jobs[-1]

        for job, screened in self._runner.run(draw()):
            results[job] = screened
            done, work = done + len(job.openers), work + screened.work
            is_found = is_found or screened.viable is not None
            # The search ends when the openers or the work run out, whichever comes first.
            nearest = min(len(openers), max(done, len(openers) * work // self._work_left))
            detail = f"{done:,} tried"
            self._runner.report("Looking for an opener", nearest, len(openers), detail)
        return ((job, results[job]) for job in jobs)
