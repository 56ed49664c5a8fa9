"""No command replaces a file that it did not write, unless the user named that very file."""

import zipfile
from pathlib import Path

import pytest

from tests.lookup.trees import VERSION_1
from treegen import load
from treegen.builder import building
from treegen.export.site import SITE_MARKS

BUILD = "build --answers nerdle-mini --opener 4*7=28"
SITE, SKETCH = (f"export original --format {format} -o out" for format in ("site", "arduino"))
CHOSEN_NAMES = [
    (BUILD, "wordle.tree"),
    (SKETCH, "out/wordle.h"),
    *((SITE, f"out/{name}") for name in SITE_MARKS),
]


@pytest.fixture(autouse=True)
def out(tmp_path):
    (tmp_path / "out").mkdir()


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(("command", "name"), CHOSEN_NAMES)
@pytest.mark.parametrize(
    "make",
    [lambda path: path.write_text("My own work"), Path.mkdir, lambda path: path.symlink_to("gone")],
    ids=["file", "folder", "broken link"],
)
def test_nothing_is_searched_or_written(treegen, monkeypatch, command, name, make):
    monkeypatch.delattr(building, "build")
    make(Path(name))
    before = contents()
    assert f"Will not replace {Path(name)}: " in treegen(*command.split(), code=2).err
    assert contents() == before


def test_a_link_to_one_of_our_files_is_not_followed(treegen):
    Path("best.tree").write_bytes(VERSION_1.read_bytes())
    Path("wordle.tree").symlink_to("best.tree")
    assert "it is a link" in treegen(*BUILD.split(), code=2).err
    assert Path("best.tree").read_bytes() == VERSION_1.read_bytes()


def test_a_file_that_is_named_is_replaced(treegen):
    Path("wordle.tree").write_text("My own work")
    treegen(*BUILD.split(), "-o", "wordle.tree")
    assert load("wordle.tree").root.word == "4*7=28"


def test_so_is_an_earlier_tree_at_the_default_name(treegen):
    Path("wordle.tree").write_bytes(VERSION_1.read_bytes())
    treegen(*BUILD.split())
    assert load("wordle.tree").root.word == "4*7=28"


@pytest.mark.parametrize("command", [SITE, f"{SKETCH} --name solver"])
def test_every_file_that_we_write_is_known_again(treegen, command):
    treegen(*command.split())
    first = contents()
    treegen(*command.replace("original", "primel").split())
    assert contents() != first
    treegen(*command.split())
    assert contents() == first


@pytest.mark.parametrize("command", [SITE, SKETCH])
def test_the_files_of_an_earlier_release_are_replaced(treegen, command):
    treegen(*command.split())
    fresh = {path: data for path, data in contents().items() if data}
    with zipfile.ZipFile(VERSION_1.with_name("exported-v2.zip")) as released:
        released.extractall("out")
    treegen(*command.split())
    assert {path: path.read_bytes() for path in fresh} == fresh


def test_a_sketch_keeps_the_users_files_and_links(treegen):
    Path("out/out.ino").write_text("// My own work")
    Path("out/README.md").symlink_to("gone")
    assert treegen(*SKETCH.split()).err.count("as it is") == 2
    assert Path("out/out.ino").read_text() == "// My own work"
    assert not Path("out/gone").exists() and Path("out/wordle.h").exists()
