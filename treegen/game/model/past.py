"""The past answers as arrays, each sorted into its kind."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from treegen.game.model.regression import Flags, Floats, Indices


class Usage(IntEnum):
    """Every word is of one kind on a given day."""

    UNUSED = 0  # a listed answer that has not been the answer yet
    NEW = 1  # any other accepted word that has not been the answer yet
    REPEAT = 2  # a word that has been the answer


class Past(NamedTuple):
    """The answers before the target day, oldest first. A word is its index in `is_listed`."""

    is_listed: Flags
    words: Indices
    days: Indices  # counted from the first answer
    target: int  # the target day, counted likewise

    def kinds_then(self) -> Indices:
        """Return the kind that each past answer had on its day."""
        kinds = np.full(len(self.words), Usage.REPEAT, np.intp)
        words, firsts = np.unique(self.words, return_index=True)
        kinds[firsts] = np.where(self.is_listed[words], Usage.UNUSED, Usage.NEW)
        return kinds

    def kinds_now(self) -> Indices:
        """Return the kind of each word on the target day."""
        kinds = np.where(self.is_listed, Usage.UNUSED, Usage.NEW).astype(np.intp)
        kinds[self.words] = Usage.REPEAT
        return kinds

    def weights(self, half_life: float) -> Floats:
        """Return how much each past answer counts.

        Age is counted in answers and not in days, so that a gap forgets nothing.
        """
        return np.asarray(0.5 ** (np.arange(len(self.words))[::-1] / half_life))
