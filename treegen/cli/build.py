"""`treegen build`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from lookup import load
from lookup.console import warn
from treegen.cli.options import (
    HistoryGameOptions,
    JsonFlag,
    LimitOptions,
    LongOptions,
    SearchOptions,
    option,
)
from treegen.cli.progress import print_notes, showing_progress
from treegen.cli.summary import print_figures_as_json, print_summary
from treegen.game.changing import what_is_kept, with_edits, with_options
from treegen.jobs.checkpoint import check_apart
from treegen.tree.files import check_spares, check_writable, save
from treegen.tree.ownership import TREE_MARK, check_ours
from treegen.tree.recipe import read_recipe

_CHANGES = "Changing a list"
_DEFAULT_OUTPUT = "wordle.tree"


def command(
    game: HistoryGameOptions,
    search: SearchOptions,
    limits: LimitOptions,
    long: LongOptions,
    opener: Annotated[
        str | None,
        Option(metavar="WORD[,WORD]", help="The first word, or two. Default: the strategy's own."),
    ] = None,
    output: Annotated[
        Path | None,
        Option("-o", "--output", metavar="FILE", help=f"The tree. Default: {_DEFAULT_OUTPUT}."),
    ] = None,
    source: Annotated[
        str | None,
        option(_CHANGES, "Take this tree's recipe, and keep what fits.", "--from", metavar="TREE"),
    ] = None,
    add: Annotated[
        list[str] | None, option(_CHANGES, "Make it an answer.", metavar="WORD|LIST")
    ] = None,
    remove: Annotated[
        list[str] | None,
        option(_CHANGES, "Make it a guess only, with no chance.", metavar="WORD|LIST"),
    ] = None,
    as_json: JsonFlag = False,
    quiet: Annotated[
        bool, Option("--quiet", help="Show no progress and no summary. Warnings are still shown.")
    ] = False,
) -> None:
    """Search for a strategy, and save it as a tree.

    With no options, it is the best tree found for the Times's puzzle, and never loses.

    Example: treegen build --opener adieu -o adieu.tree

    Example: treegen build --answers original --opener salet -o salet.tree

    Example: treegen build --from nyt --add qajaq -o new.tree
    """
    if output is None:
        check_ours(Path(), {_DEFAULT_OUTPUT: TREE_MARK})
        output = Path(_DEFAULT_OUTPUT)
    check_writable(output)
    inputs = game.answers, game.guesses, game.tiles, game.history, search.never_play
    check_spares(output, *inputs, *add or (), *remove or ())
    check_apart(long.checkpoint, output)
    from treegen.builder.building import build
    from treegen.builder.rebuilding import check_same_opener, rebuild

    old = None if source is None else load(source)
    if old is None:
        loaded, kept = game.load(), []
    else:
        before = read_recipe(old).game
        loaded = with_options(before, **game.given())
        kept = what_is_kept(before, game.given())
    print_notes(loaded)
    loaded, notes = with_edits(loaded, add or (), remove or ())
    if old and opener is not None:
        check_same_opener(old, loaded, opener)
    for note in *kept, *notes:
        warn(note)

    with showing_progress(quiet) as progress:
        options = {
            "progress": progress,
            **search.given(),
            **limits.given(),
            **vars(long),
        }
        if old is None:
            tree = build(loaded, opener=() if opener is None else opener, **options)
        else:
            tree = rebuild(old, loaded, **options)
    save(tree, output)
    if as_json:
        print_figures_as_json(tree)
    elif not quiet:
        print_summary(tree)
