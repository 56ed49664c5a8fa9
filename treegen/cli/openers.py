"""`treegen openers`."""

import json
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from lookup.console import counted, warn
from treegen.cli.options import (
    AimOptions,
    HistoryGameOptions,
    JsonFlag,
    LongOptions,
    PlotOption,
    SearchOptions,
)
from treegen.cli.progress import print_notes, showing_progress
from treegen.export import plots
from treegen.game.builtin import OFFENSIVE
from treegen.game.game import Game
from treegen.jobs.checkpoint import check_apart

if TYPE_CHECKING:
    from treegen.builder.ranking import Opener, Ranking

_MEASURES = {
    "entropy": "entropy",
    "expected": "the candidates expected to be left",
    "positional": "positional score",
}


def command(
    game: HistoryGameOptions,
    search: SearchOptions,
    aiming: AimOptions,
    long: LongOptions,
    top: Annotated[int, Option(metavar="N", help="How many openers to show.")] = 10,
    plot: PlotOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Rank the first words, quickly or with a proof.

    Example: treegen openers --answers original --width all --top 6
    """
    check_apart(long.checkpoint, plot)
    if plot:
        plots.check_plot(plot)
    loaded = game.load()
    print_notes(loaded)
    from treegen.builder.ranking import rank_openers

    with showing_progress() as progress:
        options = {**search.given(), **vars(aiming), **vars(long)}
        ranking = rank_openers(loaded, top=top, progress=progress, **options)
    if as_json:
        warn(loaded.describe())
        print(json.dumps([_as_json(each, ranking, loaded) for each in ranking.best], indent=2))
    else:
        barred = search.never_play or (OFFENSIVE if loaded.chances else None)
        print(_headline(ranking, loaded, barred, aiming), loaded.describe(), "", sep="\n")
        _print_table(ranking, loaded)
    if plot:
        plots.plot_openers(ranking, plot, loaded.describe())


def _is_weighted(game: Game) -> bool:
    return bool(game.chances or game.answers.weights)


def _as_json(opener: "Opener", ranking: "Ranking", game: Game) -> dict[str, Any]:
    figures = {name: value for name, value in opener._asdict().items() if value is not None}
    if not _is_weighted(game):
        figures["expected_left"] = opener.share_left * len(game.answers)
        figures["largest"] = round(opener.largest_share * len(game.answers))
    if ranking.miss_shares:
        figures["miss_chance"] = ranking.miss_shares[ranking.best.index(opener)]
        if not _is_weighted(game):
            figures["misses"] = round(figures["miss_chance"] * len(game.answers))
    if ranking.strategy == "optimal":
        figures["proven"] = ranking.proven
    # The last digits of a logarithm differ between machines.
    return {name: round(v, 10) if isinstance(v, float) else v for name, v in figures.items()}


def _headline(ranking: "Ranking", game: Game, never_play: str | None, aiming: AimOptions) -> str:
    weighted = _is_weighted(game) and ranking.strategy != "positional"
    terms = (", by weight" if weighted else "") + (
        f", keeping to the never-play list {never_play}" if never_play else ""
    )
    if aiming.miss_cost:
        terms += f", where a game of over {aiming.aim} guesses costs {aiming.miss_cost:,} more"
    elif aiming.aim:
        terms += f", with the fewest games of over {aiming.aim} guesses"
    if ranking.strategy != "optimal":
        return (
            f"{counted(ranking.ranked, 'opener')} ranked by {_MEASURES[ranking.strategy]}{terms}."
        )
    best = (
        "The best opener" if len(ranking.best) == 1 else f"The best {len(ranking.best):,} openers"
    )
    if ranking.proven:
        return f"{best} of all{terms}: proven."
    return f"{best} that a narrow search found{terms}. For a proof, add --width all."


def _print_table(ranking: "Ranking", game: Game) -> None:
    places = [
        *enumerate(ranking.best, 1),
        *enumerate(ranking.worst, ranking.ranked - len(ranking.worst) + 1),
    ]
    rows = [{"": f"{place:,}", **_cells(opener, game)} for place, opener in places]
    for row, share in zip(rows, ranking.miss_shares, strict=False):
        row["Misses"] = (
            f"{share:.5%}" if _is_weighted(game) else f"{share * len(game.answers):,.0f}"
        )
    widths = {name: max(len(name), *(len(row[name]) for row in rows)) for name in rows[0]}
    lines = [
        "  ".join(
            cell.ljust(widths[name]) if name == "Word" else cell.rjust(widths[name])
            for name, cell in row.items()
        )
        for row in [{name: name for name in widths}, *rows]
    ]
    if ranking.ranked > len(rows):
        lines.insert(1 + len(ranking.best), "...".rjust(widths[""]))
    print("\n".join(lines))
    if any(opener.probe for _, opener in places):
        print("\n* A probe: it cannot be the answer.")


def _cells(opener: "Opener", game: Game) -> dict[str, str]:
    """Weights are in arbitrary units, so a weighted game shows means and shares."""
    answers, weighted = len(game.answers), _is_weighted(game)
    cells = {"Word": opener.word + "*" * opener.probe}
    if opener.total is not None:
        cells |= {} if weighted else {"Total": f"{opener.total:,}"}
        cells["Mean"] = f"{opener.mean:.4f}"
    left, largest = opener.share_left, opener.largest_share
    return cells | {
        "Entropy": f"{opener.entropy:.4f}",
        "Expected left": f"{left:.3%}" if weighted else f"{left * answers:,.4f}",
        "Largest bucket": f"{largest:.1%}" if weighted else f"{largest * answers:,.0f}",
        "Positional": f"{opener.positional:.6f}",
    }
