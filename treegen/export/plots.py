"""Pictures of the figures. matplotlib is optional, and is imported only to draw."""

from __future__ import annotations

import io
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lookup import InputError, Tree
from lookup.chances import percent
from lookup.risk import chance_by_turn
from treegen.game.familiar import is_offensive
from treegen.tree.figures import describe_tree, weighting
from treegen.tree.files import Destination, check_writable, write_whole
from treegen.tree.recipe import read_recipe

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from treegen.builder.ranking import Opener, Ranking

# Each format, with the metadata that would make two drawings of one picture differ.
_FORMATS: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
_COLOURS = ["#538d4e", "#c9a227", "#4878a8", "#787c7e", "#d1652b", "#8a5fa8", "#3aa6a6", "#b8506e"]
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a list's name may hold a dollar sign
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "treegen",
}
_MOST_LABELLED_BARS = 24
_SUBTITLE_WIDTH = 125
_NAMED_AT_EACH_END = 3
_MOST_VECTOR_DOTS = 2000


def check_plot(path: Destination) -> None:
    """Raise InputError if no picture could be drawn to `path`. Call it before long work."""
    if _format(path) not in _FORMATS:
        raise InputError(f"Cannot draw {path}: the name must end in .png, .svg or .pdf.")
    if find_spec("matplotlib") is None:
        raise InputError(
            "--plot needs matplotlib, the optional extra `plot`. "
            "Install it with `pip install matplotlib`."
        )
    check_writable(path)


@contextmanager
def drawing(path: Destination, title: str, subtitle: str = "") -> Iterator[Axes]:
    """Yield axes to draw on, and then save them to `path`. No screen or global figure is used."""
    check_plot(path)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    picture = io.BytesIO()
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a box in the picture says as much
        figure = Figure(figsize=(8, 4.8), dpi=150, layout="constrained")
        figure.suptitle(title, fontweight="bold")
        axes = figure.add_subplot()
        axes.set_title(subtitle, fontsize="small", color="dimgrey")
        yield axes
        figure.savefig(picture, format=_format(path), metadata=_FORMATS[_format(path)])
    write_whole(path, picture.getvalue())


def plot_histograms(
    series: Mapping[str, Sequence[float]], path: Destination, title: str, subtitle: str = ""
) -> None:
    """Draw bars for the games won in 1, 2, 3... guesses, for each labelled series.

    A series holds counts of games, or else their chances as floats.
    Heights are shares of each series' games, so that series of different sizes can be compared.
    """
    turns = range(1, max(map(len, series.values())) + 1)
    width = 0.8 / len(series)
    with drawing(path, title, subtitle) as axes:
        for index, histogram in enumerate(series.values()):
            offset = (index - (len(series) - 1) / 2) * width
            places = [turn + offset for turn in turns[: len(histogram)]]
            shares = [100 * won / (sum(histogram) or 1) for won in histogram]
            bars = axes.bar(places, shares, width, color=_COLOURS[index % len(_COLOURS)])
            if len(series) * len(turns) <= _MOST_LABELLED_BARS:
                counts = [_bar_label(won) for won in histogram]
                axes.bar_label(bars, counts, padding=2, fontsize="x-small")
        legend = axes.legend(axes.containers, ["label"] * len(series), frameon=False)
        # Set afterwards: some releases leave out a label that starts with an underscore.
        for text, (label, histogram) in zip(legend.get_texts(), series.items(), strict=True):
            text.set_text(_with_mean(label, histogram))
        axes.set(xticks=turns, xlabel="Guesses to win", ylabel="Share of games (%)")
        axes.margins(y=0.1)


def plot_tree(tree: Tree, path: Destination) -> None:
    """Draw a tree's games by its own weights, beside its answers and other words counted once."""
    stats, each_once = tree.stats, ""
    series: dict[str, Sequence[float]] = {}
    if stats["weighted_mean"] is not None:
        series[weighting(read_recipe(tree).game).capitalize()] = chance_by_turn(tree)
        each_once = ", each counted once"
    series[f"Answers{each_once}"] = stats["histogram"]
    if stats["cover"]:
        series[f"Other words{each_once}"] = stats["cover"]["histogram"]
    subtitle = "\n".join(textwrap.fill(line, _SUBTITLE_WIDTH) for line in describe_tree(tree))
    plot_histograms(series, path, f"Games from {stats['opener']}", subtitle)


def plot_openers(ranking: Ranking, path: Destination, subtitle: str = "") -> None:
    """Draw each opener's positional score against its entropy. Name the best and the extremes."""
    scores = ranking.scores
    named = {opener.word: opener for opener in _inoffensive(ranking.best)[:_NAMED_AT_EACH_END]}
    nameable = _inoffensive(scores)
    for order in (sorted(nameable, key=attrgetter(score)) for score in ("entropy", "positional")):
        ends = order[:_NAMED_AT_EACH_END] + order[-_NAMED_AT_EACH_END:]
        named |= {opener.word: opener for opener in ends}
    with drawing(path, "Openers by two scores", subtitle) as axes:
        crowded = len(scores) > _MOST_VECTOR_DOTS
        size, alpha = (4, 0.45) if crowded else (14, 0.7)
        for probe, label, colour in (True, "Probes", "#b4b7b9"), (False, "Answers", _COLOURS[0]):
            if dots := [_coordinates(opener) for opener in scores if opener.probe == probe]:
                x, y = zip(*dots, strict=True)
                axes.scatter(x, y, size, colour, alpha=alpha, lw=0, label=label, rasterized=crowded)
        axes.set(xlabel="Entropy (bits)", ylabel="Positional score")
        axes.margins(x=0.17, y=0.08)
        axes.legend(loc="lower center", bbox_to_anchor=(0.7, 0), frameon=False, markerscale=2)
        middle = sum(axes.get_xlim()) / 2
        _name_dots(axes, [each for each in named.values() if each.entropy < middle], "left")
        _name_dots(axes, [each for each in named.values() if each.entropy >= middle], "right")


def _inoffensive(openers: Sequence[Opener]) -> list[Opener]:
    return [opener for opener in openers if not is_offensive(opener.word)]


def _coordinates(opener: Opener) -> tuple[float, float]:
    return opener.entropy, opener.positional


def _name_dots(axes: Axes, openers: list[Opener], side: str) -> None:
    """Write the names in a column at the side, each as near to its dot's height as it fits."""
    bottom, top = axes.get_ylim()
    step, ceiling = 0.045, 1.0  # as shares of the height
    for index, opener in enumerate(sorted(openers, key=lambda each: -each.positional)):
        floor = step * (len(openers) - index)
        height = max(floor, min(ceiling - step / 2, (opener.positional - bottom) / (top - bottom)))
        ceiling = height - step / 2
        axes.scatter(*_coordinates(opener), 14, _COLOURS[4], zorder=3)
        axes.annotate(
            opener.word,
            _coordinates(opener),
            (0.015 if side == "left" else 0.985, height),
            textcoords="axes fraction",
            ha=side,
            va="center",
            fontsize="small",
            arrowprops={
                "arrowstyle": "-",
                "color": "grey",
                "lw": 0.5,
                "relpos": (side == "left", 0.5),
            },
        )


def _bar_label(won: float) -> str:
    if not won:
        return ""
    return f"{won:,}" if isinstance(won, int) else percent(won)


def _with_mean(label: str, histogram: Sequence[float]) -> str:
    if not any(histogram):
        return label
    mean = sum(turn * won for turn, won in enumerate(histogram, 1)) / sum(histogram)
    return f"{label}: {mean:.3f} a game"


def _format(path: Destination) -> str:
    return Path(path).suffix.lower().removeprefix(".")
