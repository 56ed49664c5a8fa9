"""`treegen lists`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lookup import InputError
from lookup.console import warn
from treegen.cli.options import TilesOption
from treegen.game.builtin import BUILTINS, builtin_list
from treegen.game.frequencies import common_words, commonest, word_counts
from treegen.game.loading import load_game
from treegen.readers.cells import escaped_cell
from treegen.tree.files import check_spares, write_whole


def command(
    name: Annotated[
        str | None, Argument(metavar="NAME", help="A built-in list, a file, or -.")
    ] = None,
    guesses: Annotated[
        bool, Option("--guesses/--answers", help="Print every accepted word, or the answers.")
    ] = False,
    length: Annotated[int | None, Option(metavar="N", help="The word length.")] = None,
    language: Annotated[
        str | None, Option(metavar="CODE", help="The language's rules for letters, such as tr.")
    ] = None,
    fold: Annotated[bool, Option("--fold", help="Merge accents and final forms.")] = False,
    tiles: TilesOption = None,
    weighted: Annotated[bool, Option("--weighted", help="Print each word's weight.")] = False,
    header: Annotated[
        bool | None, Option("--header/--no-header", help="Whether the first line is a header.")
    ] = None,
    frequencies: Annotated[
        str | None,
        Option(
            metavar="CODE",
            help="Add counts from wordfreq in this language. With no NAME, take its words too.",
        ),
    ] = None,
    top: Annotated[
        int | None, Option(metavar="N", min=1, help="With --frequencies, keep the N commonest.")
    ] = None,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="Write a UTF-8 file instead.")
    ] = None,
) -> None:
    """Show the built-in lists, or print the words of one, or of a file as it is read.

    Example: treegen lists english --length 6 -o six.txt
    """
    if top and not frequencies:
        raise InputError("--top ranks words by frequency. Add --frequencies, such as en.")
    if weighted and (guesses or frequencies):
        raise InputError("--weighted prints the answers' own weights. Give it alone.")
    if tiles and name is None:
        raise InputError("--tiles says how to split the words of a list. Give its NAME.")
    check_spares(output, name, tiles)
    if name is None:
        if frequencies:
            _write(_count_lines(common_words(frequencies, length, top, fold=fold)), output)
        else:
            _write(_table_lines(length), output)
        return

    game = load_game(
        name,
        length=length,
        language=language,
        fold=fold,
        weighted=weighted,
        header=header,
        tiles=tiles,
    )
    for note in game.notes if guesses else game.answers.notes:
        warn(note)
    words = game.accepted if guesses else game.answers.words
    if frequencies:
        _write(_count_lines(commonest(word_counts(words, frequencies, fold=fold), top)), output)
    elif game.answers.weights:
        _write(_count_lines(dict(zip(words, game.answers.weights, strict=True))), output)
    else:
        _write(words, output)


def _write(lines: Iterable[str], output: Path | None) -> None:
    text = "".join(f"{line}\n" for line in lines)
    if output is None or output == Path("-"):
        print(text, end="")
    else:
        write_whole(output, text.encode())


def _count_lines(counts: dict[str, int]) -> list[str]:
    return ["word,count", *(f"{escaped_cell(word)},{count}" for word, count in counts.items())]


def _table_lines(only_length: int | None) -> Iterator[str]:
    yield f"{'Name':<12}{'Length':>6}{'Answers':>9}{'Guesses':>9}  What it is"
    for name, builtin in BUILTINS.items():
        lengths = [length for length in builtin.lengths if only_length in (None, length)]
        for length in lengths:
            answers, guesses = (builtin_list(name, role, length) for role in ("answers", "guesses"))
            about = builtin.about if length == lengths[0] else ""
            yield f"{name:<12}{length:>6}{len(answers):>9,}{len(guesses):>9,}  {about}".rstrip()
