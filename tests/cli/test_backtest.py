"""`backtest`, on a small game, against the trees of `build --history`."""

import csv
import json
import math
import random
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.support import naive_tree
from treegen import load, load_game, save
from treegen.game.builtin import DATA

ACCEPTED = load_game("original").accepted[::80]
ANSWERS = ACCEPTED[::3]
PAST = [*random.Random(1).sample(ANSWERS, 18), ACCEPTED[1], ANSWERS[0]]
LISTS = "--answers", "answers.txt", "--guesses", "accepted.txt"


def day(number):
    return date(2025, 1, 1) + timedelta(number)


def write_history(words):
    rows = (f"{day(number)},{word}\n" for number, word in enumerate(words) if word)
    Path("history.csv").write_text("date,word\n" + "".join(rows))


@pytest.fixture
def backtest(treegen):
    Path("answers.txt").write_text("\n".join(ANSWERS))
    Path("accepted.txt").write_text("\n".join(ACCEPTED))
    write_history(PAST)

    def backtest(*options):
        done = treegen("backtest", "history.csv", "--since", day(10), "--json", *options)
        return json.loads(done.out)

    return backtest


def test_each_day_is_played_by_the_tree_that_build_makes(backtest, treegen):
    result = backtest(*LISTS, "--every", 4)
    games, bits, opener = [], [], ()
    for start in 10, 14, 18:
        dated = *LISTS, "--date", day(start)
        treegen("build", "--history", "history.csv", *dated, *opener)
        tree = load("wordle.tree")
        opener = "--opener", tree.root.word
        path_of = {path[-1]: list(path) for path in tree.paths()}
        chance_of = dict(csv.reader(treegen("chances", "history.csv", *dated).out.split()))
        games += [path_of[word] for word in PAST[start : start + 4]]
        bits += [-math.log2(float(chance_of[word])) for word in PAST[start : start + 4]]

    assert [game["guesses"] for game in result["games"]] == games
    turns = list(map(len, games))
    mean = sum(turns) / 10
    assert [result[key] for key in ("days", "total", "mean", "lost")] == [10, sum(turns), mean, 0]
    assert result["histogram"] == [turns.count(turn) for turn in range(1, max(turns) + 1)]
    assert result["bits"] == pytest.approx(sum(bits) / 10)
    variance = sum((turn - mean) ** 2 for turn in turns) / 9
    assert result["standard_error"] == pytest.approx(math.sqrt(variance / 10))


@pytest.mark.parametrize("word", [ACCEPTED[2], PAST[0], "qqqqq", None])
@pytest.mark.parametrize("changed", [13, 15])
def test_a_later_row_changes_no_earlier_game(backtest, changed, word):
    before = backtest(*LISTS, "--every", 3)["games"]
    write_history([*PAST[:changed], word, *PAST[changed + 1 :]])
    after = backtest(*LISTS, "--every", 3)["games"]
    assert after[: changed - 10] == before[: changed - 10]
    assert after[-1]["chance"] != before[-1]["chance"]


def test_listing_a_word_before_the_times_uses_it_gives_it_no_more_chance(backtest):
    first = (DATA / "answers-2309.txt").read_text().split()
    write_history([*first[:30], "balsa"])
    plain, later = (load_game(each, "nyt", history="history.csv") for each in (first, "nyt"))
    assert len(later.answers) > len(plain.answers)
    assert later.chances.words == plain.chances.words


def test_a_word_that_was_not_accepted_is_lost_until_it_is_learnt(backtest):
    write_history([*PAST[:10], "qqqqq", "qqqqq"])
    result = backtest(*LISTS, "--every", 1)
    first, second = result["games"]
    assert (first["lost"], first["score"], first["chance"]) == (True, 7, None)
    assert second["guesses"][-1] == "qqqqq"
    assert result["bits"] == pytest.approx(-math.log2(second["chance"]))


def test_a_fixed_tree_loses_the_words_that_it_lacks(backtest, treegen):
    tree = naive_tree(load_game(ANSWERS, max_guesses=9))
    save(tree, "small.tree")
    turns = {path[-1]: len(path) for path in tree.paths()}
    result = backtest("--tree", "small.tree", "--until", day(18))
    assert result["total"] == sum(turns[word] for word in PAST[10:18]) + 10
    assert (result["days"], result["lost"], sum(result["histogram"])) == (9, 1, 8)
    assert result["bits"] is None

    options = "--since", day(10), "--tree", "small.tree", "--plot", "days.svg"
    assert f"{day(18)}:{ACCEPTED[1]}" in treegen("backtest", "history.csv", *options).out
    assert all(text in Path("days.svg").read_text("utf-8") for text in ("Lost", "10 days"))


def test_a_win_past_the_limit_is_a_loss(backtest):
    write_history([*PAST[:10], max(load("nyt-hard").paths(), key=len)[-1]])
    result = backtest("--tree", "nyt-hard")
    assert [result[key] for key in ("lost", "total", "standard_error")] == [1, 7, None]


def test_a_tree_that_has_seen_the_days_is_named(backtest, treegen):
    done = treegen("backtest", "history.csv", "--since", day(10), "--tree", "daily")
    assert "Only later days are a fair test" in done.err
    assert "bits a day" in done.out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--since", "2025-03-01"], "Its days run from 2025-01-01 to 2025-01-20"),
        (["--since", "soon"], "Cannot read --since"),
        (["--since", "01/02/2025"], "year first"),
        (["--since", day(5), "--until", day(4)], "Swap them"),
        (["--since", day(5), "--every", 0], "--every must be"),
        (["--since", day(5), "--tree", "nyt", "--opener", "crane"], "not both"),
        (["--since", day(5), "--plot", "days.txt"], "must end in"),
    ],
)
def test_bad_usage_is_explained(backtest, treegen, options, message):
    assert message in treegen("backtest", "history.csv", *options, code=2).err
