import random
from importlib import import_module

import pytest

from lookup import InputError, NoResultError
from tests.coach.plain_host import colours, host, replay, shortest_wins
from tests.support import random_words
from treegen import load_game
from treegen.coach.absurdle.winning import absurdle

MODES = ["normal", "hard", "strict"]
FAMILY = ["bills", "fills", "hills", "kills", "mills", "pills"]


def small_game(seed, mode, answers, probes, length, alphabet):
    words = random_words(seed, answers + probes, length, alphabet)
    return load_game(random.Random(seed).sample(words, answers), words, mode=mode)


def check_against_brute_force(game, played=(), targets=12):
    expected = shortest_wins(game, played)
    win = absurdle(game, played)
    replay(game, win)
    assert (len(win.guesses), win.proven) == (min(expected.values()), True)
    assert win.guesses[: win.played] == tuple(played)
    for target in game.answers.words[:: -(-len(game.answers) // targets)]:
        if target not in expected:
            with pytest.raises(NoResultError, match=r"that is proven|rules out"):
                absurdle(game, played, target=target)
            continue
        win = absurdle(game, played, target=target)
        replay(game, win, target)
        assert (len(win.guesses), win.proven) == (expected[target], True), target


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("answers", "probes", "length", "alphabet"),
    [
        (20, 10, 2, "abcdefg"),
        (24, 12, 3, "abcdefghij"),
        (30, 0, 4, "αβγ"),
        # More than one block of guesses, and one number of words.
        pytest.param(66, 64, 4, "abcd", marks=pytest.mark.slow),
        (14, 6, 12, "ab"),
    ],
)
def test_lengths_agree_with_brute_force(mode, answers, probes, length, alphabet):
    for seed in range(1 if answers > 64 else 2):
        game = small_game(seed, mode, answers, probes, length, alphabet)
        check_against_brute_force(game)
        if seed == 1 and len(host(game.accepted[0], game.answers.words)[1]) > 1:
            check_against_brute_force(game, game.accepted[:1], targets=answers)


@pytest.mark.slow
def test_labels_wider_than_a_byte():
    game = small_game(0, "normal", 700, 0, 9, "abcdef")
    assert len({colours(game.accepted[350], word) for word in game.accepted}) > 256
    win = absurdle(game)
    replay(game, win)
    assert win.proven
    replay(game, absurdle(game, target=win.guesses[-1]), win.guesses[-1])


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_original_game_takes_four(mode):
    game = load_game("original", mode=mode)
    win = absurdle(game)
    replay(game, win)
    assert (len(win.guesses), win.proven) == (4, True)


def test_a_continuation_and_a_challenge_on_the_original_game():
    game = load_game("original")
    win = absurdle(game, "TERNS", target="jiffy")
    replay(game, win, "jiffy")
    assert (win.patterns[0], win.candidates[0], win.played) == ("bbbbb", 256, 1)


@pytest.mark.parametrize(
    ("guess", "shown", "left"), [("pleat", "bbybb", 263), ("exits", "ybbbb", 427)]
)
def test_the_host_gives_the_replies_that_the_games_author_reports(guess, shown, left):
    win = absurdle(load_game("original"), guess)
    assert (win.patterns[0], win.candidates[0]) == (shown, left)


def test_a_probe_helps_only_where_the_mode_allows_it():
    lengths = [len(absurdle(load_game(FAMILY, ["bfhkm"], mode=m), "pills").guesses) for m in MODES]
    assert lengths == [3, 6, 6]


def test_there_is_no_limit_unless_one_is_given():
    words = [f"{letter}ills" for letter in "bdfghjkmp"]
    game = load_game(words, words)
    assert len(absurdle(game).guesses) == 9
    with pytest.raises(NoResultError, match="no win within 8 guesses: that is proven"):
        absurdle(game, within=8)
    with pytest.raises(NoResultError, match="no win within 1 guess after bills"):
        absurdle(game, "bills", within=1)


def test_a_search_that_is_cut_short_proves_nothing(monkeypatch):
    monkeypatch.setattr(import_module("treegen.coach.absurdle.winning"), "BUDGET", 0)
    family = load_game(FAMILY, FAMILY)
    win = absurdle(family)
    replay(family, win)
    assert not win.proven
    with pytest.raises(NoResultError, match="one may exist"):
        absurdle(family, target="mills")
    assert absurdle(family, prove=True).proven


def test_colours_overrule_the_host_and_a_won_game_is_kept():
    game = load_game(FAMILY, FAMILY)
    win = absurdle(game, ["bills,fills:ggggg"])
    assert (win.guesses, win.candidates, win.played) == (("bills", "fills"), (5, 1), 2)


def test_a_word_that_looks_like_colours_or_a_clue_is_a_word():
    assert absurdle(load_game(["10211", "10007"]), "10211").guesses == ("10211", "10007")
    assert absurdle(load_game(["1+1=2", "1+2=3"]), "1+1=2").guesses == ("1+1=2", "1+2=3")


@pytest.mark.parametrize(
    ("played", "options", "error", "message"),
    [
        ("zzzzz", {}, InputError, "not an accepted word"),
        ("bill", {}, InputError, "must have 5 letters"),
        ("", {"target": "bfhkm"}, InputError, "not an answer"),
        ("", {"within": 0}, InputError, "at least one"),
        ("pills bfhkm", {}, InputError, "hard mode, bfhkm cannot be guess 2: letter 2 must be i"),
        ("pills:ggggg bills", {}, InputError, "was won with pills"),
        ("pills:bbbbb", {}, NoResultError, "No answer fits pills:bbbbb"),
        ("pills", {"target": "pills"}, NoResultError, "pills:bgggg rules out pills"),
    ],
)
def test_refusals(played, options, error, message):
    with pytest.raises(error, match=message):
        absurdle(load_game(FAMILY, ["bfhkm"], mode="hard"), played, **options)


def test_a_challenge_that_will_not_fit_is_refused(monkeypatch):
    monkeypatch.setattr("treegen.solver.absurdle.available_memory", lambda: 10)
    with pytest.raises(InputError, match="MB is free"):
        absurdle(load_game(FAMILY, FAMILY), target="mills")


def test_progress_is_reported():
    reports = []
    absurdle(small_game(0, "normal", 70, 65, 3, "abcdef"), progress=reports.append)
    assert {"Preparing", "Looking for a win"} <= {report.title for report in reports}
    assert all(0 <= report.done < report.total for report in reports)
