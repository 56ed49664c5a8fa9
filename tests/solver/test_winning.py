"""The rules that prune the search for a win, against brute force on games made of families."""

import random
from dataclasses import replace
from itertools import chain, combinations, product

import numpy as np
import pytest

from tests.reference import INFINITY
from tests.solver.cases import LETTERS, MODES, Case, families, random_case
from tests.support import random_words
from treegen import load_game
from treegen.game.rules import feedback
from treegen.solver.budget import UNLIMITED
from treegen.solver.calling import memo_for
from treegen.solver.obstacles import lost_family, words_in_the_way
from treegen.solver.search import Search
from treegen.solver.winnability import WinChecker, WinSearch


def one_family(seed, mode):
    """Its probes hold the stem's letters too, so they reveal different amounts of it."""
    rng = random.Random(seed)
    stem, place = rng.choice(["abc", "aab", "aba"]), rng.randrange(4)
    letters = rng.sample(LETTERS[:12], rng.randint(7, 9))
    family = [stem[:place] + letter + stem[place:] for letter in letters]
    probes = random_words(seed, rng.randint(4, 9), 4, "aabbc" + LETTERS[:12])
    return Case(load_game(family, probes, mode=mode, max_guesses=rng.choice([4, 5])), None, [])


def win_search(solver):
    return WinSearch(solver, memo_for(solver.start))


def winners(reference, guesses):
    return [guess for guess in guesses if reference.total_from([guess]) < INFINITY]


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_learning_within_a_family_strikes_out_no_winning_guess(mode):
    outcomes = set()
    for seed in range(60):
        case = one_family(seed, mode)
        reference, solver = case.reference(), case.solver()
        guess = win_search(solver).winning_guess(solver.start)
        true = winners(reference, reference.guesses(()))
        assert not true if guess is None else solver.guesses[guess] in true, seed
        outcomes.add(guess is None)
    assert outcomes == {True, False}


def test_a_guess_that_splits_less_can_win_by_revealing_less():
    """Each of the first three probes splits more, but its green letter forbids the other probes."""
    family = [f"{letter}abc" for letter in "defghij"]
    probes = ["dejc", "fgbj", "haij", "dezz", "fgzz", "hizz"]
    case = Case(load_game(family, probes, mode="hard", max_guesses=4), None, [])
    solver = case.solver()
    assert winners(case.reference(), probes) == probes[3:]
    guess = win_search(solver).winning_guess(solver.start)
    assert guess in map(solver.column_of.get, probes[3:])


def test_sifting_keeps_just_the_guesses_that_win():
    sizes = set()
    for seed in range(60):
        case = random_case(seed, families)
        reference, solver = case.reference(), case.solver()
        guesses = reference.guesses(())
        wins = WinChecker(solver, solver.objective, solver.start, UNLIMITED)
        kept = solver.path(wins.winning_guesses(solver.start, map(solver.column_of.get, guesses)))
        assert list(kept) == winners(reference, guesses), seed
        assert wins.certain
        sizes.add(0 < len(kept) < len(guesses))
    assert sizes == {True, False}


@pytest.mark.parametrize("mode", MODES)
def test_a_search_cut_short_calls_no_guess_lost_and_spoils_no_later_search(mode):
    cut_short = 0
    for seed in range(12):
        case = one_family(seed, mode)
        reference, solver = case.reference(), case.solver()
        search = win_search(solver)
        for word in reference.guesses(()):
            guess, lost, wins, allowed = np.array([solver.column_of[word]]), 0, False, 1
            while not (lost or wins):
                search.allow(allowed)
                allowed *= 2
                lost, wins = search.count_losing(solver.start, guess)
                cut_short += not (lost or wins)
            assert wins == bool(winners(reference, [word])), (seed, word)
    assert cut_short


def test_a_lost_family_and_the_words_in_its_way_cannot_be_won():
    found = 0
    for seed in range(60):
        case = random_case(seed, families, limit=4)._replace(never_play=None)
        solver, opener = case.solver(), case.game.accepted[seed % len(case.game.accepted)]
        family = lost_family(solver, solver.split(solver.start, solver.column_of[opener]))
        if family is not None:
            words = words_in_the_way(solver, solver.objective, family)
            alone = load_game(words, case.game.accepted, mode=case.game.mode, max_guesses=4)
            assert Case(alone, None, []).reference().total_from([opener]) == INFINITY, seed
            found += 1
    assert found > 5


def large_family(seed):
    """Its probes overlap, so the one that picks out the most is often not the one to play."""
    rng = random.Random(seed)
    stem, place = rng.choice(["abc", "aab"]), rng.randrange(4)
    family = [stem[:place] + letter + stem[place:] for letter in rng.sample(LETTERS[:14], 12)]
    probes = random_words(seed, rng.randint(5, 12), 4, LETTERS[:14])
    game = load_game(family, probes, max_guesses=5)
    return Case(game, rng.sample(game.accepted, rng.choice([0, 3])) or None, [])


def groups(words, guesses):
    """Into how many groups `guesses` sort the words, by the colours themselves."""
    return len({tuple(feedback(guess, word) for guess in guesses) for word in words})


def test_a_family_is_won_just_if_some_guesses_tell_all_its_words_apart():
    outcomes = set()
    for seed in range(25):
        case, rng = large_family(seed), random.Random(seed)
        solver, barred = case.solver(), case.never_play or ()
        playable = [word for word in case.game.accepted if word not in barred]
        search = WinSearch(solver, memo_for(solver.start), width=1)  # no width limits this search
        for left in 3, 4:
            words = rng.sample(solver.words, rng.randint(2 * left, 3 * left))
            winning = [
                each
                for each in combinations(playable, left - 1)
                if groups(words, each) == len(words)
            ]
            guess = search.winning_guess(solver.position(words).within(left))
            assert not winning if guess is None else solver.guesses[guess] in chain(*winning), seed
            outcomes.add((left, guess is None))
    assert len(outcomes) == 4


def test_a_family_misses_all_but_one_word_of_each_group():
    outcomes = set()
    for seed, aim in product(range(20), (2, 3, 4)):
        game = replace(large_family(seed).game, max_guesses=12)
        solver = Case(game, None, [], aim=aim).solver()
        most = max(groups(solver.words, each) for each in combinations(game.accepted, aim - 1))
        least = len(solver.words) - most
        search = Search(solver, solver.objective, solver.start)
        assert search.missed(solver.start, cutoff=least + 1) == least, seed
        outcomes.add(least)
    assert outcomes >= set(range(1, 8))


def test_lists_of_picks_that_fill_their_room_are_made_again():
    words = ["".join(letters) for letters in product(LETTERS[:10], repeat=3)]
    solver = Case(load_game(words, words), None, []).solver()
    search = win_search(solver)
    used = []
    for end in words[:100] * 2:
        family = solver.position([letter + end[1:] for letter in LETTERS[:10]])
        assert search.can_win(family.within(5)) and not search.can_win(family.within(3))
        used.append(int(search.families.used[0]))
    assert used != sorted(used)


def test_a_barred_word_that_is_allowed_can_pick_out_a_family():
    case = Case(load_game(["ax", "bx", "cx", "dx", "ex"], ["ab", "cd"], max_guesses=3), ["cd"], [])
    solver = case.solver()
    assert not win_search(solver).can_win(solver.start)
    lenient = solver.allowing(np.array(solver.guesses) == "cd")
    assert win_search(lenient).can_win(solver.start)
