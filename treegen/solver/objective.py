"""What a search minimises. This is the one place where the options become that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lookup.treefile import MAX_GUESSES
from treegen.game.model import familiarity
from treegen.game.wordlist import MAX_TOTAL_WEIGHT
from treegen.kernels.entry import FEWEST_MISSES, MAX_TURNS, Array
from treegen.solver.position import Position
from treegen.solver.problem import Problem, count_likeliest
from treegen.tree.assemble import GamePath

NO_AIM = MAX_TURNS
LONG_TAIL = 3000  # light words, which together hold little weight but make a search slow
_TAIL_OF_A_COVER = 1000  # words with no weight at all
_FAMILIAR_MISS = 4  # against 1 for the last tier


@dataclass(frozen=True, eq=False)
class Objective:
    """The least *cost*: the total, and `miss_cost` for each unit of weight that misses the aim.

    Every word must be won within `limit`, and a listed answer within `listed_limit`. Each array has
    an entry for each of `words`, which come tier by tier, and in a tier heaviest first. Only the
    first tier has `weights`. Where none of its words is left, the first of `later_weights` that has
    any takes their place.
    """

    words: tuple[str, ...]
    weights: Array
    later_weights: tuple[Array, ...]
    listed: Array
    limit: int
    listed_limit: int
    aim: int
    miss_weights: Array
    miss_cost: int
    has_long_tail: bool

    # Other objectives for the same words.

    def within(self, limit: int, listed_limit: int | None = None) -> "Objective":
        """The least total under other limits, with no aim."""
        return replace(self, limit=limit, listed_limit=listed_limit or limit, aim=NO_AIM)

    def playing_on(self, turn: int) -> "Objective":
        """For a game that may be lost: lose as little as can be, and find every word in the end."""
        endless = self.within(turn + MAX_GUESSES)
        if turn >= self.limit:
            return endless
        weights = self.loss_weights
        return replace(endless, aim=self.limit, miss_weights=weights, miss_cost=FEWEST_MISSES)

    @cached_property
    def loss_weights(self) -> Array:
        """What it counts to lose each word in play. The first tier outweighs all the others."""
        return _by_tier(self.weights, self.later_weights)

    def scored_loss(self, lost: int) -> int:
        """The weight of the first tier's words, among some with `lost` in `loss_weights`."""
        return lost // int(self.loss_weights[0] // self.weights[0])

    # What can be said of a position without a search.

    @property
    def is_aiming(self) -> bool:
        """Whether a word can miss the aim and yet keep the limit."""
        return self.aim < self.limit

    @property
    def has_two_limits(self) -> bool:
        return self.listed_limit < self.limit

    @cached_property
    def scored(self) -> int:
        """How many words count toward the total. They are the first ones."""
        return int(np.count_nonzero(self.weights))

    def is_plain(self, position: Position) -> bool:
        """Whether all the words count alike, under one limit."""
        is_even = self.weights[position.words[0]] == self.weights[position.words[-1]] == 1
        return bool(is_even) and not (self.is_aiming or self.has_two_limits)

    def limited(self, position: Position) -> Position:
        """The position with the guesses that this objective leaves it."""
        return position.within(self.limit - len(position.played))

    def weight(self, position: Position) -> int:
        return int(self.weights[position.words].sum())

    def scored_part(self, position: Position) -> Position:
        """The position for the words that count toward the total."""
        return position.only(position.words[: np.searchsorted(position.words, self.scored)])

    def listed_part(self, position: Position) -> Position:
        """The position for the listed answers alone, under their own limit."""
        words, played, guesses_left = position
        left = min(guesses_left, self.listed_limit - len(played))
        return Position(words[self.listed[words]], played, left)

    def likeliest_part(self, position: Position) -> Position:
        """The position for the few words that hold nearly all the weight."""
        count = max(2, count_likeliest(self.weights[position.words].tolist()))
        return self.scored_part(position.only(position.words[:count]))

    def out_of_time(self, position: Position) -> bool:
        """Whether too few guesses are left: one word needs a guess, and several need two."""
        parts = (position, self.listed_part(position)) if self.has_two_limits else (position,)
        return any(part.guesses_left < min(2, len(part.words)) for part in parts if len(part.words))

    def cost(self, missed: int, total: int) -> int:
        return total + self.miss_cost * missed

    def cost_of(self, paths: Sequence[GamePath]) -> int:
        """The cost of some games. A word that is not among `words` adds nothing."""
        row_of, missed, total = self.row_of, 0, 0
        for path in paths:
            if (row := row_of.get(path[-1])) is not None:
                total += int(self.weights[row]) * len(path)
                missed += int(self.miss_weights[row]) if len(path) > self.aim else 0
        return self.cost(missed, total)

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}


def objective_for(problem: Problem) -> Objective:
    recipe, game = problem.recipe, problem.recipe.game
    weight_of = problem.candidates.weight_of()
    scored = list(weight_of)
    if game.chances:  # of equally likely words, the one that players know is played first
        known = dict(zip(scored, familiarity(scored), strict=True))
        scored.sort(key=known.__getitem__, reverse=True)
    scored.sort(key=weight_of.__getitem__, reverse=True)
    words = (*scored, *(word for tier in problem.others for word in tier.words))
    weights = np.array([weight_of.get(word, 0) for word in words], np.int64)
    sizes = [len(scored), *map(len, problem.others)]
    tier_of = np.repeat(np.arange(len(sizes)), sizes)
    later = tuple((tier_of == tier).astype(np.int64) for tier in range(1, len(sizes)))

    has_others = len(recipe.words_to_win) > len(game.answers)
    # Where even listed answers must be lost, they still matter more than any other word.
    is_by_tier = recipe.answers_within is not None and recipe.miss_cost is None
    tail = len(scored) - count_likeliest(weights.tolist())
    listed = set(game.answers.words)
    return Objective(
        words,
        weights,
        later,
        listed=np.array([word in listed for word in words]),
        limit=recipe.limit_for(listed=not has_others),
        listed_limit=recipe.limit_for(listed=True),
        aim=recipe.aim or NO_AIM,
        miss_weights=_by_tier(weights, later) if is_by_tier else np.maximum(weights, 1),
        miss_cost=recipe.miss_cost or FEWEST_MISSES,
        has_long_tail=tail >= LONG_TAIL
        or len(recipe.words_to_win) - len(scored) >= _TAIL_OF_A_COVER,
    )


def _by_tier(weights: Array, later: Sequence[Array]) -> Array:
    """Weights by which any word of the first tier outweighs all the others, as far as they fit."""
    others = np.zeros_like(weights)
    for tier, each in zip(later[::-1], (1, _FAMILIAR_MISS), strict=False):
        others += each * tier
    scale = min(int(others.sum()) + 1, MAX_TOTAL_WEIGHT // int(weights.sum()))
    by_tier: Array = np.minimum.accumulate(weights * max(scale, 1) + others)
    return by_tier
