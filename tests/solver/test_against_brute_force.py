"""A quick share of the random games. A seed picks the mode, limit, barred words and opening."""

import random

import pytest

from tests.reference import INFINITY, Reference
from tests.solver import checks
from tests.solver.cases import (
    MODES,
    Case,
    families,
    few_buckets,
    many_guesses,
    random_case,
    random_cover,
    search_for,
)
from tests.support import random_words
from treegen import build, load_game
from treegen.kernels.state import UNWINNABLE


def run_seeds(check, make, seeds, **options):
    for seed in seeds:
        print("seed", seed)  # shown on failure
        check(make(seed, **options))


@pytest.mark.parametrize("check", checks.FOR_ANY_GAME)
def test_small_games(check):
    run_seeds(check, random_case, range(45))


@pytest.mark.parametrize("check", [checks.check_totals, checks.check_winnable])
def test_families(check):
    run_seeds(check, random_case, range(100, 160), shape=families)


@pytest.mark.parametrize("check", [checks.check_optimal, checks.check_totals])
def test_large_sets_with_few_buckets(check):
    run_seeds(check, random_case, range(3), shape=few_buckets, limit=5)


@pytest.mark.parametrize("check", [checks.check_optimal, checks.check_winnable])
def test_several_blocks_of_guesses(check):
    run_seeds(check, random_case, range(6), shape=many_guesses, limit=4)


def test_weighted_totals_and_bounds():
    run_seeds(checks.check_totals, random_case, range(90), weighted=True)


@pytest.mark.parametrize("check", [checks.check_optimal, checks.check_greedy, checks.check_narrow])
def test_weighted_trees(check):
    """Every game can be won, which spares compiling the weighted test of that."""

    def winnable_case(seed):
        return random_case(seed, weighted=True, limit=20)._replace(never_play=None)

    run_seeds(check, winnable_case, range(15))


def test_the_default_width_proves_a_small_game():
    run_seeds(lambda case: checks.check_optimal(case, None), random_case, range(200, 230))


def test_covers():
    run_seeds(checks.check_cover, random_cover, range(45))


@pytest.mark.slow
def test_weighted_covers():
    run_seeds(checks.check_cover, random_cover, range(100, 130), weighted=True)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.slow
def test_a_cover_with_labels_of_two_bytes(mode):
    words = random_words(2, 520, length=7, alphabet="abcdefgh")
    opener = min(random.Random(0).sample(words, 40), key=lambda word: len(set(word)))
    case = Case(load_game(words[::3], words, mode=mode), None, [opener], cover_within=4)
    assert case.solver().matrix.cells.itemsize == 2
    assert case.reference().total_from([opener]) < INFINITY
    checks.check_optimal(case)


@pytest.mark.parametrize("mode", MODES)
def test_equal_weights_give_the_unweighted_moves(mode):
    words = random_words(1, 150, length=4, alphabet="abcdef")
    plain = build(load_game(words, words, mode=mode))
    weighted = build(load_game(dict.fromkeys(words, 7), words, mode=mode, weighted=True))
    assert list(weighted.paths()) == list(plain.paths())
    assert weighted.stats["weighted_mean"] == pytest.approx(plain.stats["mean"])


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.slow
def test_labels_of_two_bytes(mode):
    words = random_words(2, 520, length=7, alphabet="abcdefgh")
    game = load_game(words, words, mode=mode)
    assert Case(game, None, []).solver().matrix.cells.itemsize == 2
    opener = min(random.Random(0).sample(words, 40), key=lambda word: len(set(word)))
    tree = build(game, opener=opener, width="all")
    assert tree.stats["total"] == Reference(game).total_from([opener])


def test_a_narrow_total_can_fall_under_a_tighter_limit():
    """With three guesses left, width 1 tries only skeet. With two, every guess is tried."""
    words = ["skeef", "skeet", "smelt", "swelt"]
    game = load_game([*words, "elmel", "flked", "slmde"], ["tewed"], max_guesses=3)
    solver = Case(game, ["smelt", "swelt"], []).solver()
    position = solver.position(words)
    search = search_for(solver, position, width=1)
    assert search.total(position) == 9
    guess, guesses_left = search.best_guess(position)
    assert (guesses_left, search.total(position, guess)) == (2, 8)


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_the_same_candidates_after_other_clues_are_another_position(mode):
    """Each history leaves its own probes legal, and all of them share one memo."""
    family = [f"{letter}ab" for letter in "cdefgh"]
    for seed in range(4):
        probes = random_words(seed, 60, length=3, alphabet="aabbcdefghxxyy")
        case = Case(load_game(family, probes, mode=mode), None, [])
        reference, solver = case.reference(), case.solver()
        search = search_for(solver, solver.start)
        for guess in probes:
            for rows in reference.buckets((), guess):
                position = solver.position(reference.words(rows), [guess])
                assert search.total(position) == min(reference.total(rows, 5), UNWINNABLE)


def test_a_copied_block_keeps_the_highest_ceiling_of_its_guesses():
    """The few legal guesses come from the first block and the last, where none tells anything."""
    family = [f"{letter}abq" for letter in "cdefg"]
    useless = random_words(0, 300, length=4, alphabet="uvwxy")
    case = Case(load_game(family, ["cdeq", "zzzq", *useless], mode="hard"), None, [])
    reference, solver = case.reference(), case.solver()
    [rows] = reference.buckets((), "zzzq")
    position, true = solver.position(family, ["zzzq"]), reference.total(rows, 5)
    assert search_for(solver, position).total(position, cutoff=true + 1) == true


def test_a_cover_tries_a_guess_that_can_save_just_one():
    """About one game in a thousand needs that guess."""
    checks.check_optimal(random_cover(924))
