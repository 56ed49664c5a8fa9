"""Growing a tree when no opener is given: each strategy chooses its own."""

from contextlib import suppress
from typing import NamedTuple

from treegen.builder.aimed_openers import aimed_ranking
from treegen.builder.errors import NoTreeError, naming_remedy, no_opener
from treegen.builder.growing import Grown, grow
from treegen.builder.job_kinds import BestOpenerJob
from treegen.builder.openers import best_openers, by_promise, narrow_ranking
from treegen.builder.trials import OpenerTrials, find_remedy, improve_remedy
from treegen.jobs.runner import Runner
from treegen.solver.greedy import ranked_guesses
from treegen.solver.search import ALL, SHALLOWEST_UP_TO, Greedy
from treegen.solver.searches import search_for
from treegen.solver.weighted import has_long_tail
from treegen.tree.assemble import GamePath, Proof

_COVER_SHORTLIST = 16
_COVERS_COMPARED = 6


class Solution(NamedTuple):
    paths: list[GamePath]
    proven_for: Proof = None


def greedy_tree(runner: Runner, strategy: Greedy, quiet: bool = False) -> Solution:
    """The tree of the first-ranked opener that keeps the limit."""
    solver = runner.solver
    ranked = ranked_guesses(search_for(solver, solver.start), solver.start, strategy)
    return Solution(OpenerTrials(runner, solver.path(ranked), strategy, quiet).next_tree().paths)


def optimal_tree(runner: Runner, is_last: bool) -> Solution:
    if (opener := _proven_opener(runner)) is not None:
        grown = grow(runner, [opener], "optimal")
        return Solution(grown.paths, "all" if grown.proven else None)
    best = aimed_ranking(runner, top=1) if runner.recipe.aim else narrow_ranking(runner, top=1)
    leading = [opener for opener, *_ in best]
    if not (leading or is_last):
        raise no_opener(runner.recipe, proven=False)
    openers = _then_by_promise(runner, leading)
    grown = OpenerTrials(runner, openers, "optimal", quiet=not is_last).next_tree()
    if has_long_tail(runner.solver):  # entropy's tree would take longer, and not be better
        return Solution(grown.paths)
    return _no_worse_than_entropy(runner, grown)


def _then_by_promise(runner: Runner, leading: list[str]) -> list[str]:
    return list(dict.fromkeys([*leading, *by_promise(runner.solver)]))


def covering_tree(runner: Runner, is_last: bool) -> Solution:
    """Openers are tried by their total on the answers alone, which a cover cannot beat."""
    solver, exhaustive = runner.solver, runner.recipe.width == "all"
    promising = by_promise(solver)
    if exhaustive:
        bounds = dict(best_openers(runner, promising, ALL, top=len(promising) or 1))
    else:
        bounds = dict(narrow_ranking(runner, _COVER_SHORTLIST))
    playable = solver.path(solver.matrix.playable.nonzero()[0].tolist())
    openers = dict.fromkeys([*bounds, *promising, *playable])

    def may_beat_the_best(opener: str) -> bool:
        """Only a proof must also try the openers that have no bound."""
        return bounds[opener] < best_total if opener in bounds else exhaustive

    trials = OpenerTrials(runner, openers, "optimal", quiet=not is_last)
    best = trials.next_tree()
    with suppress(NoTreeError):
        for _ in range(len(openers) if exhaustive else _COVERS_COMPARED - 1):
            best_total = solver.total_of(best.paths)
            trials.keep_only(may_beat_the_best)
            rival = trials.next_tree()
            if solver.total_of(rival.paths) < best_total:
                best = rival
    return Solution(best.paths, "all") if exhaustive else _no_worse_than_entropy(runner, best)


def _no_worse_than_entropy(runner: Runner, grown: Grown) -> Solution:
    """Each branch is no worse than entropy's. Without a proof, the opener might still be."""
    solver = runner.solver
    with suppress(NoTreeError):
        rival = greedy_tree(runner, "entropy", quiet=True).paths
        if solver.cost_of(rival) < solver.cost_of(grown.paths):
            grown = grow(runner, rival[0][:1], "optimal")
    return Solution(grown.paths, "opener" if grown.proven else None)


def _proven_opener(runner: Runner) -> str | None:
    """The best opener of all; or None if no proof was asked for and none is quick."""
    solver, width = runner.solver, runner.recipe.width
    if isinstance(width, int):
        return None
    if width == "all" and len(solver.words) > SHALLOWEST_UP_TO:
        best = (
            aimed_ranking(runner, top=1)
            if runner.recipe.aim
            else best_openers(runner, by_promise(solver), ALL, top=1)
        )
        if not best:
            raise _none_works(runner)
        return best[0][0]

    runner.report("Trying for a quick proof", 0, 1)
    found: tuple[str | None, bool] = next(runner.run([BestOpenerJob()]))[1]
    opener, is_proven = found
    if is_proven and opener is None:
        raise _none_works(runner)
    return opener


def _none_works(runner: Runner) -> NoTreeError:
    """The error once a proof has ruled out every opener, with what stands in the first's way."""
    recipe, openers, obstacle = runner.recipe, by_promise(runner.solver), None
    if not openers:
        return no_opener(recipe, proven=True)
    try:
        grow(runner, openers[:1], "optimal")
    except NoTreeError as error:
        obstacle = error.obstacle
    remedy = improve_remedy(runner, find_remedy(runner, openers[:1]), openers)
    return naming_remedy(no_opener(recipe, True, obstacle), recipe, remedy)
