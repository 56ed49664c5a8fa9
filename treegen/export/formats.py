"""Chooses the module for a format, and checks the options that go with it."""

import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Literal

from lookup import InputError, Tree
from treegen.jobs.progress import notices
from treegen.tree.assemble import assemble
from treegen.tree.defaults import listed_alone
from treegen.tree.files import Destination, TreeSource, as_tree, check_writable, holds, write_whole
from treegen.tree.ownership import check_ours
from treegen.tree.recipe import read_recipe

Format = Literal["paths", "selby", "json", "dot", "html", "c", "micropython", "js"]

DEFAULT_NAME = "wordle"
_FOR_DEVICES = ("c", "arduino", "micropython", "js")
_WITH_COACH = ("html", "site", "npm")
_LONGEST_TITLE = 100

# Each format is the function `render` in the module of its name, and takes these options.
OPTIONS: dict[Format, tuple[str, ...]] = {
    "paths": (),
    "selby": (),
    "json": (),
    "dot": ("depth", "name"),
    "html": ("also", "title"),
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
    also: Sequence[TreeSource] = (),
    max_bytes: int | None = None,
    title: str | None = None,
) -> str:
    """Return the text of `tree` in another format.

    `answers_only` drops the branches that win no listed answer. `depth` is how many guesses a `dot`
    picture shows. `name` is the identifier in `c`, `js` and `dot`. With `nodes`, the `micropython`
    module reads its nodes from that file, which this call writes. `also` holds more trees of the
    same game for an `html` page, and `title` names it. `max_bytes` keeps only the likeliest words
    whose nodes fit in that size, and logs how many to the `treegen` logger.
    """
    if format not in OPTIONS:
        raise InputError(f"There is no format {format!r}. Choose from {', '.join(OPTIONS)}.")
    check_options(
        format, depth=depth, name=name, nodes=nodes, also=also, max_bytes=max_bytes, title=title
    )
    tree, others = _cut_down(tree, answers_only, max_bytes), _opened(also, answers_only)
    options = {"depth": depth, "name": name, "nodes": nodes, "also": others, "title": title}
    render = import_module(f"treegen.export.{format}").render
    text: str = render(tree, **{option: options[option] for option in OPTIONS[format]})
    return text


def export_site(
    trees: Sequence[TreeSource],
    folder: Path,
    *,
    answers_only: bool = False,
    title: str | None = None,
) -> None:
    """Write the page of `trees` into `folder`, with the files that let it be installed."""
    from treegen.export.site import SITE_MARKS, site_files

    check_ours(folder, SITE_MARKS)
    tree, *others = _opened(trees, answers_only)
    _write_folder(folder, site_files(tree, others, title))


def export_package(
    trees: Sequence[TreeSource],
    folder: Path,
    *,
    answers_only: bool = False,
    name: str = DEFAULT_NAME,
    title: str | None = None,
) -> None:
    """Write the coach of `trees` into `folder`, as an npm package called `name`."""
    from treegen.export.npm import PACKAGE_MARKS, package_files

    check_ours(folder, PACKAGE_MARKS)
    _write_folder(folder, package_files(_opened(trees, answers_only), name, title))


def export_sketch(
    tree: TreeSource, folder: Path, *, answers_only: bool, name: str, max_bytes: int | None
) -> None:
    """Write an Arduino sketch into `folder`. Of the files there, only the header is replaced."""
    from treegen.export.arduino import SKETCH_MARKS, sketch_files

    check_ours(folder, SKETCH_MARKS)
    files = sketch_files(_cut_down(tree, answers_only, max_bytes), name, folder)
    for editable in sorted(files.keys() - SKETCH_MARKS):
        if os.path.lexists(file := folder / editable) and not holds(file, files.pop(editable)):
            notices.info(f"Left {file} as it is. Delete it to get a new one.")
    _write_folder(folder, files)


def _write_folder(folder: Path, files: dict[str, bytes]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {folder}: {error.strerror}. Give -o a folder."
        ) from None
    for name in files:
        check_writable(folder / name)
    for name, data in files.items():
        write_whole(folder / name, data)


def check_options(
    format: str,
    *,
    depth: int | None,
    name: str,
    nodes: Destination | None,
    also: Sequence[object],
    max_bytes: int | None = None,
    title: str | None = None,
) -> None:
    """Raise InputError if an option is malformed, or is for another format."""
    if depth is not None and format != "dot":
        raise InputError(f"--depth is for --format dot. Leave it out for {format}.")
    if nodes is not None and format != "micropython":
        raise InputError(f"--nodes is for --format micropython. Leave it out for {format}.")
    if also and format not in _WITH_COACH:
        raise InputError(f"--also is for --format html, site and npm. Leave it out for {format}.")
    if title is not None and format not in _WITH_COACH:
        raise InputError(f"--title is for --format html, site and npm. Leave it out for {format}.")
    if max_bytes is not None and format not in _FOR_DEVICES:
        raise InputError(
            f"--max-bytes is for --format {', '.join(_FOR_DEVICES)}. Leave it out for {format}."
        )
    if title is not None:
        _check_title(title)
    _check_name(name, format)


def _check_title(title: str) -> None:
    is_plain = not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in title)
    if not (is_plain and title.strip() and len(title) <= _LONGEST_TITLE):
        raise InputError(f"--title takes one line of text, of 1 to {_LONGEST_TITLE} characters.")


def _check_name(name: str, format: str) -> None:
    if format == "npm":
        if not re.fullmatch(r"(@[a-z0-9][a-z0-9._-]*/)?[a-z0-9][a-z0-9._-]*", name):
            raise InputError(
                f"--name {name!r} is no package name. "
                "Use small letters, digits and -, as in my-wordle or @me/wordle."
            )
    elif not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
        raise InputError(
            f"--name {name!r} is no identifier. Use a to z, digits and _, with a letter first."
        )


def _opened(sources: Sequence[TreeSource], answers_only: bool) -> list[Tree]:
    trees = [as_tree(source) for source in sources]
    return [_answers_alone(tree) for tree in trees] if answers_only else trees


def _cut_down(tree: TreeSource, answers_only: bool, max_bytes: int | None) -> Tree:
    if max_bytes is None:
        return _opened([tree], answers_only)[0]
    from treegen.export.trimming import trim

    trimmed = trim(as_tree(tree), max_bytes, answers_only=answers_only)
    notices.info(trimmed.describe())
    return trimmed.tree


def _answers_alone(tree: Tree) -> Tree:
    if tree.stats["cover"] is None:
        return tree
    recipe = read_recipe(tree)
    recipe = replace(recipe, game=listed_alone(recipe.game), cover_within=None)
    return assemble(tree.paths(answers_only=True), recipe)
