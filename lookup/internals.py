"""The parts of a tree that `treegen` and the `lookup` command need, and that players do not.

Nothing here is public: unlike `Tree` and `Node`, it may change in any release.
"""

from __future__ import annotations

from collections.abc import Iterable

from lookup import chances, treefile
from lookup.nodes import Nodes
from lookup.spelling import Spelling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class _Tree(Protocol):
        """`lookup.Tree`, which is built on this module and so cannot be imported here."""

        _internals: Internals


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
        self.spelling = Spelling(recipe["language"], recipe["fold"], tuple(recipe.get("tiles", ())))
        self.nodes = _read_nodes(self.fields, self.spelling.word_of(self.fields["alphabet"]), name)
        self._weight_of_node: list[int] = []

    def weights(self, nodes: Iterable[int]) -> dict[str, int]:
        """Return the weight of each word that one of `nodes` wins, in a tree that has chances."""
        stored = self._node_weights()
        weights = {self.nodes.word(node): stored[node] for node in nodes if self.nodes.wins(node)}
        if not all(0 < weight <= chances.WHOLE_WEIGHT for weight in weights.values()):
            raise treefile.damaged(self.name, "some word's chance is out of range")
        return weights

    def weight_by_turn(self) -> list[int]:
        """Return the weight that is won in 1, 2, 3... guesses: of the chances, or the answers."""
        levels = self.nodes.levels(0)
        if "chances" in self.fields:
            stored = self._node_weights()  # a probe has 0
            return [sum(sum(stored[span.start : span.stop]) for span in each) for each in levels]
        if self.fields["weights"] is None:
            return list(self.fields["stats"]["histogram"])
        turn_of = {
            self.nodes.word(node): turn
            for turn, level in enumerate(levels)
            for span in level
            for node in span
            if self.nodes.wins(node) and self.nodes.listed(node)
        }
        weights = [0] * (max(turn_of.values(), default=0) + 1)
        for word, weight in zip(sorted(turn_of), self.fields["weights"], strict=False):
            weights[turn_of[word]] += weight
        return weights

    def _node_weights(self) -> list[int]:
        try:
            self._weight_of_node = self._weight_of_node or chances.unpack(self.fields["chances"])
        except (ValueError, OverflowError):
            raise treefile.damaged(self.name, "some word's chance is not a number") from None
        return self._weight_of_node

    def describe_chances(self) -> str:
        """Return a sentence with the dates of the tree's chances, or nothing if it has none."""
        dates = self.fields["recipe"].get("chances")
        return chances.describe(dates["date"], dates["last_day"]) if dates else ""


def internals(tree: _Tree) -> Internals:
    """Return the internal parts of `tree`, as in `internals(tree).nodes`."""
    return tree._internals


def _read_nodes(fields: treefile.Fields, alphabet: str, name: str) -> Nodes:
    keys = "length", "node_count", "inner_count"
    try:
        nodes = Nodes(fields["nodes"], alphabet, *(fields[key] for key in keys))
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
