"""Makes whatever is missing or stale in a project, and writes all of it or none.

Nothing is recorded between runs. A tree is stale if its stored recipe is not the project's, and an
export if its bytes are not those that its trees give now.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import NamedTuple

from lookup import Tree, WordleError
from treegen.jobs.progress import Reporter
from treegen.project.exporting import export_files, marks_of, preview_files
from treegen.project.guarding import outputs_of
from treegen.project.plans import ExportPlan, Project, TreePlan, about
from treegen.project.renewing import is_current, renew, saved_tree
from treegen.tree.files import check_can_make, write_together
from treegen.tree.ownership import refusal

# It is entered only if there is work to do, since showing progress loads the solver.
Watcher = Callable[[], AbstractContextManager[Reporter | None]]


class TreeChange(NamedTuple):
    """A tree that was made. `before` is None if its file was missing or damaged."""

    path: Path
    before: Tree | None
    after: Tree


class Survey(NamedTuple):
    """The project's `saved` trees that open, the plans to carry out, and what makes them due."""

    saved: dict[Path, Tree]
    trees: list[TreePlan]
    exports: list[ExportPlan]
    stale: list[Path]


def survey(project: Project) -> Survey:
    found = Survey({}, [], [], [])
    for plan in project.trees:
        if tree := saved_tree(plan.output):
            found.saved[plan.output] = tree
        with about(plan.output):
            if not is_current(plan, tree):
                found.trees.append(plan)
                found.stale.append(plan.output)
    for export in project.exports:
        awaits_tree = any(plan.output in export.trees for plan in found.trees)
        stale = [export.output] if awaits_tree else _differing(preview_files(export, found.saved))
        if stale:
            found.exports.append(export)
            found.stale.extend(stale)
    return found


def refresh(found: Survey, watch: Watcher) -> tuple[list[TreeChange], list[Path]]:
    """Return the trees that were made, and the files that were written."""
    for path, _ in outputs_of(found.trees, found.exports):
        check_can_make(path)
    earlier = _earlier_bare_files(found.exports, found.saved)

    changes: list[TreeChange] = []
    files: dict[Path, bytes] = {}
    with watch() as progress:
        for plan in found.trees:
            before = found.saved.get(plan.output)
            with about(plan.output):
                after = Tree(bytes(renew(plan, before, progress)), str(plan.output))
            changes.append(TreeChange(plan.output, before, after))
        trees = found.saved | {change.path: change.after for change in changes}
        for export in found.exports:
            files |= export_files(export, trees)

    files = _differing(files)
    for path in files.keys() & earlier.keys():
        if path.exists() and not _is_start_of(path, earlier[path], files[path]):
            raise refusal(path, "it is not what treegen wrote from the old tree")
    # The trees go last. If a kill leaves some files behind, the old trees still vouch for them.
    made = {change.path: bytes(change.after) for change in changes}
    write_together(files | made)
    return changes, [*made, *files]


def _earlier_bare_files(
    exports: Iterable[ExportPlan], old_trees: Mapping[Path, Tree]
) -> dict[Path, bytes]:
    """A file with no mark is known as ours by being what the old tree gives."""
    earlier: dict[Path, bytes] = {}
    for export in exports:
        if bare := [path for path, mark in marks_of(export).items() if not mark]:
            earlier |= dict.fromkeys(bare, b"")
            with suppress(WordleError):  # the old tree is gone, or does not suit the options
                files = preview_files(export, old_trees)
                earlier |= {path: files[path] for path in bare}
    return earlier


def _differing(files: Mapping[Path, bytes]) -> dict[Path, bytes]:
    return {
        path: data
        for path, data in files.items()
        if not (path.is_file() and data in _readings(path))
    }


def _is_start_of(path: Path, *wholes: bytes) -> bool:
    return any(whole.startswith(data) for data in _readings(path) for whole in wholes)


def _readings(path: Path) -> tuple[bytes, bytes]:
    """On Windows, Git checks a text file out with other line ends than it was written with."""
    data = path.read_bytes()
    return data, data.replace(b"\r\n", b"\n")
