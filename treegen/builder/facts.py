"""What a checkpoint knows, and how much of a job that saves.

A record is a fact about an opener or a position. It holds however a later run orders and batches
its work. Only a screening under a budget is tied to its batch.
"""

from dataclasses import fields, replace
from itertools import takewhile
from typing import Any, TypeGuard

from lookup.console import counted
from treegen.builder.job_kinds import BranchJob, Costs, OpenerJob, Screened, ScreeningJob
from treegen.game.prior import first_tier
from treegen.jobs.checkpoint import Checkpoint, JsonObject, digest
from treegen.jobs.pool import Job
from treegen.jobs.progress import notices
from treegen.jobs.runner import Recalled
from treegen.solver.branches import Branch
from treegen.solver.budget import UNLIMITED
from treegen.solver.search import ALL, NO_CUTOFF, UNWINNABLE
from treegen.tree.assemble import GamePath
from treegen.tree.files import Destination
from treegen.tree.recipe import Recipe, aim_fields

# The fields of a job that a fact's `terms` or `budget` stand for, or that it does not depend on.
_SPELLED_OUT = {"openers", "width", "cutoff", "probes", "played", "words", "strategy", "budget"}


class Facts:
    """Recalls only what earlier runs found, so an unbroken run is the same without a checkpoint.

    The file belongs to the recipe that was `asked` for. It also serves those that it gives way to.
    """

    def __init__(self, path: Destination, asked: Recipe, recipe: Recipe) -> None:
        self._fallback: JsonObject = {}
        if recipe != asked:
            self._fallback["under"] = {"cover_within": recipe.cover_within, **aim_fields(recipe)}
        self._has_unscored_words = len(recipe.words_to_win) > len(first_tier(recipe.game))
        self._miss_cost = (recipe.miss_cost or UNWINNABLE) if recipe.aim else 0
        self._accepted = set(recipe.game.accepted)
        # Each is keyed by the digest of the fact's terms, and then by the opener or the budget.
        self._totals: dict[tuple[str, str], int] = {}
        self._bounds: dict[tuple[str, str], int] = {}
        self._screened: dict[tuple[str, str], str] = {}
        self._screening_work: dict[tuple[str, str], int] = {}  # of the batch that starts with it
        self._branches: dict[tuple[str, int | None], Branch] = {}
        self._checkpoint = Checkpoint(path, asked)
        for record in self._checkpoint.records():
            self._learn(record)
        openers = len({word for _, word in (*self._totals, *self._bounds, *self._screened)})
        if (openers or self._branches) and not self._fallback:
            branches = counted(len(self._branches), "branch", "branches")
            notices.info(f"Going on from {path}: {counted(openers, 'opener')} and {branches} done.")

    def close(self) -> None:
        self._checkpoint.close()

    def recall(self, job: Job) -> Recalled:
        match job:
            case OpenerJob():
                return self._recall_totals(job)
            case ScreeningJob():
                return self._recall_screening(job)
            case BranchJob():
                return self._recall_branch(job)
        return Recalled(job)

    def record(self, job: Job | None, result: Any) -> None:
        match job:
            case OpenerJob():
                fact = _totals_fact(job, result)
            case ScreeningJob():
                fact = _screening_fact(job, *result)
            case BranchJob():
                fact = _branch_fact(job, result)
            case _:
                return
        self._checkpoint.append({"terms": self._terms(job), **fact})

    def _terms(self, job: OpenerJob | ScreeningJob | BranchJob) -> JsonObject:
        # Without a figure, an opener's fact is its total for the listed answers, with no aim.
        is_cost = self._miss_cost or self._has_unscored_words
        if isinstance(job, OpenerJob) and is_cost and not job.estimate:
            return _terms(job) | {"figure": digest("cost")} | self._fallback
        return _terms(job) | self._fallback

    def _add_up_figures(self, job: OpenerJob) -> None:
        """A file may hold an opener's misses and its total apart, which together give its cost."""
        cost, misses, totals = (
            digest(self._terms(job) | {"figure": digest(each)})
            for each in ("cost", "missed", "total")
        )
        for word in job.openers:
            missed = self._totals.get((misses, word), self._bounds.get((misses, word), 0))
            bound = self._miss_cost * missed
            # Beside unscored words, such a total is in other units.
            if (misses, word) in self._totals and not self._has_unscored_words:
                if (totals, word) in self._totals:
                    self._totals[cost, word] = bound + self._totals[totals, word]
                bound += self._bounds.get((totals, word), 0)
            self._bounds[cost, word] = max(self._bounds.get((cost, word), 0), bound)

    def _recall_totals(self, job: OpenerJob) -> Recalled:
        if self._miss_cost and not job.estimate:
            self._add_up_figures(job)
        terms = digest(self._terms(job))
        known = {w: self._totals[terms, w] for w in job.openers if (terms, w) in self._totals}
        below = [(word, total) for word, total in known.items() if total < job.cutoff]
        rest = tuple(
            word
            for word in job.openers
            if word not in known and self._bounds.get((terms, word), 0) < job.cutoff
        )
        return Recalled(
            replace(job, openers=rest) if rest else None, lambda found: [*below, *(found or ())]
        )

    def _recall_screening(self, job: ScreeningJob) -> Recalled:
        terms = digest(self._terms(job))
        if (terms, job.openers[0]) not in self._screened:  # a fact without a budget serves any
            terms = digest(self._terms(replace(job, budget=UNLIMITED)))
        verdicts = (self._screened.get((terms, word)) for word in job.openers)
        failures = list(takewhile(lambda said: said in ("impossible", "not found"), verdicts))
        certain, rest = "not found" not in failures, job.openers[len(failures) :]
        if not rest or self._screened.get((terms, rest[0])) == "viable":
            work = self._screening_work.get((terms, job.openers[0]), 0)
            return Recalled(None, lambda _: Screened(next(iter(rest), None), certain, work))
        return Recalled(
            replace(job, openers=rest), lambda new: new._replace(certain=certain and new.certain)
        )

    def _recall_branch(self, job: BranchJob) -> Recalled:
        """What is not proven is the result of one budget, and another might do better."""
        terms = digest(self._terms(job))
        branch = self._branches.get((terms, job.budget)) or self._branches.get((terms, None))
        if branch is None or (branch.paths is not None and not _fit(job, branch.paths)):
            return Recalled(job)
        return Recalled(None, lambda _: branch)

    def _learn(self, record: JsonObject) -> None:
        """A record of any other shape is passed over, as one from a later release may be."""
        try:
            terms = digest(record.get("terms"))
        except (UnicodeError, RecursionError):
            return
        match record:
            case {"totals": dict(totals), "at_least": bound, "others": others} if (
                all(map(_is_total, totals.values()))
                and (bound is None or _is_total(bound))
                and self._are_words(others)
            ):
                self._totals.update({(terms, word): total for word, total in totals.items()})
                for key in ((terms, word) for word in others):
                    self._bounds[key] = max(self._bounds.get(key, 0), bound or NO_CUTOFF)
            case {"verdicts": dict(verdicts)}:
                self._screened.update({(terms, word): said for word, said in verdicts.items()})
                if verdicts and _is_total(work := record.get("work", 0)):
                    self._screening_work[terms, next(iter(verdicts))] = work
            case {"games": None, "proven": bool(proven), "budget": int(budget)}:
                self._branches[terms, None if proven else budget] = Branch(None, proven)
            case {"games": list(games), "proven": bool(proven), "budget": int(budget)} if all(
                map(self._are_words, games)
            ):
                paths = [tuple(game) for game in games]
                self._branches[terms, None if proven else budget] = Branch(paths, proven)

    def _are_words(self, value: object) -> TypeGuard[list[str]]:
        return isinstance(value, list) and all(
            isinstance(word, str) and word in self._accepted for word in value
        )


def _terms(job: OpenerJob | ScreeningJob | BranchJob) -> JsonObject:
    """The question that a fact answers. Every further field of a job is part of it, once set."""
    terms: JsonObject
    match job:
        case OpenerJob():
            terms = {"about": "totals", "width": "all" if job.width == ALL else job.width}
        case ScreeningJob():
            terms = {"about": "limit", "probes": job.probes}
            if job.budget != UNLIMITED:  # the work, and so who is given up on, depends on both
                terms |= {"batch": digest(job.openers), "budget": digest(job.budget)}
        case BranchJob():
            terms = {"about": "branch", "played": job.played, "words": digest(job.words)}
            terms["strategy"] = job.strategy
    for field in sorted(fields(job), key=lambda field: field.name):
        if field.name not in _SPELLED_OUT and getattr(job, field.name) != field.default:
            terms[field.name] = digest(getattr(job, field.name))
    return terms


def _totals_fact(job: OpenerJob, found: Costs) -> JsonObject:
    totals = {word: int(total) for word, total in found}
    return {
        "totals": totals,
        "at_least": None if job.cutoff >= NO_CUTOFF else int(job.cutoff),
        "others": [word for word in job.openers if word not in totals],
    }


def _screening_fact(job: ScreeningJob, viable: str | None, certain: bool, work: int) -> JsonObject:
    failed = job.openers[: job.openers.index(viable)] if viable else job.openers
    verdicts = dict.fromkeys(failed, "impossible" if certain else "not found")
    return {"verdicts": {**verdicts, viable: "viable"} if viable else verdicts, "work": work}


def _branch_fact(job: BranchJob, branch: Branch) -> JsonObject:
    return {"games": branch.paths, "proven": bool(branch.proven), "budget": job.budget}


def _is_total(value: object) -> bool:
    return type(value) is int and 0 <= value < NO_CUTOFF


def _fit(job: BranchJob, paths: list[GamePath]) -> bool:
    """Whether these are the branch's games. The finished tree is replayed against the rules."""
    turn = len(job.played)
    if not all(path[:turn] == job.played and path[turn:] for path in paths):
        return False
    return sorted(path[-1] for path in paths) == sorted(job.words)
