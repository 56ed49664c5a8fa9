"""Finds the row of a history whose year is mistyped."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from itertools import pairwise
from statistics import median_low

_APART = 31  # days between two runs
_FAR_APART = 300
_FEW = 7  # days in a run that may be a slip, and holes in one that is nearly complete


def mistyped_year(words: Mapping[date, str]) -> tuple[date, date] | None:
    """Return a day that stands apart but fits among the rest in another year, and that day."""
    runs = _runs(sorted(words))
    main = max(runs, key=len)
    for run in runs:
        if len(run) < len(main) and len(run) <= _FEW:
            for moved in _places_for(run, main):
                if all(words.get(meant) in (None, words[day]) for day, meant in moved):
                    return moved[0]
    return None


def _runs(days: list[date]) -> list[list[date]]:
    runs = [days[:1]]
    for earlier, day in pairwise(days):
        if (day - earlier).days > _APART:
            runs.append([])
        runs[-1].append(day)
    return runs


def _places_for(run: list[date], main: list[date]) -> Iterator[list[tuple[date, date]]]:
    """Pair the days of `run` with those of each other year in which they touch `main`."""
    step = median_low((later - earlier).days for earlier, later in pairwise(main))
    holes = (main[-1] - main[0]).days // step + 1 - len(main)
    if holes > _FEW and _days_between(run, main) < _FAR_APART:
        return  # among many holes, a true day would fit one by luck
    for year in range(main[0].year - 1, main[-1].year + 2):
        with suppress(ValueError):  # that year has no such day
            moved = [day.replace(year=day.year - run[0].year + year) for day in run]
            if _days_between(moved, main) <= step:
                yield list(zip(run, moved, strict=True))


def _days_between(one: list[date], other: list[date]) -> int:
    return max(one[0] - other[-1], other[0] - one[-1]).days
