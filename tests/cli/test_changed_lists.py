"""`build --from` and `verify`, when a list or a history has changed."""

from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.project.projects import write_words
from tests.support import random_words
from treegen import backtest, chances, load, load_game
from treegen.game.prior import probabilities
from treegen.tree.recipe import read_recipe

WORDS = random_words(2, 40)
LEARNT = "--answers", "words.txt", "--history", "history.csv", "-o", "old.tree"


def played(tree="wordle.tree"):
    return {word for path in load(tree).paths() for word in path}


def chance_of(tree):
    return probabilities(read_recipe(load(tree)).game)


def write_history(numbers, last=None):
    """Day 20 is `last`, or else yesterday."""
    first = (last or date.today() - timedelta(1)) - timedelta(20)
    write_words("history.csv", (f"{first + timedelta(n)},{WORDS[n]}" for n in numbers))


@pytest.fixture(autouse=True)
def words(treegen):
    write_words("words.txt", WORDS)


def test_from_says_that_it_keeps_the_old_lists(treegen):
    write_words("answers.txt", WORDS[:20])
    treegen("build", "--answers", "answers.txt", "--guesses", "words.txt", "-o", "old.tree")
    write_words("answers.txt", WORDS[1:20])
    again = "build", "--from", "old.tree"
    assert "keeps the old tree's answers (answers.txt)" in treegen(*again).err
    assert not treegen(*again, "--answers", "answers.txt", "--guesses", "words.txt").err
    assert "accepted words (words.txt)" in treegen(*again, "--answers", "words.txt").err


def test_whether_a_separate_list_holds_a_deleted_answer_is_never_guessed(treegen):
    write_words("answers.txt", WORDS[:20])
    write_words("others.txt", WORDS[20:])
    answers, guesses = ("--answers", "answers.txt"), ("--guesses", "others.txt")
    treegen("build", *answers, *guesses, "--opener", WORDS[0], "-o", "old.tree")
    probes = {word for path in load("old.tree").paths() for word in path[:-1]}
    write_words("answers.txt", set(WORDS[:20]) - {min(set(WORDS[:20]) - probes)})
    treegen("verify", "old.tree", *answers)

    write_words("answers.txt", WORDS[1:20])
    for command in ("build", "--from"), ("verify",):
        error = treegen(*command, "old.tree", *answers, code=2).err
        assert f"lacks {WORDS[0]}" in error and "Give --guesses" in error
    treegen("verify", "old.tree", *answers, *guesses, code=1)
    treegen("build", "--from", "old.tree", *answers, *guesses)
    assert WORDS[0] not in played()


def test_a_word_that_only_the_history_has_outlives_new_answers(treegen):
    write_history(range(21))
    write_words("words.txt", WORDS[5:])
    treegen("build", *LEARNT, "--opener", WORDS[0])
    treegen("verify", "old.tree", "--answers", "words.txt")
    treegen("build", "--from", "old.tree", "--answers", "words.txt")
    assert bytes(load("wordle.tree")) == bytes(load("old.tree"))


def test_a_removed_word_stays_a_guess_when_nothing_changes(treegen):
    treegen("build", "--answers", "words.txt", "--remove", WORDS[0], "-o", "old.tree")
    treegen("build", "--from", "old.tree")
    assert bytes(load("wordle.tree")) == bytes(load("old.tree"))


@pytest.mark.parametrize("turn", [0, 1], ids=["the opener", "a later guess"])
@pytest.mark.parametrize("guesses", [(), ("--guesses", "words.txt")])
def test_a_word_that_left_the_only_list_is_never_played(treegen, turn, guesses):
    treegen("build", "--answers", "words.txt", *guesses, "-o", "old.tree")
    gone = max(load("old.tree").paths(), key=len)[turn]
    write_words("words.txt", set(WORDS) - {gone})
    lists = "--answers", "words.txt"
    assert f"{gone} is not an accepted" in treegen("verify", "old.tree", *lists, code=1).err
    treegen("build", "--from", "old.tree", *lists)
    assert played() == set(WORDS) - {gone}
    treegen("verify", "wordle.tree", *lists)


def test_nor_is_one_that_only_the_answers_added_to_a_built_in_list(treegen):
    lists = "--answers", "words.txt"
    treegen("build", *lists, "--guesses", "everyday", "--opener", WORDS[0], "-o", "old.tree")
    write_words("words.txt", WORDS[1:])
    treegen("verify", "old.tree", *lists, code=1)
    treegen("build", "--from", "old.tree", *lists, "--opener", WORDS[0], code=2)
    treegen("build", "--from", "old.tree", *lists, "--width", 1)
    assert WORDS[0] not in played()


@pytest.mark.parametrize("days", [range(19, 21), range(15, 21), range(5)], ids=str)
def test_a_history_that_lacks_what_was_learnt_is_refused(treegen, days):
    write_history(range(19))
    treegen("build", *LEARNT)
    write_history(days)
    error = treegen("build", "--from", "old.tree", "--history", "history.csv", code=2).err
    assert "would be lost" in error
    assert not Path("wordle.tree").exists()


def test_one_with_new_days_and_a_corrected_row_is_taken(treegen):
    write_history(range(19))
    treegen("build", *LEARNT)
    write_history(range(21))
    Path("history.csv").write_text(Path("history.csv").read_text().replace(WORDS[3], WORDS[30]))
    treegen("build", "--from", "old.tree", "--history", "history.csv")
    assert chance_of("wordle.tree") == chances("history.csv", "words.txt")


@pytest.mark.parametrize("change", ["--remove", "--answers"])
def test_a_word_that_is_no_longer_an_answer_loses_its_chance(treegen, change):
    write_history(range(19))
    write_words("accepted.txt", WORDS)
    treegen("build", *LEARNT, "--guesses", "accepted.txt")
    write_words("words.txt", WORDS[:-1])
    given = WORDS[-1] if change == "--remove" else "words.txt"
    treegen("build", "--from", "old.tree", change, given, "--guesses", "accepted.txt")
    assert chance_of("wordle.tree")[WORDS[-1]] < 1e-5 < 0.01 < chance_of("old.tree")[WORDS[-1]]
    assert WORDS[-1] in played()
    treegen("verify", "wordle.tree")


def test_an_old_history_says_its_age(treegen):
    def notes(**options):
        return " ".join(load_game("words.txt", history="history.csv", **options).notes)

    write_history(range(21))
    assert "old" not in notes()
    write_history(range(21), last := date.today() - timedelta(75))
    assert f"history.csv is 75 days old: it ends on {last}" in notes()
    assert "old" not in notes(date=last)


def test_the_functions_give_what_the_commands_print(treegen):
    write_history(range(21))
    since, game = date.today() - timedelta(3), ("--answers", "words.txt")
    first_row = treegen("chances", "history.csv", *game, "--date", since).out.splitlines()[1]
    word, chance = next(iter(chances("history.csv", "words.txt", date=since).items()))
    assert first_row == f"{word},{chance:.12g}"
    result = backtest("history.csv", "words.txt", since=str(since), every=2)
    out = treegen("backtest", "history.csv", *game, "--since", since, "--every", 2).out
    assert (len(result.games), len(result.limits)) == (3, 2)
    assert f"({result.total} guesses)" in out
