"""The greedy strategies' scores for every guess, in the units that people read."""

import math
from typing import NamedTuple

import numpy as np

from treegen.kernels.entry import SHARE_SCALE, Array, unscaled
from treegen.solver.position import Position
from treegen.solver.searches import search_for
from treegen.solver.solver import Solver


class Scores(NamedTuple):
    """Each array has an entry for each of `solver.guesses`. Illegal guesses have only `positional`.

    These are for showing. `SolverSearch.ranked` ranks, with the same ties on every machine.
    """

    legal: Array
    entropy: Array  # in bits, by weight
    share_left: Array  # the share of the candidates' weight that is expected to remain
    largest_share: Array  # the heaviest bucket's share
    positional: Array
    candidates: int

    @property
    def expected_left(self) -> Array:
        """In candidates, a win counting as one. With weights, in candidates of average weight."""
        return self.share_left * self.candidates

    @property
    def largest(self) -> Array:
        """The largest bucket, in the units of `expected_left`."""
        return np.array(np.rint(self.largest_share * self.candidates), np.int64)


def score_guesses(solver: Solver, position: Position) -> Scores:
    search = search_for(solver, position.only(position.words[:1]))  # it needs no memo
    weight = float(solver.weight(position))
    by_entropy, by_squares = (search.measure(position, entropy) for entropy in (True, False))
    legal = by_entropy.legal != 0
    if len(solver.entropy_costs.table):
        nats = math.log(weight) - unscaled(by_entropy.cost) / weight
        share_left = by_squares.cost / weight**2
    else:  # weights too large for a table are costed as shares
        nats = -by_entropy.cost / SHARE_SCALE
        share_left = by_squares.cost / SHARE_SCALE
    splits = legal & (by_entropy.largest < weight)
    return Scores(
        legal,
        entropy=np.where(splits, np.maximum(nats, 0) / math.log(2), 0.0),
        share_left=np.where(legal, share_left, 1.0),
        largest_share=np.where(legal, by_entropy.largest / weight, 1.0),
        positional=unscaled(solver.positional),
        candidates=len(position.words),
    )
