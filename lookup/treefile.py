"""The tree file's envelope: one msgpack map that ends in its checksum. See docs/maker/format.md."""

from __future__ import annotations

import sys
from types import NoneType

import msgpack

from lookup.chances import WEIGHT_BYTES
from lookup.errors import TreeFileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hashlib import sha256
    from typing import Any
else:
    try:  # Python's own, as in `random`: `hashlib` takes longer to load OpenSSL than this to hash
        sha256 = __import__("_sha2" if sys.version_info >= (3, 12) else "_sha256").sha256
    except ImportError:
        from hashlib import sha256

Fields = dict[str, "Any"]

FORMAT = "wordle-tree"
VERSION = 2
VERSION_WITHOUT_TILES = 1  # so that earlier releases still open such a file
MAX_FILE_BYTES = 32 << 20
MAX_WORDS = 250_000
MAX_NODES = 1 << 20
MAX_GUESSES = 50
MAX_MISS_COST = 10_000
MAX_LETTERS = 255
MAX_TILE_LENGTH = 6
LENGTHS = range(2, 13)
MODES = ("normal", "hard", "strict")
CHECKSUM_BYTES = 32

# A shape is a type, a literal, a container of allowed values, a map of shapes, a list of one
# shape, or a tuple of alternatives. Strings must be printable, since they end up on terminals.
_LIST = {"name": str, "size": range(2 * MAX_WORDS + 1), "sha256": str}
_COUNT = range(1 << 32)
_LIMIT = range(1, MAX_GUESSES + 1)
_SCORE = {"answers": _COUNT, "total": _COUNT, "mean": float, "worst": _LIMIT, "histogram": [_COUNT]}
_SHAPE = {
    "recipe": {
        "answers": _LIST,
        "guesses": _LIST,
        "mode": MODES,
        "max_guesses": _LIMIT,
        "language": (str, NoneType),
        "fold": bool,
        "tiles": [str],
        "strategy": ("optimal", "entropy", "expected", "positional", "imported"),
        "width": (range(1, 1 << 32), "all", NoneType),
        "opener": [str],
        "cover_within": (_LIMIT, NoneType),
        "never_play": (_LIST, NoneType),
        "from": (str, NoneType),
        "chances": {"date": str, "last_day": (str, NoneType)},
        "answers_within": _LIMIT,
        "aim": _LIMIT,
        "miss_cost": (range(1, MAX_MISS_COST + 1), NoneType),
    },
    "alphabet": (str, [str]),
    "length": LENGTHS,
    "stats": {
        **_SCORE,
        "opener": str,
        "weighted_mean": (float, NoneType),
        "proven": bool,
        "proven_for": ("opener", "all", NoneType),
        "cover": (_SCORE, NoneType),
        "optimum": (_COUNT, NoneType),
    },
    "node_count": range(1, MAX_NODES + 1),
    "inner_count": _COUNT,
    "nodes": bytes,
    "extra_guesses": (bytes, NoneType),
    "never_play": ([str], NoneType),
    "weights": ([range(1, 1 << 40)], NoneType),
    "chances": bytes,
    "history_words": [str],
    "checksum": bytes,
}
_OPTIONAL = {"chances", "history_words", "answers_within", "aim", "miss_cost", "tiles"}
_MOST_FIELDS = 64
_MOST_NESTED_BYTES = 1 << 16
_MAGIC = msgpack.packb("format") + msgpack.packb(FORMAT)


def pack(fields: Fields) -> bytes:
    """Return the bytes of a tree file that holds `fields`."""
    body = {key: value for key, value in fields.items() if key != "checksum"}
    whole = {
        "format": FORMAT,
        "version": _version_for(fields),
        **body,
        "checksum": bytes(CHECKSUM_BYTES),
    }
    covered: bytes = msgpack.packb(whole)[:-CHECKSUM_BYTES]
    return covered + sha256(covered).digest()


def is_tree_file(data: bytes) -> bool:
    """Return whether `data` starts as a tree file does, of any version."""
    return _MAGIC in data[: len(_MAGIC) + 3]


def unpack(data: bytes, name: str) -> Fields:
    """Return the fields of a tree file, after checking that each has the documented type.

    Raises TreeFileError, in which the file is called `name`, if the file is not valid.
    """
    if len(data) > MAX_FILE_BYTES:
        raise TreeFileError(f"{name} is over {MAX_FILE_BYTES >> 20} MB, the limit for a tree file.")
    if not is_tree_file(data):
        raise TreeFileError(f"{name} is not a tree file. Make one with `treegen build`.")
    _refuse_newer(data, name)
    if sha256(data[:-CHECKSUM_BYTES]).digest() != data[-CHECKSUM_BYTES:]:
        raise damaged(name, "its checksum does not match, so it was cut short or altered")
    try:
        fields = _read_fields(data)
    except (ValueError, msgpack.UnpackException):
        raise damaged(name, "it is not one msgpack map within the limits") from None
    if fields.get("version") not in (VERSION_WITHOUT_TILES, VERSION):
        raise damaged(name, "it has no valid version")
    for key, shape in _SHAPE.items():
        if not _has(fields, key, shape):
            raise damaged(name, f"its `{key}` is missing or malformed")
        if key in fields:
            fields[key] = _known_part(fields[key], shape)
    chance_bytes = WEIGHT_BYTES * fields["node_count"] if "chances" in fields["recipe"] else 0
    if len(fields.get("chances", b"")) != chance_bytes:
        raise damaged(name, "its chances do not match its nodes")
    alphabet = fields["alphabet"]
    if not 0 < len(alphabet) <= MAX_LETTERS or list(alphabet) != sorted(set(alphabet)):
        raise damaged(name, "its `alphabet` is malformed")
    if not _tiles_agree(fields):
        raise damaged(name, "its `tiles` do not suit its version or its `alphabet`")
    if not _figures_agree(fields["stats"]):
        raise damaged(name, "its figures contradict each other")
    return fields


def score(histogram: list[int]) -> Fields:
    """Return the figures for a `histogram`, which counts the games won in 1, 2, 3... guesses."""
    games = sum(histogram)
    total = sum(turn * won for turn, won in enumerate(histogram, 1))
    return {
        "answers": games,
        "total": total,
        "mean": total / games,
        "worst": len(histogram),
        "histogram": histogram,
    }


def damaged(name: str, cause: str) -> TreeFileError:
    return TreeFileError(f"{name} is damaged: {cause}. Restore it, or build it again.")


def _version_for(fields: Fields) -> int:
    recipe = fields.get("recipe")
    return VERSION if isinstance(recipe, dict) and "tiles" in recipe else VERSION_WITHOUT_TILES


def _tiles_agree(fields: Fields) -> bool:
    alphabet, tiles = fields["alphabet"], fields["recipe"].get("tiles")
    if fields["version"] != _version_for(fields):
        return False
    if tiles is None:
        return isinstance(alphabet, str)
    return (
        isinstance(alphabet, list)
        and 0 < len(tiles) <= MAX_LETTERS
        and all(0 < len(tile) <= MAX_TILE_LENGTH for tile in tiles)
        and all(len(letter) == 1 or letter in tiles for letter in alphabet)
    )


def _refuse_newer(data: bytes, name: str) -> None:
    """Refuse a file from a newer release. Every version starts with the same two keys."""
    head = msgpack.Unpacker(max_buffer_size=64)
    head.feed(data[:64])
    try:
        head.read_map_header()
        _, _, key, version = (head.unpack() for _ in range(4))
    except (ValueError, msgpack.UnpackException):
        return
    if key == "version" and type(version) is int and version > VERSION:
        raise TreeFileError(
            f"{name} is from a newer release (format version {version}; this one reads "
            f"up to version {VERSION}). Upgrade to open it."
        )


def _read_fields(data: bytes) -> Fields:
    """Read the top map.

    Each item is measured before it is built, since one byte of msgpack can take 64 bytes in memory.
    """
    reader = msgpack.Unpacker(max_buffer_size=MAX_FILE_BYTES)
    reader.feed(data)

    def next_item() -> bytes:
        start = reader.tell()
        reader.skip()
        return data[start : reader.tell()]

    fields, count = {}, reader.read_map_header()
    for _ in range(min(count, _MOST_FIELDS)):
        key, packed = _decode(next_item()), next_item()
        if key in ("format", "version", *_SHAPE):
            fields[key] = _decode(packed)
    if reader.tell() != len(data):
        raise ValueError("too many fields, or bytes after the last")
    return fields


def _decode(packed: bytes) -> Any:
    """Decode one item. A large one must be bytes, or an array with no container inside."""
    if len(packed) <= _MOST_NESTED_BYTES:
        return msgpack.unpackb(packed)
    head = msgpack.Unpacker()
    head.feed(packed[:5])
    try:
        count = head.read_array_header()
    except (ValueError, msgpack.UnpackException):
        return msgpack.unpackb(packed, max_array_len=0, max_map_len=0)
    if count > MAX_WORDS:
        raise ValueError("too long an array")
    items = msgpack.Unpacker(max_array_len=0, max_map_len=0, max_buffer_size=MAX_FILE_BYTES)
    items.feed(packed[head.tell() :])
    return list(items)


def _figures_agree(stats: Fields) -> bool:
    """Return whether the figures could be true. `treegen verify` finds out whether they are."""
    for stated in filter(None, (stats, stats["cover"])):
        histogram = stated["histogram"]
        if not histogram or not histogram[-1]:
            return False
        if any(stated[key] != figure for key, figure in score(histogram).items()):
            return False
    weighted = stats["weighted_mean"]
    worst = max(stated["worst"] for stated in filter(None, (stats, stats["cover"])))
    if weighted is not None and not 1 <= weighted <= worst:
        return False
    return bool(stats["proven"] == (stats["proven_for"] is not None))


def _has(fields: Fields, key: str, shape: Any) -> bool:
    return _fits(fields[key], shape) if key in fields else key in _OPTIONAL


def _fits(value: Any, shape: Any) -> bool:
    if shape is str:
        return type(value) is str and value.isprintable()
    if isinstance(shape, type):
        return type(value) is shape
    if isinstance(shape, range):
        return type(value) is int and value in shape
    if isinstance(shape, tuple):
        return any(_fits(value, choice) for choice in shape)
    if isinstance(shape, list):
        return type(value) is list and all(_fits(item, shape[0]) for item in value)
    if isinstance(shape, dict):
        return type(value) is dict and all(_has(value, key, shape[key]) for key in shape)
    return bool(value == shape)


def _known_part(value: Any, shape: Any) -> Any:
    """Return `value` without the keys that its shape does not name, since those are unchecked."""
    if not isinstance(value, dict):
        return value
    shape = shape[0] if isinstance(shape, tuple) else shape  # a map or nil
    return {key: _known_part(item, shape[key]) for key, item in value.items() if key in shape}
