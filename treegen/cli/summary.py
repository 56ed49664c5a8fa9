"""A tree's figures, as `build`, `stats` and `import` print them."""

import json
import sys
from collections.abc import Sequence

from lookup import Tree
from lookup.chances import percent
from lookup.console import counted
from lookup.risk import chance_by_turn, count_misses, describe_misses, miss_chance, one_game_in
from lookup.treefile import MAX_GUESSES, Fields
from treegen.game.familiar import name_some
from treegen.tree.figures import headline, other_words, unweighted
from treegen.tree.misses import aim_of, find_misses
from treegen.tree.recipe import Recipe, read_recipe

_BAR_WIDTH = 40
_MOST_ANSWERS_NAMED = 30


def print_summary(tree: Tree) -> None:
    """What the tree wins and loses, what is proven of it, its lists, and its histogram."""
    recipe, stats = read_recipe(tree), tree.stats
    game = recipe.game
    others = other_words(stats, game)
    if others and stats["cover"] is None:
        others = f"{others.removesuffix('.')}: --cover-within N wins them too."
    print_lines(
        f"{headline(stats, game)} {_proof(stats, recipe)}".rstrip(),
        *what_is_missed(tree, recipe),
        game.describe(),
        unweighted(stats, game),
        others,
        "" if game.chances else _gap(stats, recipe),
    )
    print()
    if stats["weighted_mean"] is None:
        print_histogram(stats["histogram"])
    else:
        shares = chance_by_turn(tree)
        _print_bars(shares, [percent(share) for share in shares])


def print_lines(*lines: str) -> None:
    """Print those of `lines` that are not empty."""
    print("\n".join(filter(None, lines)))


def print_figures_as_json(tree: Tree, with_words: bool = False) -> None:
    """`with_words` adds the list of the words that miss."""
    figures = {**tree.stats, "gap": cover_gap(tree.stats), "recipe": tree.recipe}
    has_aim, has_chances = "aim" in tree.recipe, "chances" in tree.recipe
    misses = find_misses(tree, aim_of(tree)) if has_aim or has_chances or with_words else []
    if has_aim:
        figures |= {"aim": aim_of(tree), "misses": len(misses)}
    if has_chances or (has_aim and tree.stats["weighted_mean"]):
        figures["miss_chance"] = float(sum(miss.chance or 0 for miss in misses))
    if with_words:
        figures["missed_words"] = [miss._asdict() for miss in misses]
    print(json.dumps(figures, indent=2))


def print_misses(tree: Tree) -> None:
    """A line for each word that misses, with its guesses and, if words differ in it, its chance."""
    limit = aim_of(tree)
    misses = find_misses(tree, limit)
    if not misses:
        print(f"No word that the tree wins takes more than {counted(limit, 'guess', 'guesses')}.")
    for word, guesses, chance in misses:
        odds = f"  {one_game_in(chance)}" if chance and tree.stats["weighted_mean"] else ""
        print(f"{word}  {guesses} guesses{odds}")


def what_is_missed(tree: Tree, recipe: Recipe) -> list[str]:
    """Sentences on the games past the aim and past the game's limit, and on the answers lost."""
    aim, limit = recipe.aim, recipe.game.max_guesses
    lost_answers, lost_others = count_misses(tree.stats, limit)
    lines = []
    if aim is not None and aim != limit:
        lines.append(f"Takes over {aim} guesses for {_misses(tree, aim)}.")
    if aim == limit or lost_answers or lost_others:
        lines.append(f"Loses {_misses(tree, limit)}.")
    if lines and recipe.miss_cost:
        lines[0] += f" Each miss was counted as {recipe.miss_cost:,} more guesses."
    if lost_answers:
        lines.append(_lost_answers(tree, recipe))
    return lines


def _misses(tree: Tree, limit: int) -> str:
    return describe_misses(tree.stats, limit, miss_chance(tree, limit))


def _lost_answers(tree: Tree, recipe: Recipe) -> str:
    listed = set(recipe.game.answers.words)
    misses = find_misses(tree, recipe.game.max_guesses)
    lost = [miss.word for miss in misses if miss.word in listed]
    if len(lost) <= _MOST_ANSWERS_NAMED:
        return f"Listed answers lost: {', '.join(lost)}."
    some = name_some(lost, _MOST_ANSWERS_NAMED)
    return f"Listed answers lost: {some}. `treegen stats --misses` lists them all."


def cover_gap(stats: Fields) -> int | None:
    """The guesses that a cover adds to the answers' total, where their optimum is known."""
    return None if stats["optimum"] is None else int(stats["total"] - stats["optimum"])


def print_histogram(histogram: Sequence[int], first: int = 1) -> None:
    """A bar for the games won in `first` guesses, and for each later number."""
    _print_bars(histogram, [f"{games:,}" for games in histogram], first)


def _print_bars(sizes: Sequence[float], labels: Sequence[str], first: int = 1) -> None:
    block = "█" if (getattr(sys.stdout, "encoding", "") or "").lower().startswith("utf") else "#"
    most = max(sizes, default=0) or 1
    turn_width, label_width = len(str(first + len(sizes) - 1)), max(map(len, labels), default=0)
    for turn, (size, label) in enumerate(zip(sizes, labels, strict=True), first):
        bar = block * max(round(_BAR_WIDTH * size / most), size > 0)
        print(f"  {turn:{turn_width}}  {label:>{label_width}}  {bar}".rstrip())


def _proof(stats: Fields, recipe: Recipe) -> str:
    """A proof holds for the problem that was searched, so each restriction is named."""
    if not stats["proven"]:
        return ""
    by_weight = " by weight" if stats["weighted_mean"] else ""
    scope = "of all openers" if stats["proven_for"] == "all" else "for this opener"
    conditions = _restrictions(recipe)
    limit = recipe.game.max_guesses
    if limit < (answers_limit := recipe.limit_for(listed=True)) != recipe.cover_within:
        conditions.append(_within("every answer", answers_limit, limit))
    if recipe.cover_within:
        conditions.append(_within("every accepted word", recipe.cover_within, limit))
    if recipe.miss_cost:
        scope += ", with the cost of its misses"
    elif recipe.aim:
        conditions.append(f"take over {recipe.aim} guesses least often")
    return f"Proven best{by_weight} {scope}{_among(conditions)}."


def _within(words: str, turns: int, limit: int) -> str:
    if turns <= limit:
        return f"win {words} within {turns}"
    return f"find {words}" if turns == MAX_GUESSES else f"find {words} within {turns}"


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
