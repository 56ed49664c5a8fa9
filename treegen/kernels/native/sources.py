"""What a kernel's machine code is made from, so that an edit compiles only what it affects."""

import re
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from treegen.kernels.native.functions import Inner

_DECORATOR = re.compile(rb"^@(kernel|inner|recursive|primitive)\b", re.MULTILINE)


def _hash_tools() -> bytes:
    """Hash the files that shape every kernel: all but those with only compiled functions."""
    tools = sha256()
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        source = path.read_bytes()
        decorators = _DECORATOR.findall(source)
        if not decorators or b"primitive" in decorators:
            tools.update(sha256(source).digest())
    return tools.digest()


_TOOLS = _hash_tools()  # now, in case a file is edited while this process runs


def fingerprint(kernel: Inner) -> bytes:
    """Hash the bytecode of a kernel and of all that it calls, with the constants that they use."""
    return sha256(_TOOLS + repr(_describe(kernel, [])).encode()).digest()


def _describe(value: Any, met: list[Inner]) -> object:
    # This comes first, and avoids `isinstance`, which would finish the import of `lanes`.
    if issubclass(type(value), ModuleType):
        return object.__getattribute__(value, "__name__")
    if isinstance(value, Inner):
        if value in met:
            return met.index(value)
        met.append(value)
        return type(value).__name__, _describe(list(_ingredients(value.py_func)), met)
    if isinstance(value, CodeType):
        arguments = value.co_varnames[: value.co_argcount]
        return value.co_code, arguments, value.co_names, _describe(value.co_consts, met)
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    if isinstance(value, tuple | list):
        return _describe(type(value), met), [_describe(each, met) for each in value]
    if isinstance(value, type):
        return value, getattr(value, "_fields", ()), getattr(value, "_field_defaults", {})
    # Primitives and functions go by name, since their `repr` holds an address.
    return getattr(value, "__name__", value)


def _ingredients(function: Any) -> Iterator[object]:
    yield function.__code__, function.__defaults__, repr(function.__annotations__.get("return"))
    yield from (cell.cell_contents for cell in function.__closure__ or ())
    codes = [function.__code__]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
        yield from (function.__globals__.get(name) for name in code.co_names)
