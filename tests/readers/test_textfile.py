import io
import sys

import pytest

from lookup import InputError
from treegen.readers.textfile import decode, read_text

TEXT = "sueño\ngröße\ncœurs\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    path = tmp_path / "words"
    path.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert read_text(path, 1000) == TEXT


def test_damaged_utf8_may_be_read_as_windows_1252_which_is_named():
    assert decode(TEXT.encode() + b"caf\xe9\n", "words")[1] == "Windows-1252"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["#.#.#\n#.##.\n", "BRÊME\nBLASÉ\n", "🟩⬛🟨⬛🟩\n", "a\x1bb\n"])
def test_text_that_is_unlike_prose_keeps_its_encoding(text, encoding):
    assert decode(text.encode(encoding), "words")[0] == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("sueño\n", "cp1252"), ("größe\r", "cp1252"), ("слово\nкнига\n", "cp1251"), ("", "ascii")],
)
def test_the_shortest_lists(text, encoding):
    assert decode(text.encode(encoding), "words")[0].split() == text.split()


def test_joined_files_lose_their_marks():
    assert decode(2 * TEXT.encode("utf-8-sig"), "words") == (2 * TEXT, "UTF-8")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TEXT.encode("utf-16")[:-1], "is damaged"),
        (b"cigar\nre\0but\n", "not text"),
        (b"PK\x03\x04", "workbook"),
    ],
)
def test_what_would_be_misread_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data, "words")


@pytest.mark.parametrize(
    "stream", [io.StringIO, lambda text: io.TextIOWrapper(io.BytesIO(text.encode()))]
)
def test_standard_input_and_its_limit(monkeypatch, stream):
    monkeypatch.setattr(sys, "stdin", stream("cigar\n"))
    assert read_text("-", 6) == "cigar\n"
    monkeypatch.setattr(sys, "stdin", stream("cigar\n"))
    with pytest.raises(InputError, match="standard input is larger than the limit of 5 bytes"):
        read_text("-", 5)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match="There is no file"):
        read_text(tmp_path / "missing", 10)
    with pytest.raises(InputError, match="it is a folder"):
        read_text(tmp_path, 10)
