"""A tree that an export has dropped words from. It knows its loss, so every format can state it."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from lookup import Tree
from lookup.console import counted
from treegen.game.game import Game
from treegen.game.prior import first_tier
from treegen.tree.assemble import GamePath, assemble
from treegen.tree.defaults import listed_alone
from treegen.tree.recipe import read_recipe


class Loss(NamedTuple):
    """Shares are of the games: by the words' chances, or else by the listed answers' weights.

    A dropped word is not lost if it is still played, as a guess on the way to other words.
    """

    words: int
    dropped: int
    lost: int
    dropped_share: Fraction
    lost_share: Fraction
    has_chances: bool

    def describe(self) -> str:
        drops = f"This export drops {self.dropped:,} of {counted(self.words, 'word')}"
        basis = "by the words' chances" if self.has_chances else "among the listed answers"
        cannot = f"can no longer win {_percent(self.lost_share)} of games"
        if not self.dropped_share:
            return (
                f"{drops}, but no listed answer. If the game may pick any word, it can no longer "
                f"win {_percent(Fraction(self.lost, self.words))} of them."
            )
        if self.lost_share == self.dropped_share:
            return f"{drops}, so it {cannot}, {basis}."
        return (
            f"{drops}, which are the answer in {_percent(self.dropped_share)} of games, {basis}. "
            f"It still plays some of them as guesses, and {cannot}."
        )


class SmallerTree(Tree):
    """Some games of `whole`, played exactly as before. `game` has the lists to go with them."""

    def __init__(self, whole: Tree, games: list[GamePath], game: Game) -> None:
        recipe = replace(read_recipe(whole), game=game, cover_within=None)
        super().__init__(bytes(assemble(games, recipe)))
        self.loss = _loss(whole, games)


def answers_alone(tree: Tree) -> Tree:
    if tree.stats["cover"] is None:
        return tree
    games = list(tree.paths(answers_only=True))
    return SmallerTree(tree, games, listed_alone(read_recipe(tree).game))


def losses(*trees: Tree) -> list[str]:
    """Return a sentence for each of `trees` that has had words dropped."""
    return [tree.loss.describe() for tree in trees if isinstance(tree, SmallerTree)]


def _loss(whole: Tree, games: list[GamePath]) -> Loss:
    game, every = read_recipe(whole).game, set(whole.paths())
    weights = first_tier(game).weight_of()

    def share(paths: set[GamePath]) -> Fraction:
        return Fraction(sum(weights.get(path[-1], 0) for path in paths), sum(weights.values()))

    dropped = every.difference(games)
    lost = dropped - {path[:end] for path in games for end in range(1, len(path))}
    has_chances = game.chances is not None
    return Loss(len(every), len(dropped), len(lost), share(dropped), share(lost), has_chances)


def _percent(share: Fraction) -> str:
    """Rounded up, so that a loss never shows as 0%."""
    return f"{math.ceil(share * 10_000) / 100:g}%"
