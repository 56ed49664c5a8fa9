"""The files of a project's exports, as they would be written now."""

import inspect
import logging
import os
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from lookup import InputError, Tree, load
from treegen.export import formats
from treegen.export.arduino import SKETCH_MARKS
from treegen.export.npm import PACKAGE_MARKS
from treegen.export.site import SITE_MARKS
from treegen.jobs.progress import notices
from treegen.project.plans import ExportPlan, about

Result = TypeVar("Result")

# Each function writes a folder. A file there that has no mark is the user's to edit.
_FOLDERS: dict[str, tuple[Callable[..., None], Mapping[str, bytes]]] = {
    "site": (formats.export_site, SITE_MARKS),
    "npm": (formats.export_package, PACKAGE_MARKS),
    "arduino": (formats.export_sketch, SKETCH_MARKS),
}
# The other formats are bare data, with no room for a mark.
_MARKS = {
    "html": SITE_MARKS["index.html"],
    "c": SKETCH_MARKS["wordle.h"],
    "bin": b"WRDL\x01",
    "micropython": b"written by `treegen export --format micropython`",
    "js": b"// Written by treegen.",
    "json": b' "format": "wordle-strategy",',
    "dot": b"rankdir=LR; nodesep=0.12;",
}


def check_export(plan: ExportPlan) -> None:
    """Raise InputError for an option that does not suit the format, before any tree is built."""
    _call(formats.check_options, format=plan.format, also=plan.trees[1:], **plan.options)


def marks_of(plan: ExportPlan) -> dict[Path, bytes]:
    """Return each file that the export may replace, with its mark. Bare data has an empty one."""
    if plan.format in _FOLDERS:
        return {plan.output / name: mark for name, mark in _FOLDERS[plan.format][1].items()}
    nodes = plan.options.get("nodes")
    return {plan.output: _MARKS.get(plan.format, b""), **({nodes: b""} if nodes else {})}


def export_files(plan: ExportPlan, own: Mapping[Any, Tree]) -> dict[Path, bytes]:
    """Return the export's files, without those that are the user's to edit and are there already.

    `own` has the project's trees, which may not be saved yet.
    """
    with about(plan.output), TemporaryDirectory() as scratch:
        trees = [own.get(each) or load(each) for each in plan.trees]
        if plan.options.get("mode") not in (None, mode := trees[0].recipe["mode"]):
            raise InputError(
                f"Its tree is for {mode} mode. Leave out `mode`, or give another tree."
            )
        options = {"tree": trees[0], "also": trees[1:], "trees": trees, **plan.options}
        write = _folder if plan.format in _FOLDERS else _single_file
        return write(plan, options, Path(scratch))


def preview_files(plan: ExportPlan, own: Mapping[Any, Tree]) -> dict[Path, bytes]:
    """As `export_files`, for files that will only be compared, so without the export's notices."""
    thread = threading.get_ident()

    def is_from_another_thread(record: logging.LogRecord) -> bool:
        return record.thread != thread

    notices.addFilter(is_from_another_thread)
    try:
        return export_files(plan, own)
    finally:
        notices.removeFilter(is_from_another_thread)


def _folder(plan: ExportPlan, options: dict[str, Any], scratch: Path) -> dict[Path, bytes]:
    write, marks = _FOLDERS[plan.format]
    folder = scratch / plan.output.resolve().name  # a sketch is named after its folder
    _call(write, folder=folder, replacing=plan.output, **options)
    found = (file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())
    names = dict.fromkeys([*marks, *sorted(found)])  # the marks have the order in which to write
    return {
        plan.output / name: (folder / name).read_bytes()
        for name in names
        if name in marks or not os.path.lexists(plan.output / name)
    }


def _single_file(plan: ExportPlan, options: dict[str, Any], scratch: Path) -> dict[Path, bytes]:
    if nodes := options.get("nodes"):
        options["nodes"] = scratch / nodes.name
    if plan.format == "bin":
        data = _call(formats.export_binary, **options)
    else:
        data = _call(formats.export_tree, format=plan.format, **options).encode()
    return {plan.output: data} | ({nodes: options["nodes"].read_bytes()} if nodes else {})


def _call(function: Callable[..., Result], **options: Any) -> Result:
    """Give `function` the options that it takes. `check_export` refuses any other that is set."""
    taken = inspect.signature(function).parameters
    return function(**{name: value for name, value in options.items() if name in taken})
