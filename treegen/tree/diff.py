"""Finds what changed between two trees."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lookup import Node, Tree
from lookup.treefile import Fields
from treegen.tree.files import TreeSource, as_tree
from treegen.tree.recipe import Recipe, read_recipe


@dataclass(frozen=True)
class ListChange:
    added: tuple[str, ...]
    removed: tuple[str, ...]


@dataclass(frozen=True)
class MoveChange:
    """A position where the trees first differ. A word is None in a tree that never gets there.

    `words` counts the words that can still be the answer there. It is taken from the new tree if
    that has the position, and otherwise from the old one.
    """

    clues: tuple[str, ...]
    old: str | None
    new: str | None
    words: int


@dataclass(frozen=True)
class Diff:
    """The differences between two trees.

    `shorter` and `longer` are the answers of both trees that now take fewer or more guesses.
    """

    options: dict[str, tuple[object, object]]
    answers: ListChange
    guesses: ListChange
    never_play: ListChange
    moves: tuple[MoveChange, ...]
    shorter: tuple[str, ...]
    longer: tuple[str, ...]
    before: Fields
    after: Fields


def diff(old: TreeSource, new: TreeSource) -> Diff:
    """Return the options, words, moves and figures in which `new` differs from `old`."""
    old, new = as_tree(old), as_tree(new)
    was, now = read_recipe(old), read_recipe(new)
    old_options, new_options = _options(was), _options(now)
    old_turns, new_turns = _turns(old), _turns(new)
    shared = sorted(old_turns.keys() & new_turns.keys())
    return Diff(
        options={
            name: (value, new_options[name])
            for name, value in old_options.items()
            if value != new_options[name]
        },
        answers=list_change(was.game.answers.words, now.game.answers.words),
        guesses=list_change(was.game.accepted, now.game.accepted),
        never_play=list_change(_never_play(was), _never_play(now)),
        moves=tuple(_changed_moves(old.root, new.root, ())),
        shorter=tuple(word for word in shared if new_turns[word] < old_turns[word]),
        longer=tuple(word for word in shared if new_turns[word] > old_turns[word]),
        before=old.stats,
        after=new.stats,
    )


def _options(recipe: Recipe) -> dict[str, object]:
    game = recipe.game
    return {
        "mode": game.mode,
        "max_guesses": game.max_guesses,
        "length": game.length,
        "language": game.spelling.language,
        "fold": game.spelling.fold,
        "tiles": ",".join(game.spelling.tiles) or None,
        "weighted": game.answers.weights is not None,
        "chances": game.chances and str(game.chances.day),
        "strategy": recipe.strategy,
        "width": recipe.width,
        "opener": ",".join(recipe.opener) or None,
        "cover_within": recipe.cover_within,
        "answers_within": recipe.answers_within,
        "aim": recipe.aim,
        "miss_cost": recipe.miss_cost,
    }


def _turns(tree: Tree) -> dict[str, int]:
    return {path[-1]: len(path) for path in tree.paths(answers_only=True)}


def _never_play(recipe: Recipe) -> tuple[str, ...]:
    return recipe.never_play.words if recipe.never_play else ()


def list_change(old: Iterable[str], new: Iterable[str]) -> ListChange:
    was, now = set(old), set(new)
    return ListChange(added=tuple(sorted(now - was)), removed=tuple(sorted(was - now)))


def _changed_moves(
    old: Node | None, new: Node | None, clues: tuple[str, ...]
) -> Iterator[MoveChange]:
    """Yield the first moves that differ. Below those, the trees have no position in common."""
    if old and new and old.word == new.word:
        old_moves, new_moves = old.children(), new.children()
        for pattern in sorted(old_moves.keys() | new_moves.keys()):
            further = (*clues, f"{old.word}:{pattern}")
            yield from _changed_moves(old_moves.get(pattern), new_moves.get(pattern), further)
    elif node := new or old:
        words = node.candidate_count + node.other_count
        yield MoveChange(clues, old.word if old else None, new.word if new else None, words)
