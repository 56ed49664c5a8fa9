"""Puts the compact form together.

It stores no positions. A device finds the words that fit the clues by a pass over the word list,
so all that is stored for a position is which word to play there: nothing if only one fits, and a
few bits if a few do.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from lookup import Tree
from lookup.internals import internals
from lookup.nodes import bytes_for
from treegen.export.compact.retrieval import Key, fill_table, table_size, window_mask
from treegen.export.compact.tries import BLOCK_WORDS, Letters, letter_orders, pack_tries, ranked

Route = tuple[int, ...]  # the nodes of one game; the last one wins

FEW = 15  # among up to this many words that fit, the word to play is given by its place


def routes_of(tree: Tree) -> Iterator[Route]:
    """Yield the route of each game that the tree wins."""
    nodes = internals(tree).nodes
    pending: list[Route] = [(0,)]
    while pending:
        route = pending.pop()
        if nodes.wins(route[-1]):
            yield route
        pending += [(*route, child) for child in nodes.children(route[-1])]


class Encoding:
    """The compact form of some games of a tree. Its `size` is known before the slow `pack`."""

    def __init__(self, tree: Tree, routes: Iterable[Route]) -> None:
        routes = list(routes)
        orders, tries, index_at = _store_words(tree, routes)
        routes.sort(key=lambda route: index_at[route[-1]])
        listed = [internals(tree).nodes.listed(route[-1]) for route in routes]
        starts = list(accumulate(map(len, tries[:-1]), initial=0))
        start_size = bytes_for(starts[-1])
        self._sections = {
            "ORDERS_AT": b"".join(map(bytes, orders)),
            "STARTS_AT": b"".join(start.to_bytes(start_size) for start in starts),
            "LISTED_AT": b"" if all(listed) else _pack_bits(listed),
            "TRIES_AT": b"".join(tries),
        }
        moves, last_index = _moves(routes, index_at), max(index_at.values())
        probes_from = min([FEW + 1, *(len(move.left) for move in moves if move.is_probe)])
        self._bits = _choice_bits(moves, last_index, probes_from)
        self._constants = {
            "WORD_COUNT": len(routes),
            "LISTED_COUNT": sum(listed),
            "LAST_INDEX": last_index,
            "PROBES_FROM": probes_from,
            "START_SIZE": start_size,
            **_node_numbering(moves, last_index),
        }
        self.size = sum(map(len, self._sections.values())) + table_size(len(self._bits))

    def pack(self) -> tuple[dict[str, int], bytes]:
        """Return the constants that a reader needs, and the bytes."""
        table, seed = fill_table(self._bits)
        sections = {**self._sections, "CHOICES_AT": table}
        starts = accumulate(map(len, sections.values()), initial=0)
        constants = {**self._constants, "SEED": seed, "WINDOW_MASK": window_mask(len(table))}
        constants.update(zip(sections, starts, strict=False))
        return constants, b"".join(sections.values())


class _Move(NamedTuple):
    """Words are given by their indexes."""

    rows: int
    left: list[int]
    word: int

    @property
    def is_probe(self) -> bool:
        return self.word not in self.left


def _store_words(
    tree: Tree, routes: list[Route]
) -> tuple[list[list[int]], list[bytes], dict[int, int]]:
    """Return the orders of the letters, the tries, and the index of each node's word."""
    nodes = internals(tree).nodes
    code_of = {letter: code for code, letter in enumerate(tree.alphabet)}
    used = {node for route in routes for node in route}
    words = {node: tuple(code_of[letter] for letter in nodes.word(node)) for node in used}
    orders = letter_orders(set(words.values()), tree.length, len(tree.alphabet))
    path_at = dict(zip(words, ranked(words.values(), orders), strict=True))
    won = {path_at[route[-1]] for route in routes}
    tries: list[bytes] = []
    index_of: dict[Letters, int] = {}
    for paths in sorted(won), sorted(set(path_at.values()) - won):
        index_of |= {path: index for index, path in enumerate(paths, len(tries) * BLOCK_WORDS)}
        tries += pack_tries(paths)
    return orders, tries, {node: index_of[path] for node, path in path_at.items()}


def _moves(routes: list[Route], index_at: dict[int, int]) -> list[_Move]:
    """Return the move of each position, the opener's first."""
    left: dict[tuple[int, int], list[int]] = defaultdict(list)
    for index, route in enumerate(routes):
        for rows, node in enumerate(route):
            left[rows, node].append(index)
    return [_Move(rows, words, index_at[node]) for (rows, node), words in left.items()]


def _node_numbering(moves: list[_Move], last_index: int) -> dict[str, int]:
    """Return the constants for the node numbers that device/compact.h works out as it plays."""
    opening, index_bits = moves[0], (last_index + 1).bit_length()
    takers = Counter(move.left[move.rows % 2 % len(move.left)] for move in moves if move.is_probe)
    return {
        "INDEX_BITS": index_bits,
        "START": 1 << index_bits if opening.is_probe else opening.word,
        "LARGEST_NODE": max(takers.values(), default=1) << index_bits | len(opening.left),
    }


def _choice_bits(moves: list[_Move], last_index: int, probes_from: int) -> dict[Key, int]:
    """Return each bit of each move, by its key. A position is known by its rows and first word."""
    bits: dict[Key, int] = {}
    for rows, left, word in moves:
        first, tag, choice = left[0], rows * 32, len(left)
        if len(left) <= FEW:
            choice = left.index(word) if word in left else choice
            bits |= _number_bits(first, tag, choice, len(left) - (len(left) < probes_from))
        if choice == len(left):
            bits |= _number_bits(first, tag + 4, word, last_index)
    return bits


def _number_bits(first: int, tag: int, number: int, most: int) -> dict[Key, int]:
    """The bits from the lowest, for as long as one could be set without passing `most`."""
    places = (at for at in range(most.bit_length()) if number % (1 << at) + (1 << at) <= most)
    return {(first, tag + at): number >> at & 1 for at in places}


def _pack_bits(bits: list[bool]) -> bytes:
    bytes_of_bits = (bits[start : start + 8] for start in range(0, len(bits), 8))
    return bytes(sum(bit << at for at, bit in enumerate(byte)) for byte in bytes_of_bits)
