"""Arithmetic on a block of 128 guesses at once.

In compiled code, `load` returns *lanes*: one unsigned integer for each guess of a block. The
operators `+ - * & | ^ == != > >= <=` work on them lane by lane, much as they do in numpy:

    copies += lanes.load(letters, start) == letter

The left side must be lanes, and the result is as wide as they are. The right side may be lanes or
a single number, and is first converted to that width. A comparison gives 1 or 0 in each lane.

All of this emits LLVM's portable vector instructions, which it maps to AVX-512, AVX2, SSE or NEON.
The hot loops are therefore always vectorised, and have no remainder loops.

A block of bytes takes four of AVX2's sixteen registers. A loop that keeps more than three such
values takes the block in strips, with `load_strip` and `strip_lanes`. The rest works on any size.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core.cgutils import do_boundscheck, get_or_insert_function
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

from treegen.kernels.blocks import BLOCK, CACHE_LINE, STRIP
from treegen.kernels.shuffles import one_hot_bytes

Operation = Callable[[Any, Any, Any], Any]  # emits code, given LLVM's builder and two vectors
Typed = tuple[Any, Callable[..., Any]]  # a signature, and the function that emits its code

# `compiling.primitive` only puts off loading numba, and its compiler imports this file.
_primitive: Callable[[Callable[..., Typed]], Callable[..., Any]] = intrinsic


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int, count: int = BLOCK) -> None:
        self.bits, self.count = bits, count
        super().__init__(f"Lanes{count}x{bits}")


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        super().__init__(manager, lanes, _vector(lanes.bits, lanes.count))


def _vector(bits: int, count: int) -> Any:
    return ir.VectorType(ir.IntType(bits), count)


def _resize(builder: Any, value: Any, bits: int) -> Any:
    now = value.type.element.width
    if now == bits:
        return value
    return (builder.zext if now < bits else builder.trunc)(value, _vector(bits, value.type.count))


def _spread(context: Any, builder: Any, value: Any, kind: Any, wanted: LanesType) -> Any:
    """Convert `value` to the wanted lanes. A single number goes into every lane."""
    if isinstance(kind, LanesType):
        return _resize(builder, value, wanted.bits)
    number = context.cast(builder, value, kind, types.Integer(f"uint{wanted.bits}"))
    empty = _vector(wanted.bits, wanted.count)(ir.Undefined)
    first = builder.insert_element(empty, number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _vector(32, wanted.count)(None))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, count: int) -> Any:
    array, start = signature.args[:2]
    data = context.make_array(array)(context, builder, arguments[0]).data
    offset = context.cast(builder, arguments[1], start, types.intp)
    vector = _vector(array.dtype.bitwidth, count)
    return builder.bitcast(builder.gep(data, [offset]), vector.as_pointer())


def _checked_address(context: Any, builder: Any, signature: Any, arguments: Any, count: int) -> Any:
    """numba's bounds checking does not see vector loads and stores, so they have their own."""
    if config.BOUNDSCHECK:
        array, start = signature.args[:2]
        size = context.make_array(array)(context, builder, arguments[0]).nitems
        first = context.cast(builder, arguments[1], start, types.intp)
        for index in first, builder.add(first, first.type(count - 1)):
            do_boundscheck(context, builder, index, size)
    return _address(context, builder, signature, arguments, count)


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    vector = values[0].type
    function = get_or_insert_function(
        builder.module,
        ir.FunctionType(result, [vector] * len(values)),
        f"llvm.{name}.v{vector.count}i{vector.element.width}",
    )
    return builder.call(function, values)


def _loader(count: int) -> Any:
    def define(_: Any, array: Any, start: Any) -> Typed:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            address = _checked_address(context, builder, signature, arguments, count)
            return builder.load(address, align=1)

        return LanesType(array.dtype.bitwidth, count)(array, start), emit

    return _primitive(define)


def _prefetcher(count: int) -> Any:
    def define(_: Any, array: Any, start: Any, blocks_ahead: Any) -> Typed:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            pointer, word = ir.IntType(8).as_pointer(), ir.IntType(32)
            here = _address(context, builder, signature, arguments, BLOCK)
            block = builder.bitcast(builder.gep(here, [arguments[2]]), pointer)
            kind = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
            function = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
            to_read, keep_close, as_data = word(0), word(3), word(1)
            for offset in range(0, count * array.dtype.bitwidth // 8, CACHE_LINE):
                line = builder.gep(block, [word(offset)])
                builder.call(function, [line, to_read, keep_close, as_data])
            return context.get_dummy_value()

        return types.none(array, start, types.int64), emit

    return _primitive(define)


def _converter(count: int) -> Any:
    def define(_: Any, value: Any, dtype: Any) -> Typed:
        wanted = LanesType(dtype.dtype.bitwidth, getattr(value, "count", count))

        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return _spread(context, builder, arguments[0], value, wanted)

        return wanted(value, dtype), emit

    return _primitive(define)


# load(array, start) returns `array[start : start + BLOCK]` as lanes.
load, load_strip = _loader(BLOCK), _loader(STRIP)
# prefetch(array, start, blocks_ahead) starts to fetch what a later load will need from memory.
# Past the array's end, this is harmless.
prefetch, prefetch_strip = _prefetcher(BLOCK), _prefetcher(STRIP)
# as_lanes(value, dtype) converts a number or lanes to lanes of a type such as `np.uint32`.
as_lanes, strip_lanes = _converter(BLOCK), _converter(STRIP)


@_primitive
def store(_: Any, array: Any, start: Any, lanes: Any) -> Typed:
    """Write the lanes to `array`, from `start` on."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        value = _resize(builder, arguments[2], array.dtype.bitwidth)
        address = _checked_address(context, builder, signature, arguments, lanes.count)
        builder.store(value, address, align=1)
        return context.get_dummy_value()

    return types.none(array, start, lanes), emit


@_primitive
def largest(_: Any, lanes: Any) -> Typed:
    """Return the largest value in any lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        top = _call(builder, "vector.reduce.umax", ir.IntType(lanes.bits), arguments[0])
        return builder.zext(top, ir.IntType(64))

    return types.int64(lanes), emit


@_primitive
def flags(_: Any, lanes: Any) -> Typed:
    """Return a bit for each lane that is not zero, in a tuple with one number for each 64 lanes."""
    numbers = -(-lanes.count // 64)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        chosen = builder.icmp_unsigned("!=", arguments[0], arguments[0].type(None))
        words = builder.bitcast(chosen, _vector(min(64, lanes.count), numbers))
        words = _resize(builder, words, 64)
        parts = [builder.extract_element(words, ir.IntType(32)(at)) for at in range(numbers)]
        return context.make_tuple(builder, signature.return_type, parts)

    return types.UniTuple(types.uint64, numbers)(lanes), emit


@_primitive
def bit_count(_: Any, lanes: Any) -> Typed:
    """Return the number of bits that are set in each lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _call(builder, "ctpop", arguments[0].type, arguments[0])

    return lanes(lanes), emit


@_primitive
def one_hot(_: Any, lanes: Any) -> Typed:
    """Return the low and the high byte of 1 << lane, which are both zero for a lane above 15."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        places = arguments[0]
        if lanes.bits > 8:
            places = _resize(builder, _minimum(builder, places, places.type(16)), 8)
        bits = one_hot_bytes(builder, places, context.codegen().magic_tuple())
        return context.make_tuple(builder, signature.return_type, bits)

    return types.UniTuple(LanesType(8, lanes.count), 2)(lanes), emit


@_primitive
def interleaved(_: Any, left: Any, right: Any) -> Typed:
    """Return the first and the second half of left[0], right[0], left[1], right[1] and so on."""
    count = left.count
    order = [lane + side for lane in range(count) for side in (0, count)]

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        masks = [_vector(32, count)(half) for half in (order[:count], order[count:])]
        halves = [builder.shuffle_vector(*arguments, mask) for mask in masks]
        return context.make_tuple(builder, signature.return_type, halves)

    return types.UniTuple(left, 2)(left, right), emit


def _emitter(operation: Operation) -> Callable[..., Any]:
    """Wrap `operation` so that its right side and its result take the width of its left side."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left, right = signature.args
        other = _spread(context, builder, arguments[1], right, left)
        return _resize(builder, operation(builder, arguments[0], other), left.bits)

    return emit


def _binary(operation: Operation) -> Any:
    def define(_: Any, left: Any, right: Any) -> Typed:
        return left(left, right), _emitter(operation)

    return _primitive(define)


def _define_operator(operation: Operation, *functions: Callable[..., Any]) -> None:
    """Make Python's operators work on lanes. `overload` would compile a function for each use."""
    for function in functions:

        @infer_global(function)
        class Typing(AbstractTemplate):  # type: ignore[misc]
            def generic(self, operands: Any, _: Any) -> Any:
                left, right = operands
                return left(left, right) if isinstance(left, LanesType) else None

        lower_builtin(function, LanesType, types.Any)(_emitter(operation))


def _comparison(symbol: str) -> Operation:
    return lambda builder, left, right: builder.icmp_unsigned(symbol, left, right)


def _minimum(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.icmp_unsigned("<", left, right), left, right)


def _where(builder: Any, values: Any, wanted: Any) -> Any:
    zero = values.type(None)
    return builder.select(builder.icmp_unsigned("!=", wanted, zero), values, zero)


_define_operator(ir.IRBuilder.add, operator.add, operator.iadd)
_define_operator(ir.IRBuilder.sub, operator.sub)
_define_operator(ir.IRBuilder.mul, operator.mul)
_define_operator(ir.IRBuilder.and_, operator.and_, operator.iand)
_define_operator(ir.IRBuilder.or_, operator.or_, operator.ior)
_define_operator(ir.IRBuilder.xor, operator.xor)
_define_operator(_comparison("=="), operator.eq)
_define_operator(_comparison("!="), operator.ne)
_define_operator(_comparison(">"), operator.gt)
_define_operator(_comparison(">="), operator.ge)
_define_operator(_comparison("<="), operator.le)

minimum = _binary(_minimum)
where = _binary(_where)  # the left side, or zero where the right is zero
capped_sum = _binary(lambda builder, a, b: _call(builder, "uadd.sat", a.type, a, b))  # never wraps
