"""A review estimates what a player's own opener costs, in a large game with chances."""

from dataclasses import replace
from datetime import date

import pytest

from treegen import build, load_game, review
from treegen.coach import judging
from treegen.game.chances import from_probabilities

LIKELY = ["crane", "crate", "grate", "slate"]


@pytest.fixture
def tree(monkeypatch):
    monkeypatch.setattr(judging, "_MOST_WORDS_SEARCHED", 0)
    game = load_game(LIKELY, ["fuzzy", "jumpy"])
    chances = [0.249 if word in LIKELY else 0.002 for word in game.accepted]
    fitted = from_probabilities(date.min, None, game.accepted, chances)
    return build(replace(game, chances=fitted), opener="crate")


def test_the_cost_is_the_difference_on_the_likeliest_words(tree):
    """After crate the games take 1, 2, 2 and 2 guesses. Slate leaves crate and grate together."""
    first, _ = review(words=["slate", "crane"], tree=tree).turns
    assert (first.cost, first.best, first.exact) == (pytest.approx(0.25, abs=0.005), "crate", False)


def test_an_opener_that_tells_nothing_of_those_is_searched_in_full(tree):
    first, _ = review(words=["fuzzy", "crane"], tree=tree).turns
    assert first.cost == pytest.approx(1, abs=0.02)
