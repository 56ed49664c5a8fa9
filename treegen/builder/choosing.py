"""Growing a tree when no opener is given: each strategy chooses its own."""

from contextlib import suppress
from typing import NamedTuple

from treegen.builder.errors import NoTreeError, naming_remedy, no_opener
from treegen.builder.growing import Grown, grow
from treegen.builder.job_kinds import BestOpenerJob
from treegen.builder.openers import ranked_openers
from treegen.builder.trials import OpenerTrials, find_remedy, improve_remedy
from treegen.jobs.runner import Runner
from treegen.solver.greedy import ranked_guesses
from treegen.solver.promise import by_promise
from treegen.solver.search import SHALLOWEST_UP_TO
from treegen.tree.assemble import GamePath, Proof
from treegen.tree.recipe import Greedy

_ENTROPY_OPENERS = 100  # if all these lose a word, a search for one that does not takes too long


class Solution(NamedTuple):
    paths: list[GamePath]
    proven_for: Proof = None


def greedy_tree(
    runner: Runner, strategy: Greedy, quiet: bool = False, most: int | None = None
) -> Solution:
    """The tree of the first-ranked opener that keeps the limit, of at `most` so many."""
    solver = runner.solver
    ranked = solver.path(ranked_guesses(solver, solver.start, strategy))[:most]
    return Solution(OpenerTrials(runner, ranked, strategy, quiet).next_tree().paths)


def optimal_tree(runner: Runner, is_last: bool) -> Solution:
    """Unless the recipe `is_last` of those to try, it is not worth more than its best openers."""
    solver = runner.solver
    opener, is_proven = _best_opener(runner)
    if opener is not None and is_proven:
        grown = grow(runner, [opener], "optimal")
        return Solution(grown.paths, "all" if grown.proven else None)
    if opener is None and not is_last:
        raise no_opener(runner.recipe, is_proven)
    if is_proven:
        raise _none_works(runner)

    openers = dict.fromkeys([*filter(None, [opener]), *by_promise(solver)])
    grown = OpenerTrials(runner, openers, "optimal", quiet=not is_last).next_tree()
    if not solver.objective.has_long_tail:  # or entropy's tree would take longer, and not be better
        grown = _no_worse_than_entropy(runner, grown)
    return Solution(grown.paths, "opener" if grown.proven else None)


def _best_opener(runner: Runner) -> tuple[str | None, bool]:
    """The best opener found, and whether it is proven that no other is better, or that none is."""
    width = runner.recipe.width
    if width is None or (width == "all" and len(runner.solver.words) <= SHALLOWEST_UP_TO):
        runner.report("Trying for a quick proof", 0, 1)
        [(_, (opener, is_proven))] = runner.run([BestOpenerJob()])
        if is_proven:
            return opener, True
    best = ranked_openers(runner, top=1)
    return best[0][0] if best else None, width == "all"


def _no_worse_than_entropy(runner: Runner, grown: Grown) -> Grown:
    """Each branch is no worse than entropy's. Without a proof, its opener may be better."""
    cost_of = runner.solver.objective.cost_of
    with suppress(NoTreeError):
        rival = greedy_tree(runner, "entropy", quiet=True, most=_ENTROPY_OPENERS).paths
        if cost_of(rival) < cost_of(grown.paths):
            return grow(runner, rival[0][:1], "optimal")
    return grown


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
