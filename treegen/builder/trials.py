"""Trying openers in turn, until one gives a tree that keeps the limit."""

from collections.abc import Callable, Iterable, Sequence

from treegen.builder.errors import NoTreeError, naming_remedy, no_opener, remedy_options
from treegen.builder.growing import Grown, grow
from treegen.builder.job_kinds import BetterRemedyJob, RemedyJob
from treegen.builder.screening import OpenerScreen
from treegen.jobs.progress import notices
from treegen.jobs.runner import Runner
from treegen.solver.budget import SCREENING_ALL_OPENERS, UNLIMITED
from treegen.solver.position import Position
from treegen.solver.remedies import Remedy
from treegen.tree.recipe import Greedy, Strategy

_MOST_FAILURES = 10  # unless a proof was asked for


class OpenerTrials:
    """Grows the trees of some openers, in their order, and passes over those that have none.

    When they run out, "no opener works" is proven only if each one was proven not to. Unless the
    trials are `quiet` or have given a tree, a failure is told at once, with limits that would work.
    """

    def __init__(
        self, runner: Runner, openers: Iterable[str], strategy: Strategy, quiet: bool = False
    ) -> None:
        self._runner, self._strategy, self._quiet = runner, strategy, quiet
        self._openers, self._is_exhaustive = tuple(openers), runner.recipe.width == "all"
        budget = UNLIMITED if self._is_exhaustive else SCREENING_ALL_OPENERS
        self._screen = OpenerScreen(runner, self._openers, budget, strategy != "positional")
        self._has_begun, self._screen_is_sound = False, True
        self._failures: list[NoTreeError] = []
        self._remedy: Remedy | None = None

    def keep_only(self, wanted: Callable[[str], bool]) -> None:
        self._screen.keep_only(wanted)

    def next_tree(self) -> Grown:
        """The tree of the next opener that keeps the limit. Raises NoTreeError if there is none."""
        while (opener := self._next_opener()) is not None:
            try:
                grown = grow(self._runner, [opener], self._strategy)
            except NoTreeError as error:
                if not self._failures and not self._quiet:
                    self._tell(opener, error)
                self._failures.append(error)
                if len(self._failures) > _MOST_FAILURES and not self._is_exhaustive:
                    break
            else:
                self._quiet = True
                return grown
        raise self._no_opener()

    def _next_opener(self) -> str | None:
        """The first opener usually works. After it, a quick screen skips those that cannot."""
        screen = self._screen
        if not (self._has_begun and self._screen_is_sound):
            self._has_begun = True
            return screen.take_first()
        untried = screen.untried.copy()
        opener = screen.take_first_viable()
        if screen.certain or not self._is_exhaustive:
            return opener
        # The screen gave up on some opener, and a search without budgets may not pass over it.
        screen.untried, screen.certain, self._screen_is_sound = untried, True, False
        return screen.take_first()

    def _tell(self, opener: str, error: NoTreeError) -> None:
        self._remedy = find_remedy(self._runner, [opener])
        sentences = [f"{'There is' if error.proven else 'Found'} no tree from {opener}."]
        sentences += [str(error.obstacle)] if error.obstacle else []
        if self._remedy:
            sentences.append(f"{remedy_options(self._runner.recipe, self._remedy)} would work.")
        notices.info(" ".join([*sentences, "Looking for another opener."]))

    def _no_opener(self) -> NoTreeError:
        recipe, screen, remedy = self._runner.recipe, self._screen, self._remedy
        # A strategy that never probes can fail where another would not.
        proven = self._strategy != "positional" and screen.certain and not screen.untried
        proven = proven and all(error.proven for error in self._failures)
        error = no_opener(recipe, proven, self._failures[0].obstacle if self._failures else None)
        if self._quiet:
            return error
        return naming_remedy(error, recipe, improve_remedy(self._runner, remedy, self._openers))


def grow_given(
    runner: Runner, strategy: Strategy, is_last: bool, start: Position | None = None
) -> Grown:
    """What `grow` gives for the recipe's own opening. A last failure names limits that work."""
    recipe = runner.recipe
    try:
        return grow(runner, recipe.opener, strategy, start, has_fallback=not is_last)
    except NoTreeError as error:
        remedy = find_remedy(runner, recipe.opener) if is_last else None
        raise naming_remedy(error, recipe, remedy) from None


def find_remedy(runner: Runner, opening: Sequence[str]) -> Remedy | None:
    """Limits under which `opening`, which has failed, has a tree."""
    runner.report("Looking for a limit that works", 0, 1)
    remedy: Remedy | None = next(runner.run([RemedyJob(tuple(opening), _greedy(runner))]))[1]
    return remedy


def improve_remedy(runner: Runner, known: Remedy | None, openers: Sequence[str]) -> Remedy | None:
    """`known`, or lower limits under which another of `openers` has a tree."""
    if known is None:
        return None
    runner.report("Looking for a lower limit that works", 0, 1)
    remedy: Remedy = next(runner.run([BetterRemedyJob(known, tuple(openers), _greedy(runner))]))[1]
    return remedy


def _greedy(runner: Runner) -> Greedy:
    """The recipe's strategy, or the one that it falls back on."""
    return runner.recipe.greedy or "entropy"
