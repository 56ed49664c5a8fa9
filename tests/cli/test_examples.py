"""No command prints an offensive word as an example. Counts and whole lists stay complete."""

import json
import re

import pytest

from tests.support import naive_tree
from treegen import StrategyError, feedback, load, load_game, save
from treegen.game.familiar import offensive_words
from treegen.tree.assemble import assemble
from treegen.tree.recipe import make_recipe

MILD = "hussy"  # on the built-in list
FAMILY = ["fussy", MILD, "mussy", "wussy"]


def offences(text):
    return offensive_words(5).intersection(re.findall("[a-z]+", text))


@pytest.fixture(autouse=True)
def trees(tmp_path):
    save(naive_tree(load_game(FAMILY, ["bossy"])), tmp_path / "family.tree")
    save(naive_tree(load_game(["fussy", "mussy"], ["bossy"])), tmp_path / "two.tree")


def test_the_words_behind_a_grid(treegen):
    grid = "⬛🟩🟩🟩🟩\n⬛🟩⬛🟩🟩\n🟩🟩🟩🟩🟩\n"
    asked = "review", "--tree", "nyt", "--grid", "-", "fussy"
    out = treegen(*asked, stdin=grid).out
    first = json.loads(treegen(*asked, "--json", stdin=grid).out)["rows"][0]
    assert first.keys() == {"pattern", "answers", "others"}
    assert MILD in first["answers"]
    assert f"{len(first['others'])} other words" in out
    assert "mussy" in out and not offences(out)


def test_the_only_word_behind_a_row_is_shown(treegen):
    assert MILD in treegen("review", "--tree", "nyt", "--grid", "-", MILD, stdin="🟩" * 5).out


@pytest.mark.parametrize("name", ["daily", "nyt"])
def test_the_words_that_assist_shows(treegen, name):
    node, clues = load(name).root, []
    while not node.won:
        clues.append(f"{node.word}:{feedback(node.word, MILD)}")
        node = node.follow(clues[-1])
        out = treegen("assist", "--tree", name, *clues).out
        is_alone = node.candidate_count + node.other_count == 1
        assert offences(out) == ({MILD} if is_alone else set()), out
    whole = json.loads(treegen("assist", "--tree", name, clues[0], "--json").out)
    assert MILD in whole["candidates"]


def test_the_corrections_of_assist(treegen):
    err = treegen("assist", "--tree", "family.tree", "mussy:ygggg", code=1).err
    assert "mussy:bgggg gives fussy, wussy and 1 more" in err
    clues = "fussy:bgggg", "wussy:bgggg", "mussy:ygggg"
    err = treegen("assist", "--tree", "family.tree", *clues, code=1).err
    assert "mussy:bgggg gives 1 word that may offend" in err


def test_the_corrections_of_lookup(run_here, tmp_path):
    recipe = make_recipe(load_game(["fussy", MILD]), never_play="offensive")
    save(assemble([("fussy",), ("fussy", MILD)], recipe), tmp_path / "a.tree")
    assert "bgggg (one word left)" in run_here("lookup", "--tree", "a.tree", "ygggg", code=1).err
    assert run_here("lookup", "--tree", "a.tree", "bgggg").out.startswith(MILD)
    assert MILD in run_here("lookup", "--tree", "a.tree", "--list").out


def test_the_words_and_moves_of_a_diff(treegen):
    for old, new in ("original", "nyt"), ("two.tree", "family.tree"):
        assert not offences(treegen("diff", old, new).out)
        assert MILD in treegen("diff", old, new, "--all").out


def test_the_words_that_verify_misses(treegen, tmp_path):
    (tmp_path / "family.txt").write_text("\n".join(FAMILY))
    err = treegen("verify", "two.tree", "--answers", "family.txt", code=1).err
    assert "loses 2 of the 4 words that it must win: wussy and 1 more." in err


def test_the_words_on_several_boards(treegen, tmp_path):
    (tmp_path / "few.txt").write_text("\n".join([*FAMILY, "bossy", "crane"]))
    asked = "assist", "--boards", 2, "--answers", "few.txt", "-g", "bossy:bbggg,bbbbb"
    out = treegen(*asked, "--never-play", "offensive").out
    assert "Board 1  4  fussy mussy wussy ...\n" in out


def test_the_answers_that_several_boards_draw(treegen, tmp_path):
    (tmp_path / "family.txt").write_text("\n".join(FAMILY))
    drawing = "simulate", "--boards", 2, "--answers", "family.txt", "--sample", 20, "--seed", 1
    assert not offences(treegen(*drawing).out)
    assert MILD in treegen(*drawing, "--never-play", "none").out


@pytest.mark.parametrize("ranking", [(), ("--strategy", "entropy"), ("--pairs",)], ids=str)
def test_the_table_of_openers(treegen, tmp_path, ranking):
    (tmp_path / "family.txt").write_text("\n".join(FAMILY))
    asked = "openers", "--answers", "family.txt", "--guesses", "family.txt", *ranking
    out = treegen(*asked).out
    assert "(hidden) is a word that may offend" in out and not offences(out)
    for showing in ("--json",), ("--never-play", "none"), ("--among", f"{MILD},fussy"):
        assert MILD in treegen(*asked, *showing).out


def test_the_words_that_a_strategy_lacks():
    with pytest.raises(StrategyError, match=r"does not win 3 .*: mussy, wussy and 1 more\.$"):
        assemble([("fussy",)], make_recipe(load_game(FAMILY, FAMILY)))
