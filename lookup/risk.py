"""What a tree can lose, read from the tree itself, in the words that every command uses."""

from lookup import treefile
from lookup.console import counted
from lookup.internals import internals
from lookup.tree import Tree


def describe_risk(tree: Tree) -> str:
    """Return a sentence on the words that take more than the game's limit, or nothing."""
    limit = tree.recipe["max_guesses"]
    if not any(count_misses(tree.stats, limit)):
        return ""
    return f"This tree loses {describe_misses(tree.stats, limit, miss_chance(tree, limit))}."


def count_misses(stats: treefile.Fields, limit: int) -> tuple[int, int]:
    """Return how many listed answers, and how many other words, take more than `limit` guesses."""
    others = stats["cover"]["histogram"] if stats["cover"] else []
    return sum(stats["histogram"][limit:]), sum(others[limit:])


def describe_misses(stats: treefile.Fields, limit: int, chance: float | None) -> str:
    """Return a phrase such as `381 of 14,855 words, about 1 game in 4,900`."""
    listed, others = count_misses(stats, limit)
    words = counted(stats["answers"] + (stats["cover"]["answers"] if stats["cover"] else 0), "word")
    if not (listed or others):
        return f"none of {words}"
    text = f"{listed + others:,} of {words}"
    if listed and stats["cover"]:
        text += f", including {counted(listed, 'listed answer')}"
    if chance:
        return f"{text}, about {one_game_in(chance)}"
    return text if listed else f"{text}, but no listed answer"


def miss_chance(tree: Tree, limit: int) -> float | None:
    """Return the chance of more than `limit` guesses, or None if some such word has no chance."""
    if "chances" not in tree.recipe and count_misses(tree.stats, limit)[1]:
        return None
    return sum(chance_by_turn(tree)[limit:])


def chance_by_turn(tree: Tree) -> list[float]:
    """Return the chance that a game takes 1, 2, 3... guesses, by the tree's own weights."""
    weights = internals(tree).weight_by_turn()
    whole = sum(weights) or 1
    return [weight / whole for weight in weights]


def one_game_in(chance: float) -> str:
    if chance > 0.1:
        return f"{chance:.0%} of games"
    return f"1 game in {float(f'{1 / chance:.2g}'):,.0f}"
