"""Words as rows of numbers, for the regressions. Most features are 0 or 1."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from treegen.game.model.lexicon import UNKNOWN, Mark, lexicon
from treegen.game.model.regression import Floats

_ZIPF_BENDS = (0, 2, 3, 4)
_SIZES = (20, 35, 40, 50, 60, 70)
_COMMON_NAME_SIZE = 50
_ENDINGS_OF_EACH_LENGTH = 8


def word_features(words: Sequence[str]) -> Floats:
    """Return a row for each word. A feature that is the same for every word is left out."""
    columns = (
        np.asarray(column, np.float64)
        for column in (*_lexicon_columns(words), *_spelling_columns(words))
    )
    varying = [column - column.mean() for column in columns if np.ptp(column) > 0]
    return np.array(varying).reshape(len(varying), len(words)).T


def _lexicon_columns(words: Sequence[str]) -> Iterator[ArrayLike]:
    known = lexicon()
    entries = [known.get(word, UNKNOWN) for word in words]
    zipf, size, name_size, senses, tagged = np.array([entry[:-1] for entry in entries]).T
    yield zipf == 0
    yield from (np.maximum(zipf - bend, 0) for bend in _ZIPF_BENDS)
    yield from (size <= limit for limit in _SIZES)
    yield name_size <= _COMMON_NAME_SIZE
    yield name_size < size
    yield senses > 0
    yield np.log1p(senses)
    yield np.log1p(tagged) / 2
    marks = np.array([entry.marks for entry in entries])
    yield from (np.char.find(marks, mark.value) >= 0 for mark in Mark)


def _spelling_columns(words: Sequence[str]) -> Iterator[ArrayLike]:
    """Yield the features that need no dictionary, and so serve any alphabet."""
    letters = np.array(words).view(np.uint32).reshape(len(words), -1)
    in_order = np.sort(letters, axis=1)
    yield (in_order[:, 1:] == in_order[:, :-1]).sum(axis=1)  # letters that come again
    yield (letters[:, 1:] == letters[:, :-1]).any(axis=1)  # a doubled letter
    rarity = -np.log(np.bincount(letters.ravel())[letters])
    yield rarity.mean(axis=1)
    # Endings stand in for inflections, in whatever language the words are.
    for length in (1, 2):
        endings = [word[-length:] for word in words]
        column = np.array(endings)
        for ending, _ in Counter(endings).most_common(_ENDINGS_OF_EACH_LENGTH):
            yield column == ending
