"""The `c` format: one C99 header with the nodes and their walker. See docs/maker/devices.md."""

import re

from lookup import Tree
from treegen.export.forms import Form, choose_mask, masked, pack, padded_alphabet
from treegen.export.source import chunks, description, device_source, fingerprint, split_walker

_LARGEST_AVR_ARRAY = 32_767
_LARGEST_AVR_FLASH = 384 << 10
_PART_BYTES = 1 << 14
_AVR_CODE_BYTES = {"table": 2048, "compact": 2560}  # the walker and the start-up code


def render(tree: Tree, name: str, form: Form) -> str:
    above, between, below = split_walker("common.h")
    # Two different trees of one name must clash, not hide each other.
    guard = f"{name}_{form}_{fingerprint(tree).hex()}_H".upper()
    constants, data = pack(tree, form)
    letter_size, alphabet = padded_alphabet(tree)
    is_cut = _LARGEST_AVR_ARRAY < len(data) < _LARGEST_AVR_FLASH
    parts = chunks(data, _PART_BYTES) if is_cut else [data]
    mask = choose_mask([alphabet, *parts])
    constants |= {"LETTER_SIZE": letter_size, "PART_BYTES": _PART_BYTES, "MASK": mask}
    constants |= {"CODE_BYTES": _AVR_CODE_BYTES[form]}
    source = [
        above,
        *(f"#define WORDLE_{key} {value}u\n" for key, value in constants.items()),
        between,
        "static const uint8_t wordle_alphabet[] WORDLE_FLASH = {\n",
        f"{_rows(masked(alphabet, mask))}}};\n",
        _nodes([masked(part, mask) for part in parts]),
        below,
        device_source(f"{form}.h"),
    ]
    comment = "".join(f"// {line}\n" for line in description(tree))
    return f"{comment}#ifndef {guard}\n#define {guard}\n\n{rename(''.join(source), name)}\n#endif\n"


def rename(source: str, name: str) -> str:
    """Give the names in `source` another prefix than `wordle_`."""
    prefixes = {"wordle_": f"{name}_", "WORDLE_": f"{name.upper()}_"}
    return re.sub(r"\b(wordle|WORDLE)_", lambda prefix: prefixes[prefix[0]], source)


def _nodes(parts: list[bytes]) -> str:
    """Return one array, which the preprocessor cuts into parts where it goes in far flash."""
    first, *later = parts
    text = f"static const uint8_t wordle_nodes[] WORDLE_NODE_FLASH = {{\n{_rows(first)}"
    cases = ""
    for number, part in enumerate(later, 1):
        declaration = f"static const uint8_t wordle_nodes_{number}[] WORDLE_NODE_FLASH"
        text += f"#if WORDLE_IS_FAR\n}};\n{declaration} = {{\n#endif\n{_rows(part)}"
        cases += f"    if (n == {number}) return WORDLE_FAR_ADDRESS(wordle_nodes_{number});\n"
    if not later:
        return text + "};\n"
    # An odd length would leave the code after it misaligned.
    padding = "#if WORDLE_IS_FAR\n    0,\n#endif\n" if len(later[-1]) % 2 else ""
    return (
        f"{text}{padding}}};\n\n#if WORDLE_IS_FAR\n"
        "static inline uint32_t wordle_part(uint8_t n) {\n"
        f"{cases}    return WORDLE_FAR_ADDRESS(wordle_nodes);\n}}\n#endif\n"
    )


def _rows(data: bytes) -> str:
    return "".join(
        "    " + "".join(f"{byte}," for byte in chunk) + "\n" for chunk in chunks(data, 24)
    )
