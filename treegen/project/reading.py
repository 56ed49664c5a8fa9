"""Reads a project file, and the lists that it names. See docs/builder/projects.md."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from lookup import InputError
from lookup.tree import shipped_trees, twin
from treegen.cli import build, export
from treegen.cli.options import HistoryGameOptions, LimitOptions, LongOptions, SearchOptions
from treegen.game.changing import with_edits
from treegen.jobs.checkpoint import check_apart
from treegen.project.exporting import check_export
from treegen.project.keys import files_in, keys_of, read_options, unknown_key
from treegen.project.plans import ExportPlan, Project, TreePlan, about
from treegen.readers.textfile import read_text
from treegen.tree.files import same_file

DEFAULT_FILE = "treegen.toml"

_MAX_BYTES = 1 << 20
_NOT_FOR_PROJECTS = ("source", "as_json", "quiet")  # --from, and what `build` prints

Group = TypeVar("Group", HistoryGameOptions, SearchOptions, LimitOptions, LongOptions)


def read_project(file: Path) -> Project:
    if not os.path.lexists(file):
        raise InputError(
            f"There is no project file {file}. Write one, name another with --config, or for the "
            "Times's game run `treegen update HISTORY -o FOLDER`."
        )
    text, folder = read_text(file, _MAX_BYTES), file.parent
    with about(file):
        tree_tables, export_tables = _tables(text)

    # Every key is checked before any list is read.
    tree_keys, export_keys = keys_of(build.command, _NOT_FOR_PROJECTS), keys_of(export.command)
    wanted, exports = {}, []
    for number, table in enumerate(tree_tables, 1):
        with about(place := f"{file}, tree {number}"):
            wanted[place] = _with(read_options(table, tree_keys, folder), "output")
    outputs = [options["output"] for options in wanted.values()]
    for number, table in enumerate(export_tables, 1):
        with about(f"{file}, export {number}"):
            options = _with(read_options(table, export_keys, folder), "tree", "format", "output")
            exports.append(_export_plan(options, outputs, folder))

    trees = []
    notes: list[str] = []
    inputs: list[Path | str] = [file]
    for place, options in wanted.items():
        with about(place):
            plan, edit_notes = _tree_plan(options)
        trees.append(plan)
        notes += *plan.game.notes, *edit_notes
        inputs += files_in({**options, "output": None})
    inputs += (tree for each in exports for tree in each.trees if tree not in outputs)
    return Project(folder, trees, exports, inputs, list(dict.fromkeys(notes)))


def _tables(text: str) -> list[list[dict[str, Any]]]:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f'This is not valid TOML: {error}. Write each option as key = "value", and / in paths.'
        ) from None
    kinds = ["trees", "exports"]
    for key, value in document.items():
        if key not in kinds:
            raise unknown_key(key, kinds)
        if not (isinstance(value, list) and all(isinstance(each, dict) for each in value)):
            raise InputError(f"Begin each of the {key} with the line [[{key}]].")
    if not any(document.values()):
        raise InputError("It lists nothing to make. Add a [[trees]] table with an `output`.")
    return [document.get(kind, []) for kind in kinds]


def _with(options: dict[str, Any], *needed: str) -> dict[str, Any]:
    for name in needed:
        if options[name] is None:
            raise InputError(f'It has no `{name}`. Add a line {name} = "...".')
    return options


def _tree_plan(options: Mapping[str, Any]) -> tuple[TreePlan, list[str]]:
    def group(kind: type[Group]) -> Group:
        return kind(**{field.name: options[field.name] for field in fields(kind)})

    check_apart(options["checkpoint"], options["output"])
    edits = ([str(each) for each in options[name] or ()] for name in ("add", "remove"))
    game, notes = with_edits(group(HistoryGameOptions).load(), *edits)
    given = {**group(SearchOptions).given(), **group(LimitOptions).given()}
    running = {"jobs": given.pop("jobs", None), **vars(group(LongOptions))}
    if options["opener"] is not None:
        given["opener"] = options["opener"]
    return TreePlan(options["output"], game, given, running), notes


def _export_plan(options: dict[str, Any], outputs: list[Path], folder: Path) -> ExportPlan:
    def find(path: Path, mode: str | None = None) -> Path | str:
        """One of the project's trees, however it is spelt; or another file; or a shipped tree."""
        if own := [output for output in outputs if same_file(output, path)]:
            return own[0]
        if os.path.lexists(path):
            return path
        if path.parent == folder and path.name in shipped_trees():
            return twin(path.name, mode)
        raise InputError(
            f"There is no tree {path}. Give the `output` of one of the [[trees]], a tree file, or "
            f"one of {', '.join(shipped_trees())}."
        )

    first = find(options.pop("tree"), options["mode"])
    trees = [first, *map(find, options.pop("also") or ())]
    plan = ExportPlan(options.pop("output"), options.pop("format").value, trees, options)
    check_export(plan)
    return plan
