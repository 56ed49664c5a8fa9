"""Reads users' text files, in the encodings and line ends that their programs save."""

import math
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from lookup.errors import InputError
from lookup.treefile import is_tree_file

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

TextSource = str | os.PathLike[str]  # a path, or "-" for standard input

# These are the encodings that docs/builder/lists.md promises, with the names that notes give them.
# ASCII is listed because charset_normalizer settles on UTF-8 early only once it has tried both.
_ENCODINGS = {
    "ascii": "UTF-8",
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16-LE",
    "utf_16_be": "UTF-16-BE",
    "utf_32": "UTF-32",
    "cp1252": "Windows-1252",
}
_TOO_MESSY = 1.0  # Windows-1251 read as Windows-1252 is above this, and a word list far below
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive, a workbook or a Word document",
    b"\xd0\xcf\x11\xe0": "a workbook or a Word document",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a rich text document",
}


def is_url(source: TextSource) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def read_text(source: TextSource, limit_bytes: int) -> str:
    """Return the text of a file or of standard input, with line feeds for line ends."""
    return decode(read_bytes(source, limit_bytes), source_name(source))[0]


def source_name(source: TextSource) -> str:
    """Return what to call `source` in a message. It is safe to print."""
    name = os.fspath(source)
    if is_url(source):  # a password or a token must not reach a log or a published page
        name = re.sub(r"(?<=://)[^/]*@|[?#].*", "", name)
    return "standard input" if source == "-" else printable(name)


def printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in name)


def read_bytes(source: TextSource, limit_bytes: int) -> bytes:
    """Return the bytes of `source`. Reading stops at the limit, so an endless pipe is refused."""
    name = source_name(source)
    try:
        if source != "-":
            with Path(source).expanduser().open("rb") as file:
                if os.fstat(file.fileno()).st_size > limit_bytes:
                    raise _too_large(name, limit_bytes)
                data = file.read(limit_bytes + 1)
        elif sys.stdin is None:
            raise InputError("Standard input is closed. Give a file in place of -.")
        elif hasattr(sys.stdin, "buffer"):
            data = sys.stdin.buffer.read(limit_bytes + 1)
        else:  # notebooks and editors replace it with a stream of text
            data = sys.stdin.read(limit_bytes + 1).encode(errors="replace")
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"There is no file {name}. Check the name and the folder.") from None
    except (OSError, ValueError, RuntimeError) as error:
        cause = "it is a folder" if os.path.isdir(source) else getattr(error, "strerror", error)
        raise InputError(f"Cannot read {name}: {cause}. Give a readable text file.") from None
    if len(data) > limit_bytes:
        raise _too_large(name, limit_bytes)
    return data


def download_text(address: TextSource, limit_bytes: int) -> str:
    """Return the text at a URL, as `read_text` would if it were a file."""
    from treegen.readers.web import Client, FetchError  # only this needs the HTTP library

    name = source_name(address)
    try:
        with Client(limit_bytes) as client:
            return decode(client.get(os.fspath(address)), name)[0]
    except FetchError as error:
        raise InputError(
            f"Cannot fetch {name}: {error}. Check the address, or download the file and give that."
        ) from None


def decode(data: bytes, name: str) -> tuple[str, str]:
    """Return the text that `data` holds, with line feeds for line ends, and its encoding's name."""
    import charset_normalizer  # Commands that read no file should not wait for this.

    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}. Save it as plain text or CSV.")
    if is_tree_file(data):
        raise InputError(
            f"{name} is a tree file, not text. `treegen stats` describes it, and "
            "`treegen export --format paths` writes its games as text."
        )
    # A comment such as `charset=windows-1252` may outlive a conversion, so it is not believed.
    readings = charset_normalizer.from_bytes(
        data, cp_isolation=list(_ENCODINGS), threshold=math.inf, preemptive_behaviour=False
    )
    match = min(readings, key=_mess, default=None)
    if match is None or _mess(match) >= _TOO_MESSY:
        raise InputError(
            f"{name} is damaged, or in an encoding other than UTF-8, UTF-16, UTF-32 and "
            "Windows-1252. Save it as UTF-8 text."
        )
    text = str(match)
    if "\0" in text:
        raise InputError(f"{name} is not text: it holds zero bytes. Save it as UTF-8 text.")
    # Files joined with cat have marks in the middle, and DOS programs end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    for line_end in "\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029":
        text = text.replace(line_end, "\n")
    return text, _ENCODINGS[match.encoding]


def _mess(reading: "CharsetMatch") -> float:
    """The library rates a reading by how much it looks like prose, which a share grid does not.

    So the rating counts only where the encoding is a guess.
    """
    is_utf8 = _ENCODINGS[reading.encoding] == "UTF-8" and "\0" not in str(reading)
    return -1 if is_utf8 or reading.bom else reading.chaos


def _too_large(name: str, limit_bytes: int) -> InputError:
    limit = f"{limit_bytes >> 20} MB" if limit_bytes >> 20 else f"{limit_bytes:,} bytes"
    return InputError(f"{name} is larger than the limit of {limit}. Give a smaller file.")
