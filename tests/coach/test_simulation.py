"""simulate, against known totals, built trees and the plain rules."""

import pytest

from lookup import InputError, load
from tests.reference import Reference, small_game
from treegen import load_game
from treegen.builder.building import build
from treegen.coach.simulation import simulate
from treegen.game.rules import breach, feedback

ORIGINAL = load_game("original")
ANSWERS_ONLY = load_game("original", ORIGINAL.answers)


@pytest.mark.parametrize(
    ("game", "strategy", "given", "opener", "total", "histogram"),
    [
        (ANSWERS_ONLY, "entropy", (), "raise", 8095, (1, 60, 1138, 1023, 90, 3)),
        (ORIGINAL, "entropy", "raise", "raise", 8049, (1, 54, 1167, 1028, 63, 2)),
        (ORIGINAL, "entropy", "salet", "salet", 7964, (0, 79, 1189, 998, 47, 2)),
        (ORIGINAL, "entropy", (), "soare", 8030, (0, 44, 1206, 1002, 62, 1)),
        (ANSWERS_ONLY, "expected", (), "raise", 8162, (1, 61, 1063, 1100, 90)),
        (ORIGINAL, "expected", "salet", "salet", 7982, (0, 79, 1168, 1021, 46, 1)),
        (ANSWERS_ONLY, "positional", (), "slate", 8670, (1, 146, 838, 915, 316, 76, 17, 6)),
    ],
)
def test_the_greedy_strategies(game, strategy, given, opener, total, histogram):
    run = simulate(game, strategy=strategy, opener=given)
    assert (run.opener, run.total, run.histogram) == (opener, total, histogram)
    assert (run.mean, run.lost) == (total / 2315, sum(histogram[6:]))


def test_optimal_plays_the_proven_tree():
    run, walked = simulate(ORIGINAL, opener="salet"), simulate(ORIGINAL, tree=load("original"))
    assert (run.total, run.narrowed) == (7920, False)
    assert run.games == walked.games


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_optimal_matches_brute_force(mode, weighted):
    game = small_game(2, mode, weighted)
    reference = Reference(game, game.accepted[:3])
    run = simulate(game, never_play=game.accepted[:3])
    mean = run.weighted_mean if weighted else run.mean
    assert mean == reference.total((), 6) / reference.weight(())


@pytest.mark.parametrize("strategy", ["optimal", "entropy", "expected", "positional"])
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_every_accepted_word_is_found_by_legal_moves(mode, strategy):
    game = small_game(3, mode, max_guesses=2)
    run = simulate(game, game.accepted[::2], strategy=strategy, opener=game.accepted[:2])
    assert run.lost == sum(run.histogram[2:]) > 0
    for answer, guesses, _ in run.games:
        rows = [(guess, feedback(guess, answer)) for guess in guesses]
        assert guesses.index(answer) == len(guesses) - 1
        assert not any(breach(guess, rows[:turn], mode) for turn, guess in enumerate(guesses))


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_second_opener_is_played_as_build_plays_it(mode):
    game = load_game(ORIGINAL.answers.words[::20], ORIGINAL.answers, mode=mode)
    tree = build(game, opener="slate,crony")
    assert simulate(game, opener="slate,crony").games == simulate(game, tree=tree).games


def test_a_tree_loses_a_word_that_it_lacks():
    run = simulate(ORIGINAL, ["balsa", "SLATE"], tree=load("original"))
    assert [(game.answer, game.lost) for game in run.games] == [("balsa", True), ("slate", False)]
    assert (run.lost, run.total) == (1, len(run.games[1].guesses))


def test_a_game_is_given_up_after_fifty_guesses():
    game = load_game([f"a{chr(0x4E00 + n)}" for n in range(120)])
    run = simulate(game, strategy="positional")
    assert (run.histogram, run.lost) == ((1,) * 50, 114)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (ORIGINAL, {"answers": []}),
        (ORIGINAL, {"answers": ["zzzzz"]}),
        (ORIGINAL, {"opener": "slate", "tree": load("original")}),
        (load_game("nerdle-mini"), {"tree": load("original")}),
        (load_game("original", mode="hard"), {"tree": load("original")}),
    ],
)
def test_bad_requests_are_refused(game, options):
    with pytest.raises(InputError):
        simulate(game, **options)
