"""`treegen simulate`."""

import json
import os
import random
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from lookup import InputError, Tree, load
from lookup.console import counted, warn
from lookup.internals import internals
from lookup.tree import twin
from treegen.cli.options import (
    BoardsOption,
    HistoryGameOptions,
    JsonFlag,
    PlotOption,
    SearchOptions,
    StrategyName,
    option,
)
from treegen.cli.progress import print_notes, showing_progress
from treegen.cli.summary import print_histogram
from treegen.cli.tables import print_markdown, print_wrapped
from treegen.export.plots import check_plot, plot_histograms
from treegen.game.game import Game
from treegen.tree.figures import weighting
from treegen.tree.recipe import make_recipe

if TYPE_CHECKING:
    from treegen.coach.simulation import Simulation

Strategies = Annotated[
    list[StrategyName] | None, option("Search", "Default: optimal. Repeat it to compare.")
]
Runs = dict[str, "Simulation"]  # by label

_DEFAULT_SAMPLE = 50


@dataclass(frozen=True)
class ComparedOptions(SearchOptions):
    """The search options, with any number of strategies."""

    strategy: Strategies = None  # type: ignore[assignment]

    def given(self) -> dict[str, Any]:
        """The options that the strategies share."""
        return SearchOptions(None, self.width, self.never_play, self.jobs).given()


def command(
    game: HistoryGameOptions,
    search: ComparedOptions,
    openers: Annotated[
        list[str] | None,
        Option("-s", "--opener", metavar="WORD[,WORD]", help="An opener. Repeat it to compare."),
    ] = None,
    words: Annotated[
        list[str] | None,
        Option("-a", "--answer", metavar="WORD", help="A word to play against. May be repeated."),
    ] = None,
    sample: Annotated[
        int | None, Option(metavar="N", help=f"Draw N answers. Default: {_DEFAULT_SAMPLE}.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Draw the same answers again.")] = None,
    every: Annotated[bool, Option("--all", help="Play against every answer.")] = False,
    summary: Annotated[
        bool, Option("--summary", help="Print the figures alone, without each game.")
    ] = False,
    trees: Annotated[
        list[str] | None,
        Option("--tree", metavar="TREE", help="Play a saved tree, on its lists. May be repeated."),
    ] = None,
    boards: BoardsOption = None,
    plot: PlotOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Play strategies or trees against many answers, and compare them.

    With no list, opener or strategy, it plays the default tree.

    Example: treegen simulate --answers original -s slate -s crane --strategy entropy --all

    Example: treegen simulate --boards 4 --sample 200 --summary
    """
    from treegen.coach.simulation import draw_answers, game_of

    if bool(words) + (sample is not None) + every > 1:
        raise InputError("Give only one of -a, --sample and --all.")
    if plot:
        check_plot(plot)
    seed = random.randrange(10_000) if seed is None else seed
    sample = _DEFAULT_SAMPLE if sample is None else sample
    if boards is not None:
        from treegen.cli.boards import simulate as several
        from treegen.cli.boards.options import load_boards

        setting = load_boards(game, search, boards, {"--tree": trees, "--all": every})
        games = several.choose_games(setting, words, sample, seed)
        played = several.play(setting, games, openers or [], search.jobs)
        several.report(setting, played, summary, plot, as_json)
        return

    opened = _open_trees(trees, game, search, openers)
    loaded = game_of(next(iter(opened.values())), **game.given()) if opened else game.load()
    print_notes(loaded)
    is_drawn = not (words or every)
    if is_drawn:
        words = draw_answers(loaded, sample, seed)
        warn(f"Drew {counted(len(words), 'answer')} with --seed {seed}.")

    runs = _run(loaded, words or None, opened, openers or [], search)
    if is_drawn and loaded.chances:  # the draw has already counted each word by its chance
        runs = {label: replace(run, weighted_mean=None) for label, run in runs.items()}
    if plot:
        _plot(loaded, runs, plot)
    if as_json:
        results = [_as_json(loaded, label, run, summary) for label, run in runs.items()]
        print(json.dumps(results if len(results) > 1 else results[0]))
        return
    if not summary:
        _print_games(runs)
    _print_summary(loaded, runs)


def _open_trees(
    names: list[str] | None,
    game: HistoryGameOptions,
    search: ComparedOptions,
    openers: list[str] | None,
) -> dict[str, Tree]:
    """The trees by their names. Where nothing else is asked for, that is the default tree."""
    if names:
        trees = [load(twin(name, game.mode)) for name in names]
    elif game.suits_a_shipped_tree() and not (
        openers or search.strategy or search.width or search.never_play
    ):
        trees = [load(None, game.mode)]
    else:
        trees = []
    return {internals(tree).name: tree for tree in trees}


def _run(
    game: Game,
    answers: list[str] | None,
    trees: dict[str, Tree],
    openers: list[str],
    search: ComparedOptions,
) -> Runs:
    """Each tree; and, unless only trees were named, each strategy from each opener."""
    from treegen.coach.simulation import simulate

    runs = {
        f"{tree.root.word}, tree {os.path.basename(name)}": simulate(game, answers, tree=tree)
        for name, tree in trees.items()
    }
    if trees and not (openers or search.strategy):
        return runs
    # Check every opener before the long work, and read the never-play list once.
    barred = make_recipe(game, never_play=search.never_play).never_play
    openings = [make_recipe(game, opener=each, never_play=barred).opener for each in openers]
    options: dict[str, Any] = search.given() | ({"never_play": barred} if barred else {})
    with showing_progress() as progress:
        for strategy in dict.fromkeys(search.strategy or [StrategyName.optimal]):
            for opening in dict.fromkeys(openings or [()]):
                run = simulate(
                    game,
                    answers,
                    opener=opening,
                    strategy=strategy.value,
                    progress=progress,
                    **options,
                )
                runs[f"{run.opener}, {run.strategy}"] = run
    return runs


def _as_json(game: Game, label: str, run: "Simulation", summary: bool) -> dict[str, Any]:
    figures = {field.name: getattr(run, field.name) for field in fields(run)}
    if summary:
        del figures["games"]
    else:
        figures["games"] = [played._asdict() for played in run.games]
    return {"label": label, **figures, "lists": game.describe()}


def _plot(game: Game, runs: Runs, path: os.PathLike[str]) -> None:
    games = counted(len(next(iter(runs.values())).games), "simulated game")
    series = {_legend(game, label, run): run.histogram or (0,) for label, run in runs.items()}
    plot_histograms(series, path, games, game.describe())


def _legend(game: Game, label: str, run: "Simulation") -> str:
    """The plot adds the plain mean of the bars."""
    if run.weighted_mean is None:
        return label
    return f"{label}: {run.weighted_mean:.3f} a game {weighting(game)}\nEach game counted once"


def _print_games(runs: Runs) -> None:
    several = len({run.strategy for run in runs.values()}) > 1
    rows = [["Opener", "Answer", "Guesses", "Game"]]
    for label, run in runs.items():
        for answer, guesses, lost in run.games:
            count = str(len(guesses)) if guesses[-1] == answer else "-"
            path = " ".join(guesses) + " (lost)" * lost
            rows.append([label if several else run.opener, answer, count, path])
    print_markdown(rows, "<<><")
    print()


def _print_summary(game: Game, runs: Runs) -> None:
    print_wrapped(game.describe())
    for label, run in runs.items():
        print()
        print_wrapped(f"{label}: {_figures(game, run)}")
        print_histogram(run.histogram)
    if len(runs) > 1:
        print()
        _print_ranking(runs)


def _print_ranking(runs: Runs) -> None:
    ranked = dict(sorted(runs.items(), key=lambda item: (item[1].lost, _own_mean(item[1]) or 0)))
    columns = {
        "Run": list(ranked),
        "Total": [f"{run.total:,}" for run in ranked.values()],
        "Mean": [_mean(_own_mean(run)) for run in ranked.values()],
        "Unweighted": [_mean(run.mean) for run in ranked.values()],
        "Worst": [str(len(run.histogram)) for run in ranked.values()],
        "Lost": [f"{run.lost / len(run.games):.2%}" for run in ranked.values()],
    }
    if all(run.weighted_mean is None for run in runs.values()):
        del columns["Unweighted"]
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    print_markdown(rows, "<".ljust(len(columns), ">"))


def _figures(game: Game, run: "Simulation") -> str:
    found, total = sum(run.histogram), counted(run.total, "guess", "guesses")
    plain = f"{_mean(run.mean)} ({total} in {counted(found, 'game')})"
    lost = f"{run.lost / len(run.games):.2%} lost ({run.lost:,})"
    if run.weighted_mean is None:
        text = f"mean {plain}, {lost}."
    else:
        text = (
            f"mean {_mean(run.weighted_mean)} {weighting(game)}, among those played. "
            f"Counting each game once, the mean is {plain}, with {lost}."
        )
    if missed := len(run.games) - found:
        text += f" The mean leaves out {counted(missed, 'word')} never found."
    return text + " The search was narrowed, so better moves may exist." * run.narrowed


def _own_mean(run: "Simulation") -> float | None:
    """The mean by the game's own weights or chances."""
    return run.weighted_mean or run.mean


def _mean(mean: float | None) -> str:
    return "-" if mean is None else f"{mean:.4f}"
