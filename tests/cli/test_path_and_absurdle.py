import json
from datetime import date
from importlib import import_module

import pytest

from treegen import load_game

FAMILY = "bills\nfills\nhills\nkills\n"
OWN_LISTS = "--answers", "family.txt", "--guesses", "family.txt"


@pytest.fixture(autouse=True)
def family(tmp_path):
    (tmp_path / "family.txt").write_text(FAMILY)


def test_absurdle_prints_the_whole_game_and_what_is_proven(treegen):
    assert treegen("absurdle", *OWN_LISTS, "kills", "--target", "fills").out.splitlines() == [
        "kills  bgggg  3 left",
        "bills  bgggg  2 left",
        "hills  bgggg  1 left",
        "fills  ggggg     won",
        "",
        "Forces fills in 4 guesses, proven shortest after kills.",
        "Answers: family.txt (4). Guesses: family.txt (4). Normal mode.",
    ]
    assert "You won in 4 guesses." in treegen("absurdle", *OWN_LISTS, *FAMILY.split()).out


def test_absurdle_has_its_own_lists_and_warns_of_the_times_words(treegen):
    done = treegen("absurdle", "olate", "pudgy")
    assert "The Times accepts olate" in done.err and "pudgy" not in done.err
    assert "Answers: absurdle (2,311). Guesses: absurdle (12,927)." in done.out
    assert "Answers: nyt" in treegen("absurdle", "guano:ggggg", "--target", "guano").out
    assert "qqqqq" in treegen("absurdle", "qqqqq", code=2).err


def test_absurdle_takes_mammy_as_a_guess_but_not_as_an_answer(treegen):
    assert "Wins in 4 guesses, proven shortest after" in treegen("absurdle", "tones", "curly").out
    game = load_game("absurdle")
    assert "mammy" in game.accepted and "mammy" not in game.answers.words


def test_absurdle_as_json_and_within_a_limit(treegen):
    win = json.loads(treegen("absurdle", *OWN_LISTS, "--json").out)
    assert (sorted(win["guesses"]), win["proven"]) == (FAMILY.split(), True)
    assert "no win within 3" in treegen("absurdle", *OWN_LISTS, "--max-guesses", "3", code=1).err


def test_absurdle_says_proven_only_of_a_proof(treegen, monkeypatch):
    monkeypatch.setattr(import_module("treegen.coach.absurdle.winning"), "BUDGET", 0)
    assert "proven" not in treegen("absurdle", *OWN_LISTS).out
    assert "proven shortest" in treegen("absurdle", *OWN_LISTS, "--prove").out


def test_path_prints_tiles_and_a_share_grid(treegen):
    lines = treegen("path", "cigar", "--tree", "original").out.splitlines()
    turns = lines.index("")
    assert (lines[0], lines[turns - 1]) == ("salet  bybbb", "cigar  ggggg")
    assert lines[turns + 1 : turns + 4] == [f"Wordle {turns}/6", "", "⬛🟨⬛⬛⬛"]


def test_path_takes_todays_word_from_a_schedule(treegen, tmp_path):
    (tmp_path / "days.csv").write_text(f"2021-06-19,cigar\n{date.today()},REBUT\n")

    def answer(*arguments):
        return json.loads(treegen("path", "--tree", "original", "--json", *arguments).out)["answer"]

    assert answer("--schedule", "days.csv") == "rebut"
    assert answer("--schedule", "days.csv", "--date", "2021-06-19", "--pretty") == "cigar"
    ordered = "--schedule", "family.txt", "--start", "01/02/2024", "--date", "03/02/2024"
    assert "ambiguous" in treegen("path", "--tree", "original", *ordered, code=2).err
    assert answer(*ordered, "--date-order", "dmy", "--pretty") == "hills"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "No schedule ships"),
        ("--date 2021-06-19", "No schedule ships"),
        ("cigar --date 2021-06-19", "not both"),
        ("cigar --pretty --shape family.txt", "Use one of them"),
        ("cigar --shape family.txt", "line 1 of the shape"),
        ("cigar --any-word", "is for pictures"),
        ("--schedule - --shape -", "Standard input"),
        ("--schedule missing.csv", "no file missing.csv"),
    ],
)
def test_path_refuses_bad_usage(treegen, arguments, message):
    assert message in treegen("path", "--tree", "original", *arguments.split(), code=2).err
