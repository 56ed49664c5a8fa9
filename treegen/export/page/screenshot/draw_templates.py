"""Draws the letters that a screenshot's tiles are compared with, and prints templates.js.

npm install @fontsource/{libre-franklin,clear-sans,arimo,montserrat,roboto,tinos}
python draw_templates.py node_modules/@fontsource > templates.js
"""

import string
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

SIDE = 12
NARROWEST = 0.5  # of its height; a plain I that was stretched to a square would have no shape
DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
FONTS = [
    ("libre-franklin", 700),
    ("clear-sans", 700),
    ("arimo", 700),
    ("montserrat", 700),
    ("roboto", 700),
    ("arimo", 400),
    ("tinos", 700),
    ("tinos", 400),
]
CREDIT = (
    "Letter shapes were drawn from Libre Franklin, Arimo, Montserrat, Roboto and Tinos (by their "
    "project authors, SIL Open Font License 1.1) and Clear Sans (Intel, Apache License 2.0)."
)


def template(font: ImageFont.FreeTypeFont, letter: str) -> str:
    """One digit for the letter's width, in 32nds of its height, then one for each three pixels."""
    canvas = Image.new("L", (600, 600))
    ImageDraw.Draw(canvas).text((300, 300), letter, fill=255, font=font, anchor="mm")
    left, top, right, bottom = canvas.getbbox() or sys.exit(f"{font.getname()} has no {letter}.")
    width = max(right - left, NARROWEST * (bottom - top))
    box = ((left + right - width) / 2, top, (left + right + width) / 2, bottom)
    shades = [
        round(v / 85) for v in canvas.resize((SIDE, SIDE), Image.Resampling.BOX, box).tobytes()
    ]
    triples = (shades[at : at + 3] for at in range(0, len(shades), 3))
    pixels = "".join(DIGITS[16 * first + 4 * second + third] for first, second, third in triples)
    return DIGITS[round(32 * width / (bottom - top))] + pixels


def main(folder: Path) -> None:
    print("// Written by draw_templates.py, which describes the format.")
    print(f'export const TEMPLATE_CREDIT = "{CREDIT}";')
    print(f'export const TEMPLATE_DIGITS = "{DIGITS}";')
    print(f"export const TEMPLATE_SIDE = {SIDE};")
    print(f"export const TEMPLATE_NARROWEST = {NARROWEST};")
    print("export const TEMPLATE_FONTS = [")
    for name, weight in FONTS:
        font = ImageFont.truetype(folder / name / f"files/{name}-latin-{weight}-normal.woff", 300)
        print(f"  // {name} {weight}")
        print(f'  "{"".join(template(font, letter) for letter in string.ascii_uppercase)}",')
    print("];")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
