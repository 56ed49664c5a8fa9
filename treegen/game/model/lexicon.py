"""What dictionaries and word counts say of the Times's accepted words.

data/make_lexicon.py writes the table, and data/README.md credits its sources.
"""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from treegen.game.builtin import DATA

LEXICON = DATA / "lexicon.csv"

# SCOWL's lists run from size 10, the commonest words, to size 70, a large dictionary.
NO_SIZE = 99
# A round figure for the Zipf frequency of a word of each size.
_USUAL_ZIPF = {10: 5.0, 20: 4.0, 35: 3.0, 40: 2.7, 50: 2.4, 55: 2.2, 60: 2.0, 70: 1.5}


class Mark(StrEnum):
    """Something that is true of a word. The table gives each by its letter."""

    NOUN = "n"
    VERB = "v"
    ADJECTIVE = "a"
    ADVERB = "r"
    PLURAL = "s"  # or a verb's form in -s
    PAST = "d"
    COMPARATIVE = "c"
    AGENT = "e"  # a verb with -er, such as baker
    IRREGULAR_VERB = "i"
    IRREGULAR_PLURAL = "p"
    VARIANT = "b"  # a British or second spelling
    OFFENSIVE = "o"


class WordFacts(NamedTuple):
    """One row of the table. The defaults describe a word that no source knows."""

    zipf: float = 0.0  # log10 of its uses in a billion words, with or without a capital
    size: int = NO_SIZE  # the smallest American SCOWL list that has it in small letters
    name_size: int = NO_SIZE  # the smallest that has it as a name or an abbreviation
    senses: int = 0  # its meanings in WordNet, less those that take a capital
    tagged: int = 0  # its uses in the texts that WordNet tagged
    marks: str = ""


UNKNOWN = WordFacts()


@cache
def lexicon() -> dict[str, WordFacts]:
    """Return the entry of each word that some source knows."""
    rows = (line.split(",") for line in LEXICON.read_text("utf-8").splitlines()[1:])
    return {
        word: WordFacts(float(zipf), int(size), int(name_size), int(senses), int(tagged), marks)
        for word, zipf, size, name_size, senses, tagged, marks in rows
    }


def count_known(words: Iterable[str]) -> int:
    """Return how many of `words` some source knows."""
    return len(lexicon().keys() & words)


def familiarity(words: Iterable[str]) -> list[float]:
    """Return how familiar each word is to a player of English, from 0 for unknown to about 6.

    Ordinary words come above those that are frequent only as names: brick is above james,
    which is above wakfs.
    """
    entries = lexicon()
    return [_familiarity(entries.get(word, UNKNOWN)) for word in words]


def _familiarity(entry: WordFacts) -> float:
    if entry.size == NO_SIZE:
        return entry.zipf / 10  # below every word in the dictionary
    usual = _USUAL_ZIPF[entry.size]
    # Word counts ignore capitals, so a word that is far more frequent than its size would have
    # it, and is also a name, owes its count to the name.
    if entry.name_size != NO_SIZE and entry.zipf > usual + 1:
        return usual - 1
    return (usual + entry.zipf) / 2
