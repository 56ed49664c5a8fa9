"""Finding guesses whose grid makes a picture."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from lookup.patterns import GREEN, GREY, YELLOW, Pattern, to_tiles
from treegen.coach.pictures.shapes import ShapeRow
from treegen.game.rules import Mode, Row, breach, feedback

MOST_CHECKS = 1_000_000  # for one answer: a few seconds


class GaveUp(Exception):
    """The search ended without finding whether there is such a game."""


class _Style(NamedTuple):
    name: str
    suits: Callable[[list[int]], bool]
    least_rows: int  # above the winning one


def _is_green(tiles: list[int]) -> bool:
    return YELLOW not in tiles


def _is_step(tiles: list[int]) -> bool:
    return _is_green(tiles) and tiles == sorted(tiles, reverse=True)


def _is_symmetric(tiles: list[int]) -> bool:
    return tiles == tiles[::-1]


def _styles(steps: int) -> list[_Style]:
    """The most pleasing first."""
    return [
        _Style("a staircase", _is_step, steps),
        _Style("a staircase", lambda tiles: _is_step(tiles[::-1]), steps),
        _Style("a symmetric figure", lambda tiles: _is_symmetric(tiles) and _is_green(tiles), 3),
        _Style("a symmetric figure", _is_symmetric, 3),
        _Style("a grid with no yellows", _is_green, 1),
    ]


class Painter:
    """Draws with `words`, the earlier for choice, and with no word twice."""

    def __init__(self, answer: str, words: Iterable[str], mode: Mode) -> None:
        self.length, self.mode = len(answer), mode
        self.rows = [(word, feedback(word, answer)) for word in words if word != answer]
        self.with_pattern: dict[Pattern, list[Row]] = defaultdict(list)
        for row in self.rows:
            self.with_pattern[row[1]].append(row)
        self.checks = 0

    def choices(self, wanted: ShapeRow) -> list[Row]:
        allowed = {each for each in self.with_pattern if wanted.allows(each, self.length)}
        return [row for row in self.rows if row[1] in allowed]

    def draw(self, shape: Sequence[ShapeRow]) -> list[Row] | None:
        """A legal guess for each row. None means that there are none."""
        return self._fill([self.choices(row) for row in shape])

    def prettiest(self, most_rows: int) -> tuple[str, list[Row]] | None:
        """The first style that these words can draw well, or else the one with most rows."""
        drawn = []
        for style in _styles(min(self.length - 1, most_rows)):
            rows = self._draw_style(style, most_rows)
            if rows and len(rows) >= style.least_rows:
                return style.name, rows
            drawn.append((style.name, rows))
        name, rows = max(drawn, key=lambda each: len(each[1]))
        return (name, rows) if rows else None

    def _draw_style(self, style: _Style, most_rows: int) -> list[Row]:
        """Work upwards from the winning row, each row duller than the one below."""
        tiles_of = {pattern: to_tiles(pattern, self.length) for pattern in self.with_pattern}
        suited = [each for each, tiles in tiles_of.items() if style.suits(tiles)]
        rows: list[Row] = []
        below = GREEN * self.length
        for pattern in sorted(suited, key=lambda each: (-sum(tiles_of[each]), -each)):
            brightness = sum(tiles_of[pattern])
            if GREY < brightness < below and len(rows) < most_rows:
                try:
                    found = self._fill(
                        [self.with_pattern[each] for each in (pattern, *(p for _, p in rows))]
                    )
                except GaveUp:
                    break
                if found:
                    rows, below = found, brightness
        return rows

    def _fill(self, choices: list[list[Row]]) -> list[Row] | None:
        """Settle the row with the fewest choices, and strike out what that forbids in the rest."""
        if not choices:
            return []
        turn = min(range(len(choices)), key=lambda each: len(choices[each]))
        for row in choices[turn]:
            self.checks += sum(map(len, choices))
            if self.checks > MOST_CHECKS:
                raise GaveUp
            before = [[r for r in rows if self._may_follow(r, row)] for rows in choices[:turn]]
            after = [[r for r in rows if self._may_follow(row, r)] for rows in choices[turn + 1 :]]
            rest = self._fill(before + after)
            if rest is not None:
                return [*rest[:turn], row, *rest[turn:]]
        return None

    def _may_follow(self, earlier: Row, later: Row) -> bool:
        return earlier != later and not breach(later[0], [earlier], self.mode)
