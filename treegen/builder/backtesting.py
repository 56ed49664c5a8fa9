"""`backtest`: past days, played as they came."""

import math
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from lookup import InputError, Tree
from lookup.tree import chances_at
from treegen.game.game import Game
from treegen.game.history import Day, History, read_history
from treegen.game.learning import with_history
from treegen.game.loading import GameSource, ListSource, as_game
from treegen.jobs.progress import Progress, Reporter
from treegen.readers.dates import UnsettledDatesError, read_date
from treegen.readers.textfile import TextSource
from treegen.tree.files import TreeSource, as_tree
from treegen.tree.recipe import make_recipe, read_recipe
from treegen.tree.walking import walk_to

DEFAULT_EVERY = 15  # days


class PlayedDay(NamedTuple):
    """One day's game. `guesses` end with the word, unless the tree had no move left.

    `score` is the number of guesses, or one more than the limit if the game was lost. `chance` is
    the probability that the tree gave to the word, if it gave one.
    """

    day: date
    word: str
    guesses: tuple[str, ...]
    lost: bool
    score: int
    chance: float | None


class Limits(NamedTuple):
    """The limits of a tree's recipe, whether they were given or are defaults."""

    max_guesses: int
    answers_within: int | None
    cover_within: int | None
    aim: int | None
    miss_cost: int | None

    @classmethod
    def of(cls, tree: Tree) -> "Limits":
        return cls._make(map(tree.recipe.get, cls._fields))


@dataclass(frozen=True)
class Backtest:
    """The games of a period, oldest first, their figures, and the limits of each tree played."""

    games: tuple[PlayedDay, ...]
    limits: tuple[Limits, ...]

    @property
    def opener(self) -> str:
        return self.games[0].guesses[0]

    @property
    def total(self) -> int:
        return sum(game.score for game in self.games)

    @property
    def mean(self) -> float:
        return self.total / len(self.games)

    @property
    def standard_error(self) -> float | None:
        """The standard error of the mean, which a single day does not have."""
        if len(self.games) < 2:
            return None
        return statistics.stdev(game.score for game in self.games) / math.sqrt(len(self.games))

    @property
    def lost(self) -> int:
        return sum(game.lost for game in self.games)

    @property
    def histogram(self) -> list[int]:
        """The games that were won in 1, 2, 3... guesses."""
        won = Counter(game.score for game in self.games if not game.lost)
        return [won[turn] for turn in range(1, max(won, default=0) + 1)]

    @property
    def bits(self) -> float | None:
        """The mean of -log2 of the chance of the day's word, over the words that had a chance."""
        surprises = [math.log2(1 / game.chance) for game in self.games if game.chance]
        return statistics.fmean(surprises) if surprises else None


def backtest(
    history: TextSource | History,
    game: GameSource | None = None,
    *,
    since: date | str,
    until: date | str | None = None,
    tree: TreeSource | None = None,
    progress: Reporter | None = None,
    **options: Any,
) -> Backtest:
    """Play each day from `since` to `until`, with a tree that was built from earlier days only.

    A tree is built for `since`, and again each `every` days. Without `opener`, the first build
    chooses one, and the later builds keep it. The other `options` are those of `build`. With
    `tree`, that one plays every day by its own lists and rules, and none is built.
    """
    first, last = _date(since, "--since"), None if until is None else _date(until, "--until")
    if tree is not None and (options or game is not None):
        raise InputError("A tree brings its own lists and options. Give only one of them.")
    fixed = None if tree is None else as_tree(tree)
    game = read_recipe(fixed).game if fixed else as_game(game)
    past = history if isinstance(history, History) else read_history(history, game)
    days = _days_to_play(past, first, last)
    if fixed:
        return Backtest(tuple(_play(fixed, days)), (Limits.of(fixed),))
    return _play_rebuilding(game, past, first, days, progress, **options)


def _play_rebuilding(
    game: Game,
    history: History,
    since: date,
    days: list[Day],
    progress: Reporter | None,
    every: int = DEFAULT_EVERY,
    opener: str | Sequence[str] = (),
    never_play: ListSource | None = None,
    **options: Any,
) -> Backtest:
    from treegen.builder.building import build  # a fixed tree needs no compiled search

    if every < 1:
        raise InputError("--every must be 1 day or more.")
    if never_play is not None:  # it may be standard input, which can be read only once
        never_play = make_recipe(game, never_play=never_play).never_play or "none"

    def tree_for(day: date) -> Tree:
        if progress:
            progress(Progress("Playing", len(games), len(days), f"building for {day}"))
        fitted = with_history(game, history, day)
        return build(fitted, opener=opener, never_play=never_play, **options)

    games: list[PlayedDay] = []
    limits = []
    tree = tree_for(since)
    opener = opener or tree.root.word
    for period, period_days in groupby(days, lambda each: (each.day - since).days // every):
        if period > 0:
            tree = tree_for(since + timedelta(period * every))
        games += _play(tree, list(period_days))
        limits.append(Limits.of(tree))
    return Backtest(tuple(games), tuple(limits))


def _date(day: date | str, option: str) -> date:
    try:
        return read_date(day, option, None)
    except UnsettledDatesError as error:
        raise error.without_options() from None


def _days_to_play(history: History, since: date, until: date | None) -> list[Day]:
    if until is not None and until < since:
        raise InputError(f"--until {until} is before --since {since}. Swap them.")
    last = min(until or date.max, date.today())
    if not (days := [each for each in history.days if since <= each.day <= last]):
        raise InputError(
            f"{history.name} has no day to play from {since} to {until or 'today'}. Its days run "
            f"from {history.days[0].day} to {history.days[-1].day}. "
            "Choose days among those that are not still to come."
        )
    return days


def _play(tree: Tree, days: Sequence[Day]) -> Iterator[PlayedDay]:
    limit, chance_of = tree.recipe["max_guesses"], chances_at(tree.root) or {}
    for day, word in days:
        guesses = walk_to(tree, word)
        lost = guesses[-1] != word or len(guesses) > limit
        score = limit + 1 if lost else len(guesses)
        yield PlayedDay(day, word, guesses, lost, score, chance_of.get(word))
