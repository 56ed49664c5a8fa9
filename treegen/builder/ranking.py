"""`rank_openers`: the best first words, by a strategy's own measure."""

import os
from dataclasses import dataclass, field
from typing import NamedTuple

from lookup import InputError
from treegen.builder.aimed_openers import aimed_ranking
from treegen.builder.errors import no_opener
from treegen.builder.job_kinds import Totals
from treegen.builder.openers import best_openers, by_promise, narrow_ranking
from treegen.builder.running import open_runner
from treegen.game.loading import GameSource, ListSource, as_game
from treegen.jobs.progress import Reporter
from treegen.jobs.runner import Runner
from treegen.solver.problem import whole_game
from treegen.solver.scores import score_guesses
from treegen.solver.search import ALL
from treegen.solver.searches import search_for
from treegen.tree.recipe import Strategy, Width, make_tree_recipe


class Opener(NamedTuple):
    """A first word's scores. All but `positional` go by weight in a weighted game."""

    word: str
    probe: bool  # it is no answer, so it cannot win at once
    entropy: float  # in bits
    share_left: float  # the share of the answers that is expected to remain
    largest_share: float  # the share in its largest bucket
    positional: float
    total: int | None = None  # this and `mean` are known only under `optimal`
    mean: float | None = None


@dataclass(frozen=True)
class Ranking:
    """`best` and `worst` both run from better to worse. Under `optimal`, `worst` is empty.

    `proven` says that the totals are the least possible, and that no other opener beats them.
    `scores` has the greedy scores of every opener that may be played, in alphabetical order.
    Under an aim, `miss_shares` has the share of the weight that each of `best` misses. With a miss
    cost, it is empty, and the totals and means include that cost.
    """

    strategy: Strategy
    best: tuple[Opener, ...]
    worst: tuple[Opener, ...]
    ranked: int  # how many openers were ranked
    proven: bool
    scores: tuple[Opener, ...] = field(repr=False)
    miss_shares: tuple[float, ...] = ()


def rank_openers(
    game: GameSource,
    *,
    top: int = 10,
    strategy: Strategy = "optimal",
    width: Width = None,
    never_play: ListSource | None = None,
    jobs: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    progress: Reporter | None = None,
    aim: int | None = None,
    miss_cost: int | None = None,
) -> Ranking:
    """The `top` best openers. Under `optimal`, raises NoTreeError if none keeps the game's limit.

    Only `width="all"` gives a proof. The rest are the options of `treegen openers`.
    """
    game = as_game(game)
    if top < 1:
        raise InputError("--top must be at least 1.")
    recipe = make_tree_recipe(
        game, strategy, width, never_play=never_play, aim=aim, miss_cost=miss_cost
    )
    with open_runner(whole_game(recipe), jobs, progress, checkpoint, scheduler) as runner:
        scores = _score_openers(runner)
        solver, weight = runner.solver, int(runner.solver.weights.sum())
        miss_shares: tuple[float, ...] = ()
        if strategy == "optimal":
            totals, miss_shares = _best_totals(runner, top)
            order = [
                scores[word]._replace(total=total, mean=total / weight) for word, total in totals
            ]
        elif len(solver.words) == 1:
            order = [scores[solver.words[0]]]
        else:
            ranked = search_for(solver, solver.start).ranked(solver.start, strategy)
            order = [scores[solver.guesses[guess]] for guess in ranked]
        if not order:
            raise no_opener(recipe, proven=strategy == "optimal" and width == "all")
    proven = strategy == "optimal" and width == "all"
    best, worst = tuple(order[:top]), tuple(order[top:][-top:])
    return Ranking(strategy, best, worst, len(order), proven, tuple(scores.values()), miss_shares)


def _score_openers(runner: Runner) -> dict[str, Opener]:
    solver, answers = runner.solver, set(runner.solver.words)
    scores = score_guesses(solver, solver.start)
    columns = scores.entropy, scores.share_left, scores.largest_share, scores.positional
    rows = zip(solver.guesses, scores.legal.tolist(), *(c.tolist() for c in columns), strict=True)
    return {
        word: Opener(word, word not in answers, *figures)
        for word, legal, *figures in sorted(rows)
        if legal or answers == {word}
    }


def _best_totals(runner: Runner, top: int) -> tuple[Totals, tuple[float, ...]]:
    """The best openers with their totals, and what `Ranking` has as `miss_shares`."""
    solver, recipe = runner.solver, runner.recipe
    if len(solver.words) == 1:
        return [(solver.words[0], int(solver.weights[0]))], ()
    if recipe.aim:
        best, weight = aimed_ranking(runner, top), int(solver.weights.sum())
        if recipe.miss_cost:
            return [(word, total + solver.miss_cost * missed) for word, missed, total in best], ()
        return [(each.word, each.total) for each in best], tuple(e.missed / weight for e in best)
    if recipe.width == "all":
        return best_openers(runner, by_promise(solver), ALL, top), ()
    return narrow_ranking(runner, top), ()
