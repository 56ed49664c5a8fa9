"""What build/ ships must be true of the lists in data/. build/treegen.toml renews it."""

from pathlib import Path

import pytest

from treegen import load, load_game, update, verify
from treegen.tree.defaults import COST_OF_A_LOSS
from treegen.tree.misses import find_misses
from treegen.tree.recipe import read_recipe

ROOT = Path(__file__).parents[2]
DATA = ROOT / "data"
LISTS = {
    "daily": ("answers-daily.txt", "guesses-14855.txt"),
    "daily-hard": ("answers-daily.txt", "guesses-14855.txt"),
    "nyt": ("answers-nyt.txt", "guesses-14855.txt"),
    "nyt-hard": ("answers-nyt.txt", "guesses-14855.txt"),
    "everyday": ("answers-nyt.txt", "guesses-3700.txt"),
    "original": ("answers-2315.txt", "guesses-12972.txt"),
}


def test_every_shipped_tree_is_checked():
    assert {file.stem for file in (ROOT / "build").glob("*.tree")} == {*LISTS, "primel"}


@pytest.mark.parametrize("name", LISTS)
def test_a_tree_is_true_of_the_current_lists(name):
    tree = load(name)
    assert verify(tree, *(DATA / file for file in LISTS[name])).same_lists
    barred = read_recipe(tree).never_play
    offensive = (DATA / "offensive.txt").read_text(encoding="utf-8").split()
    expected = set() if name == "original" else {word for word in offensive if len(word) == 5}
    assert set(barred.words if barred else ()) == expected


def test_the_nyt_tree_never_loses():
    tree = load("nyt")
    turns = {path[-1]: len(path) for path in tree.paths()}
    assert {"balsa", "gizmo", "zoeal", "qajaq"} <= turns.keys()
    assert (len(turns), max(turns.values())) == (14_855, 6)
    assert tree.stats["total"] <= 8196


def test_the_daily_tree_never_loses_and_has_the_built_in_chances():
    tree = load("daily")
    turns = {path[-1]: len(path) for path in tree.paths()}
    assert (len(turns), max(turns.values()), tree.stats["answers"]) == (14_855, 6, 2378)
    assert read_recipe(tree).game.chances == load_game("daily").chances
    assert len(bytes(tree)) <= 128_000


def test_the_hard_daily_tree_loses_only_unlisted_words_and_seldom():
    tree = load("daily-hard")
    game, lost = read_recipe(tree).game, find_misses(tree, 6)
    assert (game.mode, game.chances) == ("hard", load_game("daily").chances)
    assert len(list(tree.paths())) == 14_855
    assert {miss.word for miss in lost}.isdisjoint(game.answers.words)
    assert tree.recipe["miss_cost"] == COST_OF_A_LOSS
    assert sum(miss.chance for miss in lost) <= 0.001


def test_the_hard_tree_wins_every_word_and_the_answers_within_six():
    tree = load("nyt-hard")
    assert tree.recipe["mode"] == "hard"
    assert tree.stats["worst"] <= 6
    assert tree.stats["answers"] + tree.stats["cover"]["answers"] == 14_855


def test_the_everyday_tree_wins_its_own_list_within_six():
    tree = load("everyday")
    assert tree.recipe["cover_within"] == 6
    assert tree.stats["mean"] <= 3.47


def test_the_original_tree_is_the_proven_optimum():
    stats = load("original").stats
    assert (stats["opener"], stats["total"], stats["proven_for"]) == ("salet", 7920, "all")


def test_the_primel_tree_is_the_proven_optimum():
    passed = verify("primel", "primel", "primel")
    assert passed.same_lists
    assert (passed.stats["total"], passed.stats["proven_for"]) == (28_858, "all")


def test_the_trees_and_the_page_are_those_of_their_project():
    stale = update(ROOT / "build" / "treegen.toml", check=True).stale
    assert not stale, "Run treegen update --config build/treegen.toml"
