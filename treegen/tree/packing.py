"""Writes the node bytes that `lookup.nodes` reads. See docs/format.md."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from itertools import accumulate

from lookup import InputError
from lookup.nodes import bytes_for, lay_out
from lookup.patterns import Pattern
from lookup.treefile import MAX_NODES, Fields


@dataclass
class Move:
    """A node before it is packed."""

    word: str
    pattern: Pattern = 0
    wins: bool = False
    replies: dict[Pattern, "Move"] = field(default_factory=dict)


def pack_words(words: Iterable[str], alphabet: str, length: int) -> bytes:
    """Each word as a number in the base of its alphabet."""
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


def pack_nodes(root: Move, alphabet: str, answers: Container[str]) -> Fields:
    """The fields of a tree file that hold the moves."""
    inner, leaves = ([root], []) if root.replies else ([], [root])
    inner_counts, leaf_counts = [], []
    for move in inner:  # grows as it goes, level by level
        replies = [reply for _, reply in sorted(move.replies.items())]
        deeper = [reply for reply in replies if reply.replies]
        inner += deeper
        leaves += [reply for reply in replies if not reply.replies]
        inner_counts.append(len(deeper))
        leaf_counts.append(len(replies) - len(deeper))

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
    return {"node_count": len(moves), "inner_count": len(inner), "nodes": b"".join(columns)}


def _column(numbers: Iterable[int], size: int) -> bytes:
    return b"".join(number.to_bytes(size) for number in numbers)


def _bit_column(bits: list[bool]) -> bytes:
    digits = "".join("01"[bit] for bit in reversed(bits))
    return int(digits, 2).to_bytes((len(bits) + 7) // 8, "little")
