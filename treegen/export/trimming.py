"""Cuts a tree down to the likeliest words that fit in a number of bytes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from lookup import InputError, Tree
from lookup.internals import internals
from lookup.nodes import lay_out
from treegen.game.model import familiarity
from treegen.game.prior import first_tier
from treegen.game.rules import feedback
from treegen.game.wordlist import WordList
from treegen.tree.assemble import GamePath, assemble
from treegen.tree.recipe import read_recipe


class Trimmed(NamedTuple):
    """A smaller tree, which plays the same moves for the words that it keeps."""

    tree: Tree
    kept: int
    of: int
    share: float  # of the chance, or where there are no chances, of the answers' weight
    has_chances: bool

    def describe(self) -> str:
        size = len(internals(self.tree).nodes.data)
        # Rounded down, so that only a whole share shows as 100%.
        percent = int(10_000 * self.share) / 100
        share = f"They have {percent:g}% of the chance."
        if not self.has_chances:
            share = f"They cover {percent:g}% of the listed answers."
        return f"Kept {self.kept:,} of {self.of:,} words in {size:,} bytes. {share}"


def trim(tree: Tree, max_bytes: int, *, answers_only: bool = False) -> Trimmed:
    """Keep the likeliest words, or the likeliest listed answers, that fit in `max_bytes`."""
    games = {path[-1]: path for path in tree.paths(answers_only=answers_only)}
    recipe = read_recipe(tree)
    has_chances = recipe.game.chances is not None
    if not answers_only and len(internals(tree).nodes.data) <= max_bytes:
        return Trimmed(tree, len(games), len(games), 1.0, has_chances)
    scored = first_tier(recipe.game)
    weights = scored.weight_of()
    kept = _games_that_fit(tree, _likeliest_first(games, weights), max_bytes)
    # Chances become the answers' weights, so that the header's mean is still that of real games.
    listed = kept.keys() & recipe.game.answers.words
    answers = replace(scored.where(listed.__contains__), name=recipe.game.answers.name)
    if not answers.words:
        raise InputError(f"No answer fits in {max_bytes:,} bytes. Raise --max-bytes.")
    guesses = WordList(recipe.game.guesses.name, recipe.game.accepted)
    game = replace(recipe.game, answers=answers, guesses=guesses, chances=None)
    smaller = assemble(kept.values(), replace(recipe, game=game, cover_within=None))
    share = sum(weights.get(word, 0) for word in kept) / sum(weights.values())
    return Trimmed(smaller, len(kept), len(games), share, has_chances)


def _likeliest_first(games: Mapping[str, GamePath], weights: Mapping[str, int]) -> list[GamePath]:
    familiar = dict(zip(games, familiarity(games), strict=True))
    words = sorted(games, key=lambda word: (-weights.get(word, 0), -familiar[word], word))
    return [games[word] for word in words]


def _games_that_fit(tree: Tree, games: list[GamePath], max_bytes: int) -> dict[str, GamePath]:
    """Take each game in turn if it fits. One that ends on an earlier game's move always does."""
    kept: dict[str, GamePath] = {}
    nodes: set[int] = set()
    inner: set[int] = set()
    stored = internals(tree).nodes
    for path in games:
        route = [0]
        for guess in path[:-1]:
            child = stored.follow(route[-1], feedback(guess, path[-1]))
            assert child is not None, "the game comes from this tree"
            route.append(child)
        node_count = len(nodes) + len(set(route) - nodes)
        inner_count = len(inner) + len(set(route[:-1]) - inner)
        if lay_out(len(tree.alphabet), tree.length, node_count, inner_count).size <= max_bytes:
            kept[path[-1]] = path
            nodes.update(route)
            inner.update(route[:-1])
    return kept
