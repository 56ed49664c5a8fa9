"""A game with the chances that its past answers give."""

from dataclasses import replace
from datetime import date

from lookup.console import counted
from lookup.errors import InputError
from treegen.game.chances import from_probabilities
from treegen.game.game import Game
from treegen.game.history import History, target_day
from treegen.game.wordlist import WordList
from treegen.readers.records import examples


def with_history(game: Game, history: History, day: date | str | None = None) -> Game:
    """Return `game` as it stands on `day`: past answers are listed, and each word has a chance.

    Only the days before `day` are used. By default, it is the day after the history's last.
    """
    from treegen.game.model import fit_chances  # commands without a history need no numpy

    if game.answers.weights:
        raise InputError("--history and --weighted both give the words' weights. Use one of them.")
    notes = list(game.answers.notes)
    if game.chances:  # or the fit would take an earlier history's words for ones listed all along
        past_words = set(game.chances.added)
        listed = game.answers.where(lambda word: word not in past_words)
        game = replace(game, answers=listed or game.answers)
    day = target_day(history, day)
    past = history.before(day)
    used = {each.word for each in past.days}
    notes += history.notes
    if not used:
        notes.append(
            f"{history.name} has no answers before {day}, so there is nothing to learn from."
        )
    if unknown := sorted(used.difference(game.accepted)):
        notes.append(
            f"{history.name} has {counted(len(unknown), 'word')} that the game does not accept "
            f"({examples(unknown)}). Each is now an answer, so correct any that is a slip."
        )
    answers = WordList(game.answers.name, tuple(sorted(used.union(game.answers.words))))
    grown = replace(game, answers=replace(answers, notes=tuple(notes)))
    probabilities = fit_chances(game.answers.words, grown.accepted, past, day).tolist()
    last_day = past.days[-1].day if past.days else None
    chances = from_probabilities(day, last_day, grown.accepted, probabilities)
    added = tuple(sorted(used.difference(game.answers.words)))
    return replace(grown, chances=replace(chances, added=added))
