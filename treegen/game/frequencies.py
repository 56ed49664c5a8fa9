"""Weights, and whole lists in other languages, from the optional package wordfreq."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from lookup.errors import InputError
from lookup.spelling import Spelling
from treegen.game.loading import check_length, language_code
from treegen.readers.cells import is_letters
from treegen.readers.records import USUAL_LENGTH

_PER = 10**9
# A letter that is rarer than this in running text comes from loanwords and names.
_LEAST_LETTER_SHARE = 1e-4


def word_counts(words: Iterable[str], language: str, *, fold: bool = False) -> dict[str, int]:
    """Return how often each of `words` occurs in a billion words of `language`, or 0 if unknown.

    With `fold`, a word takes the counts of all its accented spellings.
    """
    spelling, frequencies = _frequencies(language, fold)
    # wordfreq writes ß as ss.
    return {
        word: round(_PER * frequencies[spelling.normalise(word).replace("ß", "ss")])
        for word in words
    }


def common_words(
    language: str, length: int | None = None, top: int | None = None, *, fold: bool = False
) -> dict[str, int]:
    """Return the `top` commonest words of `language` in order, with their counts in a billion."""
    check_length(length)
    _, frequencies = _frequencies(language, fold)
    counts = {
        word: round(_PER * frequency)
        for word, frequency in frequencies.items()
        if len(word) == (length or USUAL_LENGTH) and is_letters(word)
    }
    if not counts:
        raise InputError(f"wordfreq has no words of that length in {language}. Try another.")
    alphabet = _own_letters(counts)
    return commonest({word: n for word, n in counts.items() if alphabet.issuperset(word)}, top)


def commonest(counts: dict[str, int], top: int | None) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:top])


def _frequencies(language: str, fold: bool) -> tuple[Spelling, dict[str, float]]:
    try:
        import wordfreq
    except ImportError:
        raise InputError(
            "Word frequencies need the package wordfreq, which is the extra `frequencies`. "
            "Install it with: pip install wordfreq"
        ) from None
    code, known = language_code(language), wordfreq.available_languages()
    if code not in known:
        raise InputError(f"wordfreq has no language {code}. It has {', '.join(sorted(known))}.")
    spelling = Spelling(code, fold)
    frequencies: dict[str, float] = defaultdict(float)
    for word, frequency in wordfreq.get_frequency_dict(code).items():
        # wordfreq writes a last ς as σ.
        written = word[:-1] + "ς" if word.endswith("σ") else word
        frequencies[spelling.normalise(written)] += frequency
    return spelling, frequencies


def _own_letters(counts: dict[str, int]) -> set[str]:
    """Return the letters that are in common use, and in the language's main script."""
    uses: Counter[str] = Counter()
    for word, count in counts.items():
        for letter in word:
            uses[letter] += count
    script, least = _script(uses.most_common(1)[0][0]), _LEAST_LETTER_SHARE * uses.total()
    return {letter for letter in uses if uses[letter] >= least and _script(letter) == script}


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
