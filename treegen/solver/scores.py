"""The greedy strategies' scores for every guess, in the units that people read."""

import math
from typing import NamedTuple

import numpy as np

from treegen.kernels import greedy
from treegen.kernels.matrix import Array
from treegen.solver.board import Situation
from treegen.solver.solver import Solver


class Scores(NamedTuple):
    """Each array has an entry for each of `engine.guesses`. Illegal guesses have only `positional`.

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


def score_guesses(engine: Solver, situation: Situation) -> Scores:
    board, searcher = engine.board, engine.searcher(situation._replace(words=situation.words[:1]))
    weight = float(board.weights[situation.words].sum())
    by_entropy, by_squares = (searcher.measure(situation, entropy) for entropy in (True, False))
    legal = by_entropy.legal != 0
    if len(board.entropy_costs.table):
        nats = math.log(weight) - greedy.unscaled(by_entropy.cost) / weight
        share_left = by_squares.cost / weight**2
    else:  # weights too large for a table are costed as shares
        nats = -by_entropy.cost / greedy.SHARE_SCALE
        share_left = by_squares.cost / greedy.SHARE_SCALE
    splits = legal & (by_entropy.largest < weight)
    answers = board.letters[: board.answers]
    return Scores(
        legal,
        entropy=np.where(splits, np.maximum(nats, 0) / math.log(2), 0.0),
        share_left=np.where(legal, share_left, 1.0),
        largest_share=np.where(legal, by_entropy.largest / weight, 1.0),
        positional=greedy.unscaled(
            greedy.positional_scores(engine.encode(engine.guesses), answers)
        ),
        candidates=len(situation.words),
    )
