"""The commands with a history: what they learn, build, store and show."""

import csv
import json
from datetime import date, timedelta
from pathlib import Path

import msgpack
import pytest

from lookup import Tree, TreeFileError, treefile
from tests.reference import Reference
from treegen import load, load_game, verify
from treegen.game.rules import feedback
from treegen.tree.recipe import read_recipe

ACCEPTED = load_game("original").accepted[::160]
ANSWERS, UNLISTED = ACCEPTED[::3], ACCEPTED[1]
PAST = [*ANSWERS[:9], UNLISTED, ANSWERS[0]]
LISTS = "--answers", "answers.txt", "--guesses", "accepted.txt"
GAME = *LISTS, "--history", "history.csv"
SAMPLE = Path(__file__).parents[1] / "formats" / "version-1-chances.tree"


def write_history(words):
    rows = (f"{date(2025, 1, 1) + timedelta(n)},{word}\n" for n, word in enumerate(words))
    Path("history.csv").write_text("date,word\n" + "".join(rows))


@pytest.fixture(autouse=True)
def files(run_here):
    Path("answers.txt").write_text("\n".join(ANSWERS))
    Path("accepted.txt").write_text("\n".join(ACCEPTED))
    write_history(PAST)


@pytest.fixture
def chances(treegen):
    def chances(*options):
        header, *rows = csv.reader(treegen("chances", "history.csv", *LISTS, *options).out.split())
        assert header == ["word", "chance"]
        return {word: float(chance) for word, chance in rows}

    return chances


def test_every_accepted_word_has_a_chance_and_the_likeliest_come_first(chances):
    chance_of = chances()
    assert sorted(chance_of) == list(ACCEPTED)
    assert list(chance_of.values()) == sorted(chance_of.values(), reverse=True)
    assert min(chance_of.values()) > 0
    assert sum(chance_of.values()) == pytest.approx(1, abs=1e-9)
    assert chance_of[ANSWERS[12]] > chance_of[ANSWERS[3]]  # unused, and used


def test_only_the_days_before_the_date_count(chances):
    dated = chances("--date", "2025-01-06")
    write_history(PAST[:5])
    assert chances() == dated
    write_history(PAST[:6])
    assert chances() != dated


def test_the_tree_has_the_least_expected_guesses_over_all_accepted_words(treegen, chances):
    stats = json.loads(treegen("build", *GAME, "--opener", ANSWERS[20], "--json").out)
    assert stats == json.loads(treegen("stats", "wordle.tree", "--json").out)
    tree, chance_of = load("wordle.tree"), chances()
    expected = sum(chance_of[path[-1]] * len(path) for path in tree.paths())
    assert stats["weighted_mean"] == pytest.approx(expected)
    reference = Reference(verify(tree).game, cover_within=6)
    assert reference.cost(tree.paths()) == reference.total_from([ANSWERS[20]])
    assert sorted(tree.root.candidates() + tree.root.others()) == list(ACCEPTED)
    assert UNLISTED in tree.root.candidates()
    assert stats["recipe"]["never_play"]["name"] == "offensive"
    assert stats["recipe"]["chances"] == {"date": "2025-01-12", "last_day": "2025-01-11"}
    assert "Chances for 2025-01-12" in treegen("stats", "wordle.tree").out


def test_the_file_holds_the_whole_game(treegen):
    treegen("build", *GAME, "--opener", ANSWERS[20])
    game = load_game("answers.txt", "accepted.txt", history="history.csv")
    assert read_recipe(load("wordle.tree")).game.chances == game.chances


def test_the_chance_of_a_game_past_the_limit(treegen, chances):
    options = "--opener", ANSWERS[20], "--max-guesses", 3, "--cover-within", 7, "--json"
    stats = json.loads(treegen("build", *GAME, *options).out)
    late = [path[-1] for path in load("wordle.tree").paths() if len(path) > 3]
    assert late and not set(late) & {*ANSWERS, UNLISTED}
    assert stats["miss_chance"] == pytest.approx(sum(map(chances().get, late)))


def test_a_rebuild_follows_the_history_and_otherwise_keeps_every_byte(treegen):
    treegen("build", *GAME, "--opener", ANSWERS[20], "-o", "old.tree")
    for options in (), ("--history", "history.csv"), ("--add", ANSWERS[0]):
        assert treegen("build", "--from", "old.tree", "--quiet", *options).out == ""
        assert Path("wordle.tree").read_bytes() == Path("old.tree").read_bytes()
    write_history([*PAST, ACCEPTED[4]])
    treegen("build", "--from", "old.tree", "--history", "history.csv")
    new = load("wordle.tree")
    assert ACCEPTED[4] in new.root.candidates()
    assert new.recipe["chances"]["date"] == "2025-01-13"


def test_adding_a_word_that_the_game_refuses_is_warned_of(treegen):
    treegen("build", *GAME, "--opener", ANSWERS[20])
    assert (
        "does not accept qqqqq" in treegen("build", "--from", "wordle.tree", "--add", "qqqqq").err
    )
    assert "qqqqq" in verify(load("wordle.tree")).game.chances.words.words
    assert "not accept" not in treegen("build", "--from", "wordle.tree", "--add", ACCEPTED[4]).err


def test_the_coach_weighs_every_word_that_fits(treegen, chances):
    advice = json.loads(treegen("assist", *GAME, "-g", "fuzzy:bbbbb", "--json").out)
    fitting = {word: chance for word, chance in chances().items() if not feedback("fuzzy", word)}
    assert advice["candidates"] == list(fitting)
    assert advice["chances"] == pytest.approx([c / sum(fitting.values()) for c in fitting.values()])
    game = load_game("answers.txt", "accepted.txt", history="history.csv")
    reference, rows = Reference(game, cover_within=6), (("fuzzy", 0),)
    least = reference.total(rows, 5) / reference.weight(rows)
    assert advice["suggestions"][0]["expected_guesses"] == pytest.approx(least)


def test_openers_simulate_and_review_agree_with_the_tree(treegen):
    best = json.loads(treegen("openers", *GAME, "--width", "all", "--top", 1, "--json").out)[0]
    stats = json.loads(treegen("build", *GAME, "--width", "all", "--json").out)
    assert (stats["opener"], stats["proven_for"]) == (best["word"], "all")
    assert stats["weighted_mean"] == pytest.approx(best["mean"])
    every_word = [part for word in ACCEPTED for part in ("-a", word)]
    played = json.loads(treegen("simulate", *GAME, "-s", best["word"], *every_word, "--json").out)
    assert played["weighted_mean"] == pytest.approx(best["mean"])
    [path] = (path for path in load("wordle.tree").paths() if path[-1] == ACCEPTED[4])
    review = json.loads(treegen("review", *GAME, *path, "--json").out)
    assert review["cost"] == 0
    assert review["turns"][0]["expected_guesses"] == pytest.approx(best["mean"])


def test_lookup_lists_the_likeliest_words_first(run_here, treegen, chances):
    treegen("build", *GAME, "--opener", ANSWERS[20])
    listed = json.loads(run_here("lookup", "--tree", "wordle.tree", "--list", "--json").out)
    assert list(listed["chances"]) == list(chances())
    assert listed["chances"] == pytest.approx(chances())
    word, chance = next(iter(chances().items()))
    shown = run_here("lookup", "--tree", "wordle.tree", "--list").out.splitlines()[3].split()
    assert shown[:2] == [word, f"{chance:.1%}"]
    assert "Chances for 2025-01-12" in run_here("lookup", "--tree", "wordle.tree", "-i").err


def test_lookup_plays_daily_unless_the_environment_names_another_tree(run_here, monkeypatch):
    assert run_here("lookup").out.startswith("saint")
    monkeypatch.setenv("WORDLE_TREE", "original")
    assert run_here("lookup").out.startswith("salet")
    assert run_here("lookup", "--tree", "nyt").out.startswith("slant")
    monkeypatch.setenv("WORDLE_TREE", "missing")
    assert "WORDLE_TREE" in run_here("lookup", code=2).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["build", "--date", "2025-01-05"], "Add --history"),
        (["build", *GAME, "--date", "9999-01-01"], "still to come"),
        (["build", *GAME, "-o", "history.csv"], "would replace an input"),
        (["chances", "history.csv", "-o", "history.csv"], "would replace an input"),
        (["chances", "missing.csv"], "no file missing.csv"),
        (["build", "--answers", "-", "--history", "-"], "only one list"),
    ],
)
def test_mistakes(treegen, arguments, cause):
    assert cause in treegen(*arguments, code=2).err


def test_a_history_word_that_the_game_refuses_is_named(treegen):
    write_history([*PAST, "qqqqq"])
    assert "'qqqqq'" in treegen("chances", "history.csv", *LISTS).err


class TestStoredFile:
    def forged(self, **changes):
        return Tree(treefile.pack(msgpack.unpackb(SAMPLE.read_bytes()) | changes))

    def test_the_sample_opens_whole(self):
        game = verify(load(SAMPLE)).game
        assert game.chances.words.weight_of() == {
            "crane": 1 << 28,
            "model": 1 << 28,
            "yodel": 1 << 29,
        }
        assert (game.chances.day, game.chances.last_day) == (date(2026, 1, 2), date(2026, 1, 1))

    def test_too_few_chances_are_refused(self):
        with pytest.raises(TreeFileError, match="chances do not match"):
            self.forged(chances=b"\x00\x01")

    @pytest.mark.parametrize("entry", [b"\x7c\x00", b"\x7e\x00", b"\xbc\x00", b"\x00\x00"])
    def test_a_chance_that_is_no_positive_number_is_refused(self, entry):
        with pytest.raises(TreeFileError, match="some word's chance"):
            verify(self.forged(chances=3 * entry))
