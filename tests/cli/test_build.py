"""`treegen build`."""

import pytest

from tests.lookup.trees import VERSION_1
from treegen import load, load_game
from treegen.jobs import runner

WORDS = load_game("original").answers.words[::40]
SMALL = ["--answers", "words.txt", "--guesses", "words.txt"]


@pytest.fixture(autouse=True)
def word_files(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(WORDS))
    (tmp_path / "empty.txt").write_text("")


def won(file):
    return {path[-1] for path in load(file).paths()}


def test_the_main_job(treegen, run_here):
    out = treegen("build", "--answers", "original", "--opener", "salet", "-o", "salet.tree").out
    assert out.splitlines()[0] == (
        "salet wins all 2,315 answers in 7,920 guesses (3.421 a game, 5 at most). "
        "Proven best for this opener."
    )
    assert "10,657 other accepted words may be lost" in out
    assert run_here("lookup", "--tree", "salet.tree", "bbbbb").out.split()[0] == "courd"


@pytest.mark.parametrize(
    ("options", "proven"),
    [
        ([], True),
        (["--width", "all"], True),
        (["--width", 2], False),
        (["--strategy", "entropy"], False),
    ],
)
def test_only_a_proof_is_called_one(treegen, options, proven):
    assert ("Proven" in treegen("build", *SMALL, *options).out) == proven
    assert load("wordle.tree").stats["proven"] == proven


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--answers", "missing.txt"], "missing.txt"),
        (["--answers", "empty.txt"], "empty.txt"),
        (["--opener", "zzzzz"], "not an accepted word"),
        (["--opener", "cat"], "5 letters"),
        (["--opener", "salet,crony,jumpy"], "one word, or two"),
        (["--opener", "salet,SALET"], "twice"),
        (["--opener", WORDS[0], "--never-play", "words.txt"], "never-play"),
        (["--never-play", "missing.txt"], "missing.txt"),
        (["--width", "0"], "--width"),
        (["--width", "wide"], "--width"),
        (["--max-guesses", "0"], "--max-guesses"),
        (["--cover-within", "0"], "--cover-within"),
        (["--jobs", "0"], "--jobs"),
        (["--add", "toolong"], "toolong"),
        (["--from", "words.txt"], "words.txt"),
        (["--from", "original", "--opener", "crate"], "opener stays salet"),
        (["--from", "original", "--fold"], "spelling stays"),
        (["-o", "missing/new.tree"], "missing"),
    ],
)
def test_bad_input_stops_before_any_search(treegen, tmp_path, monkeypatch, options, cause):
    monkeypatch.setattr(runner, "Solver", lambda *_: pytest.fail("the search began"))
    (tmp_path / "wordle.tree").write_bytes(VERSION_1.read_bytes())
    output = treegen("build", *options, code=2)
    assert cause in output.err
    assert not output.out
    assert (tmp_path / "wordle.tree").read_bytes() == VERSION_1.read_bytes()


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        (["--max-guesses", 2], "Proven: no tree from any opener wins every answer within 2"),
        (["--max-guesses", 2, "--strategy", "positional"], "though one may exist"),
    ],
)
def test_no_tree_exits_1_and_leaves_the_old_one(treegen, tmp_path, options, verdict):
    (tmp_path / "wordle.tree").write_bytes(VERSION_1.read_bytes())
    assert verdict in treegen("build", *SMALL, *options, code=1).err
    assert (tmp_path / "wordle.tree").read_bytes() == VERSION_1.read_bytes()


def test_a_tree_is_changed_in_place(treegen, tmp_path):
    treegen("build", *SMALL, "--mode", "hard", "-o", "my.tree")
    opener = load("my.tree").root.word
    in_place = ["build", "--from", "my.tree", "-o", "my.tree"]

    treegen(*in_place, "--add", "QAJAQ,zoeal", "--remove", WORDS[0])
    assert won("my.tree") == {*WORDS[1:], "qajaq", "zoeal"}
    (tmp_path / "gone.txt").write_text("qajaq\ngizmo\n")
    assert "not among the answers: gizmo" in treegen(*in_place, "--remove", "gone.txt").err
    assert won("my.tree") == {*WORDS[1:], "zoeal"}
    treegen(*in_place, "--answers", "words.txt")
    assert won("my.tree") == set(WORDS)

    tree = load("my.tree")
    assert (tree.root.word, tree.recipe["mode"]) == (opener, "hard")
    assert tree.recipe["guesses"]["size"] == len(WORDS)  # the added words left the only list
    treegen("verify", "my.tree")


@pytest.mark.slow
def test_the_compiled_search_is_kept_on_disk(run, tmp_path):
    """A recursive kernel can compile well, and still crash when it is loaded."""
    cache = {"NUMBA_CACHE_DIR": str(tmp_path / "compiled")}
    cold, warm = (
        run("treegen", "build", *SMALL, "-o", name, env=cache)
        for name in ("cold.tree", "warm.tree")
    )
    assert (cold.compiled, warm.compiled) == (True, False)
    assert (tmp_path / "cold.tree").read_bytes() == (tmp_path / "warm.tree").read_bytes()


def test_the_cover_search_loads_from_disk(treegen, run, tmp_path):
    cover = ["build", *SMALL, "--remove", ",".join(WORDS[::2]), "--cover-within", 4]
    assert "It also wins all 29 other accepted words" in treegen(*cover).out
    assert not run("treegen", *cover, "-o", "again.tree").compiled
    assert (tmp_path / "again.tree").read_bytes() == (tmp_path / "wordle.tree").read_bytes()
