"""The search under an aim, where a game of more than so many guesses is a *miss*."""

from treegen.kernels import entry
from treegen.kernels.entry import MAX_TURNS, Limits
from treegen.solver.position import Position
from treegen.solver.search import UNWINNABLE
from treegen.solver.weighted import WeightedSearch


class AimedSearch(WeightedSearch):
    """Finds the fewest misses and then the least total, or else trades them at the miss cost.

    Its `total` of a position leaves out the least that the position must miss, and charges only for
    more. Without a miss cost, it is therefore a plain total, and UNWINNABLE for a guess that misses
    more than it must. Misses are counted in the solver's `miss_weights`.
    """

    def limits(self, position: Position) -> Limits:
        return super().limits(position)._replace(aim=self.aim)

    @property
    def aim(self) -> int:
        return self.solver.recipe.aim or MAX_TURNS

    def missed(self, position: Position, guess: int | None = None, cutoff: int = UNWINNABLE) -> int:
        """The least weight missed, after `guess` if one is given; UNWINNABLE if a limit is broken.

        A result below `cutoff` is always true of some strategy, and exact if the search is.
        """
        solver = self.solver
        if solver.out_of_time(position):
            return UNWINNABLE
        if guess is None and len(position.words) > 1:
            return self._least_missed(position, cutoff)
        guess = solver.likeliest(position) if guess is None else guess
        missed = 0
        if len(position.played) >= self.aim:
            is_won = solver.matrix.guess_of[position.words] == guess
            missed = int(solver.miss_weights[position.words[is_won]].sum())
        for bucket in solver.split(position, guess):
            if missed < cutoff:
                missed += self.missed(bucket, cutoff=cutoff - missed)
        return min(missed, UNWINNABLE)

    def _least_missed(self, position: Position, cutoff: int) -> int:
        entered = self.enter(position)._replace(weight=len(position.words))
        missed, _ = entry.find_least_missed(self.limits(position), entered, cutoff)
        self.leave()
        return min(missed, UNWINNABLE)

    def total_of_buckets(self, position: Position, guess: int, cutoff: int = UNWINNABLE) -> int:
        """The total after `guess`, charging only for misses beyond the least that it allows.

        Unlike `total`, this need not first search `position` for its own least.
        """
        solver = self.solver
        buckets = solver.split(position, guess)
        # At best, a bucket's heaviest word takes one guess and the rest take two.
        bounds = [2 * solver.weight(each) - int(solver.weights[each.words[0]]) for each in buckets]
        total = solver.weight(position) + sum(bounds)
        for bucket, bound in zip(buckets, bounds, strict=True):
            if total < cutoff:
                total += self.total(bucket, cutoff=cutoff - total + bound) - bound
        return min(total, UNWINNABLE)
