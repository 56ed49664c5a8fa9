"""The `arduino` format: a sketch's folder, for the Arduino IDE and PlatformIO.

See docs/maker/devices.md.
"""

import re
from pathlib import Path

from lookup import InputError, Tree
from lookup.internals import internals
from treegen.export import c
from treegen.export.source import device_source

UNO_BYTES = 28_000  # of nodes, beside the sketch, the Arduino core and the bootloader

# Only the header is ever replaced. The other files are there for the user to edit.
SKETCH_MARKS = {"wordle.h": b"written by `treegen export --format c`"}

_SKETCH_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,62}(?<!\.)")


def sketch_files(tree: Tree, name: str, folder: Path) -> dict[str, bytes]:
    """Return the name and contents of each file."""
    sketch = folder.resolve().name
    if not _SKETCH_NAME.fullmatch(sketch):
        raise InputError(
            f"The Arduino IDE cannot open a sketch named {sketch!r}. "
            "Give -o a folder whose name has only a to z, digits, _ and -."
        )
    board = "uno" if len(internals(tree).nodes.data) <= UNO_BYTES else "megaatmega2560"
    # The header does not follow `name`, or it could hide one of the core's, such as Arduino.h.
    files = {
        "wordle.h": c.render(tree, name),
        f"{sketch}.ino": c.rename(device_source("play.ino"), name),
        "platformio.ini": device_source("platformio.ini").replace("= uno\n", f"= {board}\n", 1),
        "README.md": device_source("sketch-readme.md"),
    }
    return {file: text.encode() for file, text in files.items()}
