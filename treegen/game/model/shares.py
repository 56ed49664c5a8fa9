"""How likely the next answer is to be of each kind."""

import numpy as np

from treegen.game.model.past import Past, Usage
from treegen.game.model.regression import Floats

# An editor's policy changes within months.
HALF_LIFE = 45

# The prior, as imaginary answers. The first two shrink with the share of the listed answers
# that are of their kind, so that a short history does not make its few words likely to return.
PRIOR_UNUSED = 5.0
PRIOR_REPEAT = 1.0
PRIOR_NEW = 0.5


def kind_shares(past: Past) -> Floats:
    """Return each kind's probability, which is zero only if the kind has no words.

    A kind's share follows its recent count, scaled by how its number of words has changed
    since. So the unused answers give way to the other kinds as they run out.
    """
    weights = past.weights(HALF_LIFE)
    is_kind = past.kinds_then()[:, None] == np.arange(len(Usage))
    listed = past.is_listed.sum()

    # The first use of a word moves it from its own kind to the repeats.
    moves = -is_kind.astype(np.float64)
    moves[:, Usage.REPEAT] = ~is_kind[:, Usage.REPEAT]
    sizes = np.cumsum(np.vstack([[listed, len(past.is_listed) - listed, 0], moves]), axis=0)
    sizes_then, sizes_now = sizes[:-1], sizes[-1]

    exposure = weights @ sizes_then
    rates = np.divide(weights @ is_kind, exposure, out=np.zeros(len(Usage)), where=exposure > 0)
    counts = rates * sizes_now * weights.sum()
    counts[Usage.UNUSED] += PRIOR_UNUSED * sizes_now[Usage.UNUSED] / listed
    counts[Usage.REPEAT] += PRIOR_REPEAT * min(sizes_now[Usage.REPEAT] / listed, 1)
    counts[Usage.NEW] += PRIOR_NEW * min(sizes_now[Usage.NEW] / listed, 1)
    return np.asarray(counts / counts.sum())
