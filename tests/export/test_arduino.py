"""Sketch folders, and both sketches on simulated boards."""

from configparser import ConfigParser
from itertools import accumulate

import pytest

import lookup
from tests.export import rigs
from tests.export.rigs import call
from tests.export.samples import colours_of, game_of
from tests.support import naive_tree
from treegen.tree.files import save

UNO_FLASH = 32_256  # beside its bootloader

# A board with native USB: what it prints is lost while no monitor is open.
NATIVE_USB = r"""
#include <cstdio>
#define F(text) text
struct {
    bool open = false;
    operator bool() { return open; }
    void begin(long) {}
    int read() { return -1; }
    void print(const char *text) { if (open) fputs(text, stdout); }
    void print(int number) { if (open) printf("%d", number); }
    void println(const char *text) { if (open) puts(text); }
} Serial;
#include "solver/solver.ino"
int main() {
    setup();
    for (int turn = 0; turn < 12; turn++) Serial.open = turn / 3 % 2, loop();
}
"""


@pytest.mark.parametrize(
    ("board", "options", "form"),
    [
        ("uno", [], "compact"),
        pytest.param("megaatmega2560", ["--max-bytes", 200_000], "table", marks=pytest.mark.slow),
    ],
)
def test_the_whole_daily_sketch_fits_and_plays(treegen, tmp_path, board, options, form):
    is_uno, folder = board == "uno", tmp_path / "solver"
    done = treegen("export", "daily", "--format", "arduino", "-o", folder, *options)
    assert "drops" not in done.err and ("use a Mega" in done.err) != is_uno
    assert f"// ---- The {form} form" in (folder / "wordle.h").read_text()
    compiler, chip = (rigs.UNO, "atmega328p") if is_uno else (rigs.MEGA, "atmega2560")
    firmware = rigs.build_sketch(folder, (folder / "solver.ino").read_text(), compiler)
    assert rigs.sections(firmware)[0] <= UNO_FLASH or not is_uno

    game = max(lookup.load("daily").paths(), key=len)
    played = rigs.run_on_uno(firmware, "".join(f"{row}\n" for row in colours_of(game)), chip=chip)
    assert "14855 left" in played.splitlines()[0]
    assert [line.split()[1] for line in played.splitlines()] == [*game, "New", game[0]]
    for sketch in folder, folder / "lcd":
        settings = ConfigParser()
        settings.read(sketch / "platformio.ini")
        assert settings["platformio"]["default_envs"] == settings[f"env:{board}"]["board"] == board


@pytest.mark.slow
def test_daily_hard_is_whole_on_an_uno(treegen, tmp_path):
    assert not treegen("export", "daily-hard", "--format", "arduino", "-o", "hard").err
    firmware = rigs.build_sketch(tmp_path / "hard", (tmp_path / "hard/hard.ino").read_text())
    assert rigs.sections(firmware)[0] <= UNO_FLASH
    game = max(lookup.load("daily-hard").paths(), key=len)
    played = rigs.run_on_uno(firmware, "".join(f"{row}\n" for row in colours_of(game)))
    assert [line.split()[1] for line in played.splitlines()] == [*game, "New", game[0]]


def gadget_of(treegen, folder, tree, *options):
    treegen("export", tree, "--format", "arduino", "-o", folder, *options)
    firmware = rigs.build_sketch(folder / "lcd", (folder / "lcd/lcd.ino").read_text())
    assert rigs.sections(firmware)[0] <= UNO_FLASH
    return firmware


def top_line(node):
    return f"{node.word} {node.candidate_count + node.other_count} left"


@pytest.mark.slow
def test_the_gadget_plays_daily_and_takes_back_mistakes(treegen, tmp_path):
    tree = lookup.load("daily")
    game = next(path for path in tree.paths() if len(path) == 2)
    first, won = colours_of(game)
    start, last = top_line(tree.root), top_line(tree.walk(first))
    story = [
        ("", start, "_____"),
        ("B", start, "_____"),
        ("gg", start, "gg___ hold:undo"),
        ("ggy", start, "No word fits."),
        (first, last, "_____ hold:undo"),
        ("G", start, f"{first[:4]}_ hold:undo"),
        (first[4], last, "_____ hold:undo"),
        (won, game[1], "Won in 2!"),
        ("Y", last, "gggg_ hold:undo"),
        ("gb", start, "_____"),
    ]
    presses = [each[0] for each in story]
    screens = rigs.run_gadget(gadget_of(treegen, tmp_path / "solver", "daily"), "".join(presses))
    assert [screens[end] for end in accumulate(map(len, presses))] == [each[1:] for each in story]


@pytest.mark.slow
def test_the_gadget_shows_other_letters_with_the_table_form_and_any_name(treegen, tmp_path):
    save(naive_tree(game_of(["añßéü字zzzzzz"])), tmp_path / "a.tree")
    firmware = gadget_of(treegen, tmp_path / "solver", "a.tree", "--name", "lcd")
    assert rigs.run_gadget(firmware, "y") == [
        (r"a\xee\xe2?\xf5?zzzzzz 1", tiles.ljust(12, "_")) for tiles in ("", "y")
    ]


def test_the_first_word_is_shown_whenever_a_monitor_opens(treegen, tmp_path):
    treegen("export", "original", "--format", "arduino", "--name", "Arduino", "-o", "solver")
    assert [file.name for file in tmp_path.glob("solver/*.h")] == ["wordle.h"]
    call(tmp_path, "g++", "-xc++", "-I.", "-", "-o", "board", stdin=NATIVE_USB)
    assert (
        call(tmp_path, str(tmp_path / "board")).stdout == 2 * "Play salet (2315 left). Colours?\n"
    )


def test_exporting_again_replaces_only_the_headers(treegen, tmp_path):
    treegen("export", "original", "--format", "arduino", "-o", "solver")
    (tmp_path / "solver/solver.ino").write_text("// mine")
    done = treegen("export", "everyday", "--format", "arduino", "-o", "solver")
    assert "solver.ino as it is" in done.err and "README" not in done.err
    assert (tmp_path / "solver/solver.ino").read_text() == "// mine"
    for header in "solver/wordle.h", "solver/lcd/wordle.h":
        assert "Answers: everyday" in (tmp_path / header).read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["arduino"], "Add -o FOLDER"),
        (["arduino", "-o", "my solver"], "cannot open a sketch named 'my solver'"),
        (["c", "--max-bytes", "5"], "No answer fits"),
        (["bin", "--max-bytes", "70", "-o", "a.bin"], "No answer fits"),
        (["js", "--compact"], "--compact is for --format c, arduino and bin"),
        (["paths", "--max-bytes", "5000"], "--max-bytes is for --format c"),
    ],
)
def test_mistakes_are_named(treegen, tmp_path, options, message):
    assert message in treegen("export", "original", "--format", *options, code=2).err
    assert not list(tmp_path.iterdir())
