"""`treegen build`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from lookup import InputError, Tree, load
from lookup.console import counted, warn
from lookup.internals import internals
from treegen.cli.options import GameOptions, LongOptions, SearchOptions, option
from treegen.cli.progress import print_notes, showing_progress
from treegen.cli.summary import print_summary
from treegen.game.builtin import BUILTINS
from treegen.game.editing import edit_answers, with_answers
from treegen.game.game import Game
from treegen.game.loading import load_game, load_list
from treegen.jobs.checkpoint import check_apart
from treegen.tree.files import check_spares, check_writable, save
from treegen.tree.recipe import read_recipe

_CHANGES = "Changing a list"
_DEFAULT_OUTPUT = Path("wordle.tree")


def command(
    game: GameOptions,
    search: SearchOptions,
    long: LongOptions,
    opener: Annotated[
        str | None,
        Option(metavar="WORD[,WORD]", help="The first word, or two. Default: the strategy's own."),
    ] = None,
    cover_within: Annotated[
        int | None, Option(metavar="N", help="Also win every accepted word within N guesses.")
    ] = None,
    output: Annotated[
        Path, Option("-o", "--output", metavar="FILE", help="The tree file.")
    ] = _DEFAULT_OUTPUT,
    source: Annotated[
        str | None,
        option(_CHANGES, "Take this tree's recipe, and keep what fits.", "--from", metavar="TREE"),
    ] = None,
    add: Annotated[
        list[str] | None, option(_CHANGES, "Make it an answer.", metavar="WORD|LIST")
    ] = None,
    remove: Annotated[
        list[str] | None, option(_CHANGES, "Make it a guess only.", metavar="WORD|LIST")
    ] = None,
) -> None:
    """Search for a strategy, and save it as a tree.

    Example: treegen build --answers original --opener salet -o salet.tree

    Example: treegen build --from nyt --add qajaq -o new.tree
    """
    check_writable(output)
    check_spares(output, game.answers, game.guesses, search.never_play, *add or (), *remove or ())
    check_apart(long.checkpoint, output)
    old = None if source is None else load(source)
    if old and opener is not None:
        _check_same_opener(old, opener)
    loaded = game.load() if old is None else _changed_game(old, game)
    print_notes(loaded)
    loaded = _edited(loaded, add or [], remove or [])

    from treegen.builder.building import build
    from treegen.builder.rebuilding import rebuild

    with showing_progress() as progress:
        options = {
            "cover_within": cover_within,
            "progress": progress,
            **search.given(),
            **vars(long),
        }
        if old is None:
            tree = build(loaded, opener=() if opener is None else opener, **options)
        else:
            tree = rebuild(old, loaded, **options)
    save(tree, output)
    print_summary(tree)


def _check_same_opener(old: Tree, opener: str) -> None:
    opening = ",".join(old.recipe["opener"] or [old.root.word])
    if internals(old).spelling.normalise(opener) != opening:
        raise InputError(f"With --from the opener stays {opening}. Leave out --from or --opener.")


def _changed_game(old: Tree, options: GameOptions) -> Game:
    """The old tree's game, but for the options that were given."""
    game = read_recipe(old).game
    if options.language not in (None, game.spelling.language) or options.fold > game.spelling.fold:
        raise InputError("With --from the spelling stays. Leave out --from to change it.")
    changed = load_game(
        **{
            "answers": game.answers,
            "guesses": game.guesses,
            "mode": game.mode,
            "max_guesses": game.max_guesses,
            "length": game.length,
            **options.given(),
            **game.spelling._asdict(),
            "weighted": options.weighted or game.answers.weights is not None,
        }
    )
    if options.guesses is None:
        return replace(changed, guesses=with_answers(game, changed.answers).guesses)
    return changed


def _edited(game: Game, add: list[str], remove: list[str]) -> Game:
    added, removed = _words(game, add), _words(game, remove)
    edited, answers = edit_answers(game, added, removed), set(game.answers.words)
    for idle, state in (added & answers, "already"), (removed - answers, "not"):
        if idle:
            shown = ", ".join(sorted(idle)[:8])
            warn(f"Passed over {counted(len(idle), 'word')} {state} among the answers: {shown}.")
    return edited


def _words(game: Game, sources: list[str]) -> set[str]:
    """Each source is a file, - or a built-in list, or else words with commas between."""
    words: set[str] = set()
    for source in sources:
        is_word = len(game.spelling.normalise(source)) == game.length
        if source == "-" or os.path.isfile(source) or (source in BUILTINS and not is_word):
            found = load_list(source, "answers", spelling=game.spelling, length=game.length)
            for note in found.notes:
                warn(note)
            words.update(found.words)
        else:
            words.update(game.spelling.normalise(word.strip()) for word in source.split(","))
    return words
