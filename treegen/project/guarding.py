"""What keeps an update from harming an input, a file of the user's, or another update."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import gettempdir

from lookup import InputError
from treegen.jobs.progress import notices
from treegen.project.exporting import marks_of
from treegen.project.plans import ExportPlan, Project, TreePlan
from treegen.tree.files import check_spares
from treegen.tree.ownership import TREE_MARK, check_ours


def outputs_of(
    trees: Iterable[TreePlan], exports: Iterable[ExportPlan]
) -> Iterator[tuple[Path, bytes]]:
    """Yield each file that these plans may replace, with its mark. Bare data has an empty one."""
    yield from ((plan.output, TREE_MARK) for plan in trees)
    for export in exports:
        yield from marks_of(export).items()


def check_outputs(project: Project) -> None:
    """Refuse an output that is also an input, another output, or a file without its mark."""
    taken: set[Path] = set()
    for path, mark in outputs_of(project.trees, project.exports):
        check_spares(path, *project.inputs)
        check_ours(path.parent, {path.name: mark})
        place = Path(os.path.normcase(os.path.realpath(path)))
        if any(place.is_relative_to(each) or each.is_relative_to(place) for each in taken):
            raise InputError(f"{path} clashes with another output. Give each a name of its own.")
        taken.add(place)


@contextmanager
def taking_turns(folder: Path) -> Iterator[None]:
    """Wait for this user's other updates of the project in `folder`. A kill frees the lock."""
    from filelock import FileLock, Timeout

    # The lock's file stays behind, so it is kept out of the project.
    owner = os.fsencode(f"{os.path.expanduser('~')} {os.path.realpath(folder)}")
    lock = FileLock(Path(gettempdir(), f"treegen-{hashlib.sha256(owner).hexdigest()[:16]}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        notices.warning("Waiting for another update of this project.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
