"""Stand-ins for numba's own functions, which import numba only when it asks what they are."""

import os
from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any

# With NUMBA_BOUNDSCHECK=1, every index is checked and assertions under `if CHECKING:` are compiled.
# Otherwise numba drops those branches, so they cost nothing.
CHECKING = os.environ.get("NUMBA_BOUNDSCHECK", "") not in ("", "0")


class Inner:
    """A function that compiled code can call. numba looks for the attributes by these names."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)  # type: ignore[arg-type]
        self.py_func = function

    @cached_property
    def translator(self) -> Any:
        from treegen.kernels.native.translating import Translator

        return Translator(self.py_func)

    @property
    def _numba_type_(self) -> Any:
        return self.translator._numba_type_


class Recursive(Inner):
    """A function that its callers know only by its annotation, so that it can be among them."""

    @cached_property
    def _numba_type_(self) -> Any:
        from treegen.kernels.native.translating import recursive_type

        return recursive_type(self.py_func)


class Primitive:
    """An operation whose LLVM instructions are emitted by `define`."""

    def __init__(self, define: Callable[..., Any]) -> None:
        update_wrapper(self, define)  # type: ignore[arg-type]
        self._define = define

    @cached_property
    def _numba_type_(self) -> Any:
        from treegen.kernels.native.translating import primitive_type

        return primitive_type(self._define)
