"""Draws boards as games show them, and has the library read pictures."""

import io
from pathlib import Path
from typing import NamedTuple

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from tests.export.modules import run_library

# No template was drawn from this font.
FONT = Path(matplotlib.get_data_path()) / "fonts/ttf/DejaVuSans-Bold.ttf"

_READ = """async (files) => {
    const { readFileSync } = await import("node:fs");
    return files.map(([file, width, height]) =>
        wordle.readScreenshot({ data: readFileSync(file), width, height }));
}"""


class Theme(NamedTuple):
    ground: str
    outline: str
    text: str
    b: str | None  # None for grey tiles that have no fill
    y: str
    g: str
    ink: str = "white"


THEMES = {
    "light": Theme("white", "#d3d6da", "black", "#787c7e", "#c9b458", "#6aaa64"),
    "dark": Theme("#121213", "#3a3a3c", "white", "#3a3a3c", "#b59f3b", "#538d4e"),
    "contrast": Theme("white", "#d3d6da", "black", "#787c7e", "#85c0f9", "#f5793a"),
    "dark contrast": Theme("#121213", "#3a3a3c", "white", "#3a3a3c", "#85c0f9", "#f5793a"),
    "pale": Theme("white", "#cccccc", "black", "#dcdcdc", "#ffe066", "#8ce99a", "black"),
    "unfilled": Theme("#0f172a", "#64748b", "white", None, "#eab308", "#22c55e"),
}


def draw_screen(rows, theme="light", width=390, typed="", cover=None, font=FONT, radius=0):
    """A phone's screen. `cover` is a message's left, top, right and bottom, in tiles."""
    colours, scale = THEMES[theme], max(width / 390, 2)
    screen = Image.new("RGB", (round(390 * scale), round(844 * scale)), colours.ground)
    pen = ImageDraw.Draw(screen)

    def label(box, text, size, ink, fill, outline=None, radius=4):
        left, top, right, bottom = (round(each * scale) for each in box)
        pen.rounded_rectangle(
            (left, top, right - 1, bottom - 1), radius * scale, fill, outline, round(2 * scale)
        )
        face = ImageFont.truetype(font, round(size * scale))
        pen.text(((left + right) / 2, (top + bottom) / 2), text.upper(), ink, face, "mm")

    label((0, 40, 390, 90), "Puzzle", 26, colours.text, None)
    for turn in range(6):
        word, pattern = rows[turn] if turn < len(rows) else (typed * (turn == len(rows)), "")
        for place in range(5):
            left, top = 30 + 67 * place, 150 + 67 * turn
            fill = getattr(colours, pattern[place]) if pattern else None
            ink, outline = (colours.ink, None) if fill else (colours.text, colours.outline)
            box = (left, top, left + 62, top + 62)
            label(box, word[place : place + 1], 32, ink, fill, outline, radius)
    known = {letter: colour for row in rows for letter, colour in zip(*row, strict=True)}
    for line, keys in enumerate(["qwertyuiop", "asdfghjkl", "zxcvbnm"]):
        for place, key in enumerate(keys):
            left, top = 198 - 19 * len(keys) + 38 * place, 590 + 60 * line
            fill = getattr(colours, known.get(key, "outline"))
            label((left, top, left + 33, top + 52), key, 18, colours.text, fill)
    if cover:
        box = [start + 67 * tiles for start, tiles in zip((30, 150) * 2, cover, strict=True)]
        label(box, "Splendid", 14, colours.ground, colours.text)
    return screen.resize((width, round(width * 844 / 390)), Image.Resampling.BICUBIC)


def as_jpeg(picture, quality):
    saved = io.BytesIO()
    picture.save(saved, "JPEG", quality=quality)
    return Image.open(saved)


def read_pictures(trees, pictures, folder):
    """What `readScreenshot` gives for each picture."""
    files = []
    for number, picture in enumerate(pictures):
        file = Path(folder) / f"{number}.rgba"
        file.write_bytes(picture.convert("RGBA").tobytes())
        files.append([str(file), *picture.size])
    return run_library(trees, _READ, files)
