"""The files of a project's exports, as they would be written now."""

import logging
import os
import threading
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lookup import InputError, Tree, load
from treegen.export.arduino import SKETCH_MARKS
from treegen.export.formats import FOLDER_FORMATS, call_with, check_options, export_as
from treegen.export.npm import PACKAGE_MARKS
from treegen.export.site import SITE_MARKS
from treegen.jobs.progress import notices
from treegen.project.plans import ExportPlan, about

# A file in a folder that has no mark is the user's to edit.
_FOLDER_MARKS = {"site": SITE_MARKS, "npm": PACKAGE_MARKS, "arduino": SKETCH_MARKS}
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
    call_with(check_options, format=plan.format, also=plan.trees[1:], **plan.options)


def marks_of(plan: ExportPlan) -> dict[Path, bytes]:
    """Return each file that the export may replace, with its mark. Bare data has an empty one."""
    if plan.format in FOLDER_FORMATS:
        return {plan.output / name: mark for name, mark in _FOLDER_MARKS[plan.format].items()}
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
        write = _folder if plan.format in FOLDER_FORMATS else _single_file
        return write(plan, trees, Path(scratch))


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


def _folder(plan: ExportPlan, trees: list[Tree], scratch: Path) -> dict[Path, bytes]:
    marks = _FOLDER_MARKS[plan.format]
    folder = scratch / plan.output.resolve().name  # a sketch is named after its folder
    export_as(plan.format, trees, folder=folder, replacing=plan.output, **plan.options)
    found = (file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())
    names = dict.fromkeys([*marks, *sorted(found)])  # the marks have the order in which to write
    return {
        plan.output / name: (folder / name).read_bytes()
        for name in names
        if name in marks or not os.path.lexists(plan.output / name)
    }


def _single_file(plan: ExportPlan, trees: list[Tree], scratch: Path) -> dict[Path, bytes]:
    options = dict(plan.options)
    if nodes := options.get("nodes"):
        options["nodes"] = scratch / nodes.name
    data = export_as(plan.format, trees, **options)
    return {plan.output: data} | ({nodes: options["nodes"].read_bytes()} if nodes else {})
