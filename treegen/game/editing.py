"""Adds answers to a game, and takes them out."""

from collections.abc import Iterable, Set
from dataclasses import replace
from statistics import median_low

from lookup.errors import InputError
from treegen.game.builtin import BUILTINS, EDITED, find_by_hash
from treegen.game.familiar import name_some
from treegen.game.game import Game
from treegen.game.loading import load_list
from treegen.game.wordlist import MAX_TOTAL_WEIGHT, WordList

_MOST_WORDS_NAMED = 8


def edit_answers(game: Game, add: Iterable[str] = (), remove: Iterable[str] = ()) -> Game:
    """Return the game with answers added and removed.

    An added word becomes an accepted guess, and gets the median weight. A removed word stays an
    accepted guess, and loses its chance.
    """
    added, removed = (_spelled(game, words) for words in (add, remove))
    if both := added & removed:
        raise InputError(f"{min(both)} is to be both added and removed. Choose one.")
    game, old = without_chances(game, removed), game.answers
    words = tuple(sorted({*old.words, *added} - removed))
    if words == old.words:
        return game
    if not words:
        raise InputError("That would remove every answer. Leave at least one.")

    weights = None
    if old.weights:
        weight_of, usual = dict(zip(old.words, old.weights, strict=True)), median_low(old.weights)
        weights = tuple(weight_of.get(word, usual) for word in words)
        while sum(weights) > MAX_TOTAL_WEIGHT:
            weights = tuple((weight + 1) // 2 for weight in weights)
    answers = WordList(old.name.removesuffix(EDITED) + EDITED, words, weights, old.notes)
    guesses = game.guesses
    if not set(game.accepted) <= {*guesses.words, *words}:
        guesses = WordList(guesses.name, game.accepted)
    return replace(game, answers=answers, guesses=guesses)


def without_chances(game: Game, words: Set[str]) -> Game:
    """Return the game with the least chance that can be stored for `words`, which are still won."""
    if game.chances is None or not words:
        return game
    old = game.chances.words
    weights = tuple(1 if word in words else weight for word, weight in old.weight_of().items())
    added = tuple(word for word in game.chances.added if word not in words)
    return replace(
        game, chances=replace(game.chances, words=replace(old, weights=weights), added=added)
    )


def has_one_list(game: Game) -> bool:
    """Return whether the user's answers are their own guess list, and so say what is accepted."""
    name = game.guesses.name
    if name in BUILTINS:
        return False
    is_same = game.answers.name == name and game.answers.words == game.accepted
    return is_same or game.answers.name == name + EDITED


def past_words(game: Game) -> set[str]:
    """Return the words that are answers only because the game's history has them."""
    return set(game.chances.added if game.chances else ())


def check_still_accepted(game: Game, answers: WordList, needed: Iterable[str]) -> None:
    """Refuse to guess whether a `needed` word that new `answers` lack is still on the guess list.

    `game` is an old tree's. Unless its guess list is built in, it is stored mixed with the answers.
    """
    if game.guesses.name in BUILTINS and find_by_hash(game.guesses.sha256):
        return
    dropped = set(game.answers.words).difference(answers.words, past_words(game))
    if unsure := sorted(dropped.intersection(needed)):
        raise InputError(
            f"{answers.name} lacks {name_some(unsure, _MOST_WORDS_NAMED)}, and the tree does not "
            f"record which of its answers are in {game.guesses.name} too. Give --guesses as well, "
            "to say which words the game still accepts."
        )


def _spelled(game: Game, words: Iterable[str]) -> set[str]:
    spelled: set[str] = set()
    for text in [words] if isinstance(words, str) else words:
        word = game.spelling.normalise(text.strip())
        if len(word) != game.length:
            raise InputError(f"{text!r} is no file, and no word of {game.length} letters.")
        # The reader knows what may stand in a word.
        spelled.update(
            load_list([word], "answers", spelling=game.spelling, length=game.length).words
        )
    return spelled
