"""`treegen export`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from lookup import InputError, load
from treegen.cli.options import TreeArgument
from treegen.export.formats import DEFAULT_NAME, export_tree
from treegen.tree.files import check_spares, check_writable, same_file, write_whole


class FormatName(StrEnum):
    paths = "paths"
    selby = "selby"
    json = "json"
    dot = "dot"
    html = "html"
    c = "c"
    micropython = "micropython"
    js = "js"


def command(
    tree: TreeArgument,
    format: Annotated[FormatName, Option(help="What to write.", case_sensitive=False)],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Default: standard output.")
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
) -> None:
    """Write a tree for a device, a web page or another solver.

    Example: treegen export original --format c -o wordle.h
    """
    check_spares(output, tree)
    check_spares(nodes, tree)
    if output and nodes and same_file(output, nodes):
        raise InputError(f"{output} cannot be both the module and its nodes. Give two names.")
    if output:
        check_writable(output)
    text = export_tree(
        load(tree), format.value, answers_only=answers_only, depth=depth, name=name, nodes=nodes
    )
    # Every format is UTF-8 with line feeds, whatever the locale.
    if output:
        write_whole(output, text.encode())
    else:
        sys.stdout.buffer.write(text.encode())
