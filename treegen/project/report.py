"""What an update changed for players, in words and as JSON."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lookup import Tree
from lookup.console import counted
from lookup.risk import count_misses, describe_risk
from treegen.game.familiar import name_some
from treegen.project.refreshing import TreeChange
from treegen.project.updating import Update
from treegen.tree.diff import ListChange, list_change
from treegen.tree.figures import describe_tree, weighting
from treegen.tree.recipe import read_recipe

_MOST_WORDS = 10


def describe(done: Update) -> Iterator[str]:
    if done.added:
        yield f"Fetched {counted(len(done.added), 'day')}, up to {done.added[-1].day}."
    for path, before, after in done.trees:
        yield f"{'Rebuilt' if before else 'Built'} {path}."
        lines = _describe_change(before, after) if before else describe_tree(after)
        yield from (f"  {line}" for line in lines)
    if done.written:
        yield f"Wrote {', '.join(map(str, done.written))}."


def as_json(done: Update) -> dict[str, Any]:
    def name(path: Path) -> str:
        is_inside = path.is_relative_to(done.folder)
        return (path.relative_to(done.folder) if is_inside else path).as_posix()

    return {
        "changed": done.changed,
        "added": [each.word for each in done.added],
        "written": list(map(name, done.written)),
        "stale": list(map(name, done.stale)),
        "trees": [{"output": name(each.path), **_change_as_json(each)} for each in done.trees],
    }


def _change_as_json(change: TreeChange) -> dict[str, Any]:
    _, before, after = change
    lists = _list_changes(before, after) if before else {"answers": None, "guesses": None}
    return {
        **{name: words and vars(words) for name, words in lists.items()},
        "before": before and _figures(before),
        "after": _figures(after),
    }


def _describe_change(before: Tree, after: Tree) -> Iterator[str]:
    changes = _list_changes(before, after)
    for verb in "added", "removed":
        answers, guesses = (getattr(changes[name], verb) for name in ("answers", "guesses"))
        for kind, words in ("Answers", answers), ("Guesses", sorted({*guesses} - {*answers})):
            if words:
                yield f"{kind} {verb} ({len(words):,}): {name_some(words, _MOST_WORDS)}"
    if before.root.word != after.root.word:
        yield f"Opener: {before.root.word} -> {after.root.word}"
    game = read_recipe(after).game
    how = f" {weighting(game)}" if after.stats["weighted_mean"] else ""
    yield f"Mean: {_mean(before):.3f} -> {_mean(after):.3f} guesses a game{how}"

    was, now = _guarantee(before), _guarantee(after)
    if was and was == now:
        yield f"The guarantee holds: it still wins {now}."
    elif now:
        yield f"The guarantee has changed: it wins {now}. Before, it won {was or 'not every word'}."
    elif was:
        yield f"The guarantee is lost: it no longer wins {was}."
    if risk := describe_risk(after):
        yield risk
    if game.chances:
        yield game.chances.describe()


def _list_changes(before: Tree, after: Tree) -> dict[str, ListChange]:
    was, now = read_recipe(before).game, read_recipe(after).game
    return {
        "answers": list_change(was.answers.words, now.answers.words),
        "guesses": list_change(was.accepted, now.accepted),
    }


def _figures(tree: Tree) -> dict[str, Any]:
    return {"opener": tree.root.word, "mean": _mean(tree), "guarantee": _guarantee(tree)}


def _mean(tree: Tree) -> float:
    return float(tree.stats["weighted_mean"] or tree.stats["mean"])


def _guarantee(tree: Tree) -> str | None:
    """Return the words that are all won within the game's limit, if there are such."""
    limit = tree.recipe["max_guesses"]
    lost_answers, lost_others = count_misses(tree.stats, limit)
    if lost_answers:
        return None
    is_cover = tree.recipe["cover_within"] and not lost_others
    return f"every {'accepted word' if is_cover else 'listed answer'} within {limit}"
