"""The cache of compiled kernels: one checksummed file for each kernel, signature and processor.

numba's own cache fails on a damaged file or a full disk, cannot read a folder that it cannot write
to, and watches only the kernel's own source file. Here any trouble costs only a fresh compile.
"""

import os
import pickle
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_dir

_PACKAGE = Path(__file__).parent
_CHECKSUM_BYTES = 32


def _hash_sources() -> bytes:
    """Hash every source file of the package, since a kernel holds the code of all that it calls."""
    digests = (sha256(path.read_bytes()).digest() for path in sorted(_PACKAGE.rglob("*.py")))
    return sha256(b"".join(digests)).digest()


_SOURCES = _hash_sources()


class KernelCache(NullCache):  # type: ignore[misc]
    """The stored copies of one kernel. numba calls the two public methods."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"

    def load_overload(self, signature: object, context: Any) -> Any:
        # numba's own cache first loads its whole library, which code that allocates nothing does
        # not need: that would add a tenth of a second to every run.
        name = self._file_name(signature, context.codegen())
        for folder in _folders():
            try:
                stored = (folder / name).read_bytes()
            except OSError:
                continue
            checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if checksum == sha256(code).digest():
                # An intact file can still fail to load, say after a library that it names has
                # changed, and unpickling can raise anything. The fresh compile overwrites it.
                with suppress(Exception):
                    return CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: object, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # addresses that hold only in this process
            return
        name, code = self._file_name(signature, compiled.codegen), dumps(compiled._reduce())
        for folder in _folders():
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(sha256(code).digest() + code)
                return

    def _file_name(self, signature: object, codegen: Any) -> str:
        """Name the file by a hash of everything that the machine code depends on."""
        processor, checking = codegen.magic_tuple(), bool(numba.config.BOUNDSCHECK)
        key = _SOURCES, numba.__version__, sys.version, processor, checking, signature
        return f"{self._name}-{sha256(repr(key).encode()).hexdigest()[:24]}.kernel"


def _folders() -> Iterator[Path]:
    """Yield the folders where kernels may be kept, best first."""
    if numba.config.CACHE_DIR:
        yield Path(numba.config.CACHE_DIR, "treegen")
        return
    yield _PACKAGE / "__pycache__"
    if (in_home := Path(user_cache_dir("treegen", appauthor=False))).is_absolute():
        yield in_home
    if sys.platform != "win32":
        with suppress(OSError):
            folder = Path(tempfile.gettempdir(), f"treegen-{os.getuid()}")
            folder.mkdir(0o700, exist_ok=True)
            # These files are run, so no one else may be able to put one there.
            found = folder.lstat()
            if found.st_uid == os.getuid() and not found.st_mode & 0o077:
                yield folder
