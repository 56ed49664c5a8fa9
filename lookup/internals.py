"""The parts of a tree that `treegen` and the `lookup` command need, and that players do not.

Nothing here is public: unlike `Tree` and `Node`, it may change in any release.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from lookup import treefile
from lookup.nodes import Nodes
from lookup.spelling import Spelling

if TYPE_CHECKING:
    from lookup.tree import Tree


class Internals:
    """A tree file, unpacked and checked. Raises TreeFileError if the file is damaged.

    `name` is what error messages call the tree, and `fields` holds each field of the file under
    its key in docs/maker/format.md. `spelling` turns typed text into the letters of the tree's
    game, and `nodes` holds the moves.
    """

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.fields = treefile.unpack(data, name)
        recipe = self.fields["recipe"]
        self.spelling = Spelling(recipe["language"], recipe["fold"])
        self.nodes = _read_nodes(self.fields, name)


def internals(tree: Tree) -> Internals:
    """Return the internal parts of `tree`, as in `internals(tree).nodes`."""
    return tree._internals


def _read_nodes(fields: treefile.Fields, name: str) -> Nodes:
    keys = "nodes", "alphabet", "length", "node_count", "inner_count"
    try:
        nodes = Nodes(*(fields[key] for key in keys))
    except ValueError:
        raise treefile.damaged(name, "its nodes are not of the size that it states") from None
    if not nodes.is_tree(treefile.MAX_GUESSES):
        raise treefile.damaged(name, "its nodes do not form a tree")
    answers, others = (nodes.count_wins(range(nodes.count), listed) for listed in (True, False))
    if answers > treefile.MAX_WORDS or answers + others > 2 * treefile.MAX_WORDS:
        raise treefile.damaged(name, "it wins more words than its lists can hold")
    if nodes.word(0) != fields["stats"]["opener"]:
        raise treefile.damaged(name, "its figures are for another opener")
    return nodes
