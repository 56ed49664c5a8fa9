"""Chooses the module for a format, and checks the options that go with it."""

import re
from dataclasses import replace
from importlib import import_module
from typing import Literal

from lookup import InputError, Tree
from treegen.tree.assemble import assemble
from treegen.tree.files import Destination, TreeSource, as_tree
from treegen.tree.recipe import read_recipe

Format = Literal["paths", "selby", "json", "dot", "html", "c", "micropython", "js"]

DEFAULT_NAME = "wordle"

# Each format is the function `render` in the module of its name, and takes these options.
OPTIONS: dict[Format, tuple[str, ...]] = {
    "paths": (),
    "selby": (),
    "json": (),
    "dot": ("depth", "name"),
    "html": (),
    "c": ("name",),
    "micropython": ("nodes",),
    "js": ("name",),
}


def export_tree(
    tree: TreeSource,
    format: Format,
    *,
    answers_only: bool = False,
    depth: int | None = None,
    name: str = DEFAULT_NAME,
    nodes: Destination | None = None,
) -> str:
    """Return the text of `tree` in another format.

    `answers_only` drops the branches that win no listed answer. `depth` is how many guesses a `dot`
    picture shows. `name` is the identifier in `c`, `js` and `dot`. With `nodes`, the `micropython`
    module reads its nodes from that file, which this call writes.
    """
    tree = as_tree(tree)
    options = {"depth": depth, "name": name, "nodes": nodes}
    if format not in OPTIONS:
        raise InputError(f"There is no format {format!r}. Choose from {', '.join(OPTIONS)}.")
    if depth is not None and format != "dot":
        raise InputError(f"--depth is for --format dot. Leave it out for {format}.")
    if nodes is not None and format != "micropython":
        raise InputError(f"--nodes is for --format micropython. Leave it out for {format}.")
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
        raise InputError(
            f"--name {name!r} is no identifier. Use a to z, digits and _, with a letter first."
        )
    render = import_module(f"treegen.export.{format}").render
    tree = _answers_alone(tree) if answers_only else tree
    text: str = render(tree, **{option: options[option] for option in OPTIONS[format]})
    return text


def _answers_alone(tree: Tree) -> Tree:
    if tree.stats["cover"] is None:
        return tree
    return assemble(tree.paths(answers_only=True), replace(read_recipe(tree), cover_within=None))
