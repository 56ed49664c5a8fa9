"""The data inside a page: one game, with its words stored once, and any number of its trees."""

import hashlib
import re
from base64 import b64encode
from collections.abc import Sequence
from itertools import groupby

from lookup import InputError, Tree, chances
from lookup.clues import TILES
from lookup.internals import internals
from lookup.nodes import bytes_for
from lookup.risk import describe_risk
from lookup.treefile import Fields
from treegen.export.page.symbols import Symbols
from treegen.game.familiar import is_offensive
from treegen.game.game import Game
from treegen.game.prior import TIER_SHARES, tiers
from treegen.tree.figures import describe_tree
from treegen.tree.recipe import Recipe, read_recipe

_STEM_LETTERS = 2  # few words share a longer start
_SKETCH_SIZE = 16
# The shipped page once held the list on the right. Its players keep their saved games.
_FORMER_NAMES = {"daily": "nyt"}
# Each word has one hexadecimal digit of marks, which game/words.js reads.
_LISTED, _NEVER_PLAY, _TIER_UNIT = 1, 2, 4
# Both the chances and the tier of familiar words come from data under this licence.
_CREDIT = (
    "How likely each word is was adapted from wordfreq by Robyn Speer "
    "(https://github.com/rspeer/wordfreq), with SCOWL and WordNet. That data is shared under "
    "CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/), with no warranty."
)


def page_fields(trees: Sequence[Tree]) -> Fields:
    """Return the page's data. The first tree gives the answers, the chances and the first mode.

    Raises InputError if the trees cannot share a page.
    """
    recipes = [read_recipe(tree) for tree in trees]
    _check_together(trees, recipes)
    game = recipes[0].game
    symbols = Symbols(game)
    ids = {word: index for index, word in enumerate(game.accepted)}
    return {
        **_identity(game),
        **symbols.fields(),
        "words": _by_stem([symbols.spell(word) for word in game.accepted]),
        **_word_fields(game, recipes),
        "length": game.length,
        "limit": game.max_guesses,
        "language": game.spelling.language,
        "colourKeys": {key: "byg"[tile] for key, tile in TILES.items()},
        "trees": [_tree_fields(*pair, ids, symbols) for pair in zip(trees, recipes, strict=True)],
    }


def _check_together(trees: Sequence[Tree], recipes: Sequence[Recipe]) -> None:
    names = [internals(tree).name for tree in trees]
    seen: dict[tuple[str, str], str] = {}
    for name, tree, recipe in zip(names, trees, recipes, strict=True):
        if difference := _difference(recipes[0].game, recipe):
            raise InputError(
                f"{name} and {names[0]} are trees of different games: {difference}. "
                "Build them from the same lists and rules, or give each a page of its own."
            )
        mode, opener = kind = recipe.game.mode, tree.root.word
        if kind in seen:
            raise InputError(
                f"{seen[kind]} and {name} both open with {opener} in {mode} mode, "
                "so the page could not choose between them. Leave one out."
            )
        seen[kind] = name


def _difference(game: Game, recipe: Recipe) -> str | None:
    other = recipe.game
    if other.accepted != game.accepted:
        return f"they accept different words ({len(other.accepted):,} and {len(game.accepted):,})"
    if other.max_guesses != game.max_guesses:
        return f"they allow {other.max_guesses} and {game.max_guesses} guesses"
    if other.spelling != game.spelling:
        return "they differ in --language, --fold or --tiles"
    # A tree that wins every accepted word serves any list of answers.
    if recipe.words_to_win not in (game.accepted, game.answers.words):
        return "they have different answers"
    return None


def _word_fields(game: Game, recipes: Sequence[Recipe]) -> Fields:
    listed = set(game.answers.words)
    barred = {word for each in recipes if each.never_play for word in each.never_play.words}
    barred.update(filter(is_offensive, game.accepted))  # from hints and examples, not from trees
    layers = tiers(game)
    marks = {
        word: _LISTED * (word in listed) + _NEVER_PLAY * (word in barred) + _TIER_UNIT * number
        for number, tier in enumerate(layers)
        for word in tier.words
    }
    weights = None
    if layers[0].weights:
        # Only the first tier has weights. They are scaled down, if need be, to fit half floats.
        scale = min(1, chances.WHOLE_WEIGHT / max(layers[0].weights))
        scaled = [max(1, round(weight * scale)) for weight in layers[0].weights]
        weights = b64encode(chances.pack(scaled)).decode()
    return {
        "marks": "".join(f"{marks[word]:x}" for word in game.accepted),
        "weights": weights,
        "tierShares": TIER_SHARES,
        "chances": game.chances and game.chances.describe(),
        "credit": _CREDIT if game.chances or layers[1].words else None,
    }


def _tree_fields(tree: Tree, recipe: Recipe, ids: dict[str, int], symbols: Symbols) -> Fields:
    """Return the inner nodes alone. A leaf is the one word left, which the page can work out."""
    nodes = internals(tree).nodes
    inner = range(max(1, nodes.inner))
    child_counts = [sum(child < nodes.inner for child in nodes.children(node)) for node in inner]
    return {
        "mode": recipe.game.mode,
        "opener": symbols.spell(tree.root.word),
        "winsEveryWord": recipe.words_to_win == recipe.game.accepted,
        "description": " ".join(describe_tree(tree)),
        "risk": describe_risk(tree),
        "provenFor": tree.stats["proven_for"],
        "childCounts": _column(child_counts),
        "patterns": _column([nodes.pattern(node) for node in inner]),
        "guesses": _column([ids[nodes.word(node)] for node in inner]),
    }


def _column(numbers: Sequence[int]) -> Fields:
    size = bytes_for(max(1, *numbers))
    packed = b"".join(number.to_bytes(size) for number in numbers)
    return {"size": size, "bytes": b64encode(packed).decode()}


def _by_stem(words: Sequence[str]) -> list[tuple[str, str]]:
    """Return each run of words as the letters that they start with, and then all their endings."""
    cut = min(len(words[0]) // 2, _STEM_LETTERS)
    runs = groupby(words, lambda word: word[:cut])
    return [(stem, "".join(word[cut:] for word in run)) for stem, run in runs]


def _identity(game: Game) -> Fields:
    """Return the keys that the page files saved games under. They must never change.

    They outlast small edits to the lists. The sketch holds the lowest hashes of the answers. Two
    lists share about as much of their sketches as of their words, so the page can tell an edited
    list from another list of the same name.
    """
    # An edited list may carry a note after its name, as in "nyt+1" or "nyt (edited)".
    name = re.split(r" ?[+(]", game.answers.name)[0]
    names = [name, _FORMER_NAMES[name]] if name in _FORMER_NAMES else [name]
    if game.spelling.tiles:  # saved words are spelt with the symbols for these
        names = [f"{name} ({' '.join(game.spelling.tiles)})"]
    hashes = (hashlib.sha256(word.encode()).hexdigest()[:8] for word in game.answers.words)
    return {
        "ids": [f"{each}:{game.length}:{game.mode}:{game.max_guesses}" for each in names],
        "edition": game.answers.sha256[:8],
        "sketch": sorted(hashes)[:_SKETCH_SIZE],
    }
