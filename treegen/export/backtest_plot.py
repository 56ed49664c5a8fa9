"""The picture of a backtest."""

from collections.abc import Sequence
from datetime import date
from itertools import accumulate

from treegen.export.plots import drawing
from treegen.tree.files import Destination

_GREEN, _GREY, _RED = "#538d4e", "#9a9da0", "#c0392b"


def plot_backtest(
    games: Sequence[tuple[date, int, bool]], path: Destination, title: str, subtitle: str
) -> None:
    """Draw each day's guesses, and their mean so far. A game is its day, score and whether lost."""
    with drawing(path, title, subtitle) as axes:
        from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num

        days = date2num([day for day, _, _ in games])  # type: ignore[no-untyped-call]
        scores = [score for _, score, _ in games]
        for lost, label, colour, marker in (False, "Won", _GREY, "o"), (True, "Lost", _RED, "x"):
            if chosen := [at for at, game in enumerate(games) if game[2] == lost]:
                heights = [scores[at] for at in chosen]
                axes.scatter(days[chosen], heights, 14, colour, marker=marker, label=label)
        means = [total / count for count, total in enumerate(accumulate(scores), 1)]
        axes.plot(days, means, color=_GREEN, linewidth=2, label="Mean so far")

        # The margins keep a period of a few days from being marked in hours.
        axes.set(xlim=(days[0] - 2, days[-1] + 2), ylim=(0.5, max(scores) + 0.9))
        axes.set(yticks=range(1, max(scores) + 1), ylabel="Guesses")
        ticks = AutoDateLocator(minticks=3)  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_locator(ticks)
        axes.xaxis.set_major_formatter(ConciseDateFormatter(ticks))  # type: ignore[no-untyped-call]
        axes.legend(loc="upper center", ncols=3, frameon=False)
