"""A pattern is one row's colours as a base-3 number, the first tile most significant."""

from collections.abc import Iterable

Pattern = int

GREY, YELLOW, GREEN = range(3)
TILE_LETTERS = "byg"
# Orange and blue are the high-contrast green and yellow. Purple is Nerdle's yellow.
SQUARES = {
    **dict.fromkeys("⬛⬜◼◻◾◽", GREY),
    **dict.fromkeys("🟨🟦🟪", YELLOW),
    **dict.fromkeys("🟩🟧", GREEN),
}


def all_green(length: int) -> Pattern:
    return int(3**length) - 1


def from_tiles(tiles: Iterable[int]) -> Pattern:
    pattern = 0
    for tile in tiles:
        pattern = pattern * 3 + tile
    return pattern


def to_tiles(pattern: Pattern, length: int) -> list[int]:
    return [pattern // 3**place % 3 for place in reversed(range(length))]


def to_text(pattern: Pattern, length: int) -> str:
    """Return the pattern as text, such as `bybbg`."""
    return "".join(TILE_LETTERS[tile] for tile in to_tiles(pattern, length))


def one_tile_away(pattern: Pattern, length: int) -> list[Pattern]:
    """Return the patterns that differ in one tile, which the player may have meant.

    All green is left out, because nobody mistakes a win.
    """
    tiles = to_tiles(pattern, length)
    neighbours = {
        from_tiles([*tiles[:place], colour, *tiles[place + 1 :]])
        for place in range(length)
        for colour in (GREY, YELLOW, GREEN)
    }
    return sorted(neighbours - {pattern, all_green(length)})
