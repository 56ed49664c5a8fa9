"""The decorators with which this package compiles its functions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from numba import config, njit
from numba.core import event
from numba.extending import intrinsic
from numba.types import unliteral

from treegen.kernels.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])
Typed = tuple[Any, Callable[..., Any]]  # a signature, and the function that emits its code

# With NUMBA_BOUNDSCHECK=1, every index is checked and assertions under `if CHECKING:` are compiled.
# Otherwise numba drops those branches, so they cost nothing.
CHECKING = bool(config.BOUNDSCHECK)

# Kernels allocate nothing, so they go without reference counts (`_nrt`), whose atomic updates
# would make threads queue on the shared arrays.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@contextmanager
def announcing_compilation(announce: Callable[[], None]) -> Iterator[None]:
    """Call `announce` once, if anything has to be compiled because it is not on disk."""

    class Announcer(event.Listener):  # type: ignore[misc]
        announced = False

        def on_start(self, _: object) -> None:
            if not self.announced:
                self.announced = True
                announce()

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Announcer()):
        yield


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep it on disk with all that it calls."""
    compiled = njit(**_OPTIONS)(function)
    compiled._cache = KernelCache(function)
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """Compile a function that only compiled code calls. Calling it from Python would crash."""
    compiled = njit(no_cpython_wrapper=True, **_OPTIONS)(function)
    # numba would compile a copy for each constant passed in, and a recursive call into another
    # copy crashes when it is loaded from disk.
    resolve = compiled.get_call_template
    compiled.get_call_template = lambda types, named: resolve(
        tuple(map(unliteral, types)), {name: unliteral(kind) for name, kind in dict(named).items()}
    )
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Paste a function into its callers. Without reference counts, only these can return arrays."""
    return cast(Function, njit(inline="always", **_OPTIONS)(function))


def primitive(define: Callable[..., Typed]) -> Callable[..., Any]:
    """Make an operation for compiled code out of a function that emits its LLVM instructions."""
    return cast(Callable[..., Any], intrinsic(define))
