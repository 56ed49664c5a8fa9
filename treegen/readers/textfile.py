"""Reads users' text files, in the encodings and line ends that their programs save."""

import os
import re
import sys
from pathlib import Path

from lookup.clues import PAGE_READS_PICTURES
from lookup.errors import InputError
from lookup.treefile import is_tree_file

TextSource = str | os.PathLike[str]  # a path, or "-" for standard input

# These are the encodings that docs/builder/lists.md promises, with the names that notes give them.
_ENCODINGS = {
    "ascii": "UTF-8",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16-LE",
    "utf-16-be": "UTF-16-BE",
    "utf-32": "UTF-32",
    "utf-32-le": "UTF-32-LE",
    "utf-32-be": "UTF-32-BE",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive, a workbook or a Word document",
    b"\xd0\xcf\x11\xe0": "a workbook or a Word document",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a rich text document",
}
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|\0{3}.ftyp(hei|avif|mif1)", re.S
)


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
    import chardet  # Commands that read no file should not wait for this.

    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}. Save it as plain text or CSV.")
    if _PICTURE.match(data):
        raise InputError(f"{name} is a picture. {PAGE_READS_PICTURES}")
    if is_tree_file(data):
        raise InputError(
            f"{name} is a tree file, not text. `treegen stats` describes it, and "
            "`treegen export --format paths` writes its games as text."
        )
    readings = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
        compat_names=False,
    )
    # One accent can leave the two Windows encodings level, and `detect` would then take 1251.
    found = max(readings, key=lambda each: (each["confidence"], each["encoding"] == "cp1252"))
    encoding = found["encoding"] or "utf-8"  # it names none for a short text with a control code
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise InputError(
            f"{name} is damaged, or in an encoding other than UTF-8, UTF-16, UTF-32, "
            "Windows-1252 and Windows-1251. Save it as UTF-8 text."
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"{name} is not text: line {line} holds a zero byte. Save it as UTF-8.")
    # Files joined with cat have marks in the middle, and DOS programs end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    for line_end in "\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029":
        text = text.replace(line_end, "\n")
    return text, _ENCODINGS[encoding]


def _too_large(name: str, limit_bytes: int) -> InputError:
    limit = f"{limit_bytes >> 20} MB" if limit_bytes >> 20 else f"{limit_bytes:,} bytes"
    return InputError(f"{name} is larger than the limit of {limit}. Give a smaller file.")
