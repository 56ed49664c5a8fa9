"""Fits a tree into a number of bytes: in a smaller form if that is enough, or by dropping words."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from lookup import InputError, Tree
from lookup.internals import internals
from lookup.nodes import lay_out
from treegen.export.compact.encoding import Encoding, Route, routes_of
from treegen.export.forms import Form, size_in
from treegen.export.smaller import SmallerTree, answers_alone
from treegen.game.model import familiarity
from treegen.game.prior import first_tier
from treegen.game.wordlist import WordList
from treegen.tree.recipe import read_recipe


def fit(
    tree: Tree, max_bytes: int, forms: Sequence[Form], *, answers_only: bool = False
) -> tuple[Tree, Form]:
    """Take the first of `forms` that holds every word, or else the one that loses least."""
    wanted = answers_alone(tree) if answers_only else tree
    for form in forms:
        if size_in(wanted, form) <= max_bytes:
            return wanted, form
    routes = _likeliest_first(tree, answers_only)
    trims = [
        (smaller, form)
        for form in forms
        if (smaller := _tree_of(tree, _ROUTES_THAT_FIT[form](tree, routes, max_bytes)))
    ]
    if not trims:
        raise InputError("No answer fits in so few bytes. Raise --max-bytes.")
    return min(trims, key=lambda trim: (trim[0].loss.lost_share, trim[0].loss.lost))


def _likeliest_first(tree: Tree, answers_only: bool) -> list[Route]:
    """A game brings along those that end on one of its moves, which cost next to nothing."""
    nodes, weights = internals(tree).nodes, first_tier(read_recipe(tree).game).weight_of()
    wanted = [route for route in routes_of(tree) if nodes.listed(route[-1]) or not answers_only]
    route_of = {nodes.word(route[-1]): route for route in wanted}
    familiar = dict(zip(route_of, familiarity(route_of), strict=True))
    words = sorted(route_of, key=lambda word: (-weights.get(word, 0), -familiar[word], word))
    ending_at = {route[-1]: route for route in wanted}
    visited = dict.fromkeys(node for word in words for node in route_of[word])
    return [ending_at[node] for node in visited if node in ending_at]


def _table_routes(tree: Tree, routes: list[Route], max_bytes: int) -> list[Route]:
    """Take each game in turn if it fits."""
    kept: list[Route] = []
    nodes: set[int] = set()
    inner: set[int] = set()
    for route in routes:
        node_count = len(nodes) + len(set(route) - nodes)
        inner_count = len(inner) + len(set(route[:-1]) - inner)
        if lay_out(len(tree.alphabet), tree.length, node_count, inner_count).size <= max_bytes:
            kept.append(route)
            nodes.update(route)
            inner.update(route[:-1])
    return kept


def _compact_routes(tree: Tree, routes: list[Route], max_bytes: int) -> list[Route]:
    """A word has no size of its own here, so search for the most that fit."""
    counts = range(1, len(routes) + 1)
    return routes[: bisect_right(counts, max_bytes, key=lambda n: Encoding(tree, routes[:n]).size)]


_ROUTES_THAT_FIT = {"table": _table_routes, "compact": _compact_routes}


def _tree_of(tree: Tree, routes: list[Route]) -> SmallerTree | None:
    """Return the tree that plays `routes`, or None if they win no listed answer."""
    games = [tuple(map(internals(tree).nodes.word, route)) for route in routes]
    game = read_recipe(tree).game
    # Chances become the answers' weights, so that the header's mean is still that of real games.
    listed = {path[-1] for path in games}.intersection(game.answers.words)
    if not listed:
        return None
    answers = replace(first_tier(game).where(listed.__contains__), name=game.answers.name)
    guesses = WordList(game.guesses.name, game.accepted)
    return SmallerTree(tree, games, replace(game, answers=answers, guesses=guesses, chances=None))
