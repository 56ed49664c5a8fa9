"""The likeliest letters, against every string that fits."""

from itertools import product

import pytest

from tests.reference import small_game
from treegen import load_game
from treegen.coach.letters import likely_letters
from treegen.game.rules import as_clue, feedback, fits


@pytest.mark.parametrize("seed", range(12))
def test_the_letters_are_those_of_the_strings_that_fit(seed):
    game = small_game(seed, weighted=bool(seed % 2))
    strings = ["".join(letters) for letters in product(game.alphabet, repeat=3)]
    secret = strings[seed * 10]
    rows = [(guess, feedback(guess, secret)) for guess in game.accepted[seed : seed + 2]]
    fitting = [string for string in strings if fits(string, rows)]
    letters = likely_letters(game, map(as_clue, rows))
    assert len(letters.places) == letters.greens.count(None)
    for runs in letters.places:
        assert {run.letters for run in runs} == {word[runs[0].place - 1] for word in fitting}
        assert sum(run.chance for run in runs) == pytest.approx(1)
    for place, run, _ in letters.pairs + letters.triples:
        assert any(word.startswith(run, place - 1) for word in fitting)


def test_listed_answers_lead():
    letters = likely_letters(load_game("original"), ["slate", "[p][r](o)ps"])
    assert letters.greens == ("p", "r", None, None, None)
    assert [run.letters for run in letters.places[1][:2]] == ["o", "m"]
    assert letters.triples[0][:2] == (1, "pri")


def test_a_word_on_no_list_is_spelled_like_those_that_are():
    answers = [word for word in load_game("original").answers.words if not word.startswith("qui")]
    letters = likely_letters(load_game(answers, answers), "qzick:gbggg")
    assert letters.places[0][0].letters == "u"


def test_impossible_colours_fit_nothing():
    assert likely_letters(load_game("original"), "rigor:ygggg").places == ()
