"""The cache of machine code: one checksummed file for each kernel, signature and processor.

Any trouble, such as a damaged file or a full disk, costs only a fresh compile.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm

_PACKAGE = Path(__file__).parent
_CHECKSUM_BYTES = 32
_IS_FROZEN = getattr(sys, "frozen", False)  # as by PyInstaller
_SETTINGS_FILE = Path(".numba_config.yaml")  # numba looks for it in the working folder
# Any other of numba's variables may shape the code.
_IDLE_SETTINGS = ("NUMBA_CACHE_DIR", "NUMBA_DISABLE_JIT", "NUMBA_NUM_THREADS")


def file_name(kernel: str, sources: bytes, signature: str) -> str:
    """Name a kernel's file by a hash of everything that its machine code depends on."""
    key = sources, _compiler(), _settings(), _processor(), signature
    return f"{kernel}-{sha256(repr(key).encode()).hexdigest()[:24]}.kernel"


def read(name: str) -> Iterator[bytes]:
    """Yield each intact copy of a file."""
    for folder in _folders():
        try:
            stored = (folder / name).read_bytes()
        except OSError:
            continue
        checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum == sha256(code).digest():
            yield code


def write(name: str, code: bytes) -> None:
    """Keep a file in the first folder that takes it, if any does."""
    for folder in _folders():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            _replace(folder / name, sha256(code).digest() + code)
            return


def _replace(file: Path, contents: bytes) -> None:
    """Other processes may be reading or writing the same file, and must see all of it or none."""
    draft = file.with_suffix(f".{os.urandom(8).hex()}")
    try:
        draft.write_bytes(contents)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


@cache
def _compiler() -> object:
    """Identify numba, without importing it, and what it works with."""
    if _IS_FROZEN:  # The program holds numba, and our own compiler without its source files.
        program = os.stat(sys.executable)
        return sys.executable, program.st_size, program.st_mtime_ns
    return version("numba"), llvmlite.__version__, sys.version


def _settings() -> object:
    names = sorted(name for name in os.environ if name.startswith("NUMBA_"))
    variables = [(name, os.environ[name]) for name in names if name not in _IDLE_SETTINGS]
    return variables, _SETTINGS_FILE.read_bytes() if os.path.isfile(_SETTINGS_FILE) else None


@cache
def _processor() -> object:
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system, and then goes by the name
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def _folders() -> Iterator[Path]:
    """Yield the folders where kernels may be kept, best first."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, "treegen")
        return
    if not _IS_FROZEN:  # such a program may be unpacked afresh for each run
        yield _PACKAGE / "__pycache__"

    import tempfile

    from platformdirs import user_cache_dir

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
