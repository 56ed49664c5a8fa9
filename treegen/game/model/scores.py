"""Which word comes, given its kind. A score is a log probability, give or take a constant."""

import numpy as np

from treegen.game.model.past import Past, Usage
from treegen.game.model.regression import (
    Choices,
    Flags,
    Floats,
    fit_choices,
    fit_logistic,
    log_sigmoid,
)

# An editor's taste changes more slowly than the shares of the kinds do.
HALF_LIFE = 300

# The standard deviations of the coefficients' priors.
LISTING_SD = 1.5
INTERCEPT_SD = 10.0
FEATURE_SD = 0.2
UNUSED_TYPICALITY_SD = 0.5
NEW_TYPICALITY_SD = 0.15
TREND_SD = 1.0
STEP_SD = 0.7

# A repeat's score may step where its last use passes these days of the history.
ERAS = (50, 100, 200, 400, 800, 1600)
# It may also step when it has rested for this many days.
RESTS = (30, 365)


def typicality(features: Floats, is_listed: Flags) -> Floats:
    """Return the log probability that a word with each row's features is a listed answer.

    The lists give thousands of examples of what makes an answer, where a history has only a
    few dozen words from outside them.
    """
    if is_listed.all():
        return np.zeros(len(is_listed))
    scaled = np.column_stack([LISTING_SD * features, np.full(len(features), INTERCEPT_SD)])
    return log_sigmoid(scaled @ fit_logistic(scaled, is_listed))


def unused_scores(past: Past, features: Floats, typical: Floats) -> Floats:
    """Score every word as an unused answer. With no history, all are equal."""
    scaled = np.column_stack([FEATURE_SD * features, UNUSED_TYPICALITY_SD * typical])
    return _first_use_scores(past, Usage.UNUSED, scaled, np.zeros(len(typical)))


def new_scores(past: Past, features: Floats, typical: Floats) -> Floats:
    """Score every word as a new word. With no history, the score is the typicality."""
    scaled = np.column_stack([FEATURE_SD * features, NEW_TYPICALITY_SD * typical])
    return _first_use_scores(past, Usage.NEW, scaled, typical)


def _first_use_scores(past: Past, kind: Usage, features: Floats, offsets: Floats) -> Floats:
    """Fit the choices of one kind, in which each word is on offer until it is taken."""
    is_pick = past.kinds_then() == kind
    pool = np.flatnonzero(past.is_listed == (kind == Usage.UNUSED))
    chosen = np.searchsorted(pool, past.words[is_pick])
    closes = np.full(len(pool), len(chosen))
    closes[chosen] = np.arange(len(chosen)) + 1
    weights = past.weights(HALF_LIFE)[is_pick]
    choices = Choices(features[pool], offsets[pool], np.zeros_like(pool), closes, chosen, weights)
    return offsets + features @ fit_choices(choices)


def repeat_scores(past: Past, taste: Floats) -> Floats:
    """Score every used word as a repeat, by when and how often it was used.

    `taste` is each word's score as an unused answer, since the same editor picks both.
    """
    uses = len(past.words)
    never = past.target + 1
    previous, next_day, times = np.full(uses, -1), np.full(uses, never), np.ones(uses)
    latest: dict[int, int] = {}
    for use, word in enumerate(past.words.tolist()):
        if (before := latest.get(word)) is not None:
            previous[use], next_day[before], times[use] = before, past.days[use], times[before] + 1
        latest[word] = use

    # Each use puts its word on offer until the next. That span is one option for each stage of
    # rest, so that an option's features never change.
    stages = len(RESTS) + 1
    use_of, stage_of = np.divmod(np.arange(uses * stages), stages)
    used_on = past.days[use_of]
    first_day = used_on + np.array([1, *RESTS])[stage_of]
    end_day = np.minimum(used_on + np.array([*RESTS, never])[stage_of], next_day[use_of] + 1)
    end_day = np.maximum(end_day, first_day)
    features = np.column_stack(
        [
            TREND_SD * np.log(used_on + ERAS[0]),
            TREND_SD * np.log(times[use_of]),
            *(STEP_SD * (used_on < era) for era in ERAS),
            *(TREND_SD * (stage_of <= stage) for stage in range(len(RESTS))),
        ]
    )
    offsets = taste[past.words[use_of]]

    repeats = np.flatnonzero(previous >= 0)
    days = past.days[repeats]
    rested = days - past.days[previous[repeats]]
    choices = Choices(
        features,
        offsets,
        opens=np.searchsorted(days, first_day),
        closes=np.searchsorted(days, end_day),
        chosen=previous[repeats] * stages + np.searchsorted(RESTS, rested, side="right"),
        weights=past.weights(HALF_LIFE)[repeats],
    )
    on_offer = (first_day <= past.target) & (past.target < end_day)
    scores = np.zeros(len(taste))
    scores[past.words[use_of[on_offer]]] = (offsets + features @ fit_choices(choices))[on_offer]
    return scores
