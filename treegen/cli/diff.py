"""`treegen diff`."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from typer import Argument, Option

from lookup import load
from lookup.console import counted
from lookup.risk import describe_risk
from treegen.game.familiar import is_offensive, name_some
from treegen.tree.diff import Diff, MoveChange, diff
from treegen.tree.figures import headline, other_words, unweighted
from treegen.tree.recipe import read_recipe

_MOST_WORDS = 10
MOST_MOVES = 40
_NOT_OPTIONS = {"answers_within": "Looser limit for the listed answers (answers_within)"}


def command(
    old: Annotated[str, Argument(metavar="OLD", help="A tree file or a shipped tree.")],
    new: Annotated[str, Argument(metavar="NEW", help="The tree to compare with it.")],
    show_all: Annotated[bool, Option("--all", help="Show every word and move.")] = False,
) -> None:
    """Show the words, moves and figures that differ between two trees.

    Example: treegen diff nyt wordle.tree
    """
    trees = load(old), load(new)
    changes = diff(*trees)
    for title, tree in zip(("Before", "After"), trees, strict=True):
        stats, game = tree.stats, read_recipe(tree).game
        print(f"{title}: {headline(stats, game)}")
        others = other_words(stats, game) if stats["cover"] else ""
        lines = describe_risk(tree), game.describe(), unweighted(stats, game), others
        for line in filter(None, lines):
            print(f"  {line}")
    print()
    for line in _changes(changes, None if show_all else _MOST_WORDS):
        print(line)
    _print_moves(changes.moves, None if show_all else MOST_MOVES)


def _changes(changes: Diff, most: int | None) -> Iterator[str]:
    for name, (old, new) in changes.options.items():
        title = _NOT_OPTIONS.get(name, f"--{name.replace('_', '-')}")
        yield f"{title}: {_setting(old)} -> {_setting(new)}"
    groups = {
        "Answers added": changes.answers.added,
        "Answers removed": changes.answers.removed,
        "Guesses added": changes.guesses.added,
        "Guesses removed": changes.guesses.removed,
        "Never-play words added": changes.never_play.added,
        "Never-play words removed": changes.never_play.removed,
        "Answers won sooner": changes.shorter,
        "Answers won later": changes.longer,
    }
    for title, words in groups.items():
        if words:
            shown = name_some(words, most) if most else ", ".join(words)
            yield f"{title} ({len(words):,}): {shown}"


def _setting(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else str(value)


def _print_moves(moves: Sequence[MoveChange], most: int | None) -> None:
    print(f"Moves changed ({len(moves):,}):" if moves else "No move changed.")
    shown = moves if most is None else [move for move in moves if not _offends(move)][:most]
    for move in shown:
        position = " ".join(move.clues) or "opener"
        words = counted(move.words, "word")
        print(f"  {position}  {move.old or '(none)'} -> {move.new or '(none)'}  ({words})")
    if more := len(moves) - len(shown):
        print(f"  ... and {more:,} more, which --all shows")


def _offends(move: MoveChange) -> bool:
    played = (clue.rpartition(":")[0] for clue in move.clues)
    return any(is_offensive(word) for word in (*played, move.old, move.new) if word)
