"""Finding the claims that the checker needs in order to accept a lower bound.

The prover reasons only by the checker's rules. It asks the search how far each bucket's bound can
be raised, and a wrong answer could only make it fail, or write a certificate that is rejected.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from treegen import checker
from treegen.solver.calling import Stopped
from treegen.solver.position import Position
from treegen.solver.search import Search
from treegen.solver.solver import Solver


class Claim(NamedTuple):
    """`position`, which the guesses `played` lead to, needs at least `bound` guesses."""

    position: checker.Subgame
    played: tuple[int, ...]
    bound: int


class Beaten(Exception):
    """A tree that starts with the guesses `played` has a lower total than was claimed."""

    def __init__(self, played: tuple[str, ...], total: int) -> None:
        super().__init__(played, total)
        self.played, self.total = played, total


class Prover(checker.Rules):
    """The checker's rules with the search beside them. Words have the checker's numbers."""

    def __init__(self, game: checker.Certificate, solver: Solver) -> None:
        super().__init__(game)
        self._solver, self._memo = solver, solver.shared_memo
        self._rows = np.array([solver.row_of[word] for word in game.answers], np.uint32)
        self._columns = [solver.column_of[word] for word in self.words]

    def support(self, claim: Claim, guesses: Iterable[int] | None = None) -> list[Claim]:
        """Return claims, one guess later, from which `claim` follows for `guesses` or for all.

        The result does not depend on what other threads have done. Raises Beaten if it is false.
        """
        position, played, bound = claim
        bounds: dict[checker.Subgame, int] = {}
        needed: dict[checker.Subgame, Claim] = {}
        for guess in self.contenders(position, bound) if guesses is None else guesses:
            if self._solver.stop_flag[0]:
                raise Stopped
            if (total := self.total_after(position, guess, bound, bounds)) >= bound:
                continue
            children = [
                self.after(position, guess, bucket)
                for bucket in self.buckets(position, guess)
                if len(bucket) > 2
            ]
            known = {child: bounds.get(child) or self.scan_bound(child) for child in children}
            raised = self._raise_bounds(known, (*played, guess), bound - total)
            if (total := total + sum(raised[child] - known[child] for child in raised)) < bound:
                raise Beaten(tuple(self.words[word] for word in (*played, guess)), total)
            bounds |= raised
            needed |= {child: Claim(child, (*played, guess), raised[child]) for child in raised}
        return list(needed.values())

    def _raise_bounds(
        self, known: dict[checker.Subgame, int], played: tuple[int, ...], slack: int
    ) -> dict[checker.Subgame, int]:
        """Return higher bounds for some of the buckets, which add `slack` in all if any can.

        Raising many bounds a little takes far fewer claims than raising one a lot, so in the first
        pass each bucket is asked only for its share.
        """
        solver, raised = self._solver, dict[checker.Subgame, int]()
        search = Search(solver, solver.objective, solver.start, memo=self._memo)
        # A scan's bound is exact if some guess separates the words.
        unsolved = [child for child, bound in known.items() if bound > 2 * len(child.words)]
        for sharing in True, False:
            words_left = sum(len(child.words) for child in unsolved)
            for child in list(unsolved):
                if not slack:
                    return raised
                share = min(slack, 1 + slack * len(child.words) // words_left) if sharing else slack
                words_left -= len(child.words)
                bound = raised.get(child, known[child])
                found = search.total(self._translate(child, played), cutoff=bound + share)
                if found < bound + share:
                    unsolved.remove(child)
                if (rise := min(found - bound, share)) > 0:
                    raised[child], slack = bound + rise, slack - rise
        return raised

    def _translate(self, position: checker.Subgame, played: tuple[int, ...]) -> Position:
        rows = np.sort(self._rows.take(position.words))
        return Position(rows, tuple(self._columns[guess] for guess in played), position.left)
