"""Puts the compact form together.

It stores no positions. A device finds the words that fit the clues by a pass over the word list,
so all that is stored for a position is which word to play there: nothing if only one fits, and a
few bits if a few do.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate

from lookup import Tree
from lookup.internals import internals
from lookup.nodes import bytes_for
from treegen.export.compact.retrieval import Key, fill_table, table_size, window_mask
from treegen.export.compact.tries import BLOCK_WORDS, letter_orders, pack_tries, ranked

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
        nodes, routes = internals(tree).nodes, list(routes)
        code_of = {letter: code for code, letter in enumerate(tree.alphabet)}
        used = {node for route in routes for node in route}
        words = {node: tuple(code_of[letter] for letter in nodes.word(node)) for node in used}
        orders = letter_orders(set(words.values()), tree.length, len(tree.alphabet))
        path_of = dict(zip(words, ranked(words.values(), orders), strict=True))

        routes.sort(key=lambda route: path_of[route[-1]])
        won = [path_of[route[-1]] for route in routes]
        only_played = sorted(set(path_of.values()).difference(won))
        tries = pack_tries(won)
        index_of = {path: index for index, path in enumerate(won)}
        index_of |= {path: at for at, path in enumerate(only_played, len(tries) * BLOCK_WORDS)}
        tries += pack_tries(only_played)

        starts = list(accumulate(map(len, tries), initial=0))[:-1]
        start_size = bytes_for(starts[-1])
        listed = [nodes.listed(route[-1]) for route in routes]
        self._sections = {
            "ORDERS_AT": b"".join(map(bytes, orders)),
            "STARTS_AT": b"".join(start.to_bytes(start_size) for start in starts),
            "LISTED_AT": b"" if all(listed) else _pack_bits(listed),
            "TRIES_AT": b"".join(tries),
        }
        moves = _moves(routes, {node: index_of[path] for node, path in path_of.items()})
        last_index = max(index_of.values())
        index_bits = (last_index + 1).bit_length()
        probes = [(rows, left) for rows, left, word in moves if word not in left]
        probes_from = min([FEW + 1, *(len(left) for _, left in probes)])
        # The C walker numbers a probe by one of its words, and by how many before it took that one.
        takers = Counter(left[rows % 2 % len(left)] for rows, left in probes)
        self._bits = _choice_bits(moves, last_index, probes_from)
        opener = index_of[path_of[0]]
        self._constants = {
            "WORD_COUNT": len(won),
            "LISTED_COUNT": sum(listed),
            "INDEX_BITS": index_bits,
            "LAST_INDEX": last_index,
            "PROBES_FROM": probes_from,
            "START_SIZE": start_size,
            "START": opener if any(len(route) == 1 for route in routes) else 1 << index_bits,
            "LARGEST_NODE": max(takers.values(), default=1) << index_bits | len(won),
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


# A position's number of rows, the indexes of the words left there, and that of the word to play.
_Move = tuple[int, list[int], int]


def _moves(routes: list[Route], played_at: dict[int, int]) -> list[_Move]:
    left: dict[tuple[int, int], list[int]] = defaultdict(list)
    for index, route in enumerate(routes):
        for rows, node in enumerate(route):
            left[rows, node].append(index)
    return [(rows, words, played_at[node]) for (rows, node), words in left.items()]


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
