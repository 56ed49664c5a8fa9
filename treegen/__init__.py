"""Build, check and export Wordle strategy trees. See docs/maker/python.md."""

import threading as _threading

import lazy_loader

# Python can deadlock if one thread imports a package while another imports a module that the
# package's __init__ imports too. So this one is finished before any thread asks for a name.
import lookup as _lookup  # noqa: F401

# The public names are in __init__.pyi. Each is imported on first use, because many load numpy
# and the solver.
_import_name, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
_importing = _threading.RLock()


def __getattr__(name: str) -> object:
    """Threads take turns, or one may meet a library that another has only half imported."""
    if name not in __all__:  # Python asks for submodules too, while it holds an import lock
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with _importing:
        return _import_name(name)
