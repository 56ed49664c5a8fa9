"""assist with its prompt, review and simulate, as users run them."""

import json
import os
import select
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import psutil
import pytest

from treegen.game.builtin import DATA

ORIGINAL = "--answers", "original"
LISTS = "Answers: original (2,315). Guesses: original (12,972). Normal mode, within 6."
FEW = "--answers", "few.txt", "--guesses", "probes.txt"


@pytest.fixture(autouse=True)
def few_words(tmp_path):
    (tmp_path / "few.txt").write_text("bumpy\ndumpy\njumpy\nlumpy\ncrane\n")
    (tmp_path / "probes.txt").write_text("jibed\nslate\nhumpy\n")


def test_assist_prints_the_lists_candidates_and_figures(treegen):
    out, err = treegen("assist", *ORIGINAL, "-g", "slate", "-g", "[p][r](o)ps", "--letters")
    lines = out.splitlines()
    assert (lines[0], err) == (LISTS, "slate, all grey\n")
    assert "  primo prior" in lines
    assert ["primo", "candidate", "1.0000", "1.0000", "1.00", "1", "1.5000"] in map(
        str.split, lines
    )
    assert sum(" probe " in line for line in lines) == 8
    assert "Likely letters in pr..." in lines
    assert max(map(len, lines)) <= 80


def test_assist_as_json(treegen):
    advice = json.loads(treegen("assist", *FEW, "-g", "slate:-----", "--top", "2", "--json").out)
    assert advice["candidates"] == ["bumpy", "dumpy", "jumpy"]
    assert [each["word"] for each in advice["suggestions"]] == ["jibed", "bumpy"]
    assert advice["lists"].startswith("Answers: few.txt (5)")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("-g", "crane", "--max-guesses", "2"), "A win is no longer certain."),
        (("-g", "slate", "-g", "jibed"), "No listed answer fits"),
        (("--width", "1"), "The search was narrowed"),
        (("--strategy", "entropy", "--max-guesses", "2"), "a win is not guaranteed"),
        (("-g", "crane:ggggg"), "Won in 1 with crane."),
    ],
)
def test_assist_says_what_it_cannot_promise(treegen, arguments, said):
    assert said in " ".join(treegen("assist", *FEW, *arguments).out.split())


def test_when_nothing_fits_there_are_still_corrections_and_letters(treegen):
    out, err = treegen("assist", *FEW, "-g", "bumpy:bgggb", "--json", "--letters", code=1)
    assert "bumpy:bgggg gives dumpy, jumpy, lumpy, humpy" in err
    result = json.loads(out)
    assert (result["candidates"], result["conflict"]) == ([], ["bumpy:bgggb"])
    assert [runs[0]["place"] for runs in result["letters"]["places"]] == [1, 5]


def test_the_prompt(treegen):
    typed = [
        *("undo", "slate", "bbbbh", "bbbbb"),  # nothing to undo; the player's word; a slip
        *("", "ggggb", "undo", "undo"),  # the top word; colours that fit nothing; back to the start
        *("[j]ibed", "new", "crane bbbbb", "", "bbybb", "ggggg", "never read"),
    ]
    out, err = treegen("assist", *FEW, "-i", "--json", stdin="\n".join(typed))
    assert [position["clues"] for position in map(json.loads, out.splitlines())] == [
        [],
        ["slate:bbbbb"],
        [],
        ["jibed:gbbbb"],
        [],
        ["crane:bbbbb"],
        ["crane:bbbbb", "jibed:bbybb"],
        ["crane:bbbbb", "jibed:bbybb", "bumpy:ggggg"],
    ]
    for complaint in "nothing to undo", "'bbbbh' is neither", "No word fits":
        assert complaint in err


def test_the_prompt_tells_a_prime_from_its_colours(treegen, tmp_path):
    (tmp_path / "primes.txt").write_text("10211\n12011\n13337\n")
    out = treegen("assist", "--answers", "primes.txt", "-i", stdin="10211\n21122\n").out
    assert "  10211  gyygg\n1 candidate" in out


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("interrupt", "no_color", "code"), [(False, "", 0), (True, "1", 130)])
def test_the_prompt_on_a_terminal(treegen, interrupt, no_color, code):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "treegen", "assist", *FEW]
    env = {**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env)
    os.close(theirs)
    screen = b""
    try:
        for question, reply in (b"1 word", b"slate\n"), (b"of slate> ", b"bbbbb\n"), (b"2 w", b""):
            while question not in screen:
                assert select.select([ours], [], [], 300)[0], screen
                screen += os.read(ours, 4096)
            os.write(ours, reply)
        # Python's readline misses a signal that comes between its prompt and its wait for a key.
        while psutil.Process(process.pid).status() == psutil.STATUS_RUNNING:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT) if interrupt else os.write(ours, b"\x04")
        assert process.wait(20) == code
    finally:
        process.kill()
        process.wait()
        os.close(ours)
    assert (b"\x1b[97;100ms" in screen) == (not no_color)


def test_review(treegen):
    out = treegen("review", *FEW, "bumpy", "slate", "--answer", "dumpy").out
    assert "hard" not in out
    hard = treegen("review", *FEW, "bumpy", "slate", "--answer", "dumpy", "--mode", "hard").out
    assert "Turn 2: slate breaks hard mode: letter 2 must be u." in hard
    assert "Not yet won, with 2 candidates left; the answer is dumpy." in out
    result = json.loads(treegen("review", *FEW, "jibed", "dumpy", "--json").out)
    assert [(turn["before"], turn["after"]) for turn in result["turns"]] == [(5, 1), (1, 1)]
    assert (result["answer"], result["won"], result["cost"]) == ("dumpy", True, 0)


def test_review_of_a_grid(treegen):
    grid = "Wordle 9 2/6\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩\n"
    out = treegen("review", *FEW, "--grid", "-", "--answer", "dumpy", stdin=grid).out
    assert "Row 1, bgggg: 3 answers, then 1 other word\n  bumpy jumpy lumpy\n  humpy\n" in out
    assert "row 1" in treegen("review", *FEW, "--grid", "-", "crane", stdin=grid, code=1).err


def test_simulate_prints_markdown_then_the_figures(treegen):
    out = treegen("simulate", *FEW, "-s", "jibed", "-a", "dumpy", "-a", "humpy").out
    assert out.startswith(
        "| Opener | Answer | Guesses | Game              |\n"
        "| ------ | ------ | ------: | ----------------- |\n"
        "| jibed  | dumpy  |       2 | jibed dumpy       |\n"
        "| jibed  | humpy  |       3 | jibed lumpy humpy |\n"
    )
    assert "jibed, optimal: mean 2.5000 (5 guesses in 2 games), 0.00% lost (0)." in out


def test_equations_stay_text_in_markdown(treegen):
    out = treegen("simulate", "--answers", "nerdle-mini", "-s", "4*7=28", "-a", "4*7=28").out
    assert r"| 4\*7=28 | 4\*7=28 |" in out


def test_a_sample_can_be_drawn_again(treegen):
    first = treegen("simulate", "--tree", "original", "--json")
    seed = first.err.split()[-1].rstrip(".")
    assert len({game["answer"] for game in json.loads(first.out)["games"]}) == 50
    assert treegen("simulate", "--tree", "original", "--json", "--seed", seed) == first


def test_a_tree_brings_its_lists(treegen):
    run = json.loads(treegen("simulate", "--tree", "original", "--all", "--json").out)
    assert (run["total"], run["mean"], sum(run["histogram"])) == (7920, 7920 / 2315, 2315)
    assert run["lists"] == LISTS


def test_comparing_and_plotting(treegen, tmp_path):
    runs = "-s", "slate", "-s", "JIBED", "--strategy", "entropy", "--strategy", "positional"
    out = treegen("simulate", *FEW, *runs, "--all", "--json", "--plot", "runs.svg").out
    totals = {run["label"]: run["total"] for run in json.loads(out)}
    assert totals == {
        "slate, entropy": 13,
        "jibed, entropy": 10,
        "slate, positional": 13,
        "jibed, positional": 10,
    }
    picture = " ".join(ElementTree.parse(tmp_path / "runs.svg").getroot().itertext())
    assert "jibed, positional: 2.000 a game" in picture
    assert "| jibed, entropy    |    10 | 2.0000 |" in treegen("simulate", *FEW, *runs, "--all").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("assist", "-g", "slat"), "Cannot read the clue"),
        (("assist", "--top", "-1"), "--top"),
        (("review",), "Give the words"),
        (("review", "zzzzz"), "not an accepted word"),
        (("review", "--grid", "-"), "--answer"),
        (("review", "--grid", "missing.txt", "crane"), "no file missing.txt"),
        (("simulate", "--all", "--sample", "3"), "only one of"),
        (("simulate", "--sample", "0"), "--sample"),
        (("simulate", "-s", "slate", "-s", "zzzzz"), "not an accepted word"),
        (("simulate", "--plot", "runs.gif"), ".png"),
    ],
)
def test_bad_usage(treegen, arguments, cause):
    out, err = treegen(*arguments, *FEW, code=2)
    assert cause in err and not out


def test_assist_names_the_other_words_and_the_risk_to_them(treegen):
    out = treegen("assist", *FEW, "-g", "jibed:bbbbb", "--max-guesses", 2).out
    assert "1 other word also fits:\n  humpy\n" in out
    assert "lumpy is not safe for the other word" in " ".join(out.split())
    advice = json.loads(treegen("assist", *FEW, "-g", "jibed:bbbbb", "--json").out)
    assert (advice["others"], advice["safe"]) == (["humpy"], True)


def test_assist_marks_an_offensive_word(treegen):
    closed = "--answers", DATA / "answers-nyt.txt", "--guesses", "nyt"
    out = treegen("assist", *closed, "-g", "crane:ggbbb", "--top", 1).out
    assert "\nputos!  probe" in out and "\nspout   probe" in out
    assert "The best clean guess is spout." in " ".join(out.split())


def test_a_game_at_the_prompt_can_be_reviewed(treegen, monkeypatch):
    monkeypatch.setattr("treegen.cli.assist_prompt.on_terminal", lambda: True)
    game = "jibed:bbbby\ndumpy:ggggg\n"
    assert "Skill 99 of 99" in treegen("assist", *FEW, "-i", stdin=game + "\n").out
    assert "Skill" not in treegen("assist", *FEW, "-i", stdin=game + "n\n").out
    assert "Not yet won" in treegen("assist", *FEW, "-i", stdin="jibed:bbbby\nreview\n").out


def test_simulate_can_print_the_summary_alone(treegen):
    whole, summary = (treegen("simulate", *FEW, "--all", *more).out for more in ([], ["--summary"]))
    assert summary.startswith("Answers:") and whole.endswith(f"|\n\n{summary}")
    assert "games" not in json.loads(treegen("simulate", *FEW, "--all", "--summary", "--json").out)
