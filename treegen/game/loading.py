"""Makes a game from the names and files that users give."""

import datetime
import os
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace

from lookup.errors import InputError
from lookup.spelling import Spelling
from lookup.treefile import LENGTHS
from treegen.game.builtin import BUILTINS, DAILY, builtin_list, daily_chances, picks_other_words
from treegen.game.game import Game
from treegen.game.history import read_history
from treegen.game.learning import check_plain_letters, with_history
from treegen.game.rules import Mode
from treegen.game.selection import is_kept, select_words
from treegen.game.tiles import TileSource, read_tiles
from treegen.game.wordlist import WordList
from treegen.readers.counts import no_counts
from treegen.readers.lists import given_entries, read_entries
from treegen.readers.records import Entries, Request, Role
from treegen.readers.textfile import TextSource

# A built-in name, a file, "-" for standard input, the words, or the words with their weights.
ListSource = str | os.PathLike[str] | WordList | Mapping[str, float] | Iterable[str]
# A game, or the built-in name or the file of its answers.
GameSource = Game | str | os.PathLike[str]

_USUAL_GUESSES = "nyt"
_LEAST_TURKISH_SHARE = 0.02  # of a list's words have İ or ı; in Turkish, about a quarter do


def load_game(
    answers: ListSource = DAILY,
    guesses: ListSource | None = None,
    *,
    mode: Mode = "normal",
    max_guesses: int | None = None,
    length: int | None = None,
    language: str | None = None,
    fold: bool = False,
    weighted: bool = False,
    header: bool | None = None,
    history: TextSource | None = None,
    date: datetime.date | str | None = None,
    tiles: TileSource | None = None,
) -> Game:
    """Read the lists of a game. Its `notes` say how they were read, and what was left out.

    Each list is a built-in name, a file, "-" for standard input, an iterable of words, or a
    mapping from words to weights. Without `guesses`, built-in answers and a game's script bring
    their own. Other answers take nyt's if nine in ten are among them, and are otherwise their own
    guess list. The limit is six guesses unless `max_guesses` is given.

    `history` is a file or URL of dated past answers. With it, each accepted word gets its chance of
    being the answer on `date`, which is by default the day after the history's last.

    `tiles` are pieces of text that take one tile each, such as ["ij"]. Words are split into them.
    """
    if sum(isinstance(each, str) and each == "-" for each in (answers, guesses, history)) > 1:
        raise InputError("Standard input can hold only one list. Give a file for the other.")
    spelling = Spelling(language_code(language), fold)
    if tiles is not None:
        spelling = spelling._replace(tiles=read_tiles(tiles, spelling))
    request = Request("answers", length, weighted, header, spelling)
    opened_answers = _open(answers, request)
    for_guesses = request._replace(role="guesses", weighted=False)
    opened_guesses = None if guesses is None else _open(guesses, for_guesses)

    if guesses is None and isinstance(opened_answers, Entries) and opened_answers.guesses:
        note = "took both of its arrays as the guesses; --guesses chooses another list"
        opened_guesses = Entries(opened_answers.name, list(opened_answers.guesses), notes=[note])

    notes = []
    answer_list = _finish(opened_answers, spelling, request)
    length = len(answer_list.words[0])
    if language is None and _is_turkish([opened_answers, opened_guesses], spelling, length):
        spelling = spelling._replace(language="tr")
        notes.append("The words hold İ or ı, so capitals follow Turkish; --language decides.")
        answer_list = _finish(opened_answers, spelling, request)
    if opened_guesses is not None:
        guess_list = _finish(opened_guesses, spelling, Request("guesses", length))
    elif _is_builtin(answers):
        guess_list = _finish(answer_list.name, spelling, Request("guesses", length))
    else:
        guess_list = _default_guesses(answer_list, spelling)
    if not guess_list.words:
        raise InputError(
            f"{guess_list.name} has no words of {length} letters, as the answers in "
            f"{answer_list.name} have. Give --answers and --guesses of one game."
        )
    answer_list = replace(answer_list, notes=(*answer_list.notes, *notes))
    game = Game(
        answer_list,
        guess_list,
        mode,
        Game.max_guesses if max_guesses is None else max_guesses,
        spelling,
        is_open=_is_builtin(answers) and picks_other_words(answer_list.name),
        avoids_offence=opened_guesses is None and picks_other_words(guess_list.name),
        is_limit_given=max_guesses is not None,
    )
    is_daily = isinstance(answers, str) and answers == DAILY
    return learnt_from(replace(game, chances=daily_chances()) if is_daily else game, history, date)


def learnt_from(game: Game, history: TextSource | None, date: datetime.date | str | None) -> Game:
    """Return `game` with the chances that `history` gives for `date`, if there is a history."""
    if date is not None and history is None:
        raise InputError("--date says which days of a history to use. Add --history FILE.")
    if game.chances or history is not None:
        check_plain_letters(game)
    return game if history is None else with_history(game, read_history(history, game), date)


def as_game(game: GameSource | None) -> Game:
    """Return `game` itself, or else the game with those answers and the default rules."""
    if game is None:
        return load_game()
    if isinstance(game, Game):
        return game
    if not isinstance(game, str | os.PathLike):
        raise InputError(
            f"A game is needed here, not a value of type {type(game).__name__}. Give a Game from "
            "load_game, or the name of an answer list, such as 'daily'."
        )
    return load_game(game)


def load_list(
    source: ListSource,
    role: Role,
    *,
    spelling: Spelling,
    length: int | None = None,
    weighted: bool = False,
    header: bool | None = None,
) -> WordList:
    """Read one list in a game's spelling. `role` picks between a name's answers and its guesses.

    Guesses with no word of `length` come back empty, since a never-play list may have none.
    """
    request = Request(role, length, weighted, header, spelling)
    return _finish(_open(source, request), spelling, request)


def language_code(text: str | None) -> str | None:
    """Return the plain code of a language: `tr` for tr, TR, tr-TR or tr_TR.UTF-8."""
    if text is None:
        return None
    if not (code := re.fullmatch(r"([a-z]{2,3})([-_.].*)?", text.strip().lower())):
        raise InputError(f"A language is given by its code, such as es or tr, not as {text!r}.")
    return code[1]


def check_length(length: int | None) -> None:
    if length is not None and length not in LENGTHS:
        raise InputError(f"--length must be from {LENGTHS[0]} to {LENGTHS[-1]}.")


def _is_builtin(source: ListSource) -> bool:
    return isinstance(source, str) and source in BUILTINS


def _open(source: ListSource, request: Request) -> str | WordList | Entries:
    """Read a list as far as is possible before the game's spelling and length are known."""
    check_length(request.length)
    if isinstance(source, WordList) or (isinstance(source, str) and _is_builtin(source)):
        return source
    if not isinstance(source, str | os.PathLike):
        return given_entries(source, "custom")
    if source != "-" and not os.path.lexists(os.path.expanduser(source)):
        raise InputError(
            f"There is no file {os.fspath(source)}, and no built-in list of that name. "
            f"The built-in lists are {', '.join(BUILTINS)}."
        )
    return read_entries(source, request)


def _finish(opened: str | WordList | Entries, spelling: Spelling, request: Request) -> WordList:
    if isinstance(opened, Entries):
        return select_words(opened, spelling, request)
    # A built-in list has plain words, whose length in tiles is known only once they are split.
    length = None if spelling.tiles else request.length
    words = builtin_list(opened, request.role, length) if isinstance(opened, str) else opened
    if spelling.tiles and words.words:
        given = words.weight_of() if words.weights else words.words
        split = request._replace(weighted=bool(words.weights) or request.weighted)
        return select_words(given_entries(given, words.name), spelling, split)
    has_length = words.words and request.length in (None, len(words.words[0]))
    if not has_length and (words.words or request.role == "answers"):
        raise InputError(f"{words.name} has no words of the game's length. Give another list.")
    if request.weighted and not words.weights:
        raise no_counts(words.name)
    return words


def _is_turkish(
    opened: list[str | WordList | Entries | None], spelling: Spelling, length: int
) -> bool:
    """Return whether the lists need the Turkish rule, in which I is the capital of ı.

    They must have one of those two letters. An entry that is left out has no say, and neither has
    a name such as İzmir among many words, or among words in capitals.
    """
    given = [each.words for each in opened if isinstance(each, WordList | Entries)]
    if all(word.isascii() for words in given for word in words):
        return False
    lists = [
        [unicodedata.normalize("NFC", word) for word in words if is_kept(word, spelling, length)]
        for words in given
    ]
    affected = [word for words in lists for word in words if "I" in word or "ı" in word]
    in_capitals = all(map(str.isupper, affected))

    def is_sign(word: str) -> bool:
        return "ı" in word or ("İ" in word and (word.isupper() or not in_capitals))

    return bool(affected) and any(
        sum(map(is_sign, words)) > _LEAST_TURKISH_SHARE * len(words) for words in lists
    )


def _default_guesses(answers: WordList, spelling: Spelling) -> WordList:
    usual = builtin_list(_USUAL_GUESSES, "guesses")
    known = 0 if spelling.tiles else len(set(answers.words).intersection(usual.words))
    share = f"{known:,} of its {len(answers):,} words"
    if 10 * known >= 9 * len(answers):
        why = f"took the guesses of {_USUAL_GUESSES}, which accepts {share}"
    else:
        usual = WordList(answers.name, answers.words)
        why = "is its own guess list" + (
            f", as {_USUAL_GUESSES} accepts only {share}" if known else ""
        )
    return replace(usual, notes=(f"{answers.name} {why}; --guesses chooses another.",))
