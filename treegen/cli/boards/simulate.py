"""`treegen simulate --boards`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lookup.console import counted, warn
from treegen.cli.progress import showing_progress
from treegen.cli.summary import print_histogram
from treegen.cli.tables import print_markdown, print_wrapped
from treegen.coach.boards.setting import BoardsSetting
from treegen.coach.boards.simulation import (
    Answers,
    BoardsSimulation,
    draw_games,
    play_games,
    read_games,
)
from treegen.export.plots import plot_histograms


def choose_games(
    setting: BoardsSetting, words: Sequence[str] | None, sample: int, seed: int
) -> list[Answers]:
    if words:
        return read_games(setting, words)
    games = draw_games(setting, sample, seed)
    warn(f"Drew {counted(len(games), 'game')} with --seed {seed}.")
    return games


def play(
    setting: BoardsSetting, games: Sequence[Answers], openers: Sequence[str], jobs: int | None
) -> list[BoardsSimulation]:
    """Play the same games from each opener, after checking them all."""
    openings = dict.fromkeys([setting.opening(each) for each in openers] or [()])
    with showing_progress() as progress:
        return [play_games(setting, games, opening, jobs, progress) for opening in openings]


def report(
    setting: BoardsSetting,
    runs: Sequence[BoardsSimulation],
    summary: bool,
    plot: Path | None,
    as_json: bool,
) -> None:
    if plot:
        games = counted(len(runs[0].games), "simulated game")
        plot_histograms(
            {run.opener: run.histogram for run in runs}, plot, games, setting.describe()
        )
    if as_json:
        results = [_as_json(setting, run, summary) for run in runs]
        print(json.dumps(results if len(results) > 1 else results[0]))
        return
    if not summary:
        _print_games(runs)
    print_wrapped(setting.describe())
    for run in runs:
        print()
        print_wrapped(f"{run.opener}: {_figures(run)}")
        shortest = min(len(played.guesses) for played in run.games)
        print_histogram(run.histogram[shortest - 1 :], first=shortest)


def _as_json(setting: BoardsSetting, run: BoardsSimulation, summary: bool) -> dict[str, Any]:
    figures = {name: value for name, value in vars(run).items() if name != "games"}
    if not summary:
        figures["games"] = [played._asdict() for played in run.games]
    return {**figures, "lists": setting.describe()}


def _print_games(runs: Sequence[BoardsSimulation]) -> None:
    rows = [
        [" ".join(answers), str(len(guesses)), " ".join(guesses) + " (lost)" * lost]
        for run in runs
        for answers, guesses, lost in run.games
    ]
    print_markdown([["Answers", "Guesses", "Game"], *rows], "<><")
    print()


def _figures(run: BoardsSimulation) -> str:
    error = "" if run.standard_error is None else f", standard error {run.standard_error:.4f}"
    total, games = counted(run.total, "guess", "guesses"), counted(len(run.games), "game")
    return (
        f"mean {run.mean:.4f}{error} ({total} in {games}), "
        f"{run.lost / len(run.games):.2%} lost ({run.lost:,})."
    )
