"""Chooses the module for a format, and checks the options that go with it."""

import inspect
import os
import re
import unicodedata
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, TypeVar

from lookup import InputError, Tree
from lookup.console import counted
from treegen.export import binary
from treegen.export.forms import Form, size_in
from treegen.export.smaller import answers_alone, losses
from treegen.jobs.progress import notices
from treegen.tree.files import Destination, TreeSource, as_tree, check_writable, holds, write_whole
from treegen.tree.ownership import check_ours

Format = Literal["paths", "selby", "json", "dot", "html", "c", "micropython", "js"]
Result = TypeVar("Result")

DEFAULT_NAME = "wordle"
FOLDER_FORMATS = ("site", "npm", "arduino")
_WITH_TWO_FORMS = ("c", "arduino", "bin")
_FOR_DEVICES = (*_WITH_TWO_FORMS, "micropython", "js")
_WITH_COACH = ("html", "site", "npm")
_LONGEST_TITLE = 100

# Each format is the function `render` in the module of its name, and takes these options.
OPTIONS: dict[Format, tuple[str, ...]] = {
    "paths": (),
    "selby": (),
    "json": (),
    "dot": ("depth", "name"),
    "html": ("also", "title"),
    "c": ("name", "form"),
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
    compact: bool = False,
) -> str:
    """Return the text of `tree` in another format.

    `answers_only` drops the branches that win no listed answer. `depth` is how many guesses a `dot`
    picture shows. `name` is the identifier in `c`, `js` and `dot`. With `nodes`, the `micropython`
    module reads its nodes from that file, which this call writes. `also` holds more trees of the
    same game for an `html` page, and `title` names it. `compact` stores a `c` tree in about a
    quarter of the bytes. `max_bytes` does that if it must, and then keeps only the likeliest words
    that fit. What is dropped is stated in the text, and logged to the `treegen` logger.
    """
    if format not in OPTIONS:
        raise InputError(f"There is no format {format!r}. Choose from {', '.join(OPTIONS)}.")
    check_options(
        format,
        depth=depth,
        name=name,
        nodes=nodes,
        also=also,
        max_bytes=max_bytes,
        title=title,
        compact=compact,
    )
    tree, form = _cut_down(as_tree(tree), _forms(format, compact), answers_only, max_bytes)
    others = _opened(also, answers_only)
    options = {"depth": depth, "name": name, "nodes": nodes, "also": others, "title": title}
    options["form"] = form
    render = import_module(f"treegen.export.{format}").render
    text: str = render(tree, **{option: options[option] for option in OPTIONS[format]})
    return text


def export_binary(
    tree: TreeSource,
    *,
    answers_only: bool = False,
    max_bytes: int | None = None,
    compact: bool = False,
) -> bytes:
    """Return the `bin` format of `tree`. `max_bytes` is for the whole file."""
    tree = as_tree(tree)
    forms, header = _forms("bin", compact), binary.header_size(tree)
    return binary.render(*_cut_down(tree, forms, answers_only, max_bytes, header))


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
    replacing: Path | None = None,
) -> None:
    """Write the coach of `trees` into `folder`, as an npm package called `name`.

    `replacing` is the folder where the files will end up, if that is another.
    """
    from treegen.export.npm import PACKAGE_MARKS, package_files

    check_ours(folder, PACKAGE_MARKS)
    opened = _opened(trees, answers_only)
    files = package_files(opened, name, title, replacing or folder)
    comment = "".join(f"// {loss}\n" for loss in losses(*opened))
    _write_folder(folder, {**files, "index.mjs": comment.encode() + files["index.mjs"]})


def export_sketch(
    tree: TreeSource,
    folder: Path,
    *,
    answers_only: bool = False,
    name: str = DEFAULT_NAME,
    max_bytes: int | None = None,
    compact: bool = False,
) -> None:
    """Write Arduino sketches into `folder`. Of the files there, only the headers are replaced."""
    from treegen.export.arduino import SKETCH_MARKS, default_form, sketch_files

    check_ours(folder, SKETCH_MARKS)
    tree, form = _cut_down(as_tree(tree), _forms("arduino", compact), answers_only, max_bytes)
    if max_bytes is None and not compact:
        form = default_form(tree)
    files = sketch_files(tree, name, form, folder)
    for editable in sorted(files.keys() - SKETCH_MARKS):
        if os.path.lexists(file := folder / editable) and not holds(file, files.pop(editable)):
            notices.info(f"Left {file} as it is. Delete it to get a new one.")
    _write_folder(folder, files)


_EXPORTERS: dict[str, Callable[..., str | bytes | None]] = {
    **dict.fromkeys(OPTIONS, export_tree),
    "bin": export_binary,
    "site": export_site,
    "npm": export_package,
    "arduino": export_sketch,
}


def export_as(format: str, trees: Sequence[TreeSource], **options: Any) -> bytes:
    """Return the file of any format. One of FOLDER_FORMATS writes `folder` instead, and gives b"".

    Options that the format does not take are ignored, so `check_options` comes first.
    """
    sources = {"trees": trees, "tree": trees[0], "also": trees[1:]}
    data = call_with(_EXPORTERS[format], format=format, **sources, **options) or b""
    return data.encode() if isinstance(data, str) else data  # UTF-8, whatever the locale


def call_with(function: Callable[..., Result], **options: Any) -> Result:
    """Give `function` those of the options that it takes."""
    taken = inspect.signature(function).parameters
    return function(**{name: value for name, value in options.items() if name in taken})


def _write_folder(folder: Path, files: dict[str, bytes]) -> None:
    for each in dict.fromkeys((folder / name).parent for name in files):
        try:
            each.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"Cannot make the folder {each}: {error.strerror}. Give -o a folder."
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
    compact: bool = False,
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
    if compact and format not in _WITH_TWO_FORMS:
        raise InputError(
            f"--compact is for --format c, arduino and bin. Leave it out for {format}."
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
    return [_cut_down(as_tree(source), ["table"], answers_only, None)[0] for source in sources]


def _forms(format: str, compact: bool) -> list[Form]:
    """Return the forms that may be used, from the one that is quickest to play."""
    if compact:
        return ["compact"]
    return ["table", "compact"] if format in _WITH_TWO_FORMS else ["table"]


def _cut_down(
    tree: Tree, forms: Sequence[Form], answers_only: bool, max_bytes: int | None, header: int = 0
) -> tuple[Tree, Form]:
    """Return what is left of `tree`, and its form. Every export says here what it has dropped.

    `header` is how many of `max_bytes` are already taken.
    """
    if max_bytes is None:
        tree, form = answers_alone(tree) if answers_only else tree, forms[0]
    else:
        from treegen.export.trimming import fit

        tree, form = fit(tree, max_bytes - header, forms, answers_only=answers_only)
        words = counted(tree.root.candidate_count + tree.root.other_count, "word")
        kept = words if losses(tree) else f"all {words}"
        notices.info(f"Kept {kept} in {header + size_in(tree, form):,} bytes, in the {form} form.")
    for loss in losses(tree):
        notices.warning(loss)
    return tree, form
