"""Writes the node bytes that `lookup.nodes` reads. See docs/maker/format.md."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate

from lookup import InputError, chances
from lookup.nodes import bytes_for, lay_out
from lookup.patterns import Pattern
from lookup.treefile import MAX_NODES, Fields


@dataclass
class Move:
    """A node before it is packed."""

    word: str
    pattern: Pattern = 0
    wins: bool = False
    children: dict[Pattern, "Move"] = field(default_factory=dict)


def pack_words(words: Iterable[str], alphabet: str, length: int) -> bytes:
    """Pack each word as a number whose digits are its letters' places in `alphabet`."""
    digits = {letter: digit for digit, letter in enumerate(alphabet)}
    numbers = []
    for word in words:
        number = 0
        for letter in word:
            number = number * len(alphabet) + digits[letter]
        numbers.append(number)
    return _column(numbers, bytes_for(len(alphabet) ** length - 1))


def check_node_count(count: int) -> None:
    if count > MAX_NODES:
        raise InputError(
            f"The strategy has over {MAX_NODES:,} moves, the limit for a tree file. "
            "Use fewer words, or shorter games."
        )


def pack_nodes(
    root: Move, alphabet: str, answers: Container[str], weights: Mapping[str, int] | None = None
) -> Fields:
    """Return the fields of a tree file that hold the moves, and the words' `weights`."""
    inner, leaves = ([root], []) if root.children else ([], [root])
    inner_counts, leaf_counts = [], []
    for move in inner:  # The loop appends to `inner`, and so visits the tree level by level.
        children = [child for _, child in sorted(move.children.items())]
        deeper = [child for child in children if child.children]
        inner += deeper
        leaves += [child for child in children if not child.children]
        inner_counts.append(len(deeper))
        leaf_counts.append(len(children) - len(deeper))

    moves, length = inner + leaves, len(root.word)
    check_node_count(len(moves))
    layout = lay_out(len(alphabet), length, len(moves), len(inner))
    columns = [
        _column(accumulate(inner_counts, initial=1), layout.index_size),
        _column(accumulate(leaf_counts, initial=len(inner)), layout.index_size),
        _column((move.pattern for move in moves), layout.pattern_size),
        pack_words((move.word for move in moves), alphabet, length),
        _bit_column([move.wins for move in moves]),
        _bit_column([move.word in answers for move in moves]),
    ]
    fields = {"node_count": len(moves), "inner_count": len(inner), "nodes": b"".join(columns)}
    if weights:
        fields["chances"] = chances.pack([weights[move.word] if move.wins else 0 for move in moves])
    return fields


def _column(numbers: Iterable[int], size: int) -> bytes:
    return b"".join(number.to_bytes(size) for number in numbers)


def _bit_column(bits: list[bool]) -> bytes:
    digits = "".join("1" if bit else "0" for bit in reversed(bits))
    return int(digits, 2).to_bytes((len(bits) + 7) // 8, "little")
