"""The model of the next answer.

The next answer is an unused listed answer, a new word from outside the list, or a repeat.
A word's chance is its kind's share (shares.py) times its chance within the kind, which is a
conditional logit (scores.py) on the word's features (features.py). Recent answers count most.
"""

from collections.abc import Sequence
from datetime import date

import numpy as np

from treegen.game.builtin import DATA, builtin_list
from treegen.game.history import History
from treegen.game.model.features import word_features
from treegen.game.model.past import Past, Usage
from treegen.game.model.regression import Floats
from treegen.game.model.scores import (
    HALF_LIFE,
    new_scores,
    repeat_scores,
    typicality,
    unused_scores,
)
from treegen.game.model.shares import kind_shares

# Wordle's answers as they stood before any day was played, and after the Times dropped six.
_FIRST_LISTS = ("answers-2315.txt", "answers-2309.txt")
# A list that is larger than one of those by more than this factor is another game's.
_MOST_GROWTH = 1.5

# Part of each kind's share is spread evenly, in case the fit is wrong. The part starts at a
# quarter, and falls towards the floor as the kind's past answers mount up.
_EVEN_FLOOR = 0.01
_EVEN_AT_FIRST = 0.25
_ANSWERS_TO_HALVE_IT = 2


def fit_chances(
    answers: Sequence[str], accepted: Sequence[str], history: History, day: date
) -> Floats:
    """Return the chance that each of `accepted` is the answer on `day`.

    The chances are above zero and sum to one. `answers` are the game's listed answers, without
    the history's words. Only the days of `history` before `day` are used.
    """
    days = history.before(day).days
    listed, others = _lists_without_hindsight(answers)
    words = sorted({*accepted, *listed, *others, *(each.word for each in days)})
    index = {word: at for at, word in enumerate(words)}
    start = days[0].day if days else day
    past = Past(
        is_listed=np.array([word in listed for word in words]),
        words=np.array([index[each.word] for each in days], np.intp),
        days=np.array([(each.day - start).days for each in days], np.intp),
        target=(day - start).days,
    )
    chances = _mixture(past, word_features(words))[[index[word] for word in accepted]]
    # The last bits depend on the linear algebra library and its threads, so they are dropped.
    chances = chances.astype(np.float32).astype(np.float64)
    return np.asarray(chances / chances.sum())


def _lists_without_hindsight(answers: Sequence[str]) -> tuple[set[str], Sequence[str]]:
    """Return the answers that count as listed, and any further words to fit the model on.

    Lists for the Times's game gain words as the Times uses them, which would tell a fit for an
    earlier day what is to come. So that game is always fitted on its first answers and on all
    of its accepted words, whichever of them the caller's lists hold.
    """
    given = set(answers)
    for file in _FIRST_LISTS:
        first = set((DATA / file).read_text("utf-8").split())
        if first <= given and len(given) <= _MOST_GROWTH * len(first):
            return first, builtin_list("nyt", "guesses").words
    return given, ()


def _mixture(past: Past, features: Floats) -> Floats:
    typical = typicality(features, past.is_listed)
    taste = unused_scores(past, features, typical)
    scores = {
        Usage.UNUSED: taste,
        Usage.NEW: new_scores(past, features, typical),
        Usage.REPEAT: repeat_scores(past, taste),
    }
    shares, kinds = kind_shares(past), past.kinds_now()
    evidence = np.bincount(past.kinds_then(), past.weights(HALF_LIFE), len(Usage))
    chances = np.zeros(len(kinds))
    for kind in Usage:
        if (members := kinds == kind).any():
            chances[members] = shares[kind] * _within_kind(scores[kind][members], evidence[kind])
    return chances


def _within_kind(scores: Floats, evidence: float) -> Floats:
    fitted = np.exp(scores - scores.max())
    even = _EVEN_FLOOR + _EVEN_AT_FIRST / (1 + evidence / _ANSWERS_TO_HALVE_IT)
    return np.asarray((1 - even) * fitted / fitted.sum() + even / len(scores))
