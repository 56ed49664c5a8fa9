"""`treegen stats`."""

from typing import Annotated

from typer import Option

from lookup import load
from treegen.cli.options import JsonFlag, PlotOption, TreeArgument, TwinOption
from treegen.cli.summary import print_figures_as_json, print_histogram, print_misses, print_summary
from treegen.export.plots import plot_tree


def command(
    tree: TreeArgument,
    mode: TwinOption = None,
    plot: PlotOption = None,
    as_json: JsonFlag = False,
    misses: Annotated[
        bool, Option("--misses", help="List the words that take longer than the aim or the limit.")
    ] = False,
) -> None:
    """Show a tree's figures, and the lists that they are for.

    Example: treegen stats nyt --plot nyt.png
    """
    opened = load(tree, mode)
    if plot:
        plot_tree(opened, plot)
    if as_json:
        print_figures_as_json(opened, with_words=misses)
        return
    if misses:
        print_misses(opened)
        return
    print_summary(opened)
    if (cover := opened.stats["cover"]) and "chances" not in opened.recipe:
        print("\nThe other words:")
        print_histogram(cover["histogram"])
