import numpy as np
import pytest

from treegen.game.model.regression import Choices, fit_choices, fit_logistic

TRUTH = np.array([1.0, -0.5, 0.0])


def test_logistic_regression_recovers_known_coefficients():
    rng = np.random.default_rng(1)
    features = rng.normal(size=(8000, 3))
    outcomes = rng.random(8000) < 1 / (1 + np.exp(-features @ TRUTH))
    assert fit_logistic(features, outcomes) == pytest.approx(TRUTH, abs=0.1)


def test_the_conditional_logit_recovers_them_from_a_shrinking_pool():
    rng = np.random.default_rng(2)
    features = rng.normal(size=(3000, 3))
    # Sorting by score plus Gumbel noise is the same as drawing without replacement.
    order = np.argsort(-(features @ TRUTH + rng.gumbel(size=3000)))
    closes = np.minimum(np.argsort(order) + 1, 2000)
    choices = Choices(
        features, np.zeros(3000), np.zeros(3000, int), closes, order[:2000], np.ones(2000)
    )
    assert fit_choices(choices) == pytest.approx(TRUTH, abs=0.08)


@pytest.mark.parametrize("seed", range(5))
def test_the_fit_is_the_peak_of_the_plainly_written_posterior(seed):
    rng = np.random.default_rng(seed)
    features, offsets, weights = 3 * rng.normal(size=(60, 3)), rng.normal(size=60), rng.random(20)
    opens = np.append(0, rng.integers(0, 20, 59))
    closes = np.append(20, rng.integers(opens[1:], 21))
    offers = [np.flatnonzero((opens <= at) & (at < closes)) for at in range(20)]
    chosen = np.array([rng.choice(offer) for offer in offers])

    def posterior(point):
        appeal = np.exp(offsets + features @ point)
        chances = appeal[chosen] / [appeal[offer].sum() for offer in offers]
        return weights @ np.log(chances) - point @ point / 2

    peak = fit_choices(Choices(features, offsets, opens, closes, chosen, weights))
    for step in 1e-4 * np.eye(3):
        assert posterior(peak - step) < posterior(peak) > posterior(peak + step)
