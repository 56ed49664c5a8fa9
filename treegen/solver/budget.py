"""How much work a question may take, and what happens when that runs out.

Work is counted by the search itself, so a question narrows in the same way on every machine. One
core does roughly 50 million units in a second, or 15 million when it looks for a win in hard mode.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from treegen.kernels.entry import ALL
from treegen.solver.objective import Objective
from treegen.solver.position import Position
from treegen.solver.solver import Solver
from treegen.tree.recipe import Recipe, Width

Result = TypeVar("Result")
Otherwise = TypeVar("Otherwise")

MILLION = 1_000_000
UNLIMITED = 1 << 62


class OverBudget(Exception):
    """A search did as much work as it was allowed, and so has shown nothing."""


def attempt(question: Callable[[], Result], otherwise: Otherwise) -> Result | Otherwise:
    """The answer to `question`, or `otherwise` if the work runs out. Nothing else catches that."""
    try:
        return question()
    except OverBudget:
        return otherwise


class Budget(NamedTuple):
    """The work for each step of `rank`, in their order. A step with none is left out."""

    first_look: int = 0  # for a proof that is so quick that the other steps would be a waste
    securing: int = 0  # for each of the ever wider searches for a win
    widths: tuple[int, ...] = ()
    widening: int = 0  # for one of `widths`, less what any narrower ones have taken
    retrying: int = 0  # for when they all lose a word. By default it is twice `widening`
    proving: int = 0
    tries: int = 0  # if given, a narrow search tries so many first guesses, whatever its width
    refuting: int = UNLIMITED  # of `securing`, the most for the search that tries every guess
    is_wary: bool = False  # whether a narrow search checks for a win first, even in the plain case

    def at(self, width: Width) -> "Budget":
        """With the width that the user asked for. A greater one than usual gets more work."""
        if width is None:
            return self
        if width == "all":
            return PROOF
        usual = self.widths[0]
        work = min(UNLIMITED, max(self.widening, self.widening * width**2 // usual**2))
        narrower = (each for each in self.widths if each < width)
        return self._replace(
            first_look=0,
            widths=(width, *narrower),
            widening=work,
            retrying=self.retrying and max(self.retrying, work),
            proving=0,
        )


PROOF = Budget(first_look=UNLIMITED, securing=UNLIMITED, widening=UNLIMITED)
ANY_WAY = Budget(widths=(1,), widening=UNLIMITED, tries=1)  # where there must be a figure
ESTIMATE = Budget(widths=(2, 1), widening=100 * MILLION)

_LEAST_MOVE, _TRIES = MILLION // 10, 12
_FEW_WORDS = 24  # among so many, even a search by weight can soon try every guess
_MANY_WORDS = 100  # among more, it is not worth trying

TREE = 1500 * MILLION  # for a tree's proof. Its branches share this
MOVE = 14 * MILLION
WIN = 100 * MILLION  # for a question about winning in time, at one width
GLANCE = MILLION  # for a check that is only worth making if it is quick
SCREENING_AN_OPENER, SCREENING_ALL_OPENERS = 30 * MILLION, 1200 * MILLION
# A narrow search finds nearly every win there is, and soon. Proving that there is none is slow.
SECURING_A_MOVE = Budget(securing=WIN, refuting=2 * MOVE)
# For the proof that a guess gave up a certain win. Where hints must be used, work takes longer.
BLAMING = {"normal": 14 * WIN, "hard": 4 * WIN, "strict": 4 * WIN}


def shares_of_a_tree(branches: Sequence[Position]) -> list[int]:
    """Each branch's share of the work for a tree's proof, by the square of its size."""
    squares = [len(branch.words) ** 2 for branch in branches]
    whole = sum(squares)
    return [2 * MILLION + TREE * each // whole for each in squares]


def for_branch(objective: Objective, position: Position, share: int, is_given: bool) -> Budget:
    """A branch of an opener that the user has given is worth more, as no other can replace it."""
    securing = WIN * (6 if is_given else 1)
    if objective.has_long_tail:
        # Under a long tail, a proof for many words is either very quick or out of reach.
        first_look = 2 * GLANCE if len(position.words) <= _FEW_WORDS else GLANCE // 8 + share // 64
        # Words with no weight are not scanned, which leaves time for more guesses.
        width = 32 if objective.scored == len(objective.words) else 48
        return Budget(first_look, securing, (width, 8, 1), TREE)
    first_look, widening = min(share, 2 * WIN), 2 * (WIN + share)
    return Budget(first_look, securing, (10, 100, 3, 1), widening, proving=share, is_wary=True)


def for_rescue(position: Position) -> Budget:
    """For one more try at a part of a branch whose own search has run out."""
    return Budget(widths=(10,), widening=GLANCE // 50 * len(position.words))


def for_opener(solver: Solver, objective: Objective, position: Position, width: int) -> Budget:
    """For one of many openers that are compared at `width`."""
    if width == ALL:
        return Budget(first_look=UNLIMITED)
    is_wary = solver.recipe.game.mode != "normal"  # hints make many of the quickest guesses lose
    is_plain, guesses = objective.is_plain(position) and not is_wary, len(solver.guesses)
    work = 8 * MILLION + len(position.words) * guesses // 8 if is_plain else 10 * WIN
    return Budget(widths=(10, 3, 1), widening=work, retrying=10 * WIN, is_wary=is_wary).at(width)


def for_best_opener(position: Position) -> Budget:
    """For a proof over all the openers of a small game."""
    return Budget(first_look=TREE // 10 if len(position.words) <= 600 else 0)


def for_move(objective: Objective, position: Position, width: Width, moves: float = 1) -> Budget:
    """For advice, which a player waits for. A width of their own has no limit on its work."""
    words, work = len(position.words), max(_LEAST_MOVE, int(moves * MOVE))
    if width == "all":
        return PROOF
    safety = SECURING_A_MOVE._replace(tries=_TRIES)
    if width is not None:
        return safety._replace(widths=(width,), widening=UNLIMITED, tries=max(width, _TRIES))
    if objective.is_plain(position):
        first_look = 3 * work if words <= 700 else 0
        return safety._replace(
            first_look=first_look, widths=(3, 20), widening=3 * work, tries=2 * _TRIES
        )
    if not position.played:
        work *= _moves_for_an_opening(words)
    if objective.is_aiming:  # it comes after the search for a certain win
        work = work * 2 // 3
    return safety._replace(
        first_look=work if words <= _FEW_WORDS else 0,
        widths=(1, 4, 16),
        widening=work,
        proving=work if words <= _MANY_WORDS else 0,
    )


def for_whole_report(objective: Objective, position: Position, recipe: Recipe) -> Budget | None:
    """For a guess that is being judged, where proofs for all its buckets are out of reach."""
    is_large = len(position.words) > _MANY_WORDS and not objective.is_plain(position)
    is_ours = recipe.width is None and recipe.greedy is None
    return Budget(widths=(6,), widening=MOVE // 2) if is_large and is_ours else None


def for_report(width: Width, words: int, turn: int) -> Callable[[Objective, Position], Budget]:
    """For each bucket of a guess that is being judged, of so many `words` after so many turns."""

    def for_bucket(objective: Objective, bucket: Position) -> Budget:
        if objective.is_plain(bucket):  # quick enough to give each bucket several moves' work
            return for_move(objective, bucket, width, moves=8)._replace(tries=0)
        moves = (1 if turn else _moves_for_an_opening(words)) * len(bucket.words) / words
        return for_move(objective, bucket, width, moves)

    return for_bucket


def _moves_for_an_opening(words: int) -> int:
    return max(1, words // 3500)
