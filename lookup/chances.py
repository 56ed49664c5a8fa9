"""The chances that a tree file may hold: a weight in two bytes for each node."""

import struct
from collections.abc import Sequence

WHOLE_WEIGHT = 1 << 30  # the weights of all the words add up to about this
WEIGHT_BYTES = 2

_UNIT = 1 << 15  # a weight is stored as a half-precision float, in this unit


def pack(weights: Sequence[int]) -> bytes:
    """Each weight, rounded to its eleven highest bits."""
    return struct.pack(f">{len(weights)}e", *(weight / _UNIT for weight in weights))


def unpack(column: bytes) -> list[int]:
    """Raises ValueError or OverflowError if some entry is not a finite number."""
    return [int(each * _UNIT) for each in struct.unpack(f">{len(column) // WEIGHT_BYTES}e", column)]


def describe(day: str, last_day: str | None) -> str:
    source = f"fitted to the answers up to {last_day}" if last_day else "with no past answers"
    return f"Chances for {day}, {source}."


def percent(chance: float) -> str:
    """Only a certainty is shown as 100%, and only the impossible as 0%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else f"{min(chance, 0.999):.1%}"
