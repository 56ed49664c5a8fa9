"""What the `lookup` command prints about a position."""

from __future__ import annotations

from collections.abc import Iterable

from lookup.chances import percent
from lookup.clues import Clue
from lookup.console import counted, warn
from lookup.tree import Node, chances_at, follow_clue, has_chances

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LINE_WIDTH = 80


def advance(node: Node, clues: Iterable[Clue]) -> list[Node]:
    """Return the position after each clue.

    A word with no colours is read as all grey. It is echoed, in case the player forgot them.
    """
    positions = []
    for clue in clues:
        node = follow_clue(node, clue)
        if clue.bare:
            warn(f"{clue.guess}, all grey")
        positions.append(node)
    return positions


def print_position(node: Node, with_words: bool, as_json: bool) -> None:
    """Print the word alone on the first line, and then what is left."""
    if as_json:
        import json  # only when asked for: the command's start-up time counts

        print(json.dumps(_as_json(node, with_words)))
        return
    print(node.word)
    print(_status(node))
    if not with_words or node.won:
        return
    if chances := chances_at(node):
        print("Likeliest first:")
        print_chances(chances, chances)
    elif node.candidate_count:
        _print_words("Candidates", node.candidates())
        _print_words("Other words", node.others())
    else:
        _print_words("Candidates", node.others())


def print_chances(chances: dict[str, float], shown: Iterable[str]) -> None:
    """Print the words `shown` in columns, each with its chance, and then sum up the rest."""
    rest = dict(chances)
    cells = [f"{word} {percent(rest.pop(word)):>5}" for word in shown]
    per_line = _LINE_WIDTH // (len(cells[0]) + 2) if cells else 1
    for start in range(0, len(cells), per_line):
        print("", *cells[start : start + per_line], sep="  ")
    if rest:
        together = percent(sum(rest.values()))
        print(f"  and {counted(len(rest), 'other word')}, with {together} together")


def _as_json(node: Node, with_words: bool) -> dict[str, Any]:
    position: dict[str, Any] = {
        "word": node.word,
        "candidates": node.candidate_count,
        "others": node.other_count,
        "words_left": node.candidate_count + node.other_count,
        "probe": node.probe,
        "listed": node.listed,
        "won": node.won,
        "guesses_left": node.guesses_left,
    }
    if with_words:
        position |= {"candidate_words": node.candidates(), "other_words": node.others()}
        if chances := chances_at(node):
            position["chances"] = chances
            for key in "candidate_words", "other_words":
                position[key].sort(key=chances.get, reverse=True)
    return position


def count_left(node: Node) -> tuple[int, int]:
    """Count the candidates and the other words, as `treegen assist` does.

    With chances, or where no listed answer fits, every word that fits is a candidate.
    """
    listed, others = node.candidate_count, node.other_count
    return (listed + others, 0) if has_chances(node) or not listed else (listed, others)


def _status(node: Node) -> str:
    if node.won:
        return "Won."
    candidates, others = count_left(node)
    left = counted(candidates, "candidate")
    if others:
        left += f" and {counted(others, 'other word')}"
    status = f"{left} left; at most {counted(node.guesses_left, 'guess', 'guesses')} to go."
    if node.probe:
        return f"{status} This is a probe: it is played to narrow them down."
    return status if node.listed else f"{status} This word fits, but is not a listed answer."


def _print_words(title: str, words: list[str]) -> None:
    if words:
        print(f"{title}:")
        per_line = _LINE_WIDTH // (len(str(words[0])) + 1)
        for start in range(0, len(words), per_line):
            print("", *words[start : start + per_line])
