"""The words for which a tree takes too long."""

from typing import NamedTuple

from lookup import Tree
from treegen.game.prior import first_tier
from treegen.tree.recipe import read_recipe


class Miss(NamedTuple):
    """`chance` is None for a word that the tree's lists give no chance of being the answer."""

    word: str
    guesses: int
    chance: float | None


def find_misses(tree: Tree, limit: int) -> list[Miss]:
    """Return the words that `tree` wins only after more than `limit` guesses, likeliest first."""
    weight_of = first_tier(read_recipe(tree).game).weight_of()
    whole = sum(weight_of.values())
    misses = [
        Miss(word, len(path), weight_of[word] / whole if word in weight_of else None)
        for path in tree.paths()
        if len(path) > limit
        for word in path[-1:]
    ]
    return sorted(misses, key=lambda miss: (-(miss.chance or 0), miss.word))


def aim_of(tree: Tree) -> int:
    """Return the tree's aim. For a tree without one, a miss is a game past the game's limit."""
    aim: int = tree.recipe.get("aim") or tree.recipe["max_guesses"]
    return aim
