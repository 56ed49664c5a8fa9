"""Arithmetic on a block of 128 guesses at once.

These emit LLVM's portable vector instructions, which it maps to AVX-512, AVX2, SSE or NEON. The
hot loops are then vectorised by construction, with no remainder loops. Lanes are unsigned.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import models, register_model

from treegen.kernels.compiling import Typed, primitive

BLOCK = 128
CACHE_LINE = 64

Lanes = Any  # inside compiled code: BLOCK integers of one width


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"Lanes{bits}")


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        super().__init__(manager, lanes, _vector(lanes.bits))


def _vector(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), BLOCK)


def _resize(builder: Any, value: Any, bits: int) -> Any:
    now = value.type.element.width
    if now == bits:
        return value
    return (builder.zext if now < bits else builder.trunc)(value, _vector(bits))


def _spread(context: Any, builder: Any, value: Any, kind: Any, bits: int) -> Any:
    """`value` as lanes of that width. A single number goes into every lane."""
    if isinstance(kind, LanesType):
        return _resize(builder, value, bits)
    number = context.cast(builder, value, kind, types.Integer(f"uint{bits}"))
    first = builder.insert_element(_vector(bits)(ir.Undefined), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _vector(32)(None))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array, start = signature.args[:2]
    data = context.make_array(array)(context, builder, arguments[0]).data
    offset = context.cast(builder, arguments[1], start, types.intp)
    return builder.bitcast(builder.gep(data, [offset]), _vector(array.dtype.bitwidth).as_pointer())


def _call(builder: Any, name: str, result: Any, value: Any) -> Any:
    full_name = f"llvm.{name}.v{BLOCK}i{value.type.element.width}"
    function = get_or_insert_function(
        builder.module, ir.FunctionType(result, [value.type]), full_name
    )
    return builder.call(function, [value])


@primitive
def load(_: Any, array: Any, start: Any) -> Typed:
    """`array[start : start + BLOCK]`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=1)

    return LanesType(array.dtype.bitwidth)(array, start), emit


@primitive
def store(_: Any, array: Any, start: Any, lanes: Any) -> Typed:
    """`array[start : start + BLOCK] = lanes`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value = _resize(builder, arguments[2], array.dtype.bitwidth)
        builder.store(value, _address(context, builder, signature, arguments), align=1)
        return context.get_dummy_value()

    return types.none(array, start, lanes), emit


@primitive
def prefetch(_: Any, array: Any, start: Any, blocks_ahead: Any) -> Typed:
    """Start to fetch a later block from memory. Past the array's end, this is harmless."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        block = builder.gep(_address(context, builder, signature, arguments), [arguments[2]])
        kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        to_read, keep_close, as_data = word(0), word(3), word(1)
        for offset in range(0, BLOCK * array.dtype.bitwidth // 8, CACHE_LINE):
            line = builder.gep(builder.bitcast(block, pointer), [word(offset)])
            builder.call(function, [line, to_read, keep_close, as_data])
        return context.get_dummy_value()

    return types.none(array, start, types.int64), emit


@primitive
def as_lanes(_: Any, value: Any, dtype: Any) -> Typed:
    """A number in every lane, or lanes resized, as `dtype`: `np.uint32` or `array.dtype`."""
    bits = dtype.dtype.bitwidth

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _spread(context, builder, arguments[0], value, bits)

    return LanesType(bits)(value, dtype), emit


@primitive
def largest(_: Any, lanes: Any) -> Typed:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        top = _call(builder, "vector.reduce.umax", ir.IntType(lanes.bits), arguments[0])
        return builder.zext(top, ir.IntType(64))

    return types.int64(lanes), emit


@primitive
def flags(_: Any, lanes: Any) -> Typed:
    """A bit for each lane that is not zero, as two words: the low lanes, then the high."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        chosen = builder.icmp_unsigned("!=", arguments[0], _vector(lanes.bits)(None))
        words = builder.bitcast(chosen, ir.VectorType(ir.IntType(64), 2))
        halves = [builder.extract_element(words, ir.IntType(32)(half)) for half in (0, 1)]
        return context.make_tuple(builder, signature.return_type, halves)

    return types.UniTuple(types.uint64, 2)(lanes), emit


def _unary(operation: Callable[[Any, Any], Any]) -> Any:
    def define(_: Any, lanes: Any) -> Typed:
        return lanes(lanes), lambda _, builder, __, arguments: operation(builder, arguments[0])

    return primitive(define)


def _binary(operation: Callable[[Any, Any, Any], Any]) -> Any:
    """The result is as wide as the left side. The right may be lanes or one number."""

    def define(_: Any, left: Any, right: Any) -> Typed:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            other = _spread(context, builder, arguments[1], right, left.bits)
            return _resize(builder, operation(builder, arguments[0], other), left.bits)

        return left(left, right), emit

    return primitive(define)


def _one_hot(builder: Any, places: Any) -> Any:
    words, floats = _vector(32), ir.VectorType(ir.FloatType(), BLOCK)
    inside = builder.icmp_unsigned("<", places, words([32] * BLOCK))
    bits = builder.select(inside, builder.shl(words([1] * BLOCK), places), words(None))
    # x86 does all that in one shift, unless LLVM first merges the select into the next operation.
    # A fence, which exists only for floats and emits nothing, keeps them apart.
    kind = ir.FunctionType(floats, [floats])
    fence = get_or_insert_function(builder.module, kind, f"llvm.arithmetic.fence.v{BLOCK}f32")
    return builder.bitcast(builder.call(fence, [builder.bitcast(bits, floats)]), words)


def _where(builder: Any, values: Any, wanted: Any) -> Any:
    zero = values.type(None)
    return builder.select(builder.icmp_unsigned("!=", wanted, zero), values, zero)


add = _binary(lambda builder, a, b: builder.add(a, b))
subtract = _binary(lambda builder, a, b: builder.sub(a, b))
multiply = _binary(lambda builder, a, b: builder.mul(a, b))
both = _binary(lambda builder, a, b: builder.and_(a, b))
either = _binary(lambda builder, a, b: builder.or_(a, b))
differ = _binary(lambda builder, a, b: builder.xor(a, b))  # zero where equal
equal = _binary(lambda builder, a, b: builder.icmp_unsigned("==", a, b))  # 1 or 0
at_least = _binary(lambda builder, a, b: builder.icmp_unsigned(">=", a, b))  # 1 or 0
minimum = _binary(lambda builder, a, b: builder.select(builder.icmp_unsigned("<", a, b), a, b))
where = _binary(_where)  # the left side, or zero where the right is zero
one_hot = _unary(_one_hot)  # of 32-bit lanes: 1 << lane, or zero if that does not fit
bit_count = _unary(lambda builder, a: _call(builder, "ctpop", a.type, a))
