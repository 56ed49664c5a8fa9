"""`treegen verify`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from lookup import Tree, load
from lookup.console import warn
from lookup.risk import count_misses, describe_misses
from treegen.cli.options import TreeArgument, TwinOption
from treegen.cli.progress import showing_progress
from treegen.cli.summary import print_lines, what_is_missed
from treegen.jobs.progress import Progress
from treegen.tree.figures import headline, other_words, unweighted
from treegen.tree.recipe import read_recipe
from treegen.tree.verify import Verification, verify, with_certificate


def command(
    tree: TreeArgument,
    mode: TwinOption = None,
    answers: Annotated[
        str | None, Option(metavar="LIST", help="Check that the tree wins these answers.")
    ] = None,
    guesses: Annotated[
        str | None, Option(metavar="LIST", help="Check the tree against these accepted words.")
    ] = None,
    certificate: Annotated[
        Path | None,
        Option(metavar="FILE", help="Check by this file from `certify` that no tree is better."),
    ] = None,
) -> None:
    """Replay every game of a tree against the rules. Exits 1 if one fails.

    Example: treegen verify wordle.tree --answers nyt
    """
    opened = load(tree, mode)
    passed = verify(opened, answers, guesses)
    if certificate is not None:
        with showing_progress() as show:

            def report(done: int, total: int) -> None:
                if show:
                    show(Progress("Checking the certificate", done, total))

            passed = with_certificate(opened, passed, certificate, report)
    for note in passed.game.notes:
        warn(note)
    stats, game = passed.stats, passed.game
    print_lines(
        f"Verified: {headline(stats, game)}",
        *_losses(opened, passed),
        game.describe(),
        unweighted(stats, game),
        other_words(stats, game) if stats["cover"] else "",
    )
    if not passed.same_lists:
        print("The tree was built from other lists: `treegen build --from` fits it to these.")
    if passed.certified:
        opener = "any word" if passed.certified == "all" else passed.stats["opener"]
        total = passed.stats["total"]
        print(f"Certified: no tree that opens with {opener} has a total below {total:,}.")


def _losses(tree: Tree, passed: Verification) -> list[str]:
    if passed.same_lists:
        return what_is_missed(tree, read_recipe(tree))
    limit = passed.game.max_guesses
    if not any(count_misses(passed.stats, limit)):
        return []
    return [f"Loses {describe_misses(passed.stats, limit, chance=None)}."]
