"""The lists that ship with the product. data/README.md credits their sources."""

import hashlib
import re
from collections.abc import Callable
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lookup.errors import InputError
from lookup.spelling import Spelling
from treegen.game.chances import Chances
from treegen.game.generated import equations, primes
from treegen.game.selection import select_words
from treegen.game.wordlist import WordList
from treegen.readers.lists import read_entries
from treegen.readers.records import USUAL_LENGTH, Request, Role

Origin = str | Callable[[int], list[str]]  # a file in DATA, or what generates the words of a length

_PACKAGE = Path(__file__).parents[1]
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"

# Users add to this file. Every other one is sorted and clean.
NYT_ANSWERS = "answers-nyt.txt"
OFFENSIVE = "offensive"
ABSURDLE = "absurdle"
EDITED = " (edited)"  # ends the name of a list that words were added to or taken from
# data/make_daily.py writes these two.
DAILY, DAILY_ANSWERS, DAILY_CHANCES = "daily", "answers-daily.txt", "chances-daily.txt"


class Builtin(NamedTuple):
    about: str
    answers: Origin
    guesses: Origin
    lengths: range = range(USUAL_LENGTH, USUAL_LENGTH + 1)


def _absurdle_guesses(length: int) -> list[str]:
    return list({*_words("guesses-12972.txt", length)} - {*_words("absurdle-dropped.txt", length)})


def _absurdle_answers(length: int) -> list[str]:
    accepted = {*_words("answers-2315.txt", length)}.intersection(_absurdle_guesses(length))
    return list(accepted - {"mammy"})  # the host takes it as a guess, but never holds it


BUILTINS = {
    "nyt": Builtin("The New York Times's game", NYT_ANSWERS, "guesses-14855.txt"),
    "original": Builtin("The original game", "answers-2315.txt", "guesses-12972.txt"),
    DAILY: Builtin("nyt, with each word's chance", DAILY_ANSWERS, "guesses-14855.txt"),
    "everyday": Builtin("nyt, with only common words as guesses", NYT_ANSWERS, "guesses-3700.txt"),
    "english": Builtin(
        "English words, by --length",
        "english/answers-{length}-letters.txt",
        "english/guesses-{length}-letters.txt",
        range(4, 9),
    ),
    "primel": Builtin("Primel: five-digit primes", primes, primes),
    "nerdle-mini": Builtin("Mini Nerdle: equations", equations, equations, range(6, 7)),
    "nerdle": Builtin("Classic Nerdle: equations", equations, equations, range(8, 9)),
    ABSURDLE: Builtin("Absurdle: original, less 45 words", _absurdle_answers, _absurdle_guesses),
    OFFENSIVE: Builtin(
        "Slurs and obscenities, for --never-play", "offensive.txt", "offensive.txt", range(4, 9)
    ),
}


def picks_other_words(answers_name: str) -> bool:
    """Return whether a list of that name is for the Times's game, which does not keep to it."""
    return answers_name.removesuffix(EDITED) in ("nyt", DAILY, "everyday")


def builtin_list(name: str, role: Role, length: int | None = None) -> WordList:
    builtin = BUILTINS[name]
    lengths = builtin.lengths
    if length is None:
        length = USUAL_LENGTH if USUAL_LENGTH in lengths else lengths[0]
    # The never-play list suits any game. For a length that it lacks, it is empty.
    if length not in lengths and name != OFFENSIVE:
        has = f"{lengths[0]} to {lengths[-1]}" if len(lengths) > 1 else lengths[0]
        raise InputError(
            f"The list {name} has words of {has} letters, not {length}. "
            "Give a file, or another built-in list: `treegen lists` shows them."
        )
    origin = builtin.answers if role == "answers" else builtin.guesses
    if origin == NYT_ANSWERS:
        return _edited_list(name, DATA / NYT_ANSWERS)
    return WordList(name, _words(origin, length))


@cache
def daily_chances() -> Chances:
    """The file has the two dates on its first line, and then a word and its weight on each."""
    day, last_day, *cells = (DATA / DAILY_CHANCES).read_text("utf-8").split()
    words = WordList("chances", tuple(cells[::2]), tuple(map(int, cells[1::2])))
    daily, nyt = (set(builtin_list(name, "answers").words) for name in (DAILY, "nyt"))
    dates = date.fromisoformat(day), date.fromisoformat(last_day)
    return Chances(*dates, words, added=tuple(sorted(daily - nyt)))


def find_by_hash(sha256: str) -> WordList | None:
    """Return the permanent built-in list with that hash, or None if there is none.

    Tree files name these lists by their hashes, and do not store their words.
    """
    for name, builtin in BUILTINS.items():
        if isinstance(builtin.guesses, str):
            for length in builtin.lengths:
                if _hash(name, builtin.guesses, length) == sha256:
                    return builtin_list(name, "guesses", length)
    return None


def _edited_list(name: str, path: Path) -> WordList:
    """Read a list that users may edit. A tidy file skips the general reader, which is slower."""
    data = path.read_bytes()
    if re.fullmatch(rb"(?:[a-z]{%d}\n)+" % USUAL_LENGTH, data):
        return WordList(name, tuple(sorted(set(data.decode().split()))))
    request = Request(length=USUAL_LENGTH)
    read = select_words(read_entries(path, request), Spelling(), request)
    return WordList(name, read.words, notes=read.notes)


@cache
def _words(origin: Origin, length: int) -> tuple[str, ...]:
    words = (
        _file(origin, length).read_text("utf-8").split()
        if isinstance(origin, str)
        else origin(length)
    )
    return tuple(sorted(word for word in words if len(word) == length))


@cache
def _hash(name: str, file: str, length: int) -> str:
    if name == OFFENSIVE:
        return builtin_list(name, "guesses", length).sha256
    # A file of one length is the very text that WordList hashes, so it need not be split.
    return hashlib.sha256(_file(file, length).read_bytes()).hexdigest()


def _file(name: str, length: int) -> Path:
    return DATA / name.format(length=length)
