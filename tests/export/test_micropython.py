"""The MicroPython module, on the real interpreter."""

import pytest

import lookup
from tests.export import rigs
from tests.export.rigs import FIRMWARE, run_micropython, write_module
from tests.export.samples import WORDS, games_of, sample
from treegen.export.formats import export_tree

PLAY_ALL = (FIRMWARE / "play_all.py").read_text("utf-8")


@pytest.mark.slow
def test_every_accepted_word_is_played_from_a_file_in_a_32_kb_heap(tmp_path):
    tree = lookup.load("nyt")
    write_module(tmp_path, tree, from_file=True)
    assert sorted(run_micropython(tmp_path, PLAY_ALL).stdout.splitlines()) == games_of(tree)


@pytest.mark.parametrize("from_file", [False, True])
@pytest.mark.parametrize("name", WORDS)
def test_other_lengths_and_alphabets(tmp_path, name, from_file):
    tree = sample(name)[1]
    write_module(tmp_path, tree, from_file)
    played = run_micropython(tmp_path, PLAY_ALL, heap="128K").stdout
    assert sorted(played.splitlines()) == games_of(tree)


def test_the_module_compiles_for_freezing_and_then_needs_no_other_file(tmp_path):
    tree = lookup.load("original")
    write_module(tmp_path, tree, from_file=False)
    rigs.call(tmp_path, "mpy-cross", "-msmall-int-bits=31", "wordle.py")
    (tmp_path / "wordle.py").unlink()
    assert sorted(run_micropython(tmp_path, PLAY_ALL).stdout.splitlines()) == games_of(tree)


def test_each_position_is_described_as_lookup_describes_it():
    tree, module = lookup.load("nyt"), {"__name__": "wordle"}
    exec(export_tree(tree, "micropython"), module)
    pending = [(tree.walk("bbbbb"), module["follow"](module["start"](), "0.-_X"))]
    for node, number in pending:
        assert module["word"](number) == node.word
        assert (module["is_probe"](number), module["is_listed"](number)) == (
            node.probe,
            node.listed,
        )
        assert module["candidate_count"](number) == node.candidate_count
        assert module["left_count"](number) == node.candidate_count + node.other_count
        assert sorted(module["words_left"](number, True)) == node.candidates()
        assert module["follow"](number, "ggggy") is None
        pending += [
            (child, module["follow"](number, key)) for key, child in node.children().items()
        ]
    assert len(pending) > 500


def test_a_game_at_the_prompt(tmp_path):
    tree = lookup.load("original")
    write_module(tmp_path, tree, from_file=True)
    typed = "what?\nggggy\nBBBBB\nggggg\n"
    shown = run_micropython(
        tmp_path, (rigs.EXAMPLES / "play.py").read_text("utf-8"), stdin=typed
    ).stdout
    second = tree.walk("bbbbb")
    assert shown.count(f"Play {tree.root.word} (2315 left).") == 3
    assert f"Play {second.word} ({second.candidate_count} left)." in shown
    assert "Type b, y or g" in shown and "No word fits" in shown and shown.endswith("Won!\n")


def test_the_node_file_is_found_beside_the_module_whatever_it_is_called(tmp_path):
    tree, library = sample("german")[1], tmp_path / "lib"
    library.mkdir()
    module = export_tree(tree, "micropython", nodes=library / "it's größer.bin")
    (library / "wordle.py").write_text(module, "utf-8")
    script = "import sys; sys.path.append('lib'); import wordle; print(wordle.word(0))"
    assert run_micropython(tmp_path, script).stdout == f"{tree.root.word}\n"


def test_a_stale_or_missing_node_file_is_refused(tmp_path):
    write_module(tmp_path, sample("german")[1], from_file=True)
    export_tree(sample("spanish")[1], "micropython", nodes=tmp_path / "wordle.bin")
    assert "another export" in run_micropython(tmp_path, "import wordle", check=False).stdout
    (tmp_path / "wordle.bin").unlink()
    assert "is missing" in run_micropython(tmp_path, "import wordle", check=False).stdout
