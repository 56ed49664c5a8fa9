"""`treegen openers`."""

import csv
import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from lookup import InputError
from lookup.console import counted, warn
from lookup.treefile import MAX_GUESSES
from treegen.cli.options import (
    HistoryGameOptions,
    JsonFlag,
    LimitOptions,
    LongOptions,
    PlotOption,
    SearchOptions,
)
from treegen.cli.progress import print_notes, showing_progress
from treegen.cli.tables import print_table
from treegen.export import plots
from treegen.game.familiar import is_offensive
from treegen.game.game import Game
from treegen.jobs.checkpoint import check_apart
from treegen.readers.cells import escaped_cell
from treegen.tree.defaults import recipes_for
from treegen.tree.files import check_spares
from treegen.tree.recipe import Recipe

if TYPE_CHECKING:
    from treegen.builder.pairs import PairRanking
    from treegen.builder.ranking import Opener, Ranking

_HIDDEN = "(hidden)"
_MEASURES = {
    "entropy": "entropy",
    "expected": "the candidates expected to be left",
    "positional": "positional score",
}


def command(
    game: HistoryGameOptions,
    search: SearchOptions,
    limits: LimitOptions,
    long: LongOptions,
    top: Annotated[int, Option(metavar="N", help="How many openers to show.")] = 10,
    among: Annotated[
        str | None,
        Option(metavar="LIST", help="Rank only these: a list, or words with commas between."),
    ] = None,
    pairs: Annotated[bool, Option("--pairs", help="Rank fixed pairs of two first words.")] = False,
    plot: PlotOption = None,
    as_json: JsonFlag = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
) -> None:
    """Rank the first words, quickly or with a proof.

    Example: treegen openers --answers original --width all --top 6

    Example: treegen openers --answers original --among adieu,crane,stare --csv
    """
    if as_json and as_csv:
        raise InputError("Give either --json or --csv, not both.")
    if pairs:
        _check_pairs(search, limits, long, plot)
    check_spares(plot, among)
    check_apart(long.checkpoint, plot)
    if plot:
        plots.check_plot(plot)
    loaded = game.load()
    print_notes(loaded)
    hides = among is None and search.never_play is None
    from treegen.builder.pairs import rank_pairs
    from treegen.builder.ranking import rank_openers

    if pairs:
        [recipe] = recipes_for(loaded, cover_within="none", never_play=search.never_play)
        with showing_progress() as progress:
            options = {**search.given(), "scheduler": long.scheduler}
            if search.never_play:  # it may be standard input, which can be read only once
                options["never_play"] = recipe.never_play or "none"
            options.pop("strategy", None)
            paired = rank_pairs(loaded, top=top, among=among, progress=progress, **options)
        if as_json or as_csv:
            records = [
                {**each._asdict(), "mean": round(each.mean, 10), "proven": paired.proven}
                for each in paired.best
            ]
            _print_records(records, recipe.game, as_csv)
        else:
            _print_pairs(paired, recipe, among, hides)
        return

    with showing_progress() as progress:
        options = {**search.given(), **limits.given(), **vars(long)}
        ranking = rank_openers(loaded, top=top, among=among, progress=progress, **options)
    loaded = ranking._recipe.game
    if as_json or as_csv:
        _print_records([_as_json(each, ranking, loaded) for each in ranking.best], loaded, as_csv)
    else:
        print(_headline(ranking, among), loaded.describe(), "", sep="\n")
        _print_table(ranking, loaded, hides)
    if plot:
        plots.plot_openers(ranking, plot, loaded.describe())


def _check_pairs(
    search: SearchOptions, limits: LimitOptions, long: LongOptions, plot: object
) -> None:
    for flag, is_given in {
        "a greedy --strategy": search.strategy not in (None, "optimal"),
        "--cover-within": limits.given().get("cover_within", "none") != "none",
        "--aim": limits.aim is not None,
        "--miss-cost": limits.miss_cost is not None,
        "--checkpoint": long.checkpoint,
        "--plot": plot,
    }.items():
        if is_given:
            raise InputError(f"--pairs does not work with {flag}. Leave out one of them.")


def _print_records(records: list[dict[str, Any]], game: Game, as_csv: bool) -> None:
    warn(game.describe())
    if not as_csv:
        print(json.dumps(records, indent=2))
        return
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(records[0])
    for word, *figures in map(dict.values, records):
        writer.writerow([escaped_cell(word), *map(json.dumps, figures)])


def _print_pairs(ranking: "PairRanking", recipe: Recipe, among: str | None, hides: bool) -> None:
    game = recipe.game
    best = "The best pair" if len(ranking.best) == 1 else f"The best {len(ranking.best):,} pairs"
    terms = _terms(_is_weighted(game), recipe) + ", for the listed answers alone" * game.is_open
    if ranking.proven:
        print(f"{best} of {'all' if among is None else 'the words given'}{terms}: proven.")
    else:
        print(f"{best} on a shortlist{terms}. Each total is exact, but a better pair may exist.")
    print(game.describe(), "", sep="\n")
    rows = [["", "Words", "Total", "Mean"]] + [
        [f"{place:,}", _shown(pair.word, hides), f"{pair.total:,}", f"{pair.mean:.4f}"]
        for place, pair in enumerate(ranking.best, 1)
    ]
    if _is_weighted(game):  # its total is in arbitrary units
        rows = [[*row[:2], row[3]] for row in rows]
    print_table(rows, "><>>"[: len(rows[0])])
    _explain_hidden(row[1] for row in rows)


def _shown(opening: str, hides: bool) -> str:
    """A word that may offend keeps its place in a table, but is not spelled out."""
    return ",".join(_HIDDEN if hides and is_offensive(w) else w for w in opening.split(","))


def _explain_hidden(cells: Iterable[str]) -> None:
    if any(_HIDDEN in cell for cell in cells):
        print(f"\n{_HIDDEN} is a word that may offend. --never-play none shows it.")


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


def _terms(weighted: bool, recipe: Recipe) -> str:
    """The conditions under which a ranking holds, each after a comma."""
    terms = ", by weight" if weighted else ""
    if recipe.never_play:
        terms += f", keeping to the never-play list {recipe.never_play.name}"
    return terms


def _headline(ranking: "Ranking", among: str | None) -> str:
    recipe = ranking._recipe
    terms = _terms(_is_weighted(recipe.game) and ranking.strategy != "positional", recipe)
    if ranking.strategy != "optimal":
        return (
            f"{counted(ranking.ranked, 'opener')} ranked by {_MEASURES[ranking.strategy]}{terms}."
        )
    if recipe.cover_within and recipe.cover_within < MAX_GUESSES:
        terms += f", winning every accepted word within {recipe.cover_within}"
    if recipe.miss_cost:
        terms += f", where a game of over {recipe.aim} guesses costs {recipe.miss_cost:,} more"
    elif recipe.aim:
        terms += f", with the fewest games of over {recipe.aim} guesses"
    best = (
        "The best opener" if len(ranking.best) == 1 else f"The best {len(ranking.best):,} openers"
    )
    if ranking.proven:
        return f"{best} of {'all' if among is None else 'those given'}{terms}: proven."
    if among is not None:
        return f"{best} of those given, by a narrow search{terms}. For a proof, add --width all."
    return f"{best} that a narrow search found{terms}. For a proof, add --width all."


def _print_table(ranking: "Ranking", game: Game, hides: bool) -> None:
    places = [
        *enumerate(ranking.best, 1),
        *enumerate(ranking.worst, ranking.ranked - len(ranking.worst) + 1),
    ]
    rows = [{"": f"{place:,}", **_cells(opener, game, hides)} for place, opener in places]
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
    _explain_hidden(row["Word"] for row in rows)


def _cells(opener: "Opener", game: Game, hides: bool) -> dict[str, str]:
    """Weights are in arbitrary units, so a weighted game shows means and shares."""
    answers, weighted = len(game.answers), _is_weighted(game)
    cells = {"Word": _shown(opener.word, hides) + "*" * opener.probe}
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
