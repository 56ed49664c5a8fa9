"""Which edits make a kernel compile again."""

import re
from pathlib import Path

import pytest

from treegen import kernels
from treegen.kernels.native.sources import fingerprint

SOURCE = '''
from typing import NamedTuple

import numpy as np

from treegen.kernels.compiling import inner, kernel, recursive

LIMIT, TABLE, UNUSED = 10, np.arange(5000), 20

def left():
    """Plain Python, with the same name as a field."""

class Pair(NamedTuple):
    left: int
    right: int = 30

@recursive
def deepest(number, step=40) -> int:
    return deepest(number - step) if number > LIMIT else TABLE[number]

@inner
def middle(number):
    return Pair(deepest(number)).left + 50

@kernel
def first(number):
    return middle(number)  # remark

@kernel
def second(number):
    return number + UNUSED + 60
'''
modules = []  # kept, so that no two of their functions get the same address


def fingerprint_of(source):
    modules.append(names := {"__name__": "edited"})
    exec(source, names)
    return fingerprint(names["first"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("= 10,", "= 11,"),
        ("= 10,", "= 10.0,"),
        ("np.arange(5000)", "np.arange(5000) + (np.arange(5000) == 2500)"),
        ("= 30", "= 31"),
        ("left: int\n    right", "right: int\n    left"),
        ("=40", "=41"),
        ("+ 50", "- 50"),
        ("+ 50", "+ 51"),
        (".left", ".right"),
        ("-> int", "-> float"),
    ],
)
def test_an_edit_to_anything_that_a_kernel_reaches_counts(old, new):
    assert fingerprint_of(SOURCE.replace(old, new)) != fingerprint_of(SOURCE)


@pytest.mark.parametrize(("old", "new"), [(", 20", ", 21"), ("60", "61"), ("# remark", "\n\n")])
def test_other_edits_do_not(old, new):
    assert old in SOURCE
    assert fingerprint_of(SOURCE.replace(old, new)) == fingerprint_of(SOURCE)


def test_compiled_functions_are_imported_by_name():
    """A fingerprint does not follow `module.function`."""
    folder = Path(kernels.__file__).parent
    sources = {path.stem: path.read_text("utf-8") for path in folder.glob("*.py")}
    imports = re.findall(r"from treegen\.kernels import (.+)", "\n".join(sources.values()))
    imported = set(", ".join(imports).split(", "))
    assert "lanes" in imported
    assert not [name for name in imported if re.search("@(inner|recursive|kernel)", sources[name])]
