"""`treegen verify`."""

from typing import Annotated

from typer import Option

from lookup import load
from lookup.console import warn
from treegen.cli.options import TreeArgument
from treegen.cli.summary import headline, other_words
from treegen.tree.verify import verify


def command(
    tree: TreeArgument,
    answers: Annotated[
        str | None, Option(metavar="LIST", help="Check that the tree wins these answers.")
    ] = None,
    guesses: Annotated[
        str | None, Option(metavar="LIST", help="Check the tree against these accepted words.")
    ] = None,
) -> None:
    """Replay every game of a tree against the rules. Exits 1 if one fails.

    Example: treegen verify wordle.tree --answers nyt
    """
    passed = verify(load(tree), answers, guesses)
    for note in passed.game.notes:
        warn(note)
    print(f"Verified: {headline(passed.stats)}")
    print(passed.game.describe())
    if passed.stats["cover"]:
        print(other_words(passed.stats, len(passed.game.accepted)))
    if not passed.same_lists:
        print("The tree was built from other lists: `treegen build --from` fits it to these.")
