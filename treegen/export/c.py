"""The `c` format: one C99 header with the nodes and their walker. See docs/maker/devices.md."""

import re

from lookup import Tree
from lookup.internals import internals
from treegen.export.source import chunks, description, fingerprint, layout_constants, split_walker


def render(tree: Tree, name: str) -> str:
    above, between, below = (_rename(part, name) for part in split_walker("walker.h"))
    # Two different trees of one name must clash, not hide each other.
    guard = f"{name}_{fingerprint(tree).hex()}_H".upper()
    letters = [letter.encode() for letter in tree.alphabet]
    letter_size = max(map(len, letters))
    alphabet = b"".join(letter.ljust(letter_size, b"\0") for letter in letters)
    constants = {**layout_constants(tree), "LETTER_SIZE": letter_size}
    parts = [
        "".join(f"// {line}\n" for line in description(tree)),
        f"#ifndef {guard}\n#define {guard}\n\n",
        above,
        "".join(f"#define {name.upper()}_{key} {value}u\n" for key, value in constants.items()),
        between,
        _array(name, "alphabet", alphabet),
        _array(name, "nodes", internals(tree).nodes.data),
        below,
        "\n#endif\n",
    ]
    return "".join(parts)


def _rename(source: str, name: str) -> str:
    prefixes = {"wordle_": f"{name}_", "WORDLE_": f"{name.upper()}_"}
    return re.sub(r"\b(wordle|WORDLE)_", lambda prefix: prefixes[prefix[0]], source)


def _array(name: str, part: str, data: bytes) -> str:
    lines = "".join(
        "    " + "".join(f"{byte}," for byte in chunk) + "\n" for chunk in chunks(data, 24)
    )
    return f"static const uint8_t {name}_{part}[] {name.upper()}_FLASH = {{\n{lines}}};\n"
