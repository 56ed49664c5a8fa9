"""The two forms in which a device stores a tree. docs/maker/format.md specifies both."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from lookup import Tree
from lookup.internals import internals
from treegen.export.compact.encoding import Encoding, routes_of
from treegen.export.source import game_constants, layout_constants

Form = Literal["table", "compact"]

_BANG = ord("!")


class Packed(NamedTuple):
    """A tree's bytes, and the constants that a reader needs."""

    constants: dict[str, int]
    data: bytes


def pack(tree: Tree, form: Form) -> Packed:
    if form == "table":
        return Packed(layout_constants(tree), internals(tree).nodes.data)
    constants, data = Encoding(tree, routes_of(tree)).pack()
    return Packed({**game_constants(tree), **constants, "NODE_BYTES": len(data)}, data)


def size_in(tree: Tree, form: Form) -> int:
    if form == "table":
        return len(internals(tree).nodes.data)
    return Encoding(tree, routes_of(tree)).size


def padded_alphabet(tree: Tree) -> tuple[int, bytes]:
    """Return the size of the longest letter in UTF-8, and the letters, padded to it with zeros."""
    letters = [letter.encode() for letter in tree.alphabet]
    size = max(map(len, letters))
    return size, b"".join(letter.ljust(size, b"\0") for letter in letters)


def choose_mask(arrays: Sequence[bytes]) -> int:
    """Return a mask under which `arrays` hold no `!!!`, in whatever order they are laid out.

    Those three bytes start a monitor in the Mega's old bootloader, which hangs the upload.
    """
    joined = b"".join(arrays)
    ends = {array[end] for array in arrays for end in (0, -1)}

    def hazards(mask: int) -> int:
        return joined.count(bytes([_BANG ^ mask]) * 3) + (_BANG ^ mask in ends)

    return min(range(256), key=hazards)


def masked(data: bytes, mask: int) -> bytes:
    return data.translate(bytes(byte ^ mask for byte in range(256)))
