"""The decorators with which this package compiles its functions. `native/` does the work."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from treegen.kernels.native.calling import Kernel, announcing_compilation
from treegen.kernels.native.functions import CHECKING, Inner, Primitive, Recursive

__all__ = [
    "CHECKING",
    "Typed",
    "announcing_compilation",
    "inner",
    "kernel",
    "primitive",
    "recursive",
]

Function = TypeVar("Function", bound=Callable[..., Any])
Typed = tuple[Any, Callable[..., Any]]  # a signature, and the function that emits its code


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep it on disk with all that it calls."""
    return cast(Function, Kernel(function))


def inner(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return cast(Function, Inner(function))


def recursive(function: Function) -> Function:
    """Do the same where the function's calls lead back to it. Its result must be annotated."""
    return cast(Function, Recursive(function))


def primitive(define: Callable[..., Typed]) -> Callable[..., Any]:
    """Make an operation for compiled code out of a function that emits its LLVM instructions."""
    return cast(Callable[..., Any], Primitive(define))
