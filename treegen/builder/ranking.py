"""`rank_openers`: the best first words, by a strategy's own measure."""

import os
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from lookup import InputError
from treegen.builder.errors import no_opener, no_tree
from treegen.builder.falling_back import first_that_works
from treegen.builder.job_kinds import Costs
from treegen.builder.openers import best_openers, comparing_width, ranked_openers
from treegen.builder.running import open_runner
from treegen.game.builtin import BUILTINS
from treegen.game.game import Game
from treegen.game.loading import GameSource, ListSource, as_game, load_list
from treegen.jobs.progress import Reporter, notices
from treegen.jobs.runner import Runner
from treegen.solver.problem import whole_game
from treegen.solver.promise import by_promise
from treegen.solver.scores import greedy_order, score_guesses
from treegen.solver.search import UNWINNABLE
from treegen.tree.defaults import Cover, recipes_for
from treegen.tree.recipe import Recipe, Strategy, Width

_WORDS_NAMED = 10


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
    miss_shares: tuple[float, ...]
    _recipe: Recipe = field(repr=False)  # with the defaults that applied, for the command to name


def rank_openers(
    game: GameSource | None = None,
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
    among: ListSource | None = None,
    cover_within: Cover = None,
) -> Ranking:
    """The `top` best openers. Under `optimal`, raises NoTreeError if none meets the options.

    Only `width="all"` gives a proof. With `among`, only those words are ranked. The rest are the
    options of `treegen openers`.
    """
    game = as_game(game)
    if top < 1:
        raise InputError("--top must be at least 1.")
    chosen = None if among is None else set(load_among(among, game))
    recipes = recipes_for(
        game, strategy, width, (), cover_within, never_play, aim, miss_cost, chosen or ()
    )

    def attempt(recipe: Recipe, _: bool) -> Ranking:
        problem = whole_game(recipe)
        if strategy != "optimal":  # its measure looks at the first tier alone
            problem = problem.without_others()
        with open_runner(problem, jobs, progress, checkpoint, scheduler, recipes[0]) as runner:
            return _rank(runner, strategy, top, chosen)

    return first_that_works(recipes, attempt)


def _rank(runner: Runner, strategy: Strategy, top: int, chosen: set[str] | None) -> Ranking:
    solver, recipe, scores = runner.solver, runner.recipe, _score_openers(runner)
    objective = solver.objective
    miss_shares: tuple[float, ...] = ()
    if strategy == "optimal":
        # Without a price, a miss costs more than any total, so the two can be told apart again.
        costs = {word: divmod(cost, UNWINNABLE) for word, cost in _least_costs(runner, top, chosen)}
        weight, at_stake = objective.weight(solver.start), int(objective.miss_weights.sum())
        order = [scores[w]._replace(total=t, mean=t / weight) for w, (_, t) in costs.items()]
        if recipe.aim and not recipe.miss_cost:
            miss_shares = tuple(missed / at_stake for missed, _ in costs.values())
    elif len(solver.words) == 1:
        order = [scores[solver.words[0]]]
    else:
        ranked = greedy_order(solver, solver.start, strategy)
        order = [scores[solver.guesses[guess]] for guess in ranked]
    proven = strategy == "optimal" and recipe.width == "all"
    if chosen is not None:
        order = [opener for opener in order if opener.word in chosen]
        scores = {word: opener for word, opener in scores.items() if word in chosen}
        allowed = _allowed_openers(strategy, chosen, scores)
        _check_left_out(recipe, allowed, order, top, proven)
    if not order:
        raise no_opener(recipe, proven)
    best, worst = tuple(order[:top]), tuple(order[top:][-top:])
    every = tuple(scores.values())
    return Ranking(strategy, best, worst, len(order), proven, every, miss_shares, recipe)


def load_among(source: ListSource, game: Game) -> tuple[str, ...]:
    """Return the words of a list, or those typed with commas or spaces. Each must be accepted."""
    if isinstance(source, str) and source not in ("-", *BUILTINS) and not os.path.exists(source):
        typed = source.replace(",", " ").split()
        looks_like_words = {len(game.spelling.normalise(word)) for word in typed} == {game.length}
        if typed and ("," in source or (looks_like_words and "." not in source)):
            return tuple(sorted({game.accepted_word(word, "opener") for word in typed}))
    words = load_list(source, "answers", spelling=game.spelling, length=game.length)
    for note in words.notes:
        notices.info(note)
    if unknown := sorted(set(words.words).difference(game.accepted)):
        raise InputError(
            f"--among has words that are not in the list {game.guesses.name}: {_some(unknown)}. "
            "Take them out, or use a guess list that holds them."
        )
    return words.words


def _allowed_openers(strategy: Strategy, chosen: set[str], scores: dict[str, Opener]) -> set[str]:
    """Return the chosen words that a ranking can hold, and name the others with the reason."""
    probes = {word for word, opener in scores.items() if opener.probe}
    left_out = {"are on the never-play list": chosen.difference(scores)}
    if strategy == "positional":
        left_out["are not answers, and positional plays only answers"] = probes
    else:
        useless = {word for word in probes if scores[word].largest_share == 1}
        left_out["get the same colours from every answer"] = useless
    notes = [
        f"Left out, as they {reason}: {_some(sorted(words))}."
        for reason, words in left_out.items()
        if words
    ]
    if not (allowed := chosen.difference(*left_out.values())):
        raise InputError("\n".join([*notes, "No word of --among is left. Give some others."]))
    for note in notes:
        notices.info(note)
    return allowed


def _check_left_out(
    recipe: Recipe, chosen: set[str], order: list[Opener], top: int, proven: bool
) -> None:
    """Name the chosen words that have no place in a ranking which has room for them."""
    missing = sorted(chosen.difference(opener.word for opener in order))
    if not order:
        raise no_tree(recipe, _some(missing, " or "), proven, None)
    if missing and len(order) < top:
        notices.info(f"Left out, as no tree was found that opens with them: {_some(missing)}.")


def _some(words: list[str], between: str = ", ") -> str:
    more = len(words) - _WORDS_NAMED
    return between.join([*words[:_WORDS_NAMED], *([f"{more:,} more"] if more > 0 else [])])


def _score_openers(runner: Runner) -> dict[str, Opener]:
    solver, answers = runner.solver, set(runner.solver.problem.candidates.words)
    scores = score_guesses(solver, solver.objective.scored_part(solver.start))
    columns = scores.entropy, scores.share_left, scores.largest_share, scores.positional
    rows = zip(solver.guesses, scores.legal.tolist(), *(c.tolist() for c in columns), strict=True)
    return {
        word: Opener(word, word not in answers, *figures)
        for word, legal, *figures in sorted(rows)
        if legal or answers == {word}
    }


def _least_costs(runner: Runner, top: int, chosen: Collection[str] | None) -> Costs:
    solver = runner.solver
    if len(solver.words) == 1:
        return [(solver.words[0], int(solver.weights[0]))]
    if chosen is None:
        return ranked_openers(runner, top)
    openers = [word for word in by_promise(solver) if word in chosen]
    return best_openers(runner, openers, comparing_width(runner), top)
