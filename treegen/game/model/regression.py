"""Logistic regression and the conditional logit, by Newton's method.

Every coefficient has a standard normal prior (a ridge penalty). A caller sets the prior's
standard deviation for a feature by multiplying its column by that number.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

_MOST_STEPS = 100
_MOST_HALVINGS = 40
_LEAST_GAIN = 1e-9


class Choices(NamedTuple):
    """A run of choices, each of one option from those that were on offer at the time.

    Option `i` is on offer in the choices from `opens[i]` up to, but not including, `closes[i]`.
    Its chance in each is in proportion to `exp(offsets[i] + features[i] @ coefficients)`.
    """

    features: Floats
    offsets: Floats
    opens: Indices
    closes: Indices
    chosen: Indices  # the option that each choice took
    weights: Floats  # how much each choice counts


def log_sigmoid(scores: Floats) -> Floats:
    """Turn log odds into log probabilities."""
    return -np.logaddexp(0, -scores)


def fit_logistic(features: Floats, outcomes: Flags) -> Floats:
    """Return the likeliest coefficients, where `features @ coefficients` is the log odds."""
    signs = np.where(outcomes, 1.0, -1.0)

    def likelihood(coefficients: Floats) -> float:
        return float(log_sigmoid(signs * (features @ coefficients)).sum())

    def derivatives(coefficients: Floats) -> tuple[Floats, Floats]:
        chances = np.exp(log_sigmoid(features @ coefficients))
        return (outcomes - chances) @ features, _gram(features, chances * (1 - chances))

    return _maximise(likelihood, derivatives, features.shape[1])


def fit_choices(choices: Choices) -> Floats:
    """Return the likeliest coefficients. The time grows with options plus choices."""
    features, offsets, opens, closes, chosen, weights = choices
    if not len(chosen) or not features.shape[1]:
        return np.zeros(features.shape[1])

    def on_offer(values: Floats) -> Floats:
        """Sum `values` over the options of each choice."""
        bins = len(chosen) + 1
        changes = np.bincount(closes, values, bins) - np.bincount(opens, values, bins)
        # Summing from the end never takes a small remainder from the large opening total.
        return np.cumsum(changes[:0:-1], dtype=np.float64)[::-1]

    def appeals(coefficients: Floats) -> Floats:
        scores = offsets + features @ coefficients
        return np.asarray(np.exp(scores - scores.max()))

    def likelihood(coefficients: Floats) -> float:
        appeal = appeals(coefficients)
        taken, totals = appeal[chosen], on_offer(appeal)
        if min(taken.min(), totals.min()) <= 0:
            return -np.inf  # a step so long that the arithmetic underflows
        return float(weights @ np.log(taken / np.maximum(totals, taken)))

    def derivatives(coefficients: Floats) -> tuple[Floats, Floats]:
        appeal = appeals(coefficients)
        totals = on_offer(appeal)
        means = np.array([on_offer(appeal * column) / totals for column in features.T]).T
        exposure = np.append(0, np.cumsum(weights / totals))
        expected_picks = appeal * (exposure[closes] - exposure[opens])
        gradient = weights @ (features[chosen] - means)
        return gradient, _gram(features, expected_picks) - _gram(means, weights)

    return _maximise(likelihood, derivatives, features.shape[1])


def _gram(rows: Floats, weights: Floats) -> Floats:
    return (rows.T * weights) @ rows


def _maximise(
    likelihood: Callable[[Floats], float],
    derivatives: Callable[[Floats], tuple[Floats, Floats]],
    size: int,
) -> Floats:
    """Maximise a concave log likelihood plus the log prior.

    `derivatives` gives the likelihood's gradient, and the negative of its Hessian.
    """
    point = np.zeros(size)
    best = likelihood(point)
    for _ in range(_MOST_STEPS):
        gradient, curvature = derivatives(point)
        gradient = gradient - point
        step = np.linalg.solve(curvature + np.eye(size), gradient)
        if gradient @ step < _LEAST_GAIN:
            break
        for halvings in range(_MOST_HALVINGS):
            trial = point + step / 2**halvings
            value = likelihood(trial) - float(trial @ trial) / 2
            if value > best:
                point, best = trial, value
                break
        else:
            break  # rounding error hides whatever gain is left
    return point
