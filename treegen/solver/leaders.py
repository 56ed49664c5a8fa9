"""The best few guesses so far, and the cutoff that they set for the rest."""

from bisect import insort
from typing import Generic, NamedTuple, TypeVar

from treegen.solver.search import NO_CUTOFF

Guess = TypeVar("Guess")


class Leader(NamedTuple, Generic[Guess]):
    cost: int
    tie_place: int  # of equal costs, the lower place leads
    guess: Guess


class Leaders(Generic[Guess]):
    """Keeps the `count` least costs. A guess is searched only until it falls out of them."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.best: list[Leader[Guess]] = []

    @property
    def is_full(self) -> bool:
        return len(self.best) == self.count

    def cutoff(self, tie_place: int = -1) -> int:
        """The cost that a guess must stay below. Without its place, a tie may be enough."""
        if not self.is_full:
            return NO_CUTOFF
        last = self.best[-1]
        return last.cost + 1 if tie_place < last.tie_place else last.cost

    def add(self, guess: Guess, cost: int, tie_place: int) -> None:
        insort(self.best, Leader(cost, tie_place, guess))
        del self.best[self.count :]
