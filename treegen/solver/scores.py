"""The greedy strategies' scores for every guess: their order, and figures that people read."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from treegen.kernels import entry
from treegen.kernels.entry import BLOCK, SHARE_SCALE, Array, Measures, in_order, unscaled
from treegen.solver.calling import Caller
from treegen.solver.position import Position
from treegen.solver.solver import Solver
from treegen.tree.recipe import Greedy

_NO_MEMO = entry.make_memo(4)


class Scores(NamedTuple):
    """Each array has an entry for each of `solver.guesses`. Illegal guesses have only `positional`.

    These are for showing. `greedy_order` ranks, with the same ties on every machine.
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


def measure(solver: Solver, position: Position, entropy: bool) -> Measures:
    """What the greedy strategies need to know of each guess."""
    caller = Caller(solver, solver.weights, solver.count_type, _NO_MEMO, width=1)
    columns, labels = len(solver.matrix.playable), solver.matrix.label_counts[0]
    tally = solver.per_thread("tally", lambda: np.zeros((labels, BLOCK), np.int64))
    measures = Measures(np.empty(columns, np.uint8), *np.empty((4, columns), np.int64))
    costs = solver.entropy_costs if entropy else solver.square_costs
    entry.measure(caller.state, caller.enter(position, solver.weights), costs, tally, measures)
    caller.leave()
    return Measures(*(column[: len(solver.guesses)] for column in measures))


def greedy_order(solver: Solver, position: Position, strategy: Greedy) -> Iterator[int]:
    """A greedy strategy's guesses for two or more words, best first. Each tells something."""
    if strategy == "positional":
        guesses = solver.matrix.guess_of[position.words]
        guesses = guesses[solver.matrix.playable[guesses] != 0]
        return in_order(guesses, [-solver.positional, solver.alphabetical])
    measures = measure(solver, position, entropy=strategy == "entropy")
    splits = measures.largest < solver.weight(position)
    if strategy == "entropy":
        ties = [-measures.coloured, -measures.green]
    else:
        ties = [~solver.marks(position)]
    keys = [measures.cost, measures.largest, *ties, solver.alphabetical]
    return in_order(np.flatnonzero(splits & (measures.legal != 0)), keys)


def score_guesses(solver: Solver, position: Position) -> Scores:
    weight = float(solver.weight(position))
    by_entropy, by_squares = (measure(solver, position, entropy) for entropy in (True, False))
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
        positional=solver.positional_scores,
        candidates=len(position.words),
    )
