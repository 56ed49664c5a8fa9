"""Writes files so that a failure never harms what was there."""

import glob
import os
import secrets
import shutil
import signal
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from lookup import InputError, Tree, load

Destination = str | os.PathLike[str]
TreeSource = Tree | str | os.PathLike[str]  # a tree, its file, or a shipped tree's name

_PATIENCE_SECONDS = 3
_ABANDONED_SECONDS = 3600  # by then, a process's number may belong to another
_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


def as_tree(tree: TreeSource) -> Tree:
    """Return `tree` itself, or else the tree in that file or of that name."""
    if isinstance(tree, Tree):
        return tree
    if not isinstance(tree, str | os.PathLike):
        raise InputError(
            f"A tree is needed here, not a value of type {type(tree).__name__}. Give a Tree from "
            "build or load, a tree file, or the name of a shipped tree, such as 'daily'."
        )
    return load(tree)


def save(tree: TreeSource, path: Destination) -> None:
    """Write `tree` to `path`, which keeps its old contents until the new ones are whole."""
    write_whole(path, bytes(as_tree(tree)))


def check_writable(path: Destination) -> None:
    """Raise InputError if `write_whole` could not write to `path`. Call it before long work."""
    target = Path(path)
    try:
        with suppress(FileNotFoundError):
            # This reports a loop of links, which `exists` would hide and `resolve` would crash on.
            target.stat()
        if target.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder. Give a file name.")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"Cannot write {path}: it is read-only. Choose another name.")
        if not _is_stream(target):
            trial = _temporary_beside(target.resolve())
            trial.touch(exist_ok=False)
            trial.unlink()
    except OSError as error:
        raise _cannot_write(path, error) from None


def check_can_make(path: Path) -> None:
    """Raise InputError if `write_together` could not write to `path`, or make its folders."""
    missing = [place for place in path.parents if not os.path.lexists(place)]
    check_writable(missing[-1] if missing else path)


def check_spares(output: Destination | None, *inputs: Destination | None) -> None:
    """Refuse a command whose output would replace a file that it reads."""
    for source in inputs:
        if output and source and os.path.isfile(source) and same_file(source, output):
            raise InputError(f"Writing {output} would replace an input. Give it another name.")


def same_file(first: Destination, second: Destination) -> bool:
    """Return whether two names lead to one file, which need not exist yet."""
    try:
        return os.path.samefile(first, second)
    except OSError:
        return len({os.path.normcase(os.path.realpath(path)) for path in (first, second)}) == 1


def holds(path: Path, data: bytes) -> bool:
    """Return whether `path` is a file that can be read, and has just these contents."""
    try:
        return path.is_file() and path.read_bytes() == data
    except OSError:
        return False


def write_whole(path: Destination, data: bytes) -> None:
    """Write a temporary file, read it back, then rename it over `path`."""
    check_writable(path)
    try:
        if _is_stream(Path(path)):
            Path(path).write_bytes(data)
        else:
            _replace(Path(path).resolve(), data)
    except OSError as error:
        raise _cannot_write(path, error) from None


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write every file or none, and make their folders.

    All are written beside their places before the first is renamed. So only SIGKILL or a power cut,
    in the instant between two renames, can leave some new and some old.
    """
    temporaries: dict[Path, Path] = {}
    with _stopping_afterwards(), ExitStack() as staging, ExitStack() as undoing:
        try:
            for path, data in files.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                check_writable(path)
                temporaries[path] = staging.enter_context(_staged(path, data))
            old = {path: path.read_bytes() for path in files if path.exists()}
            for path, temporary in temporaries.items():
                undoing.callback(_put_back, path, old.get(path))
                _rename(temporary, path)
        except OSError as error:
            raise _cannot_write(path, error) from None
        undoing.pop_all()


@contextmanager
def _stopping_afterwards() -> Iterator[None]:
    """Hold back the signals that would end the process at once. Only the main thread can."""
    is_main = threading.current_thread() is threading.main_thread()
    held = [each for each in _STOP_SIGNALS if is_main and signal.getsignal(each) is signal.SIG_DFL]
    arrived: list[int] = []
    for each in held:
        signal.signal(each, lambda number, _: arrived.append(number))
    try:
        yield
    finally:
        for each in held:
            signal.signal(each, signal.SIG_DFL)
        for number in arrived:
            signal.raise_signal(number)


def _put_back(path: Path, data: bytes | None) -> None:
    if data is None:
        path.unlink(missing_ok=True)
    elif not holds(path, data):
        write_whole(path, data)


def _replace(target: Path, data: bytes) -> None:
    with _staged(target, data) as temporary:
        try:
            _rename(temporary, target)
        except PermissionError as error:
            names = (target.with_stem(f"{target.stem}-{number}") for number in count(2))
            kept = temporary.rename(next(name for name in names if not os.path.lexists(name)))
            raise InputError(
                f"Cannot replace {target}: {error.strerror}. The result is saved as {kept}. "
                "Close any program that has the old file open, and rename the new one."
            ) from None


@contextmanager
def _staged(target: Path, data: bytes) -> Iterator[Path]:
    """A temporary file beside `target`, which holds `data` and is ready to take its place."""
    _remove_leftovers(target)
    temporary = _temporary_beside(target)
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if temporary.read_bytes() != data:
            raise OSError(0, "the disk did not keep what was written")
        if target.exists():
            shutil.copymode(target, temporary)
        yield temporary
    finally:
        temporary.unlink(missing_ok=True)


def _rename(temporary: Path, target: Path) -> None:
    """Windows cannot replace a file that another program has open, as a virus scanner may."""
    try:
        temporary.replace(target)
    except PermissionError:
        from tenacity import Retrying, stop_after_delay, wait_fixed

        retrying = Retrying(
            stop=stop_after_delay(_PATIENCE_SECONDS), wait=wait_fixed(0.1), reraise=True
        )
        retrying(temporary.replace, target)


def _remove_leftovers(target: Path) -> None:
    """Remove the temporary files for `target` of processes that were killed while saving."""
    prefix = glob.escape(_temporary_prefix(target))
    for leftover in target.parent.glob(f"{prefix}*{'[0-9a-f]' * 12}.tmp"):
        import psutil

        process = leftover.name.removeprefix(_temporary_prefix(target)).partition("-")[0]
        with suppress(OSError, OverflowError):
            is_orphan = process.isdecimal() and not psutil.pid_exists(int(process))
            if is_orphan or leftover.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                leftover.unlink()


def _is_stream(target: Path) -> bool:
    """Return whether `target` is a device or a pipe, which must be written to and not replaced."""
    return target.exists() and not target.is_file()


def _temporary_beside(target: Path) -> Path:
    return target.with_name(f"{_temporary_prefix(target)}{os.getpid()}-{secrets.token_hex(6)}.tmp")


def _temporary_prefix(target: Path) -> str:
    return f".{target.name[:40]}."


def _cannot_write(path: Destination, error: OSError) -> InputError:
    return InputError(
        f"Cannot write {path}: {error.strerror}. "
        "Choose a folder that exists, can be written to and has room."
    )
