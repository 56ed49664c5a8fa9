"""One offline page that solves, plays, reviews and explores a game. See docs/player/page.md."""

import json
from collections.abc import Sequence
from html import escape
from string import Template

from lookup import Tree
from treegen.export.page.contents import page_fields
from treegen.export.page.sources import compact, link, read, squeeze
from treegen.export.smaller import losses
from treegen.tree.recipe import read_recipe

BRAND = "Wordle tree"
_STYLE_SHEETS = (
    *("themes", "base", "controls", "widgets", "keyboard"),
    *("solve", "play", "review", "explore", "picture", "long-words", "print"),
)


def render(tree: Tree, also: Sequence[Tree] = (), title: str | None = None, head: str = "") -> str:
    """Return the page's text, with the trees, their words, the styles and the script inside.

    `also` holds more trees of the same game, and `head` is more markup for the page's head.
    """
    fields = json.dumps(page_fields([tree, *also]), separators=(",", ":"), ensure_ascii=False)
    return Template(read("index.html")).substitute(
        losses="".join(f"<!-- {loss} -->\n" for loss in losses(tree, *also)),
        title=escape(title or default_title(tree)),
        brand=escape(title or BRAND),
        language=escape(language(tree)),
        head=head,
        style=compact("".join(read(f"styles/{sheet}.css") for sheet in _STYLE_SHEETS)),
        game=fields.replace("<", "\\u003c"),  # so that no text can end the script element
        script=squeeze(link("main.js")),
    )


def language(tree: Tree) -> str:
    return read_recipe(tree).game.spelling.language or "en"


def default_title(tree: Tree) -> str:
    mode, name = tree.recipe["mode"], f"{BRAND}: {tree.recipe['answers']['name']}"
    return name if mode == "normal" else f"{name}, {mode} mode"
