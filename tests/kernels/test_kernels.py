"""The compiled rules and counts, each against a plain version."""

import random
from itertools import product

import numpy as np
import pytest

from tests.reference import Reference
from tests.solver.cases import Case, search_for
from tests.support import random_words
from treegen import load_game
from treegen.game.rules import breach, feedback
from treegen.kernels.matrix import by_place, fill_patterns
from treegen.kernels.memo import make_memo
from treegen.kernels.state import UNWINNABLE
from treegen.solver.budget import OverBudget
from treegen.solver.calling import Stopped
from treegen.solver.scores import greedy_order, measure


def patterns_of(guess, words):
    places = by_place(words)
    patterns = np.empty(places.shape[1], np.uint32)
    fill_patterns(np.array(guess), places, patterns)
    return patterns[: len(words)]


def solver_for(answers, guesses=None, **options):
    return Case(load_game(answers, guesses or list(answers), **options), None, []).solver()


def encode(words):
    return np.array([list(word.encode()) for word in words], np.uint8)


@pytest.mark.parametrize(
    "words",
    [
        ["".join(letters) for letters in product("abc", repeat=5)],
        random_words(0, 60, length=2),
        random_words(0, 130, length=12, alphabet="abcd"),
    ],
)
def test_compiled_feedback_is_the_plain_rule(words):
    letters = encode(words)
    for guess, encoded in zip(words, letters, strict=True):
        assert patterns_of(encoded, letters).tolist() == [feedback(guess, word) for word in words]


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_compiled_legality_is_the_plain_rule(mode):
    words, rng = random_words(3, 300, alphabet="abcd"), random.Random(3)
    solver = solver_for(words, mode=mode)
    for _ in range(150):
        answer, *played = rng.sample(words, rng.randint(2, 3))
        position = solver.position([answer], played)
        legal = measure(solver, position, entropy=True).legal
        rows = [(guess, feedback(guess, answer)) for guess in played]
        assert legal.tolist() == [not breach(guess, rows, mode) for guess in solver.guesses]


@pytest.mark.parametrize(
    ("length", "alphabet", "heaviest"),
    [
        (3, "abcdefghi", 1),
        (5, "abcdefg", 1),
        (5, "abcdefg", 999),
        (5, "abcdefg", 1 << 26),  # too heavy for lanes of 32 bits
        (8, "abcdefgh", 1),
        (8, "abcdefgh", 999),
    ],
)
def test_every_way_of_counting_buckets(length, alphabet, heaviest):
    """Small sets are compared in pairs, and large ones marked off, with and without weights."""
    words, rng = random_words(4, 520, length, alphabet), random.Random(4)
    solver = solver_for({word: rng.randint(1, heaviest) for word in words}, weighted=True)
    letters, weights = encode(solver.words), solver.weights
    patterns = np.array([patterns_of(guess, letters) for guess in encode(solver.guesses)])
    for size in 2, 3, 23, 24, 25, 48, 49, 73, 96, 97, 255, 256, 520:
        position = solver.position(rng.sample(words, size))
        rows, gains = position.words, []
        for guess_patterns in patterns[:, rows]:
            firsts = np.unique(guess_patterns, return_index=True)[1]
            won = guess_patterns == 3**length - 1
            gains.append(weights[rows][firsts].sum() + weights[rows][won].sum())
        gains = np.array(gains)
        expected = np.where(gains > weights[rows[0]], 3 * weights[rows].sum() - gains, UNWINNABLE)
        assert search_for(solver, position).lower_bounds(position).tolist() == expected.tolist()


@pytest.mark.parametrize("strategy", ["entropy", "expected", "positional"])
def test_the_whole_greedy_ranking(strategy):
    words = random_words(5, 300, length=4, alphabet="abcde")
    solver = solver_for(words[::7], words)
    ranked = greedy_order(solver, solver.start, strategy)
    assert list(solver.path(ranked)) == Reference(solver.recipe.game).ranked(strategy)


def test_a_search_cut_short_leaves_nothing_false_in_the_memo():
    solver = solver_for(random_words(6, 90, length=3, alphabet="abcdefg"))
    start, memo = solver.start, make_memo(1 << 14)
    whole = search_for(solver, start)
    true = whole.total(start)
    for share in 200, 100, 50, 20, 10:
        search = search_for(solver, start, memo=memo)
        search.allow(whole.work // share)
        with pytest.raises(OverBudget):
            search.total(start)
    solver.stop_flag[0] = 1
    with pytest.raises(Stopped):
        search_for(solver, start, memo=memo).total(start)
    solver.stop_flag[0] = 0
    assert search_for(solver, start, memo=memo).total(start) == true


def test_a_narrow_search_leaves_nothing_false_in_the_memo():
    solver = solver_for(random_words(6, 90, length=3, alphabet="abcdefg"))
    start, memo = solver.start, make_memo(1 << 14)
    true = search_for(solver, start).total(start)
    assert search_for(solver, start, memo=memo, width=1).total(start) > true
    assert search_for(solver, start, memo=memo).total(start) == true
