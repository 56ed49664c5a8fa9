"""A game with the chances that its past answers give."""

from dataclasses import replace
from datetime import date

from lookup.console import counted
from lookup.errors import InputError
from treegen.game.chances import from_probabilities
from treegen.game.game import Game
from treegen.game.history import History, target_day
from treegen.game.prior import probabilities
from treegen.game.wordlist import WordList
from treegen.readers.records import examples

_DAYS_UNTIL_OLD = 14
_ADVICE_WHEN_OLD = "Add the newer days."
# A corrected row moves far less of the chance than this, and a missing year far more.
_MOST_CHANCE_MOVED = 0.2


def with_history(game: Game, history: History, day: date | str | None = None) -> Game:
    """Return `game` as it stands on `day`: past answers are listed, and each word has a chance.

    Only the days before `day` are used. By default, it is the day after the history's last.
    """
    from treegen.game.model import fit_chances  # commands without a history need no numpy

    if game.answers.weights:
        raise InputError("--history and --weighted both give the words' weights. Use one of them.")
    check_plain_letters(game)
    notes = [*game.answers.notes, *history.notes, *([] if day else age_notes(history))]
    if game.chances and game.chances.last_day and game.chances.last_day < history.days[0].day:
        notes.append(
            f"{history.name} replaces the history of {game.answers.name}, so the answers up to "
            f"{game.chances.last_day} count as unused. Add them to it, if they are this game's."
        )
    if game.chances:  # or the fit would take an earlier history's words for ones listed all along
        past_words = set(game.chances.added)
        listed = game.answers.where(lambda word: word not in past_words)
        game = replace(game, answers=listed or game.answers)
    day = target_day(history, day)
    past = history.before(day)
    used = {each.word for each in past.days}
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
    fitted = fit_chances(game.answers.words, grown.accepted, past, day).tolist()
    last_day = past.days[-1].day if past.days else None
    chances = from_probabilities(day, last_day, grown.accepted, fitted)
    added = tuple(sorted(used.difference(game.answers.words)))
    return replace(grown, chances=replace(chances, added=added))


def age_notes(history: History) -> list[str]:
    """Return a note on how old `history` is, if it ended weeks ago."""
    last = history.days[-1].day
    age = (date.today() - last).days
    if age <= _DAYS_UNTIL_OLD:
        return []
    return [
        f"{history.name} is {age:,} days old: it ends on {last}, so the answers since then count "
        f"as unused. {_ADVICE_WHEN_OLD}"
    ]


def is_age_note(note: str) -> bool:
    return note.endswith(_ADVICE_WHEN_OLD)


def check_plain_letters(game: Game) -> None:
    if game.spelling.tiles:
        raise InputError(
            "The model of chances knows only plain letters, so it cannot be used with --tiles. "
            "Give --answers a list of your own, with counts for --weighted if you have them."
        )


def check_holds_what_was_learnt(game: Game, history: History) -> None:
    """Refuse a history that lacks much of the one from which `game`, an old tree's, has chances.

    A tree does not store its history, so the test is whether this one gives the same chances.
    """
    old = game.chances
    if old is None or old.last_day is None:
        return
    first, last = history.days[0].day, history.days[-1].day
    was, now = probabilities(game), probabilities(with_history(game, history, old.day))
    moved = sum(max(0, chance - now[word]) for word, chance in was.items())
    if moved > _MOST_CHANCE_MOVED or not first <= old.last_day <= last:
        raise InputError(
            f"The old tree learnt from the answers up to {old.last_day}, and {history.name} has "
            f"only {counted(len(history.days), 'day')}, from {first} to {last}. All that was "
            f"learnt from other days would be lost, and {moved:.0%} of the chance would move. "
            "Give the whole history, or leave out --from to learn from these days alone."
        )
