"""The bound that openers share, against brute force and against the plain gain bound."""

import random
from collections import defaultdict
from statistics import mode

import pytest

from tests.solver.cases import Case, few_buckets, many_guesses, neighbours, random_case, search_for
from tests.support import random_words
from treegen import load_game
from treegen.game.rules import feedback
from treegen.kernels import screening
from treegen.kernels.memo import WAYS, make_memo
from treegen.solver.screening import opener_bound
from treegen.solver.search import UNWINNABLE


@pytest.mark.parametrize("sharers", [1, 3, 12])
@pytest.mark.parametrize(
    ("shape", "games"), [(neighbours, 12), (few_buckets, 1), (many_guesses, 1)]
)
def test_the_bound_is_never_above_the_true_total(monkeypatch, shape, games, sharers):
    monkeypatch.setattr(screening, "_LEAST_SHARERS", sharers)
    for seed in range(3 * sharers, 3 * (sharers + games)):  # the seeds take each mode in turn
        case = random_case(seed, shape)
        reference, solver, limit = case.reference(), case.solver(), case.game.max_guesses
        search = search_for(
            solver, solver.start, memo=make_memo(random.Random(seed).choice([WAYS, 1 << 12]))
        )
        for guess in reference.guesses(())[:20] if limit > 1 else []:
            true = min(reference.total_after((), guess, limit), UNWINNABLE)
            for cutoff in 0, true, UNWINNABLE:
                assert opener_bound(search, solver.column_of[guess], cutoff) <= true
            assert search.total(solver.start, solver.column_of[guess]) == true, seed


@pytest.fixture(scope="module")
def wide_game():
    """Too large for brute force, and with buckets so large that supersets bound them."""
    words = random_words(8, 260, length=3, alphabet="abcdefghi")
    return Case(load_game(words, words, max_guesses=9), None, []).solver()


def gain_bound_after(opener, words):
    buckets = defaultdict(list)
    for word in words:
        if word != opener:
            buckets[feedback(opener, word)].append(word)

    def gain(guess, bucket):
        return len({feedback(guess, word) for word in bucket}) + (guess in bucket)

    bounds = (3 * len(each) - max(gain(word, each) for word in words) for each in buckets.values())
    return len(words) + sum(bounds)


def test_the_bound_rises_to_the_gain_bound_and_no_further(wide_game):
    solver, search = wide_game, search_for(wide_game, wide_game.start, memo=make_memo(1 << 14))
    for guess in range(0, len(solver.guesses), 60):
        expected = gain_bound_after(solver.guesses[guess], solver.words)
        assert opener_bound(search, guess, 0) <= expected
        assert opener_bound(search, guess, UNWINNABLE) == expected


def test_openers_with_the_same_letters_share_their_work():
    solver = Case(load_game("original"), None, []).solver()
    shared = solver.letter_sets[2].tolist()
    commonest = mode(shared)
    alike = [guess for guess, letters in enumerate(shared) if letters == commonest]
    screen, plain = (search_for(solver, solver.start, memo=make_memo(1 << 16)) for _ in range(2))
    for guess in alike:
        assert opener_bound(screen, guess, 7800) >= 7800
        assert plain.total(solver.start, guess, 7800) >= 7800
    assert screen.work < plain.work / 2
