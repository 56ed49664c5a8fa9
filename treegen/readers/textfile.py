"""Reads users' text files, in the encodings and line ends that their programs save."""

import codecs
import os
import sys
from pathlib import Path

from lookup.errors import InputError

TextSource = str | os.PathLike[str]  # a path, or "-" for standard input

LEGACY_ENCODING = "Windows-1252"

# UTF-32's little-endian mark starts with UTF-16's, so it goes first.
_MARKS = {
    codecs.BOM_UTF8: "UTF-8",
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive, a workbook or a Word document",
    b"\xd0\xcf\x11\xe0": "a workbook or a Word document",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a rich text document",
}
_SAMPLE_BYTES = 1 << 16
_ASCII = bytes(range(128))
_NOT_ASCII_LETTERS = bytes(byte for byte in range(256) if not bytes([byte]).isalpha())


def read_text(source: TextSource, limit_bytes: int) -> str:
    """Return the text of a file or of standard input, with line feeds for line ends."""
    return decode(read_bytes(source, limit_bytes), source_name(source))[0]


def source_name(source: TextSource) -> str:
    """Return what to call `source` in a message."""
    return "standard input" if source == "-" else os.fspath(source)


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


def decode(data: bytes, name: str) -> tuple[str, str]:
    """The text that `data` holds, with line feeds for line ends, and its encoding's name."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}. Save it as plain text or CSV.")
    encoding = _declared_encoding(data)
    try:
        text = data.decode(encoding or "UTF-8")
    except UnicodeDecodeError as error:
        if encoding or not _is_western(data):
            raise _undecodable(name, error) from None
        encoding = LEGACY_ENCODING
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            raise _undecodable(name, error) from None
    if "\0" in text:
        raise InputError(f"{name} is not text: it holds zero bytes. Save it as UTF-8 text.")
    # Files joined with cat have marks in the middle, and DOS programs end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    for line_end in "\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029":
        text = text.replace(line_end, "\n")
    return text, encoding or "UTF-8"


def _declared_encoding(data: bytes) -> str | None:
    """The encoding that a byte order mark names, or that UTF-16's zero bytes give away."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(8 * min(even, odd), len(sample) // 64, 1):
        return "UTF-16-BE" if even > odd else "UTF-16-LE"
    return None


def _is_western(data: bytes) -> bool:
    """Whether bytes that are not UTF-8 can be taken for Windows-1252.

    Nearly any bytes decode as it. Damaged UTF-8 shows by its many whole sequences, and the code
    page of another script by its few letters from a to z.
    """
    high = len(data.translate(None, _ASCII))
    stray = len(data) - len(data.decode("UTF-8", "ignore").encode())
    return 2 * stray > high and len(data.translate(None, _NOT_ASCII_LETTERS)) + 2 >= high


def _undecodable(name: str, error: UnicodeDecodeError) -> InputError:
    line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
    return InputError(
        f"{name}, line {line}: this is not valid {error.encoding.upper()}. The file is damaged, "
        "or in an encoding other than UTF-8, UTF-16 and Windows-1252. Save it as UTF-8 text."
    )


def _too_large(name: str, limit_bytes: int) -> InputError:
    limit = f"{limit_bytes >> 20} MB" if limit_bytes >> 20 else f"{limit_bytes:,} bytes"
    return InputError(f"{name} is larger than the limit of {limit}. Give a smaller file.")
