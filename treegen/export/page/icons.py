"""Draws the site's icon, four tiles on a dark square, as a PNG."""

import struct
import zlib

_BACKGROUND, _GREEN, _YELLOW, _GREY = range(4)
_PALETTE = bytes.fromhex("121316 38833f d9b53f 6c717d")
_TILES = ((_GREEN, _YELLOW), (_GREY, _GREEN))
# A phone may crop an icon to a circle four fifths as wide, so the tiles stay inside that.
_TILE_SPANS = ((0.23, 0.48), (0.52, 0.77))
_BITS, _INDEXED_COLOUR, _NO_FILTER = 8, 3, b"\0"


def draw_icon(size: int) -> bytes:
    """Return an icon that is `size` pixels square."""
    tiles = [_tile_at((pixel + 0.5) / size) for pixel in range(size)]
    lines = (
        bytes(_BACKGROUND if y is None or x is None else _TILES[y][x] for x in tiles) for y in tiles
    )
    header = struct.pack(">IIBB3x", size, size, _BITS, _INDEXED_COLOUR)
    pixels = zlib.compress(b"".join(_NO_FILTER + line for line in lines))
    chunks = {b"IHDR": header, b"PLTE": _PALETTE, b"IDAT": pixels, b"IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(*chunk) for chunk in chunks.items())


def _tile_at(position: float) -> int | None:
    return next((n for n, (start, end) in enumerate(_TILE_SPANS) if start <= position < end), None)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
