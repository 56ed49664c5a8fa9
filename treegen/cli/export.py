"""`treegen export`."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from lookup import InputError, load
from lookup.tree import twin
from treegen.cli.options import TreeArgument, TwinOption
from treegen.cli.progress import showing_notices
from treegen.export.formats import DEFAULT_NAME, FOLDER_FORMATS, check_options, export_as
from treegen.tree.files import TreeSource, check_spares, check_writable, same_file, write_whole


class FormatName(StrEnum):
    paths = "paths"
    selby = "selby"
    json = "json"
    dot = "dot"
    html = "html"
    site = "site"
    c = "c"
    arduino = "arduino"
    bin = "bin"
    micropython = "micropython"
    js = "js"
    npm = "npm"


def command(
    tree: TreeArgument,
    format: Annotated[FormatName, Option(help="What to write.", case_sensitive=False)],
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A folder for site, npm and arduino. Default: standard output.",
        ),
    ] = None,
    mode: TwinOption = None,
    answers_only: Annotated[
        bool, Option("--answers-only", help="Leave out the words that are not listed answers.")
    ] = False,
    depth: Annotated[
        int | None, Option(metavar="N", help="For dot: how many guesses to draw. Default: 2.")
    ] = None,
    name: Annotated[
        str,
        Option(
            metavar="IDENTIFIER",
            help="For c, arduino, js and dot: the name in the source. For npm: the package's.",
        ),
    ] = DEFAULT_NAME,
    nodes: Annotated[
        Path | None,
        Option(metavar="FILE", help="For micropython: keep the nodes in this file, not in memory."),
    ] = None,
    also: Annotated[
        list[str] | None,
        Option(
            metavar="TREE", help="For html, site and npm: another tree of the game. Repeatable."
        ),
    ] = None,
    title: Annotated[
        str | None, Option(metavar="TEXT", help="For html, site and npm: the name that people see.")
    ] = None,
    max_bytes: Annotated[
        int | None,
        Option(
            metavar="N",
            min=1,
            help="For devices: fit the tree in N bytes. Drops the rarest words if it must.",
        ),
    ] = None,
    compact: Annotated[
        bool,
        Option("--compact", help="For c, arduino and bin: a quarter of the bytes, slower moves."),
    ] = False,
) -> None:
    """Write a tree for a device, a web page, a program or another solver.

    Example: treegen export daily --format arduino -o solver

    Example: treegen export daily --also daily-hard --format site -o site
    """
    sources = [twin(tree, mode), *(also or ())]
    options: dict[str, Any] = {
        "depth": depth,
        "name": name,
        "nodes": nodes,
        "max_bytes": max_bytes,
        "title": title,
        "compact": compact,
    }
    check_options(format.value, also=sources[1:], **options)
    if format not in FOLDER_FORMATS:
        _check_files(format, sources, output, nodes)
    elif not output:
        raise InputError(f"--format {format} writes several files. Add -o FOLDER.")
    with showing_notices():
        trees: list[TreeSource] = [load(tree, mode), *sources[1:]]
        data = export_as(format.value, trees, folder=output, answers_only=answers_only, **options)
    if not output:
        sys.stdout.buffer.write(data)
    elif format not in FOLDER_FORMATS:
        write_whole(output, data)


def _check_files(
    format: FormatName, sources: Sequence[str], output: Path | None, nodes: Path | None
) -> None:
    check_spares(output, *sources)
    check_spares(nodes, sources[0])
    if output and nodes and same_file(output, nodes):
        raise InputError(f"{output} cannot be both the module and its nodes. Give two names.")
    if output:
        check_writable(output)
    elif format is FormatName.bin and sys.stdout.isatty():
        raise InputError("--format bin is not text. Add -o FILE.")
