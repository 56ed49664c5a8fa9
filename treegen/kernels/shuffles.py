"""The one operation on lanes that is written for each kind of processor.

A *shuffle* looks up every byte of a register in a table of sixteen bytes. That turns labels into
bits in one instruction, but LLVM has no portable way to ask for it. All the ways here give the same
result, so nothing else depends on the processor.
"""

from typing import Any, NamedTuple

from llvmlite import ir
from numba.core.cgutils import get_or_insert_function

_BYTE = ir.IntType(8)
_TABLES = [[(1 << place >> shift) & 255 for place in range(16)] for shift in (0, 8)]


class _Shuffle(NamedTuple):
    instruction: str
    lanes: int  # in one register
    bias: int  # what must be added to an index, without wrapping, so that one above 15 finds zero


# x86 finds zero if an index has its top bit set, and NEON for any index past the table.
_AVX2 = _Shuffle("llvm.x86.avx2.pshuf.b", 32, 128 - 16)
_NEON = _Shuffle("llvm.aarch64.neon.tbl1.v16i8", 16, 0)


def one_hot_bytes(builder: Any, places: Any, processor: tuple[str, str, str]) -> list[Any]:
    """Emit the low and the high byte of 1 << place, for a vector of bytes.

    `processor` is LLVM's triple, name and features for the machine that will run the code.
    """
    triple, _, features = processor
    if triple.startswith(("aarch64", "arm64")):
        return _by_shuffle(builder, places, _NEON)
    if "+avx2" in features.split(","):
        return _by_shuffle(builder, places, _AVX2)
    return _by_comparison(builder, places)


def _by_shuffle(builder: Any, places: Any, shuffle: _Shuffle) -> list[Any]:
    whole, register = places.type, ir.VectorType(_BYTE, shuffle.lanes)
    indices = _call(builder, f"llvm.uadd.sat.v{whole.count}i8", places, whole(shuffle.bias))
    pieces = [
        builder.shuffle_vector(indices, indices, _lanes_from(start, shuffle.lanes))
        for start in range(0, whole.count, shuffle.lanes)
    ]
    # x86 looks up each sixteen bytes of a register in their own copy of the table.
    tables = [register(table * (shuffle.lanes // 16)) for table in _TABLES]
    return [
        _joined(builder, [_call(builder, shuffle.instruction, table, piece) for piece in pieces])
        for table in tables
    ]


def _by_comparison(builder: Any, places: Any) -> list[Any]:
    """Build each byte from the three bits of a place, since plain processors cannot shift bytes."""
    vector = places.type

    def has(bit: int) -> Any:
        return builder.icmp_unsigned("!=", builder.and_(places, vector(bit)), vector(0))

    bits = builder.select(has(1), vector(0b10101010), vector(0b01010101))
    bits = builder.and_(bits, builder.select(has(2), vector(0b11001100), vector(0b00110011)))
    bits = builder.and_(bits, builder.select(has(4), vector(0b11110000), vector(0b00001111)))
    byte = builder.and_(places, vector(0b11111000))
    return [
        builder.select(builder.icmp_unsigned("==", byte, vector(first)), bits, vector(0))
        for first in (0, 8)
    ]


def _call(builder: Any, name: str, left: Any, right: Any) -> Any:
    kind = ir.FunctionType(left.type, [left.type, right.type])
    return builder.call(get_or_insert_function(builder.module, kind, name), [left, right])


def _lanes_from(start: int, count: int) -> Any:
    return ir.VectorType(ir.IntType(32), count)(list(range(start, start + count)))


def _joined(builder: Any, pieces: list[Any]) -> Any:
    if len(pieces) == 1:
        return pieces[0]
    middle = len(pieces) // 2
    left, right = _joined(builder, pieces[:middle]), _joined(builder, pieces[middle:])
    return builder.shuffle_vector(left, right, _lanes_from(0, 2 * left.type.count))
