"""`treegen verify`."""

from typing import Annotated

from typer import Option

from lookup import load
from lookup.console import warn
from treegen.cli.options import TreeArgument
from treegen.cli.summary import headline, other_words, what_is_missed
from treegen.tree.recipe import read_recipe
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
    opened = load(tree)
    passed = verify(opened, answers, guesses)
    for note in passed.game.notes:
        warn(note)
    print(f"Verified: {headline(passed.stats)}")
    print(passed.game.describe())
    if passed.stats["cover"]:
        print(other_words(passed.stats, len(passed.game.accepted)))
    if passed.same_lists:
        for line in what_is_missed(opened, read_recipe(opened)):
            print(line)
    else:
        print("The tree was built from other lists: `treegen build --from` fits it to these.")
