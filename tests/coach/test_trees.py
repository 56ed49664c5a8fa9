"""`assist` and `review` with a tree: on it, and off it."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from lookup import InputError, OffTreeError, load
from tests.coach.following import follow
from treegen import assist, feedback, load_game, review
from treegen.tree.walking import walk_to

DAILY = load("daily")


@pytest.mark.parametrize("name", ["daily", "nyt", "nyt-hard"])
def test_on_the_tree_assist_and_lookup_agree_and_no_move_costs_anything(name):
    tree = load(name)
    for secret in "yodel", "hoist", "wakfs":
        clues = follow(secret, tree=tree)
        assert tuple(word for word, _ in clues) == walk_to(tree, secret)
        result = review(words=clues, tree=tree)
        assert {(turn.cost, turn.skill_score, turn.on_tree) for turn in result.turns} == {
            (0, 99, True)
        }


def test_the_figures_on_the_tree_are_those_of_a_search():
    on_tree = assist(tree="original", clues="salet:bbbbb")
    searched = assist("original", "salet:bbbbb", top=1)
    [own], [found] = on_tree.suggestions, searched.suggestions
    assert own.entropy == pytest.approx(found.entropy)
    assert own.expected_left == pytest.approx(found.expected_left)
    rounded = {"entropy": 0, "expected_left": 0, "expected_eliminated": 0}
    assert replace(own, **rounded) == replace(found, **rounded)
    assert (on_tree.candidates, on_tree.others) == (searched.candidates, searched.others)
    opening = assist(tree=DAILY).suggestions[0]
    assert opening.expected_guesses == pytest.approx(DAILY.stats["weighted_mean"])


def test_a_tree_is_safe_only_if_it_wins_every_word_in_time():
    safe = [assist(tree=name).safe for name in ("daily", "nyt", "nyt-hard", "original")]
    assert safe == [True, True, False, None]


def test_on_the_tree_numba_is_not_loaded():
    script = """
import sys
from treegen.cli.app import app
app(["assist", "--tree", "daily", "-g", "bbbbb", "--json"], standalone_mode=False)
assert "numba" not in sys.modules
"""
    advice = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert (advice["suggestions"][0]["word"], advice["on_tree"]) == (DAILY.next_word("bbbbb"), True)


def test_lookup_points_to_the_coach():
    with pytest.raises(OffTreeError, match="`treegen assist --tree daily`"):
        DAILY.walk("crane:bbbbb")


def test_a_pattern_that_the_tree_lacks_leads_off_it():
    clues = follow("balsa", tree="original")
    assert clues[-1] == ("balsa", feedback("balsa", "balsa"))
    assert not assist(tree="original", clues=clues[:-1]).on_tree


@pytest.mark.parametrize("command", [["assist"], ["review", "crane"]])
@pytest.mark.parametrize(
    "option",
    [
        ["--answers", "nyt"],
        ["--mode", "hard"],
        ["--max-guesses", "5"],
        ["--no-header"],
        ["--history", "past.csv"],
        ["--strategy", "entropy"],
        ["--never-play", "offensive"],
    ],
)
def test_what_the_tree_decides_cannot_be_given(treegen, command, option):
    err = treegen(*command, "--tree", "original", *option, code=2).err
    assert err.startswith(f"{option[0]} cannot be used with --tree")


def test_the_library_refuses_the_same():
    with pytest.raises(InputError, match="only one"):
        assist(load_game("daily"), tree=DAILY)
    with pytest.raises(InputError, match="--candidates-only"):
        assist(tree=DAILY, candidates_only=True)
