"""What the device formats share: a walker's source file, and the tree's part of it."""

import re
from pathlib import Path

from lookup import Tree
from lookup.internals import internals
from lookup.patterns import all_green
from treegen.export.smaller import losses
from treegen.tree.figures import describe_tree

_DEVICE_SOURCES = Path(__file__).parent / "device"


def device_source(file_name: str) -> str:
    return (_DEVICE_SOURCES / file_name).read_text("utf-8")


def split_walker(file_name: str) -> list[str]:
    """Return the parts of a walker's source that lie outside its `<tree>` ... `</tree>` lines."""
    return re.split(r"(?m)^.*</?tree>.*\n", device_source(file_name))[::2]


def game_constants(tree: Tree) -> dict[str, int]:
    return {
        "LENGTH": tree.length,
        "ALL_GREEN": all_green(tree.length),
        "LETTER_COUNT": len(tree.alphabet),
        "MOST_GUESSES": tree.root.guesses_left,
    }


def layout_constants(tree: Tree) -> dict[str, int]:
    """Return what a walker must know about the node bytes. See docs/maker/format.md."""
    nodes = internals(tree).nodes
    layout = nodes.layout
    return {
        **game_constants(tree),
        "INNER_COUNT": nodes.inner,
        "NODE_COUNT": nodes.count,
        "INDEX_SIZE": layout.index_size,
        "PATTERN_SIZE": layout.pattern_size,
        "WORD_SIZE": layout.word_size,
        "FIRST_INNER_AT": layout.first_inner,
        "FIRST_LEAF_AT": layout.first_leaf,
        "PATTERNS_AT": layout.patterns,
        "WORDS_AT": layout.words,
        "WINS_AT": layout.wins,
        "LISTED_AT": layout.listed,
        "NODE_BYTES": layout.size,
    }


def description(tree: Tree) -> list[str]:
    """Return lines that describe the tree, and are safe in a comment whatever its lists' names."""
    lines = [*losses(tree), *describe_tree(tree)]
    return [re.sub(r"[^\w .,:()+='%-]", "_", line) for line in lines]


def fingerprint(tree: Tree) -> bytes:
    """Return enough of the checksum to tell two trees apart."""
    return bytes(tree)[-8:]


def chunks(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]
