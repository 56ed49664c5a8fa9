"""Runs either command, and turns its errors into messages and exit codes."""

from __future__ import annotations

import codecs
import errno
import io
import os
import sys

from lookup.errors import InputError, WordleError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn, TextIO

INTERRUPTED = 130
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
# The words of the system's loader, and of Python, when they are refused memory. They have no errno.
_NO_ROOM = ("failed to map segment", "cannot map zero-fill pages", "can't start new thread")

# A file's name can hold control characters, which a terminal would obey.
_CONTROLS = {code: "?" for code in (*range(0x20), *range(0x7F, 0xA0)) if chr(code) != "\n"}


def run(command: Callable[[], object]) -> NoReturn:
    """Run `command` and exit, never with a traceback for anything that a user can cause."""
    _prepare_streams()
    # Flush here: Python's own flush at exit would report a failure as an ignored exception.
    code = _exit_code(command) or _exit_code(sys.stdout.flush)
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:
            _discard(stream)
    sys.exit(code)


def warn(message: str) -> None:
    """Print `message` to standard error. If that fails, the work still goes on."""
    try:
        print(message.translate(_CONTROLS), file=sys.stderr)
    except OSError:
        _discard(sys.stderr)


def counted(count: int, noun: str, plural: str = "") -> str:
    """Return a count with its noun, such as `1 word` or `2,315 words`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def _exit_code(command: Callable[[], object]) -> int | str | None:
    try:
        command()
    except SystemExit as stop:
        # Typer and Rich turn a closed pipe into exit 1, which here would mean a true "no".
        return 0 if _is_closed_pipe(stop.__context__) else stop.code
    except KeyboardInterrupt:
        return INTERRUPTED
    except WordleError as error:
        warn(str(error))
        return error.exit_code
    except Exception as error:
        if _lacks_memory(error):
            warn("Out of memory. Raise any limit on it (ulimit -v), or use shorter lists.")
        elif _is_closed_pipe(error):
            return 0  # the reader has what it wanted
        elif isinstance(error, OSError):
            name = error.filename or "the input or output"
            warn(f"Cannot use {name}: {error.strerror or error}.")
        else:
            raise
        return InputError.exit_code
    return 0


def _lacks_memory(error: BaseException | None) -> bool:
    """Look at the causes too: a library that does not fit in memory is reported as missing."""
    if error is None:
        return False
    return (
        isinstance(error, MemoryError)
        or getattr(error, "errno", None) == errno.ENOMEM
        or (any(sign in str(error) for sign in _NO_ROOM) and _is_address_space_limited())
        or _lacks_memory(error.__cause__ or error.__context__)
    )


def _is_address_space_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource

    limits = resource.RLIMIT_AS, resource.RLIMIT_DATA
    return any(resource.getrlimit(each)[0] != resource.RLIM_INFINITY for each in limits)


def _is_closed_pipe(error: BaseException | None) -> bool:
    if not isinstance(error, OSError):
        return False
    return isinstance(error, BrokenPipeError) or (
        error.errno in _CLOSED_PIPE and not error.filename
    )


def _prepare_streams() -> None:
    """Make every stream exist, and accept any letter. Pipes and files hold UTF-8."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    codecs.register_error("utf8-beyond-ascii", _as_utf8)
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if not isinstance(stream, io.TextIOWrapper):
            continue
        is_ascii = codecs.lookup(stream.encoding).name == "ascii"
        on_output = "utf8-beyond-ascii" if is_ascii else "backslashreplace"
        stream.reconfigure(
            encoding=stream.encoding if is_ascii or stream.isatty() else "utf-8",
            errors="surrogateescape" if stream is sys.stdin else on_output,
        )


def _as_utf8(error: UnicodeError) -> tuple[bytes, int]:
    """Write what ASCII cannot hold as UTF-8, so that a word's letters come through whole."""
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].encode(errors="backslashreplace"), error.end


def _discard(stream: TextIO) -> None:
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
