"""The `arduino` format: a folder of two sketches, for the Arduino IDE and PlatformIO.

See docs/maker/devices.md.
"""

import re
from pathlib import Path

from lookup import InputError, Tree
from treegen.export import c
from treegen.export.forms import Form, size_in
from treegen.export.source import device_source
from treegen.jobs.progress import notices

# The bytes of tree that fit beside either sketch and its walker, the core and the bootloader.
UNO_BYTES = 25_500
MEGA_BYTES = 245_000
_UNO_SERIAL_BYTES: dict[Form, int] = {"table": 28_000, "compact": 26_500}

# Only the headers are ever replaced. The other files are there for the user to edit. The IDE
# builds a sketch from its own folder alone, so each has its copy.
SKETCH_MARKS = dict.fromkeys(
    ("wordle.h", "lcd/wordle.h"), b"written by `treegen export --format c`"
)

_SKETCH_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,62}(?<!\.)")


def default_form(tree: Tree) -> Form:
    """Return the form that puts the whole tree on the smallest board, and then the quicker."""
    table = size_in(tree, "table")
    if table <= UNO_BYTES or (table <= MEGA_BYTES and size_in(tree, "compact") > UNO_BYTES):
        return "table"
    return "compact"


def sketch_files(tree: Tree, name: str, form: Form, folder: Path) -> dict[str, bytes]:
    """Return the name and contents of each file."""
    sketch = folder.resolve().name
    if not _SKETCH_NAME.fullmatch(sketch):
        raise InputError(
            f"The Arduino IDE cannot open a sketch named {sketch!r}. "
            "Give -o a folder whose name has only a to z, digits, _ and -."
        )
    size = size_in(tree, form)
    serial_fits = size <= _UNO_SERIAL_BYTES[form]
    if size > UNO_BYTES:
        board = "a Mega or a 32-bit board" if size <= MEGA_BYTES else "a 32-bit board"
        notices.info(
            f"The tree takes {size:,} bytes, so use {board}{' for lcd.ino' * serial_fits}. "
            f"With --max-bytes {UNO_BYTES}, both sketches fit an Uno."
        )
    # The header does not follow `name`, or it could hide one of the core's, such as Arduino.h.
    files = {
        **dict.fromkeys(SKETCH_MARKS, c.render(tree, name, form)),
        f"{sketch}.ino": c.rename(device_source("play.ino"), name),
        "platformio.ini": _platformio(serial_fits),
        "README.md": device_source("sketch-readme.md"),
        "lcd/lcd.ino": c.rename(device_source("lcd.ino"), name),
        "lcd/platformio.ini": _platformio(size <= UNO_BYTES, "arduino-libraries/LiquidCrystal"),
        "lcd/README.md": device_source("lcd-readme.md"),
    }
    return {file: text.encode() for file, text in files.items()}


def _platformio(fits_uno: bool, library: str | None = None) -> str:
    text = device_source("platformio.ini")
    if not fits_uno:
        text = text.replace("default_envs = uno\n", "default_envs = megaatmega2560\n")
    return text.replace("[env]\n", f"[env]\nlib_deps = {library}\n") if library else text
