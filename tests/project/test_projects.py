"""`update` with a project file."""

import errno
import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import treegen as api
from tests.export.browser import installed
from tests.project.projects import (
    contents,
    edit_at_random,
    export,
    files,
    write_project,
    write_words,
)
from tests.support import random_words
from treegen import build, load, load_game, verify
from treegen.builder import building
from treegen.cli.export import FormatName
from treegen.game.rules import feedback
from treegen.project import refreshing

ACCEPTED = random_words(1, 60)
ANSWERS, SPARE = ACCEPTED[::2], ACCEPTED[1]
TREE = {"output": "game.tree", "answers": "answers.txt", "guesses": "accepted.txt"}
EXPORTS = [export("c", "firmware/wordle.h"), export("paths", "games.txt")]
OUTPUTS = ["game.tree", "firmware/wordle.h", "games.txt"]
FAMILY = [f"{letter}ills" for letter in "bdfghkmp"]


@pytest.fixture
def update(treegen):
    write_words("answers.txt", ANSWERS)
    write_words("accepted.txt", ACCEPTED)
    write_project(".", [TREE], EXPORTS)
    return lambda *options, code=0: treegen("update", *options, code=code)


def written(update):
    return json.loads(update("--json").out)["written"]


def add_a_word():
    write_words("answers.txt", [*ANSWERS, SPARE])


def as_flags(table):
    return [
        f"--{key.replace('_', '-')}" + f"={value}" * (value is not True)
        for key, values in table.items()
        for value in (values if isinstance(values, list) else [values])
    ]


def games():
    return {path[-1]: path for path in load("game.tree").paths()}


@pytest.mark.parametrize(
    ("format", "options"),
    [
        *((format.value, {}) for format in FormatName),
        ("c", {"name": "mine", "max-bytes": 200}),
        ("c", {"compact": True}),
        ("bin", {"compact": True}),
        ("dot", {"depth": 3}),
        ("site", {"title": "My game"}),
        ("micropython", {"nodes": "nodes.bin"}),
    ],
)
def test_each_export_is_the_commands_own_and_is_known_again(update, treegen, format, options):
    write_project(".", [TREE], [export(format, "out", **options)])
    update()
    add_a_word()
    update()
    made = contents()
    treegen("export", "game.tree", "--format", format, "-o", "out", *as_flags(options))
    assert contents() == made


def test_it_says_what_changed_for_players(update):
    assert "Built game.tree" in update().out
    before = load("game.tree").stats["mean"]
    write_words("answers.txt", [*ANSWERS[1:], SPARE])
    out = update().out
    assert f"Answers added (1): {SPARE}\n  Answers removed (1): {ANSWERS[0]}\n" in out
    assert f"Mean: {before:.3f} -> {load('game.tree').stats['mean']:.3f}" in out
    assert "The guarantee holds: it still wins every listed answer within 6." in out


def test_it_says_when_the_guarantee_is_lost_and_regained(update):
    Path("history.csv").write_text("2025-01-01,bills\n")
    write_project(".", [{**TREE, "history": "history.csv"}])
    said = []
    for size in 6, 8, 6:
        write_words("answers.txt", FAMILY[:size])
        write_words("accepted.txt", FAMILY[:size])
        said.append(update().out)
        assert written(update) == []
    assert "The guarantee is lost" in said[1] and "This tree loses 2 of 8 words" in said[1]
    assert "it wins every accepted word within 6" in said[2]


def test_a_fresh_checkout_is_up_to_date_and_loads_no_solver(update, tmp_path_factory):
    write_project(".", [TREE], [*EXPORTS, export("site", "site")])
    update()
    clone = tmp_path_factory.mktemp("clone")
    shutil.copytree(".", clone, dirs_exist_ok=True)
    for name in "answers.txt", "treegen.toml", "firmware/wordle.h", "site/index.html":
        (clone / name).write_bytes(Path(name).read_bytes().replace(b"\n", b"\r\n"))
    before = contents(clone)
    command = [sys.executable, "-X", "importtime", "-m", "treegen", "update", "--config"]
    done = subprocess.run([*command, clone / "treegen.toml"], capture_output=True, text=True)
    assert (done.returncode, done.stdout, contents(clone)) == (0, "", before)
    assert "treegen.project" in done.stderr
    assert "treegen.solver" not in done.stderr and "numba" not in done.stderr


def test_only_content_counts(update):
    update()
    Path("renamed.txt").write_text(f"# My words\n{' '.join(reversed(ANSWERS)).upper()}\n")
    write_project(".", [{**TREE, "answers": "renamed.txt", "jobs": 1}], EXPORTS)
    before = files()
    assert update() == ("", "")
    assert files() == before


def test_check_names_what_is_stale_and_writes_nothing(update, monkeypatch):
    def stale():
        before = files(), set(Path().rglob("*"))
        out = update("--check", code=1).out
        assert (files(), set(Path().rglob("*"))) == before
        return [line.removeprefix("Stale: ") for line in out.splitlines()]

    assert stale() == OUTPUTS
    update()
    assert update("--check").out == ""
    Path(OUTPUTS[1]).write_text(Path(OUTPUTS[1]).read_text() + "// An edit\n")
    assert stale() == written(update) == [OUTPUTS[1]]
    add_a_word()
    monkeypatch.delattr(building, "build")
    assert stale() == json.loads(update("--check", "--json", code=1).out)["stale"] == OUTPUTS


@pytest.mark.slow
@pytest.mark.parametrize(
    "option",
    [
        {"mode": "hard"},
        {"max_guesses": 5},
        {"opener": SPARE},
        {"opener": f"{SPARE},{ANSWERS[0]}"},
        {"width": 2},
        {"strategy": "entropy"},
        {"cover-within": 6},
        {"aim": 3, "miss-cost": 5},
        {"never-play": "barred.txt"},
        {"fold": True},
        {"add": [SPARE, "zzzzz"]},
        {"remove": "barred.txt"},
    ],
    ids=str,
)
def test_an_option_takes_effect_when_it_comes_and_when_it_goes(update, treegen, option):
    write_words("barred.txt", ANSWERS[3:5])
    for table in TREE, {**TREE, **option}, TREE:
        write_project(".", [table])
        assert (written(update), written(update)) == (["game.tree"], [])
        made = load("game.tree")
        treegen("build", *as_flags(table), "-o", "fresh.tree")
        fresh = load("fresh.tree")
        assert {**made.recipe, "from": None} == fresh.recipe
        assert not made.stats["proven"] or made.stats["total"] == fresh.stats["total"]


def test_an_opener_that_was_chosen_stays_with_its_branches_until_it_leaves(update):
    write_project(".", [{**TREE, "width": 2}])
    update()
    before, opener = games(), load("game.tree").root.word
    add_a_word()
    update()
    untouched = [word for word in before if feedback(opener, word) != feedback(opener, SPARE)]
    assert [games()[word] for word in untouched] == [before[word] for word in untouched]
    assert load("game.tree").recipe["from"] and written(update) == []

    write_words("answers.txt", set(ANSWERS) - {opener})
    write_words("accepted.txt", set(ACCEPTED) - {opener})
    assert f"Opener: {opener} -> " in update().out
    assert opener not in {word for path in games().values() for word in path}


def test_other_rules_choose_the_opener_again(update):
    openers = []
    for strategy in "positional", "entropy":
        write_project(".", [{**TREE, "strategy": strategy}])
        update()
        fresh = build(load_game("answers.txt", "accepted.txt"), strategy=strategy)
        assert bytes(load("game.tree")) == bytes(fresh)
        openers.append(fresh.root.word)
    assert openers[0] != openers[1]


def test_an_opener_that_was_chosen_gives_way_to_one_that_keeps_the_limit(update):
    write_project(".", [{**TREE, "width": 2, "max-guesses": 2}])
    write_words("accepted.txt", ["bdfgh"])
    write_words("answers.txt", FAMILY[:2])
    update()
    assert load("game.tree").root.word in FAMILY
    write_words("answers.txt", FAMILY[:4])
    update()
    assert load("game.tree").root.word == "bdfgh"


@pytest.mark.parametrize("options", [{}, {"mode": "hard", "opener": SPARE}, {"cover-within": 7}])
def test_random_edits_give_what_a_fresh_build_does(update, options):
    rng, answers, guesses = random.Random(0), set(ANSWERS), set(ACCEPTED[::3])
    write_project(".", [{**TREE, **options}])
    for _ in range(5):
        edit_at_random(rng, answers, guesses, ACCEPTED)
        write_words("answers.txt", answers)
        write_words("accepted.txt", {*guesses, SPARE})
        api.update()
        assert verify("game.tree", "answers.txt", "accepted.txt").same_lists
        game = load_game("answers.txt", "accepted.txt", mode=options.get("mode", "normal"))
        fresh = build(
            game, opener=options.get("opener", ()), cover_within=options.get("cover-within")
        )
        assert load("game.tree").stats["total"] == fresh.stats["total"]


def test_paths_are_relative_to_the_file_and_shipped_trees_can_be_exported(update):
    Path("game").mkdir()
    write_words("game/original", ANSWERS[:9])
    shipped = {"tree": "nyt", "mode": "hard", "format": "dot", "output": "../nyt.dot"}
    write_project("game", [{"output": "game.tree", "answers": "./original"}], [shipped])
    done = api.update("game/treegen.toml")
    assert done.written == (Path("game/game.tree"), Path("game/../nyt.dot"))
    assert load("game/game.tree").stats["answers"] == 9
    assert "Hard mode" in Path("nyt.dot").read_text()


def test_an_exports_loss_is_told_only_when_it_is_written(update, caplog):
    write_project(".", [{**TREE, "cover-within": 6}], [export("paths", "out", answers_only=True)])
    update()
    add_a_word()
    caplog.clear()
    assert "drops 29 of 60 words" in update().err
    assert update() == ("", "")
    assert len(caplog.records) == 1


def test_a_sketchs_other_files_are_the_users(update):
    write_project(".", [TREE], [export("arduino", "sketch")])
    update()
    Path("sketch/sketch.ino").write_text("// My own work")
    add_a_word()
    assert written(update) == ["game.tree", "sketch/wordle.h", "sketch/lcd/wordle.h"]


def test_a_package_keeps_its_version_and_its_owners_fields(update, treegen):
    write_project(".", [TREE], [export("npm", "coach")])
    update()
    manifest = Path("coach/package.json")
    edited = json.loads(manifest.read_text()) | {"version": "1.2.0", "author": "Ann"}
    manifest.write_text(json.dumps(edited, indent=2) + "\n", newline="\n")
    assert update() == ("", "")
    add_a_word()
    assert "coach/index.mjs" in written(update)
    treegen("export", "game.tree", "--format", "npm", "-o", "coach")
    assert json.loads(manifest.read_text()) == edited

    manifest.write_text(mistyped := manifest.read_text().replace('"Ann"', '"Ann",'))
    assert "its version would be lost" in update(code=2).err
    assert manifest.read_text() == mistyped


def test_a_tree_that_cannot_be_built_leaves_every_output(update):
    update()
    add_a_word()
    write_project(".", [TREE, {**TREE, "output": "two.tree", "max-guesses": 1}], EXPORTS)
    before = files()
    assert "two.tree: " in update(code=1).err
    assert files() == before


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("failing", range(len(OUTPUTS)))
@pytest.mark.parametrize(
    ("error", "code"), [(OSError(errno.ENOSPC, "No room"), 2), (KeyboardInterrupt(), 130)]
)
def test_so_does_a_full_disk_or_ctrl_c(update, monkeypatch, step, failing, error, code):
    update()
    add_a_word()
    Path(OUTPUTS[1]).unlink()
    before, real, calls = contents(), getattr(os, step), []

    def fail_once(*arguments):
        calls.append(arguments)
        if len(calls) == failing + 1:
            raise error
        return real(*arguments)

    monkeypatch.setattr(os, step, fail_once)
    update(code=code)
    assert contents() == before


@pytest.mark.slow
def test_a_request_to_stop_waits_for_the_last_rename(update):
    update()
    add_a_word()
    script = (
        "import os, signal, treegen\n"
        "rename = os.replace\n"
        "def stop(*names):\n"
        "    rename(*names)\n"
        "    if str(names[1]).endswith('wordle.h'): signal.raise_signal(signal.SIGTERM)\n"
        "os.replace = stop\n"
        "treegen.update()"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGTERM
    assert SPARE in games()
    update("--check")


def test_a_kill_between_two_renames_is_seen_and_mended(update):
    update()
    old_tree = Path("game.tree").read_bytes()
    add_a_word()
    update()
    whole = contents()
    Path("game.tree").write_bytes(old_tree)  # the tree is the last to be renamed
    update("--check", code=1)
    update()
    assert contents() == whole


def test_a_second_run_waits_and_then_follows_the_newer_list(update, monkeypatch):
    second, real = threading.Thread(target=api.update), refreshing.write_together
    waits = threading.Event()

    def write_late(made):
        if threading.current_thread() is not second:
            add_a_word()
            second.start()
            assert waits.wait(60)
        real(made)

    monkeypatch.setattr(refreshing, "write_together", write_late)
    monkeypatch.setattr("treegen.project.guarding.notices.warning", lambda _: waits.set())
    api.update()
    second.join()
    assert SPARE in games()
    update("--check")


@pytest.mark.parametrize("name", OUTPUTS)
@pytest.mark.parametrize(
    "make",
    [lambda path: path.write_text("My work"), Path.mkdir, lambda path: path.symlink_to("gone")],
    ids=["file", "folder", "link"],
)
def test_a_file_of_the_users_is_never_replaced(update, name, make):
    update()
    add_a_word()
    Path(name).unlink()
    make(Path(name))
    before = files()
    assert f"Will not replace {Path(name)}" in update(code=2).err
    assert files() == before


@pytest.mark.parametrize(
    ("trees", "exports", "message"),
    [
        (
            [{**TREE, "anwsers": "a"}],
            [],
            "tree 1: There is no key 'anwsers'. Did you mean `answers`",
        ),
        ([TREE], [export("c", "a.h", maxbytes=9)], "Did you mean `max-bytes`"),
        ([{**TREE, "zzz": 1}], [], "The keys are answers, guesses"),
        ([{**TREE, "max-guesses": "6"}], [], "takes a whole number"),
        ([{**TREE, "max-guesses": True}], [], "takes a whole number"),
        ([{**TREE, "max-guesses": 6, "max_guesses": 7}], [], "given twice"),
        ([{**TREE, "fold": "no"}], [], "takes true or false"),
        ([{**TREE, "mode": "easy"}], [], "Choose from normal, hard, strict"),
        ([{**TREE, "answers": ["a"]}], [], "takes some text"),
        ([{**TREE, "answers": "gone.txt"}], [], "There is no file gone.txt"),
        ([{**TREE, "opener": "zzzzz"}], [], "game.tree: The opener 'zzzzz' is not"),
        ([{"answers": "answers.txt"}], [], "has no `output`"),
        ([{**TREE, "output": "answers.txt"}], [], "would replace an input"),
        ([{**TREE, "checkpoint": "game.tree"}], [], "both the checkpoint and the output"),
        ([{**TREE, "output": "answers.txt/game.tree"}], [], "Cannot write"),
        ([TREE], [export("paths", "treegen.toml")], "would replace an input"),
        ([TREE], [export("c", "sub/../game.tree")], "clashes"),
        ([TREE], [export("site", "site"), export("html", "site/index.html")], "clashes"),
        ([TREE], [export("c", "a.h", tree="gmae.tree")], "There is no tree gmae.tree"),
        ([TREE], [export("c", "a.h", depth=2)], "export 1: --depth is for"),
        ([], [], "nothing to make"),
    ],
)
def test_a_mistake_is_named_before_any_search(update, monkeypatch, trees, exports, message):
    write_project(".", trees, exports)
    monkeypatch.delattr(building, "build")
    before = files()
    assert message in update(code=2).err
    assert files() == before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[tree]]", "Did you mean `trees`"),
        ("[trees]", "the line [[trees]]"),
        ("[[trees]]\noutput = game.tree", "line 2"),
    ],
)
def test_so_is_one_in_the_files_layout(update, text, message):
    Path("treegen.toml").write_text(text)
    assert message in update(code=2).err


def test_a_command_that_names_no_one_project_is_refused(update):
    assert "no project file other.toml" in update("--config", "other.toml", code=2).err
    for words in "treegen.toml", "-o site", "history.csv -o site --config treegen.toml":
        assert "--config FILE" in update(*words.split(), code=2).err


def test_the_manuals_workflows_pass_actionlint():
    manual = Path(__file__).parents[2] / "docs/builder"
    [check] = re.findall(
        r"(?s)```yaml\n(name: .*?)```", (manual / "projects.md").read_text("utf-8")
    )
    for workflow in check, (manual / "site.yml").read_text("utf-8"):
        subprocess.run([installed("actionlint"), "-"], input=workflow, text=True, check=True)
