"""`treegen export`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, cast

from typer import Option

from lookup import InputError, load
from treegen.cli.options import TreeArgument
from treegen.export.formats import DEFAULT_NAME, Format, check_options, export_site, export_tree
from treegen.tree.files import check_spares, check_writable, same_file, write_whole


class FormatName(StrEnum):
    paths = "paths"
    selby = "selby"
    json = "json"
    dot = "dot"
    html = "html"
    site = "site"
    c = "c"
    micropython = "micropython"
    js = "js"


def command(
    tree: TreeArgument,
    format: Annotated[FormatName, Option(help="What to write.", case_sensitive=False)],
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="FILE", help="Default: standard output. For site: a folder."
        ),
    ] = None,
    answers_only: Annotated[
        bool, Option("--answers-only", help="Leave out the words that are not listed answers.")
    ] = False,
    depth: Annotated[
        int | None, Option(metavar="N", help="For dot: how many guesses to draw. Default: 2.")
    ] = None,
    name: Annotated[
        str, Option(metavar="IDENTIFIER", help="For c, js and dot: the tree's name in the source.")
    ] = DEFAULT_NAME,
    nodes: Annotated[
        Path | None,
        Option(metavar="FILE", help="For micropython: keep the nodes in this file, not in memory."),
    ] = None,
    also: Annotated[
        list[str] | None,
        Option(metavar="TREE", help="For html and site: another tree of the game. Repeatable."),
    ] = None,
) -> None:
    """Write a tree for a device, a web page or another solver.

    Example: treegen export original --format c -o wordle.h

    Example: treegen export daily --also daily-hard --format site -o site
    """
    sources = [tree, *(also or ())]
    check_options(format.value, depth=depth, name=name, nodes=nodes, also=sources[1:])
    if format is FormatName.site:
        if not output:
            raise InputError("--format site writes several files. Add -o FOLDER.")
        export_site(sources, output, answers_only=answers_only)
        return
    check_spares(output, *sources)
    check_spares(nodes, tree)
    if output and nodes and same_file(output, nodes):
        raise InputError(f"{output} cannot be both the module and its nodes. Give two names.")
    if output:
        check_writable(output)
    text = export_tree(
        load(tree),
        cast(Format, format.value),
        answers_only=answers_only,
        depth=depth,
        name=name,
        nodes=nodes,
        also=sources[1:],
    )
    # Every format is UTF-8 with line feeds, whatever the locale.
    if output:
        write_whole(output, text.encode())
    else:
        sys.stdout.buffer.write(text.encode())
