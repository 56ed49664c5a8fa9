"""One offline page that solves, plays and explores a tree. See docs/player/page.md."""

import hashlib
import re
from base64 import b64encode
from html import escape
from string import Template

from lookup import Tree
from lookup.clues import TILES
from lookup.treefile import Fields
from treegen.export.js import script_json, walker_fields
from treegen.export.page.letters import describe_letters
from treegen.export.page.sources import link, read
from treegen.game.game import Game
from treegen.game.prior import first_tier
from treegen.tree.packing import pack_words
from treegen.tree.recipe import read_recipe

_STYLE_SHEETS = ("themes", "base", "controls", "widgets", "solve", "play", "explore", "long-words")
_SKETCH_SIZE = 16


def render(tree: Tree) -> str:
    """Return the page's text, with the tree, its words, the styles and the script inside."""
    mode = tree.recipe["mode"]
    title = f"Wordle tree: {tree.recipe['answers']['name']}"
    return Template(read("index.html")).substitute(
        title=escape(title if mode == "normal" else f"{title}, {mode} mode"),
        style="\n".join(read(f"{sheet}.css") for sheet in _STYLE_SHEETS),
        game=script_json(_game_fields(tree)),
        script=link("main.js"),
    )


def _game_fields(tree: Tree) -> Fields:
    recipe = read_recipe(tree)
    game = recipe.game
    accepted = set(game.accepted)
    extra = sorted(accepted.difference(tree.root.candidates(), tree.root.others()))
    never_play = recipe.never_play.words if recipe.never_play else ()
    return {
        **_identity(game),
        **describe_letters(tree.alphabet, game.spelling),
        "description": game.describe(),
        "stats": tree.stats,
        "colourKeys": TILES,
        "neverPlay": [word for word in never_play if word in accepted],
        "weights": first_tier(game).where(set(game.answers.words).__contains__).weights,
        "extraWords": b64encode(pack_words(extra, tree.alphabet, tree.length)).decode(),
        "tree": walker_fields(tree),
    }


def _identity(game: Game) -> Fields:
    """Return the keys that the page files saved games under. They must never change.

    They outlast small edits to the lists. The sketch holds the lowest hashes of the answers. Two
    lists share about as much of their sketches as of their words, so the page can tell an edited
    list from another list of the same name.
    """
    # An edited list may carry a note after its name, as in "nyt+1" or "nyt (edited)".
    name = re.split(r" ?[+(]", game.answers.name)[0]
    hashes = (hashlib.sha256(word.encode()).hexdigest()[:8] for word in game.answers.words)
    return {
        "id": f"{name}:{game.length}:{game.mode}:{game.max_guesses}",
        "edition": game.answers.sha256[:8],
        "sketch": sorted(hashes)[:_SKETCH_SIZE],
    }
