import io
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import msgpack
import pytest

import lookup
from lookup.cli import main
from tests.lookup.trees import VERSION_1
from tests.support import naive_tree
from treegen import load_game, save

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
LOOKUP = [sys.executable, "-m", "lookup", "--tree", VERSION_1]
STATS = [sys.executable, "-m", "treegen", "stats", VERSION_1]


@pytest.fixture
def ask(monkeypatch, capsys):
    def ask(*arguments, typed="", code=0, tree=VERSION_1):
        monkeypatch.setattr(sys, "argv", ["lookup", "--tree", str(tree), *arguments])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stop:
            main()
        output = capsys.readouterr()
        assert stop.value.code == code, output
        return output

    return ask


@pytest.mark.parametrize(
    ("clues", "word"),
    [
        ([], "crane"),
        (["bbbbb"], "sloth"),
        (["-----", "-y---"], "pupil"),
        (["-g-gg", "--list"], "brine"),
        (["--", "----y"], "sueño"),
        (["bgbgg", "ggggg"], "brine"),
        (["b", "g", "b", "g", "g"], "brine"),
        (["crane:", "bgbgg"], "brine"),
        (["Wordle 1,234 3/6\n\n⬛⬛⬛⬛⬛\n⬛🟨⬛⬛⬛"], "pupil"),
        (["Wordle", "1,234", "3/6", "⬛⬛⬛⬛⬛", "⬛🟨⬛⬛⬛"], "pupil"),
    ],
)
def test_the_next_word_is_alone_on_the_first_line(ask, clues, word):
    output = ask(*clues)
    assert (output.out.splitlines()[0], output.err) == (word, "")


def test_two_dashes_are_a_clue_in_a_game_of_two_letters(ask, tmp_path):
    save(naive_tree(load_game(["an", "of"])), tmp_path / "two.tree")
    assert ask("--", tree=tmp_path / "two.tree").out.split()[0] == "an"


def test_a_bare_word_is_echoed_and_the_words_left_are_told_apart(ask):
    output = ask("crane", "--list")
    assert output.err == "crane, all grey\n"
    word, status, *listing = output.out.splitlines()
    assert word == "sloth"
    assert status.startswith("3 candidates and 1 other word left; at most 2 guesses to go.")
    assert "probe" in status
    assert listing == ["Candidates:", " humid moist pupil", "Other words:", " doubt"]
    assert "not a listed answer" in ask("bbbby").out


def test_json(ask):
    assert json.loads(ask("bbbbb", "--json", "--list").out) == {
        "word": "sloth",
        "candidates": 3,
        "others": 1,
        "words_left": 4,
        "guesses_left": 2,
        "probe": True,
        "listed": False,
        "won": False,
        "candidate_words": ["humid", "moist", "pupil"],
        "other_words": ["doubt"],
    }


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["ggbgg"], 1, "One tile away: bgbgg (then brine)"),
        (["sloth:bbbbb"], 1, "the tree plays crane"),
        (["bbb"], 2, "Cannot read the clue 'bbb'"),
        (["bbb", "⬛⬛⬛⬛⬛"], 2, "Cannot read the clue 'bbb'"),
        (["--lsit"], 2, "no option '--lsit'"),
        (["--tree"], 2, "--tree needs a tree file"),
        (["--mode"], 2, "--mode needs one of: normal, hard, strict"),
        (["--mode", "easy"], 2, "There is no mode 'easy'. Choose from normal, hard, strict"),
        (["--mode=strict"], 2, "Leave out --mode"),
        (["--tree=absent.tree"], 2, "Cannot read the tree absent.tree"),
    ],
)
def test_refusals_print_no_word(ask, arguments, code, message):
    output = ask(*arguments, code=code)
    assert output.out == ""
    assert message in output.err


@pytest.mark.parametrize(
    ("variable", "arguments", "name"),
    [
        ("", [], "daily"),
        ("", ["--mode", "normal"], "daily"),
        ("", ["--mode", "hard"], "daily-hard"),
        ("nyt", [], "nyt"),
        ("nyt", ["--mode=hard"], "nyt-hard"),
        ("nyt", ["--tree", "daily-hard"], "daily-hard"),
        ("", ["--tree", "nyt-hard", "--mode", "normal"], "nyt"),
    ],
)
def test_which_tree_is_played(run_here, monkeypatch, variable, arguments, name):
    monkeypatch.setenv("WORDLE_TREE", variable)
    played = run_here("lookup", *arguments, "bbbbb", "--list")
    assert played == run_here("lookup", "--tree", name, "bbbbb", "--list")
    assert played.out.split()[0] == lookup.load(name).next_word("bbbbb")


def test_with_chances_or_no_listed_answer_every_word_left_is_a_candidate(ask):
    assert "\n14,855 candidates left;" in ask(tree="daily").out
    assert ask("bbbby", "--list").out.splitlines()[1].startswith("1 candidate left;")
    position = json.loads(ask("--json", tree="daily").out)
    assert position["candidates"] == lookup.load("daily").stats["answers"]
    assert position["words_left"] == 14_855


@pytest.mark.parametrize("name", ["daily-hard", "nyt-hard"])
def test_the_risk_is_stated_where_a_game_starts(ask, name):
    tree = lookup.load(name)
    risk = f"This tree loses {sum(len(path) > 6 for path in tree.paths()):,} of 14,855 words"
    for arguments in [], ["--json"], ["-i"], ["-i", "bbbbb"]:
        out, err = ask(*arguments, tree=name)
        assert err.startswith(risk) and "loses" not in out
    assert ask("bbbbb", tree=name).err == ask(tree="daily").err == ""


def test_help_and_version(ask):
    assert "lookup bbbbb --list" in ask("--help").out
    assert ask("--version").out.startswith("lookup 1.")


def test_a_game_at_the_prompt(ask):
    typed = "undo\nbgbgg\nUNDO\nnonsense\nyyyyy\nWordle 9 3/6\n\n⬛⬛⬛⬛⬛\nlist\nnew\n"
    output = ask("-i", "--json", typed=typed + "bbbbb, bybbb\nu\nbbbby\nggggg\nundo\n")
    words = [json.loads(line)["word"] for line in output.out.splitlines()]
    assert " ".join(words) == "crane brine crane sloth sloth crane pupil sloth humid humid"
    undo, malformed, off_tree = output.err.splitlines()
    assert "nothing to undo" in undo and "'nonsense'" in malformed and "yyyyy" in off_tree


@pytest.mark.parametrize("ending", ["", "quit\nbbbbb\n"])
def test_the_prompt_goes_on_from_given_clues_until_the_input_ends(ask, ending):
    assert ask("bbbbb", "-i", typed="undo\n" + ending).out.splitlines()[::2] == ["sloth", "crane"]


def test_ctrl_c_at_the_prompt_exits_130():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [*LOOKUP, "-i"],
        **pipes,
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline() == b"crane\n"
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")


def test_an_ascii_locale_keeps_every_letter(run):
    for arguments, stdin in (["⬛⬛⬛⬛🟨"], ""), (["-i"], "⬛⬛⬛⬛🟨\n"):
        done = run("lookup", "--tree", VERSION_1, *arguments, stdin=stdin, env=ASCII)
        assert "sueño" in done.stdout.splitlines()
    assert run("treegen", "stats", VERSION_1, env=ASCII).stdout.isascii()


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", [LOOKUP, STATS], ids=["lookup", "treegen"])
class TestUnwritableOutput:
    def outcome(self, command, unbuffered, stdout):
        env = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
        done = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, env=env)
        return done.returncode, done.stderr

    def test_a_closed_pipe_is_no_error(self, command, unbuffered):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "wb") as pipe:
            assert self.outcome(command, unbuffered, pipe) == (0, "")

    @pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
    def test_a_full_disk_is_one_message(self, command, unbuffered):
        with open("/dev/full", "wb") as full:
            code, message = self.outcome(command, unbuffered, full)
        assert (code, message) == (2, "Cannot use the input or output: No space left on device.\n")


def test_with_no_standard_streams_at_all():
    done = subprocess.run([*LOOKUP, "-i", "crane"], preexec_fn=lambda: os.closerange(0, 3))
    assert done.returncode == 0


@pytest.mark.parametrize("pure_python", ["", "1"])
def test_a_copy_runs_with_msgpack_alone(tmp_path, pure_python):
    for package in lookup, msgpack:
        shutil.copytree(Path(package.__file__).parent, tmp_path / package.__name__)
    (tmp_path / "lookup" / "trees").mkdir(exist_ok=True)
    shutil.copy(VERSION_1, tmp_path / "lookup" / "trees" / "daily.tree")
    env = {**os.environ, "PYTHONPATH": "", "MSGPACK_PUREPYTHON": pure_python}
    for argument, start in ("bbbbb", "sloth\n"), ("--version", "lookup (a copy)"):
        command = [sys.executable, "-S", "-m", "lookup", argument]  # -S hides every other package
        assert subprocess.check_output(command, cwd=tmp_path, env=env, text=True).startswith(start)


@pytest.mark.parametrize("clue", ["bbbbb", ".....", "⬛⬛⬛⬛⬛", "--tree=daily-hard"])
def test_a_move_imports_nothing_slow(run, clue):
    done = run("lookup", "--tree", VERSION_1, clue, env={"PYTHONPROFILEIMPORTTIME": "1"})
    after_start = done.stderr.partition("| site\n")[2]
    imported = {line.rpartition("|")[2].strip() for line in after_start.splitlines()}
    assert "msgpack" in imported
    assert not imported & {"re", "typing", "hashlib"}
    assert not imported & {"numpy", "numba", "typer", "treegen", "dataclasses", "json", "argparse"}
