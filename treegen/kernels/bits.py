"""Single machine words: bit scans, hashing, and access that other threads may race with."""

from typing import Any

import numpy as np
from numba import types

from treegen.kernels.compiling import Typed, inner, primitive


@inner
def signed(number: Any) -> int:
    """As a 64-bit signed integer. numba turns a mix of signed and unsigned ones into a float."""
    return np.int64(number)  # type: ignore[return-value]


@primitive
def lowest_bit(_: Any, word: Any) -> Typed:
    """The place of the lowest set bit, or 64 if there is none."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.uint64), emit


@primitive
def set_bits(_: Any, word: Any) -> Typed:
    return types.int64(types.uint64), lambda _, builder, __, arguments: builder.ctpop(arguments[0])


def _element(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(data, [arguments[1]])


@primitive
def read_shared(_: Any, words: Any, index: Any) -> Typed:
    """`words[index]`, read whole and exactly once."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load_atomic(_element(context, builder, signature, arguments), "monotonic", 8)

    return words.dtype(words, types.intp), emit


@primitive
def write_shared(_: Any, words: Any, index: Any, value: Any) -> Typed:
    """`words[index] = value`, written whole."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _element(context, builder, signature, arguments)
        builder.store_atomic(arguments[2], address, "monotonic", 8)
        return context.get_dummy_value()

    return types.none(words, types.intp, words.dtype), emit


@inner
def scramble(word: np.uint64) -> np.uint64:
    """SplitMix64's output function: a bijection in which each bit affects all the others."""
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))
