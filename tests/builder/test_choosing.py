"""Choosing an opener where the quickest ones are not safe."""

from itertools import product

import pytest

from tests.reference import INFINITY
from tests.solver.cases import Case, families, random_case
from treegen import build, load_game, verify
from treegen.builder import openers
from treegen.builder.running import open_runner
from treegen.builder.screening import viable_openers
from treegen.solver.problem import whole_game
from treegen.solver.promise import by_promise, safe_openers
from treegen.tree.recipe import make_recipe

FAMILY = [f"{letter}ills" for letter in "bdfghkmp"]
OTHERS = ["".join(letters) for letters in product("ils", repeat=5)][::7]
TRAPPING = load_game([*FAMILY, *OTHERS], ["bdfgh"], mode="hard", max_guesses=6)


def test_the_safest_opener_tests_a_familys_letters_and_reveals_none_that_it_shares():
    solver = Case(TRAPPING, None, []).solver()
    promising = by_promise(solver)
    safest = solver.path(safe_openers(solver, promising).by_safety)
    assert sorted(safest) == sorted(promising)
    assert safest[0] == "bdfgh" != promising[0]
    assert safest[-1].endswith("ills")


def test_safe_openers_are_compared_when_no_quick_one_keeps_the_limit(monkeypatch):
    monkeypatch.setattr(openers, "_SHORTLIST", 2)
    with open_runner(whole_game(make_recipe(TRAPPING))) as runner:
        [(best, total)] = openers.ranked_openers(runner, top=1)
    tree = build(TRAPPING, opener=best, width="all")
    assert verify(tree).stats["total"] == total


@pytest.mark.parametrize("jobs", [1, 5])
def test_the_viable_openers_are_the_first_that_brute_force_accepts(jobs):
    refused = 0
    for seed in range(40):
        case = random_case(seed, families)._replace(opening=[], never_play=None)
        reference = case.reference()
        words = list(reference.guesses(()))
        wanted = [word for word in words if reference.total_from([word]) < INFINITY]
        with open_runner(whole_game(make_recipe(case.game)), jobs) as runner:
            assert viable_openers(runner, words, 3) == wanted[:3], seed
        refused += wanted[:3] != words[:3]
    assert refused > 5


@pytest.mark.slow
def test_the_screen_finds_the_few_openers_that_win_every_word_in_hard_mode_within_seven():
    """Selby's best tree opens with thump. A poorer order of guesses misses its wins."""
    game = load_game(load_game("original").accepted, "original", mode="hard", max_guesses=7)
    with open_runner(whole_game(make_recipe(game))) as runner:
        assert viable_openers(runner, ["tares", "thump", "whomp"], 2) == ["thump", "whomp"]
