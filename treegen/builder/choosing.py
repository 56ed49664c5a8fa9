"""Growing a tree when no opener is given: each strategy chooses its own."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from treegen.builder.branches import NARROW_WIDTH
from treegen.builder.errors import ANY_OPENER, NoTreeError, Obstacle, no_tree
from treegen.builder.growing import Grown, grow
from treegen.builder.openers import best_openers, by_promise, first_viable
from treegen.jobs.runner import Runner
from treegen.kernels.state import ALL
from treegen.solver.search import SHALLOWEST_UP_TO, UNLIMITED, Greedy, OverBudget
from treegen.solver.solver import Solver
from treegen.solver.strategies import ranked_guesses
from treegen.tree.assemble import Path, Proof
from treegen.tree.recipe import Strategy

_QUICK_PROOF_ANSWERS = 600
_QUICK_PROOF_BUDGET = 150_000_000
_SHORTLIST = 24
_SHORTLIST_PAIRS = 1_000_000_000  # openers tried, times answers, times guesses
_COVER_SHORTLIST = 16
_COVERS_COMPARED = 6
_MAX_FALSE_STARTS = 10


class Solution(NamedTuple):
    paths: list[Path]
    proven_for: Proof = None


def greedy_tree(runner: Runner, strategy: Greedy) -> Solution:
    """From the first-ranked opener whose tree keeps the limit."""
    engine = runner.engine
    ranked = ranked_guesses(engine, engine.searcher(engine.start), engine.start, strategy)
    return Solution(next(_viable_trees(runner, list(engine.path(ranked)), strategy)).paths)


def optimal_tree(runner: Runner) -> Solution:
    opener = _proven_opener(runner)
    if opener is not None:
        grown = grow(runner, [opener], "optimal")
        return Solution(grown.paths, "all" if grown.proven else None)

    engine, openers = runner.engine, [word for word, _ in narrow_ranking(runner, top=1)]
    if not openers:
        grown = next(_viable_trees(runner, by_promise(engine), "optimal"))
    else:
        grown = grow(runner, openers, "optimal")
    return _no_worse_than_entropy(runner, grown)


def covering_tree(runner: Runner) -> Solution:
    """Openers are tried by their total on the answers alone, which a cover cannot beat."""
    engine, exhaustive = runner.engine, runner.recipe.width == "all"
    promising = by_promise(engine)
    if exhaustive:
        bounds = dict(best_openers(runner, promising, ALL, top=len(promising) or 1))
    else:
        bounds = dict(narrow_ranking(runner, _COVER_SHORTLIST))
    playable = engine.path(engine.board.matrix.playable.nonzero()[0].tolist())
    openers = list(dict.fromkeys([*bounds, *promising, *playable]))

    trees = _viable_trees(runner, openers, "optimal")
    best = next(trees)
    with suppress(NoTreeError):
        for _ in range(len(openers) if exhaustive else _COVERS_COMPARED - 1):
            cost = engine.cost(best.paths)
            openers[:] = [
                word for word in openers if bounds.get(word, 0 if exhaustive else cost) < cost
            ]
            best = min(best, next(trees), key=lambda grown: engine.cost(grown.paths))
    return Solution(best.paths, "all") if exhaustive else _no_worse_than_entropy(runner, best)


def narrow_ranking(runner: Runner, top: int) -> list[tuple[str, int]]:
    """The best of the most promising openers, by a narrow search."""
    engine, width = runner.engine, runner.recipe.width
    pairs = engine.board.answers * len(engine.guesses)
    shortlist = max(2, min(_SHORTLIST, _SHORTLIST_PAIRS // pairs))
    if isinstance(width, int):
        shortlist = width
    openers = by_promise(engine)[: max(shortlist, 5 * top if top > 1 else 0)]
    return best_openers(runner, openers, width if isinstance(width, int) else NARROW_WIDTH, top)


def _viable_trees(runner: Runner, openers: list[str], strategy: Strategy) -> Iterator[Grown]:
    """The tree of each opener that keeps the limit, taken off `openers` in turn; then an error."""
    probes, proven, false_starts = strategy != "positional", strategy != "positional", 0
    exhaustive, screening = strategy == "optimal" and runner.recipe.width == "all", True
    obstacle: Obstacle | None = None
    opener = next(iter(openers), None)  # the first usually works, so it is not screened
    while opener is not None:
        del openers[: openers.index(opener) + 1]
        try:
            yield grow(runner, [opener], strategy)
        except NoTreeError as error:
            obstacle, proven = obstacle or error.obstacle, proven and error.proven
            false_starts += 1
            if false_starts > _MAX_FALSE_STARTS and runner.recipe.width != "all":
                raise no_opener(runner.engine, False, obstacle) from None
        if screening:
            opener, certain = first_viable(runner, openers, probes)
            # The screen may give up on an opener, and a proof cannot pass over that one.
            screening = certain or not exhaustive
            proven = proven and (certain or exhaustive)
        if not screening:
            opener = next(iter(openers), None)
    raise no_opener(runner.engine, proven, obstacle)


def _no_worse_than_entropy(runner: Runner, grown: Grown) -> Solution:
    """Each branch is no worse than entropy's. Without a proof, the opener might still be."""
    engine = runner.engine
    with suppress(NoTreeError):
        rival = greedy_tree(runner, "entropy").paths
        if engine.cost(rival) < engine.cost(grown.paths):
            grown = grow(runner, rival[0][:1], "optimal")
    return Solution(grown.paths, "opener" if grown.proven else None)


def _proven_opener(runner: Runner) -> str | None:
    """The best opener of all; or None if no proof was asked for and none is quick."""
    engine, width = runner.engine, runner.recipe.width
    answers = len(engine.words)
    if width == "all" and answers > SHALLOWEST_UP_TO:
        best = best_openers(runner, by_promise(engine), ALL, top=1)
        if not best:
            raise no_opener(engine, proven=True)
        return best[0][0]
    if isinstance(width, int) or answers > _QUICK_PROOF_ANSWERS:
        return None
    searcher = engine.searcher(engine.start, budget=UNLIMITED if width else _QUICK_PROOF_BUDGET)
    try:
        choice = searcher.best_guess(engine.start)
    except OverBudget:
        return None
    if choice is None:
        raise no_opener(engine, proven=True)
    return engine.guesses[choice[0]]


def no_opener(engine: Solver, proven: bool, obstacle: Obstacle | None = None) -> NoTreeError:
    return no_tree(engine.recipe, ANY_OPENER, proven, obstacle)
