"""Makes a tree from a strategy's games, by replaying each against the plain rules."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from lookup import Tree, treefile
from lookup.patterns import to_text
from lookup.treefile import Fields
from treegen.game.familiar import name_some
from treegen.game.prior import first_tier
from treegen.game.rules import Row, breach, feedback
from treegen.tree.errors import StrategyError
from treegen.tree.packing import Move, pack_nodes
from treegen.tree.recipe import Recipe, record_recipe

GamePath = tuple[str, ...]  # one game's guesses; the last one wins
Proof = Literal["opener", "all"] | None

_MOST_WORDS_NAMED = 8


def assemble(
    paths: Iterable[GamePath], recipe: Recipe, proven_for: Proof = None, optimum: int | None = None
) -> Tree:
    """Return the tree that plays `paths`. Raises StrategyError at the first broken rule.

    `optimum` is the proven least total from this opener on the answers alone, where it is known.
    """
    if not recipe.cover_within:  # a file holds chances only if it wins every word that has one
        recipe = replace(recipe, game=replace(recipe.game, chances=None))
    game, replay = recipe.game, _Replay(recipe)
    for path in paths:
        # A word that comes from a checkpoint is plain text, and must be split again.
        replay.play(tuple(map(game.spelling.normalise, path)) if game.spelling.tiles else path)
    root = replay.finish()

    scored, weighted_mean = first_tier(game), None
    weights = scored.weight_of()
    if scored.weights:
        weighted = sum(weight * replay.turns[word] for word, weight in weights.items())
        weighted_mean = weighted / sum(scored.weights)
    turns = [replay.turns.pop(word) for word in game.answers.words]
    stats = {
        "opener": root.word,
        **score(turns),
        "weighted_mean": weighted_mean,
        "proven": proven_for is not None,
        "proven_for": proven_for,
        "cover": score(list(replay.turns.values())) if replay.turns else None,
        "optimum": optimum,
    }
    nodes = pack_nodes(
        root, game.alphabet, set(game.answers.words), weights if game.chances else None
    )
    return Tree(treefile.pack({**record_recipe(recipe), "stats": stats, **nodes}))


def score(turns: Sequence[int]) -> Fields:
    """Return the figures for games that took `turns` guesses each."""
    games = Counter(turns)
    return treefile.score([games[turn] for turn in range(1, max(turns) + 1)])


class _Replay:
    """Merges games into one tree of moves, and checks each move as it is first met."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.accepted = set(recipe.game.accepted)
        self.never_play = set(recipe.never_play.words if recipe.never_play else ())
        self.limits = dict.fromkeys(recipe.game.accepted, recipe.limit_for(listed=False))
        self.limits |= dict.fromkeys(recipe.game.answers.words, recipe.limit_for(listed=True))
        self.start = Move("")
        self.turns: dict[str, int] = {}

    def play(self, path: GamePath) -> None:
        self._check_words(path)
        move, pattern, answer = self.start, 0, path[-1]
        rows: list[Row] = []
        for word in path:
            if pattern not in move.children:
                if reason := breach(word, rows, self.recipe.game.mode):
                    mode = self.recipe.game.mode
                    raise StrategyError(
                        f"{word} is illegal in {mode} mode {_after(rows)}: {reason}.", path
                    )
                move.children[pattern] = Move(word, pattern)
            move = move.children[pattern]
            if move.word != word:
                raise StrategyError(
                    f"The strategy plays both {move.word} and {word} {_after(rows)}.", path
                )
            if word != answer:
                pattern = feedback(word, answer)
                rows.append((word, pattern))
        move.wins = True
        self.turns[answer] = len(path)

    def finish(self) -> Move:
        if missing := [word for word in self.recipe.words_to_win if word not in self.turns]:
            raise StrategyError(
                f"The strategy does not win {len(missing):,} of the words that it must: "
                f"{name_some(missing, _MOST_WORDS_NAMED)}."
            )
        return self.start.children[0]

    def _check_words(self, path: GamePath) -> None:
        answer = path[-1]
        for word in path:
            if word not in self.accepted:
                raise StrategyError(f"{word} is not an accepted word.", path)
        if answer in path[:-1]:
            raise StrategyError(f"The game for {answer} goes on after the win.", path)
        if answer in self.turns:
            raise StrategyError(f"There are two games for {answer}.", path)
        if barred := self.never_play.intersection(path[:-1]):
            raise StrategyError(f"{min(barred)} is on the never-play list.", path)
        if len(path) > self.limits[answer]:
            raise StrategyError(
                f"{answer} takes {len(path)} guesses, and the limit is {self.limits[answer]}.", path
            )


def _after(rows: list[Row]) -> str:
    clues = " ".join(f"{word}:{to_text(pattern, len(word))}" for word, pattern in rows)
    return f"after {clues}" if rows else "as its opener"
