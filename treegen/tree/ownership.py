"""Keeps a command from replacing a file that it did not write, unless the user named that file.

A file is known as ours by a *mark*: bytes near its start that every release has written there.
So a folder needs no list of its files, and a file of ours that was cut short is still ours.
"""

import os
from collections.abc import Mapping
from pathlib import Path

from lookup import InputError
from lookup.treefile import FORMAT

TREE_MARK = b"\xa6format\xab" + FORMAT.encode()  # the first field, as msgpack writes it

_HEAD_BYTES = 4096


def check_ours(folder: Path, marks: Mapping[str, bytes]) -> None:
    """Raise InputError if any of the names in `marks` is taken by something without its mark.

    Call it before any long work, with every file that may be written under a name of our choice.
    """
    for name, mark in marks.items():
        path = folder / name
        if os.path.islink(path):  # we make no links, and what one leads to has another name
            raise refusal(path, "it is a link")
        if os.path.exists(path) and not _has_mark(path, mark):
            raise refusal(path, "treegen did not write it")


def refusal(path: Path, reason: str) -> InputError:
    return InputError(f"Will not replace {path}: {reason}. Move it, or choose another output.")


def _has_mark(path: Path, mark: bytes) -> bool:
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
    except OSError as error:
        raise refusal(path, f"it cannot be read ({error.strerror})") from None
    return not head or mark in head  # an empty file has nothing to lose
