"""The `bin` format: a short header, and a tree's bytes. docs/maker/format.md specifies it."""

import math
import struct

from lookup import Tree
from treegen.export.forms import Form, choose_mask, masked, pack, padded_alphabet
from treegen.export.smaller import SmallerTree

_MAGIC, _VERSION = b"WRDL", 1
_FIELDS: dict[Form, tuple[str, ...]] = {
    "table": ("NODE_COUNT", "INNER_COUNT"),
    "compact": (
        *("WORD_COUNT", "LISTED_COUNT", "MOST_GUESSES", "LAST_INDEX", "PROBES_FROM", "SEED"),
        *("START_SIZE", "LISTED_AT", "TRIES_AT", "CHOICES_AT"),
    ),
}
_START = struct.Struct("4sBBB")  # the magic, version, form and mask
_NUMBERS = struct.Struct(">BBBIII10I")


def header_size(tree: Tree) -> int:
    """How many bytes come before the tree's own."""
    return _START.size + _NUMBERS.size + len(padded_alphabet(tree)[1])


def render(tree: Tree, form: Form) -> bytes:
    constants, data = pack(tree, form)
    letter_size, alphabet = padded_alphabet(tree)
    loss = [0, 0]
    if isinstance(tree, SmallerTree):
        loss = [tree.loss.lost, math.ceil(tree.loss.lost_share * 1_000_000)]
    fields = [constants[name] for name in _FIELDS[form]]
    fields += [0] * (len(_FIELDS["compact"]) - len(fields))
    numbers = _NUMBERS.pack(tree.length, len(tree.alphabet), letter_size, *loss, len(data), *fields)
    body = numbers + alphabet + data
    mask = choose_mask([body])
    return _START.pack(_MAGIC, _VERSION, form == "compact", mask) + masked(body, mask)
