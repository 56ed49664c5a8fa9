"""The `lookup` command.

It starts on every move of a game, so it imports as little as it can. It reads its own few options:
argparse would take a clue such as --y-g for one, and would add a sixth to the running time.
"""

import atexit
import gc
import sys

from lookup import console, treefile
from lookup.clues import TILES, Clue, hint_at_boards, parse_clues, rejoin
from lookup.errors import InputError, OffTreeError
from lookup.internals import internals
from lookup.report import advance, print_position
from lookup.risk import describe_risk
from lookup.tree import DEFAULT_TREE, TREE_VARIABLE, Tree, load

_FLAGS = ("--list", "--json", "--interactive", "--version", "--help")
_NEEDS = {  # the options that take a value
    "--tree": "a tree file, or the name of a shipped tree",
    "--mode": f"one of: {', '.join(treefile.MODES)}",
}
_SHORT_FLAGS = {"-i": "--interactive", "-h": "--help"}
_HELP = f"""\
usage: lookup [--tree TREE] [--mode MODE] [CLUE]... [--list] [--json] [-i]

Print the next word to play, from a Wordle strategy tree.

options:
  --tree TREE        a tree file, or the name of a shipped tree such as original
                     (default: the variable {TREE_VARIABLE}, or else {DEFAULT_TREE})
  --mode MODE        normal, hard or strict; with hard, a shipped tree gives
                     way to its twin, such as daily-hard (default: the tree's)
  --list             list the words that still fit, with any chances
  --json             print JSON
  -i, --interactive  play a game at the prompt, with undo
  --version          print the version
  -h, --help         print this help

clues, one for each row played:
  bybbg          the colours of the tree's word: b grey, y yellow, g green
  .y..g  01002   grey is also . - _ x or 0, yellow 1, and green 2
  crate:bybbg    the word with its colours; crate=bybbg works too
  [c](r)ate      green in brackets and yellow in parentheses; quote it in a shell
  the squares of a share grid, with or without its header

examples:
  lookup                        the opener
  lookup bbbbb                  the next word, after five greys
  lookup bbbbb --list           and the words that still fit
  lookup --mode hard -i         a game in hard mode, at the prompt"""


def main() -> None:
    atexit.register(gc.freeze)  # spares Python a last sweep of every object
    console.run(lambda: _lookup(sys.argv[1:]))


def _lookup(arguments: list[str]) -> None:
    values, flags, texts = _sort_arguments(arguments)
    if flags & {"--help", "--version"}:
        print(_HELP if "--help" in flags else _version())
        return
    tree = load(values.get("--tree"), values.get("--mode"))
    try:
        positions = [tree.root, *advance(tree.root, _read_clues(texts, tree))]
    except OffTreeError as error:
        if hint := hint_at_boards(texts, tree.length, internals(tree).spelling):
            raise OffTreeError(f"{error}\n{hint}") from None
        raise
    with_words, as_json = "--list" in flags, "--json" in flags
    starts_game = len(positions) == 1 or "--interactive" in flags
    if starts_game and (risk := describe_risk(tree)):
        console.warn(risk)
    if "--interactive" in flags:
        from lookup.prompt import play

        if dates := internals(tree).describe_chances():
            console.warn(dates)
        play(tree, positions, with_words, as_json)
    else:
        print_position(positions[-1], with_words, as_json)


def _sort_arguments(arguments: list[str]) -> tuple[dict[str, str], set[str], list[str]]:
    """Split the arguments into the options' values, the flags and the clues."""
    values, flags, texts = {}, set(), []
    rest = iter(arguments)
    for argument in rest:
        name, _, value = argument.partition("=")
        if name in _NEEDS:
            values[name] = next(rest, "") if argument == name else value
            if not values[name]:
                raise InputError(f"{name} needs {_NEEDS[name]}.")
        elif argument in _FLAGS or argument in _SHORT_FLAGS:
            flags.add(_SHORT_FLAGS.get(argument, argument))
        elif _is_option(argument):
            raise InputError(f"There is no option {argument!r}. See `lookup --help`.")
        else:
            texts.append(argument)
    return values, flags, texts


def _is_option(argument: str) -> bool:
    name = argument.partition("=")[0].replace("-", "")
    return argument.startswith("-") and name.isalpha() and not set(name) <= TILES.keys()


def _read_clues(texts: list[str], tree: Tree) -> list[Clue]:
    if tree.length != 2:  # With two-letter words, -- is a clue of two greys.
        texts = [text for text in texts if text != "--"]
    return [
        clue
        for text in rejoin(texts)
        for clue in parse_clues(text, tree.length, internals(tree).spelling)
    ]


def _version() -> str:
    from importlib import metadata

    try:
        release = metadata.version("wordle-treegen")
    except metadata.PackageNotFoundError:
        release = "(a copy)"
    return f"lookup {release}, for tree files up to version {treefile.VERSION}"
