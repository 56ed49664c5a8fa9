"""Refusing a job that will not fit, before anything is allocated."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil

from lookup import InputError
from treegen.solver.problem import Problem

_MB = 1 << 20
_MAX_LABELS = 1 << 16
# The largest search adds about 230 MB to this process while it compiles, and the second process
# takes 105 MB. Under `ulimit -v`, the second process has a limit of its own.
_FOR_COMPILING = 350 * _MB
_USED_BY_A_THREAD = 32 * _MB  # its memo
_RESERVED_BY_A_THREAD = 96 * _MB  # also a stack, a heap and scratch arrays, mostly untouched
_RESERVED_BY_A_POOL = 256 * _MB  # the heaps of the threads that run the others
_CONTROL_GROUPS = Path("/sys/fs/cgroup")
_OWN_GROUPS = Path("/proc/self/cgroup")


class _Limit(NamedTuple):
    """The bytes left under one limit, and what counts against it."""

    available: int
    per_thread: int = _USED_BY_A_THREAD
    for_pool: int = 0  # with two threads or more

    def needed(self, shared: int, threads: int) -> int:
        return shared + threads * self.per_thread + (self.for_pool if threads > 1 else 0)


def check_memory(problem: Problem, threads: int) -> None:
    shared = _shared_bytes(problem)
    for limit in sorted(_limits()):
        needed, available = limit.needed(shared, threads), limit.available
        if needed > available:
            fix = "fewer --jobs" if limit.needed(shared, 1) <= available else "shorter lists"
            raise InputError(
                f"{problem.word_count:,} words to win and {len(problem.guesses):,} "
                f"guesses need {needed // _MB:,} MB of memory, and {max(available, 0) // _MB:,} MB "
                f"is free. Use {fix}, or a larger machine."
            )


def threads_that_fit(problem: Problem, wanted: int) -> int:
    """At least one, so that `check_memory` is left to refuse."""
    shared = _shared_bytes(problem)
    fitting = ((each.available - shared - each.for_pool) // each.per_thread for each in _limits())
    return max(1, min(wanted, *fitting))


def solvers_that_fit(problem: Problem, threads: int) -> int:
    """How many can work at once, each with so many threads and one to run them. At least one."""
    shared = _shared_bytes(problem)
    return max(1, min(each.available // each.needed(shared, threads + 1) for each in _limits()))


def available_memory() -> int:
    """The least of the machine's free memory, a control group's limit and `ulimit -v`."""
    return min(_limits()).available


def _shared_bytes(problem: Problem) -> int:
    words, guesses = problem.word_count, len(problem.guesses)
    length = problem.recipe.game.length
    most_buckets = min(words, 3**length)
    if most_buckets > _MAX_LABELS:
        raise InputError(
            f"With words of {length} letters, a tree can win at most "
            f"{_MAX_LABELS:,} of them, not {words:,}. Use a shorter list."
        )
    return words * guesses * (1 if most_buckets <= 256 else 2) + _FOR_COMPILING


def _limits() -> Iterator[_Limit]:
    used = psutil.Process().memory_info()
    yield _Limit(psutil.virtual_memory().available)
    for file in _group_limit_files():
        if os.access(file, os.R_OK) and (text := file.read_text().strip()).isdigit():
            yield _Limit(int(text) - used.rss)
    if sys.platform != "win32":
        import resource

        address_space = resource.getrlimit(resource.RLIMIT_AS)[0]
        if address_space != resource.RLIM_INFINITY:
            yield _Limit(address_space - used.vms, _RESERVED_BY_A_THREAD, _RESERVED_BY_A_POOL)


def _group_limit_files() -> Iterator[Path]:
    """Yield the files that may limit this process's Linux control group, or any group above it.

    A container's limit is at the top. Slurm and systemd set theirs further down.
    """
    for line in _OWN_GROUPS.read_text().splitlines() if os.access(_OWN_GROUPS, os.R_OK) else ():
        _, controllers, path = line.split(":", 2)
        group = Path(path.lstrip("/"))
        for each in group, *group.parents:
            if not controllers:  # version 2
                yield _CONTROL_GROUPS / each / "memory.max"
            elif "memory" in controllers.split(","):
                yield _CONTROL_GROUPS / "memory" / each / "memory.limit_in_bytes"
