"""`simulate`: a strategy or a tree, played against chosen answers."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from lookup import InputError, Tree, load, treefile
from lookup.internals import internals
from treegen.coach.asking import Question, ask
from treegen.coach.setting import for_play
from treegen.game.familiar import is_offensive
from treegen.game.game import Game
from treegen.game.loading import GameSource, ListSource, as_game, load_game
from treegen.game.prior import first_tier
from treegen.game.rules import Row, breach, feedback, rows_for
from treegen.jobs.progress import Progress, Reporter
from treegen.jobs.runner import Runner
from treegen.solver.advising import best_guesses
from treegen.solver.budget import Budget, for_move
from treegen.solver.objective import Objective
from treegen.solver.position import Position
from treegen.solver.problem import Problem, after_rows
from treegen.solver.ranking import Guarantee
from treegen.solver.solver import Solver
from treegen.tree.assemble import GamePath
from treegen.tree.defaults import recipes_for
from treegen.tree.files import TreeSource, as_tree
from treegen.tree.recipe import Strategy, Width, read_recipe
from treegen.tree.walking import walk_to


class Played(NamedTuple):
    """`guesses` end with the answer, unless a tree had no move left, or 50 were played."""

    answer: str
    guesses: tuple[str, ...]
    lost: bool  # past the limit, or never found


@dataclass(frozen=True)
class Simulation:
    """`total`, `mean` and `histogram` are over the games in which the answer was found at all."""

    strategy: str  # or "tree"
    opener: str
    total: int
    mean: float | None
    weighted_mean: float | None
    histogram: tuple[int, ...]
    lost: int
    narrowed: bool  # some move of `optimal` is not proven best
    games: tuple[Played, ...]


def simulate(
    game: GameSource | None = None,
    answers: str | Iterable[str] | None = None,
    *,
    opener: str | Sequence[str] = (),
    strategy: Strategy = "optimal",
    tree: TreeSource | None = None,
    width: Width = None,
    never_play: ListSource | None = None,
    jobs: int | None = None,
    progress: Reporter | None = None,
) -> Simulation:
    """Play `strategy`, or else `tree`, against `answers`: any accepted words, or every answer.

    A strategy plays on past the limit, and turns to the accepted words when no answer fits.
    Without `game`, a tree plays its own. With no game, tree or option of a search, the tree is that
    of `load()`. Where words have chances, every accepted word is an answer.
    """
    if (
        game is None
        and tree is None
        and strategy == "optimal"
        and not (opener or width or never_play)
    ):
        tree = load()
    tree = None if tree is None else as_tree(tree)
    game = read_recipe(tree).game if game is None and tree is not None else as_game(game)
    secrets = _secrets(game, answers)
    if tree is not None:
        if opener:
            raise InputError("A tree has its own opener. Give an opener or a tree, not both.")
        _check_tree(tree, game)
        return _summarise(game, "tree", [(word, walk_to(tree, word)) for word in secrets])
    recipe = for_play(recipes_for(game, strategy, width, opener, never_play=never_play)[0])
    games = _play_from(after_rows(recipe, ()).counted_part(), sorted(set(secrets)), jobs, progress)
    paths = [(word, games.paths[word]) for word in secrets]
    simulation = _summarise(game, strategy, paths)
    opening = ",".join(recipe.opener) or simulation.opener
    return replace(simulation, opener=opening, narrowed=games.narrowed)


def draw_answers(game: Game, count: int, seed: int) -> list[str]:
    """Different listed answers; or where words have chances, any words, each by its chance."""
    if count < 1:
        raise InputError("--sample must be 1 or more.")
    words = first_tier(game).where(lambda word: not is_offensive(word)) or first_tier(game)
    generator, count = random.Random(seed), min(count, len(words))
    if game.chances:
        return generator.choices(words.words, words.weights, k=count)
    return generator.sample(words.words, count)


def game_of(tree: Tree, *, fold: bool = False, **given: Any) -> Game:
    """The tree's own game, but for the options of `load_game` that are given."""
    own = read_recipe(tree).game
    options = {name: getattr(own, name) for name in ("answers", "guesses", "mode", "max_guesses")}
    options |= {"language": own.spelling.language, "fold": fold or own.spelling.fold}
    options["tiles"] = own.spelling.tiles
    game = load_game(**options | given)
    game = replace(game, is_open=game.is_open or own.is_open)
    return game if game.chances or "answers" in given else replace(game, chances=own.chances)


def _secrets(game: Game, answers: str | Iterable[str] | None) -> Sequence[str]:
    if answers is None:
        return first_tier(game).words
    typed = [answers] if isinstance(answers, str) else answers
    if not (words := [game.accepted_word(word, "answer") for word in typed]):
        raise InputError("Give at least one answer to play against.")
    return words


def _check_tree(tree: Tree, game: Game) -> None:
    name = internals(tree).name
    if tree.length != game.length:
        raise InputError(
            f"{name} is for words of {tree.length} letters, and the answers have "
            f"{game.length}. Give a tree and lists of one game."
        )
    if treefile.MODES.index(tree.recipe["mode"]) < treefile.MODES.index(game.mode):
        raise InputError(
            f"{name} is for {tree.recipe['mode']} mode, so its moves may break {game.mode} "
            "mode. Give a tree that was built for it."
        )


class _Games:
    """The games of some secrets, by one strategy. A path ends early where no candidate fits."""

    def __init__(self) -> None:
        self.paths: dict[str, GamePath] = {}
        self.narrowed = False

    def move(
        self, position: Position, secrets: Sequence[str], solver: Solver
    ) -> list[tuple[Position, list[str]]]:
        """Play one guess. Returns each bucket that still holds secrets, with them."""
        guess = self._choose(solver, position)
        word, path = solver.guesses[guess], solver.path((*position.played, guess))
        self.paths.update(dict.fromkeys(secrets, path))
        by_pattern = defaultdict(list)
        for secret in secrets:
            by_pattern[feedback(word, secret)].append(secret)
        return [
            (bucket, left)
            for bucket in solver.split(position, guess)
            if (left := by_pattern[feedback(word, solver.words[bucket.words[0]])])
        ]

    def finish(self, position: Position, secrets: Sequence[str], solver: Solver) -> int:
        """Play to the end. Returns how many games that was."""
        for bucket, left in self.move(position, secrets, solver):
            if len(bucket.played) < treefile.MAX_GUESSES:
                self.finish(bucket, left, solver)
        return len(secrets)

    def _choose(self, solver: Solver, position: Position) -> int:
        recipe, played = solver.recipe, solver.path(position.played)
        witness = solver.words[position.words[0]]
        if played and len(position.words) == 1:
            return solver.column_of[witness]
        if len(played) < len(recipe.opener):
            fixed = recipe.opener[len(played)]
            if not breach(fixed, rows_for(played, witness), recipe.game.mode):
                return solver.column_of[fixed]
        if recipe.greedy:
            position = position.within(treefile.MAX_GUESSES)

        def budget_for(objective: Objective, here: Position) -> Budget:
            return for_move(objective, here, recipe.width, 8 if objective.is_plain(here) else 1)

        [best] = best_guesses(solver, position, 1, budget_for).best
        if not recipe.greedy and best.guarantee < Guarantee.BEST:
            self.narrowed = True
        return best.guess


def _play_from(
    problem: Problem, secrets: Sequence[str], jobs: int | None, progress: Reporter | None
) -> _Games:
    games = _Games()
    with Runner(problem, jobs) as runner:
        buckets = ask(runner, partial(games.move, runner.solver.start, secrets))
        done, total = 0, sum(len(left) for _, left in buckets)
        for _, count in runner.run(Question(partial(games.finish, *each)) for each in buckets):
            done += count
            if progress:
                progress(Progress(f"Playing {games.paths[secrets[0]][0]}", done, total))
    for rows, unlisted in _unfinished(games.paths).items():
        further = _play_from(after_rows(problem.recipe, rows), unlisted, jobs, None)
        games.paths |= further.paths
        games.narrowed |= further.narrowed
    return games


def _unfinished(paths: dict[str, GamePath]) -> dict[tuple[Row, ...], list[str]]:
    unfinished = defaultdict(list)
    for secret, path in paths.items():
        if path[-1] != secret and len(path) < treefile.MAX_GUESSES:
            unfinished[tuple(rows_for(path, secret))].append(secret)
    return unfinished


def _summarise(game: Game, strategy: str, paths: Sequence[tuple[str, GamePath]]) -> Simulation:
    found = [(word, len(path)) for word, path in paths if path[-1] == word]
    games = tuple(
        Played(word, path, lost=path[-1] != word or len(path) > game.max_guesses)
        for word, path in paths
    )
    counts = Counter(turns for _, turns in found)
    total, lost = sum(turns for _, turns in found), sum(played.lost for played in games)
    scored = first_tier(game)
    weights = scored.weight_of() if scored.weights else {}
    weight = sum(weights.get(word, 0) for word, _ in found)
    weighted_total = sum(weights.get(word, 0) * turns for word, turns in found)
    return Simulation(
        strategy,
        opener=paths[0][1][0],
        total=total,
        mean=total / len(found) if found else None,
        weighted_mean=weighted_total / weight if weight else None,
        histogram=tuple(counts[turns] for turns in range(1, max(counts, default=0) + 1)),
        lost=lost,
        narrowed=False,
        games=games,
    )
