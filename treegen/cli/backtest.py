"""`treegen backtest`."""

import json
from collections import Counter
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from lookup import InputError, Tree, load
from lookup.console import counted, warn
from lookup.internals import internals
from lookup.treefile import MAX_GUESSES
from treegen.builder.backtesting import DEFAULT_EVERY, Backtest, Limits, backtest
from treegen.cli.options import GameOptions, JsonFlag, LimitOptions, PlotOption, SearchOptions
from treegen.cli.progress import print_notes, showing_progress
from treegen.cli.summary import print_histogram
from treegen.cli.tables import print_words, print_wrapped
from treegen.export.backtest_plot import plot_backtest
from treegen.export.plots import check_plot
from treegen.game.game import Game
from treegen.game.history import History, read_history
from treegen.tree.files import check_spares
from treegen.tree.recipe import read_recipe

_LOSSES_SHOWN = 20


def command(
    history: Annotated[str, Argument(metavar="HISTORY", help="Past answers, each with its date.")],
    since: Annotated[str, Option(metavar="DATE", help="The first day to play.")],
    game: GameOptions,
    search: SearchOptions,
    limits: LimitOptions,
    until: Annotated[
        str | None, Option(metavar="DATE", help="The last day to play. Default: the history's.")
    ] = None,
    every: Annotated[
        int | None,
        Option(metavar="DAYS", help=f"Refit and rebuild this often. Default: {DEFAULT_EVERY}."),
    ] = None,
    opener: Annotated[
        str | None,
        Option(metavar="WORD[,WORD]", help="Default: chosen from the days before --since."),
    ] = None,
    tree: Annotated[
        str | None, Option("--tree", metavar="TREE", help="Play this tree, and build none.")
    ] = None,
    plot: PlotOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Play past days as they came, with trees that are built from earlier days only.

    Example: treegen backtest history.csv --since 2026-03-01 --opener saint

    Example: treegen backtest history.csv --since 2026-03-01 --tree nyt
    """
    if plot:
        check_plot(plot)
        check_spares(plot, history, tree, game.answers, game.guesses, search.never_play)
    given = {"every": every, "opener": opener, **search.given(), **limits.given()}
    options: dict[str, Any] = {name: value for name, value in given.items() if value is not None}

    if tree is None:
        loaded = game.load()
        print_notes(loaded)
        past = _read(history, loaded)
        with showing_progress() as progress:
            result = backtest(past, loaded, since=since, until=until, progress=progress, **options)
        how = f"Rebuilt every {counted(every or DEFAULT_EVERY, 'day')} from earlier days only."
        loaded = replace(loaded, chances=None)  # each tree had its own
    else:
        if opener is not None:
            raise InputError("A tree has its own opener. Give --opener or --tree, not both.")
        if options or game != GameOptions(mode=game.mode):
            warn("A tree brings its own lists and rules, so the options for a build are not used.")
        fixed = load(tree, game.mode)
        loaded = read_recipe(fixed).game
        result = backtest(_read(history, loaded), since=since, until=until, tree=fixed)
        _warn_of_hindsight(fixed, result)
        how = f"Played by the tree {Path(internals(fixed).name).name}."

    if plot:
        games = [(each.day, each.score, each.lost) for each in result.games]
        plot_backtest(games, plot, f"{result.opener}: {_mean(result)}", f"{_period(result)} {how}")
    if as_json:
        print(json.dumps(_as_json(result), default=date.isoformat))
    else:
        _print_result(result, f"{how} {loaded.describe()}")


def _read(source: str, game: Game) -> History:
    history = read_history(source, game)
    for note in history.notes:
        warn(note)
    return history


def _warn_of_hindsight(tree: Tree, result: Backtest) -> None:
    last_day = tree.recipe.get("chances", {}).get("last_day")
    if last_day and str(result.games[0].day) <= last_day:
        warn(
            f"The tree was fitted to the answers up to {last_day}, so it takes those words for "
            "used. Only later days are a fair test of it."
        )


def _as_json(result: Backtest) -> dict[str, Any]:
    figures = "opener", "total", "mean", "standard_error", "lost", "histogram", "bits"
    return {
        "days": len(result.games),
        **{name: getattr(result, name) for name in figures},
        "limits": [limits._asdict() for limits in result.limits],
        "games": [game._asdict() for game in result.games],
    }


def _print_result(result: Backtest, setting: str) -> None:
    total = counted(result.total, "guess", "guesses")
    print_wrapped(f"{result.opener} takes {_mean(result)} ({total}), and loses {result.lost:,}.")
    print_wrapped(_period(result))
    print_wrapped(setting)
    for limits, count in Counter(result.limits).items():
        print_wrapped(f"Limits of {counted(count, 'tree')}: {_describe(limits)}.")
    print_histogram(result.histogram)
    if lost := [game for game in result.games if game.lost]:
        print(f"Lost, and counted as {lost[0].score} guesses each:")
        print_words([f"{game.day}:{game.word}" for game in lost], _LOSSES_SHOWN, "see --json")
    if result.bits is not None:
        unknown = sum(game.chance is None for game in result.games)
        without = f", without {counted(unknown, 'day')} whose word was not accepted"
        print_wrapped(f"The chances score {result.bits:.2f} bits a day{without * bool(unknown)}.")


def _describe(limits: Limits) -> str:
    limit, _, cover, aim, miss_cost = limits
    listed = min(limits.answers_within or limit, cover or MAX_GUESSES)
    if listed == MAX_GUESSES:
        words = "any word may be lost"
    elif cover == listed:
        words = f"every accepted word within {cover}"
    else:
        words = f"the listed answers within {listed}"
        if cover != MAX_GUESSES:
            words += f", and the other words within {cover}" if cover else ", and no other word"
    if miss_cost:
        return f"{words}; a game of over {aim} guesses costs {miss_cost:,} more"
    return f"{words}; the fewest games of over {aim} guesses" if aim else words


def _mean(result: Backtest) -> str:
    error = "" if result.standard_error is None else f" ± {result.standard_error:.3f}"
    return f"{result.mean:.3f}{error} guesses a game"


def _period(result: Backtest) -> str:
    games = result.games
    return f"{counted(len(games), 'day')}, from {games[0].day} to {games[-1].day}."
