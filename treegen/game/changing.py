"""The game of an old tree, changed by what the user gives with `--from`, `--add` or `--remove`."""

import os
from collections.abc import Container, Iterable
from dataclasses import replace
from typing import Any

from lookup.console import counted
from lookup.errors import InputError
from treegen.game.builtin import BUILTINS, NYT_ANSWERS
from treegen.game.editing import (
    check_still_accepted,
    edit_answers,
    has_one_list,
    past_words,
    without_chances,
)
from treegen.game.game import Game
from treegen.game.history import read_history
from treegen.game.learning import check_holds_what_was_learnt, with_history
from treegen.game.loading import learnt_from, load_game, load_list
from treegen.game.tiles import read_tiles
from treegen.game.wordlist import WordList

_WORDS_SHOWN = 8
_FIXED_LISTS = {name for name, builtin in BUILTINS.items() if builtin.answers != NYT_ANSWERS}


def with_options(game: Game, **given: Any) -> Game:
    """`game`, but for the options of `load_game` that are given."""
    spelling = game.spelling
    changes_language = given.get("language", spelling.language) != spelling.language
    plain = spelling._replace(tiles=())
    changes_tiles = "tiles" in given and read_tiles(given["tiles"], plain) != spelling.tiles
    if changes_language or changes_tiles or (given.get("fold") and not spelling.fold):
        raise InputError("With --from the spelling stays. Leave out --from to change it.")
    own = {name: getattr(game, name) for name in ("answers", "guesses", "mode", "max_guesses")}
    weighted = given.get("weighted") or game.answers.weights is not None
    options = {**own, "length": game.length, **given, **spelling._asdict(), "weighted": weighted}
    history, day = options.pop("history", None), options.pop("date", None)
    changed = load_game(**options)
    if "answers" in given:
        changed = _with_new_answers(game, changed, keeps_guesses="guesses" not in given)
    else:
        changed = replace(changed, chances=game.chances)
    changed = replace(
        changed,
        is_open=changed.is_open or game.is_open,
        is_limit_given="max_guesses" in given or game.is_limit_given,
    )
    if history is None:
        return learnt_from(changed, None, day)
    past = read_history(history, changed)
    check_holds_what_was_learnt(game, past)
    return with_history(changed, past, day)


def _with_new_answers(old: Game, new: Game, keeps_guesses: bool) -> Game:
    """`new`, with the guesses that its answers imply, and with what `old` learnt from a history."""
    if keeps_guesses and has_one_list(old):
        new = replace(new, guesses=WordList(new.answers.name, new.answers.words))
    elif keeps_guesses:
        check_still_accepted(old, new.answers, old.accepted)
    if new.chances or new.answers.weights or new.length != old.length:
        return new
    listed = set(new.answers.words)
    past = past_words(old) - listed
    chances = without_chances(old, set(old.answers.words) - listed - past).chances
    return replace(
        new,
        answers=replace(new.answers, words=tuple(sorted(listed | past))),
        chances=chances and replace(chances, added=tuple(sorted(past))),
    )


def what_is_kept(game: Game, given: Container[str]) -> list[str]:
    """Notes on the lists of `game`, an old tree's, that are kept in place of their files."""
    if "answers" not in given:
        if {game.answers.name, game.guesses.name} <= _FIXED_LISTS:
            return []
        return [
            f"--from keeps the old tree's answers ({game.answers.name}), and does not see edits to "
            "its lists. Give --answers and --guesses, or use `treegen update`, to follow them."
        ]
    if "guesses" in given or game.guesses.name in BUILTINS or has_one_list(game):
        return []
    return [
        f"--from keeps the old tree's accepted words ({game.guesses.name}). "
        "Give --guesses, or use `treegen update`, to follow that list."
    ]


def with_edits(game: Game, add: Iterable[str], remove: Iterable[str]) -> tuple[Game, list[str]]:
    """The game with some answers added and some removed, and notes for the user.

    Each item is a file, - or a built-in list, or else words with commas between.
    """
    notes: list[str] = []
    added, removed = _named_words(game, add, notes), _named_words(game, remove, notes)
    edited, answers = edit_answers(game, added, removed), set(game.answers.words)
    unlisted = removed - answers - set(game.accepted if game.chances else ())  # those lose a chance
    for idle, state in (added & answers, "already"), (unlisted, "not"):
        if idle:
            words = counted(len(idle), "word")
            notes.append(f"Passed over {words} {state} among the answers: {_shown(idle)}.")
    if strangers := added.difference(game.accepted):
        notes.append(
            f"The game does not accept {_shown(strangers)}. This tree will, and may suggest "
            f"{'them' if len(strangers) > 1 else 'it'}, so check the spelling."
        )
    return edited, notes


def _named_words(game: Game, sources: Iterable[str], notes: list[str]) -> set[str]:
    words: set[str] = set()
    for source in sources:
        is_word = len(game.spelling.normalise(source)) == game.length
        if source == "-" or os.path.isfile(source) or (source in BUILTINS and not is_word):
            found = load_list(source, "answers", spelling=game.spelling, length=game.length)
            notes += found.notes
            words.update(found.words)
        else:
            words.update(game.spelling.normalise(word.strip()) for word in source.split(","))
    return words


def _shown(words: set[str]) -> str:
    return ", ".join(sorted(words)[:_WORDS_SHOWN])
