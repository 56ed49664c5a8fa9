"""A tree's figures, as `build`, `stats` and `import` print them."""

import sys
from collections.abc import Sequence

from lookup import Tree
from lookup.console import counted
from lookup.treefile import Fields
from treegen.tree.recipe import Recipe, read_recipe

_BAR_WIDTH = 40


def print_summary(tree: Tree) -> None:
    """What the tree wins, what is proven of it, the lists that it is for, and its histogram."""
    recipe, stats = read_recipe(tree), tree.stats
    lines = [
        f"{headline(stats)} {_proof(stats, recipe)}".rstrip(),
        recipe.game.describe(),
        _weighted_mean(stats),
        other_words(stats, len(recipe.game.accepted)),
        _gap(stats, recipe),
    ]
    print("\n".join(line for line in lines if line))
    print()
    print_histogram(stats["histogram"])


def headline(stats: Fields) -> str:
    answers = f"all {stats['answers']:,} answers" if stats["answers"] > 1 else "the one answer"
    return f"{stats['opener']} wins {answers} {_score(stats)}."


def other_words(stats: Fields, accepted: int) -> str:
    """How the accepted words that are not answers fare. Empty if there are none."""
    others, cover = accepted - stats["answers"], stats["cover"]
    words = counted(others, "other accepted word")
    if cover is None:
        return f"The {words} may be lost: --cover-within N wins them too." if others > 0 else ""
    if cover["answers"] < others:
        return f"It wins {cover['answers']:,} of the {words} {_score(cover)}. The rest may be lost."
    return f"It also wins {'all' if others > 1 else 'the'} {words} {_score(cover)}."


def cover_gap(stats: Fields) -> int | None:
    """The guesses that a cover adds to the answers' total, where their optimum is known."""
    return None if stats["optimum"] is None else int(stats["total"] - stats["optimum"])


def print_histogram(histogram: Sequence[int]) -> None:
    """A bar for the games won in 1, 2, 3... guesses."""
    block = "█" if (getattr(sys.stdout, "encoding", "") or "").lower().startswith("utf") else "#"
    most = max([*histogram, 1])
    turn_width, count_width = len(str(len(histogram))), len(f"{most:,}")
    for turn, games in enumerate(histogram, 1):
        bar = block * max(round(_BAR_WIDTH * games / most), games > 0)
        print(f"  {turn:{turn_width}}  {games:{count_width},}  {bar}".rstrip())


def _score(score: Fields) -> str:
    total = counted(score["total"], "guess", "guesses")
    return f"in {total} ({score['mean']:.3f} a game, {score['worst']} at most)"


def _weighted_mean(stats: Fields) -> str:
    if stats["weighted_mean"] is None:
        return ""
    return f"By weight, {stats['weighted_mean']:.3f} a game; unweighted, {stats['mean']:.3f}."


def _proof(stats: Fields, recipe: Recipe) -> str:
    """A proof holds for the problem that was searched, so each restriction is named."""
    if not stats["proven"]:
        return ""
    by_weight = " by weight" if recipe.game.answers.weights else ""
    scope = "of all openers" if stats["proven_for"] == "all" else "for this opener"
    conditions = _restrictions(recipe)
    if recipe.cover_within:
        conditions.append(f"win every accepted word within {recipe.cover_within}")
    return f"Proven best{by_weight} {scope}{_among(conditions)}."


def _gap(stats: Fields, recipe: Recipe) -> str:
    gap = cover_gap(stats)
    if gap is None:
        return ""
    cost = f"{gap:+,} ({gap / stats['answers']:+.3f} a game)" if gap else "nothing"
    return (
        f"On the answers alone, the best total from {stats['opener']} is {stats['optimum']:,}"
        f"{_among(_restrictions(recipe))}. The cover costs {cost}."
    )


def _restrictions(recipe: Recipe) -> list[str]:
    conditions = [f"play {second} second" for second in recipe.opener[1:2]]
    if recipe.never_play:
        conditions.append(f"keep to the never-play list {recipe.never_play.name}")
    return conditions


def _among(conditions: list[str]) -> str:
    return f", among trees that {' and '.join(conditions)}" if conditions else ""
