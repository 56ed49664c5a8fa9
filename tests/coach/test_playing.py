import random
from itertools import permutations

import pytest

from lookup import InputError, NoResultError, load
from lookup.clues import parse_clues
from lookup.patterns import to_text
from lookup.spelling import Spelling
from tests.support import naive_tree, random_words
from treegen import load_game
from treegen.coach.pictures import painter
from treegen.coach.playing import path
from treegen.game.builtin import builtin_list
from treegen.game.rules import breach, feedback

MODES = ["normal", "hard", "strict"]
EVERYDAY = set(builtin_list("everyday", "guesses").words)


@pytest.fixture(scope="module")
def original():
    return load("original")


def is_legal(guesses, answer, mode):
    rows = [(guess, feedback(guess, answer)) for guess in guesses]
    return not any(breach(guess, rows[:turn], mode) for turn, guess in enumerate(guesses))


def check(played, mode="normal"):
    assert played.patterns == tuple(
        to_text(feedback(guess, played.answer), len(guess)) for guess in played.guesses
    )
    assert len(set(played.guesses)) == len(played.guesses)
    assert is_legal(played.guesses, played.answer, mode)
    pasted = parse_clues(played.share_grid, len(played.answer), Spelling())
    assert tuple(to_text(row.pattern, len(played.answer)) for row in pasted) == played.patterns


def test_the_game_is_the_trees_own(original):
    for guesses in random.Random(0).sample(list(original.paths()), 5):
        played = path(original, guesses[-1].upper())
        check(played)
        assert played.guesses == guesses
        assert played.share_grid.startswith(f"Wordle {len(guesses)}/6\n\n")


def test_a_word_that_the_tree_does_not_win(original):
    with pytest.raises(NoResultError, match="--cover-within"):
        path(original, "aahed")
    with pytest.raises(InputError, match="not an accepted word"):
        path(original, "zzzzz")


def test_a_staircase_comes_first(original):
    played = path(original, "mamma", pretty=True)
    assert played.patterns == ("gbbbb", "ggbbb", "gggbb", "ggggb", "ggggg")
    assert played.picture == "a staircase"


@pytest.mark.parametrize("mode", MODES)
def test_pretty_games_are_legal_everyday_and_as_named(mode):
    words = ["cigar", "night", "jazzy", "vivid", "queue", "fjord"]
    tree = naive_tree(load_game(words, "original", mode=mode))
    for word in words:
        played = path(tree, word, pretty=True)
        check(played, mode)
        assert set(played.guesses[:-1]) <= EVERYDAY
        assert played.guesses[-1] == word
        assert 2 <= len(played.guesses) <= 6
        assert played.share_grid.splitlines()[0].endswith("*") == (mode != "normal")
        if "symmetric" in played.picture:
            assert all(row == row[::-1] for row in played.patterns)
        else:
            assert "y" not in "".join(played.patterns)


@pytest.mark.parametrize(
    "shape",
    [
        "bbgbb\nygbbb",
        "..G..\r\nYG...\r\nGGGGG\r\n",
        "# my drawing\n. . g . .\ny g . . .  // a step\n",
        "0,0,2,0,0\n1,2,0,0,0\n,,,,\n",
        '["xxgxx", "ygxxx"]',
        "Wordle 1,234 3/6\n\n⬜⬜🟧⬜⬜\n🟦🟧⬜⬜⬜\n🟧🟧🟧🟧🟧\nsee you tomorrow",
        "⬛️⬛️🟩⬛️⬛️\nyg...",
    ],
)
def test_a_shape_in_each_notation(original, shape):
    played = path(original, "crane", shape=shape, any_word=True)
    check(played)
    assert played.patterns == ("bbgbb", "ygbbb", "ggggg")


def test_open_tiles_and_a_lost_game(original):
    played = path(original, "crane", shape="#...#\n" * 5 + "?.#.?")
    check(played)
    assert set(played.guesses) <= EVERYDAY
    assert [row.replace("y", "g") for row in played.patterns[:5]] == ["gbbbg"] * 5
    assert played.patterns[5][1:4] in ("bgb", "byb")
    assert played.share_grid.startswith("Wordle X/6")


@pytest.mark.parametrize("mode", MODES)
def test_a_shape_is_drawn_exactly_when_brute_force_can(mode):
    words, rng = random_words(0, 14, 3, "abc"), random.Random(0)
    tree, outcomes = naive_tree(load_game(words, mode=mode, max_guesses=14)), set()
    for _ in range(40):
        answer, *others = rng.sample(words, len(words))
        shown = {word: to_text(feedback(word, answer), 3) for word in others}
        shape = [shown[word] for word in rng.choices(others, k=rng.randint(2, 3))]
        games = (
            each for each in permutations(others, len(shape)) if [shown[w] for w in each] == shape
        )
        possible = any(is_legal(each, answer, mode) for each in games)
        outcomes.add(possible)
        if possible:
            played = path(tree, answer, shape="\n".join(shape))
            check(played, mode)
            assert played.patterns == (*shape, "ggg")
        else:
            with pytest.raises(NoResultError, match="has them all"):
                path(tree, answer, shape="\n".join(shape))
    assert outcomes == {True, False}


def test_a_search_that_gives_up_says_so(original, monkeypatch):
    monkeypatch.setattr(painter, "MOST_CHECKS", 0)
    with pytest.raises(NoResultError, match="one may exist"):
        path(original, "crane", shape="g....")


@pytest.mark.parametrize(
    ("shape", "error", "message"),
    [
        ("g....\nggggy", NoResultError, "No accepted word draws row 2"),
        ("gg.gg", NoResultError, "No everyday word draws row 1.*--any-word"),
        ("g....\ngg..", InputError, "line 2 of the shape"),
        ("heart\ng....", InputError, "line 1 of the shape"),
        ("x...x", InputError, "x is grey too"),
        ("ggggg\ng....", InputError, "ends the game"),
        ("g....\n" * 7, InputError, "more rows than the game's 6"),
        ("\n", InputError, "no rows"),
    ],
)
def test_refusals_name_the_cause(original, shape, error, message):
    with pytest.raises(error, match=message):
        path(original, "cigar", shape=shape)
