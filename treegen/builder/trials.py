"""Trying openers in turn, until one gives a tree that keeps the limit."""

from collections.abc import Callable, Iterable

from treegen.builder.errors import NoTreeError, Obstacle, no_opener
from treegen.builder.growing import Grown, grow
from treegen.builder.openers import first_viable
from treegen.jobs.runner import Runner
from treegen.tree.recipe import Strategy

_MOST_FAILURES = 10  # unless a proof was asked for


class OpenerTrials:
    """Grows the trees of some openers, in their order, and passes over those that have none.

    When they run out, "no opener works" is proven only if each one was proven not to.
    """

    def __init__(self, runner: Runner, openers: Iterable[str], strategy: Strategy) -> None:
        self._runner, self._strategy = runner, strategy
        self._untried = list(openers)
        self._tried = self._failures = 0
        self._first_obstacle: Obstacle | None = None
        self._may_probe = strategy != "positional"
        # A strategy that never probes can fail where another would not.
        self._all_failures_proven = self._may_probe
        self._must_try_all = strategy == "optimal" and runner.recipe.width == "all"
        self._screen_is_sound = True

    def keep_only(self, wanted: Callable[[str], bool]) -> None:
        self._untried = list(filter(wanted, self._untried))

    def next_tree(self) -> Grown:
        """The tree of the next opener that keeps the limit. Raises NoTreeError if there is none."""
        recipe = self._runner.recipe
        while (opener := self._next_opener()) is not None:
            del self._untried[: self._untried.index(opener) + 1]
            self._tried += 1
            try:
                return grow(self._runner, [opener], self._strategy)
            except NoTreeError as error:
                self._failures += 1
                self._first_obstacle = self._first_obstacle or error.obstacle
                self._all_failures_proven &= error.proven
            if self._failures > _MOST_FAILURES and recipe.width != "all":
                raise no_opener(recipe, False, self._first_obstacle)
        raise no_opener(recipe, self._all_failures_proven, self._first_obstacle)

    def _next_opener(self) -> str | None:
        """The first opener usually works. After it, a quick screen skips those that cannot."""
        if self._tried and self._screen_is_sound:
            opener, skips_are_proven = first_viable(self._runner, self._untried, self._may_probe)
            if skips_are_proven or not self._must_try_all:
                self._all_failures_proven &= skips_are_proven
                return opener
            # The screen gave up on some opener, and a proof may not pass over that one.
            self._screen_is_sound = False
        return next(iter(self._untried), None)
