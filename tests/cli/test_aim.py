"""`--aim` and `--miss-cost` on the command line. The search is checked in tests/solver."""

import json
import threading
from pathlib import Path

import pytest

from treegen import load, load_game
from treegen.solver.search import Search

FAMILY = [f"{letter}ills" for letter in "bcdfghjkmnprtvwyz"]
ANSWERS = [*load_game("original").answers.words[::80], *FAMILY[:2]]
ACCEPTED = sorted({*ANSWERS, *FAMILY})
SMALL = ["--answers", "answers.txt", "--guesses", "accepted.txt", "--mode", "hard"]
SAMPLE = Path(__file__).parents[1] / "formats" / "version-1-aim.tree"


@pytest.fixture(autouse=True)
def word_files(tmp_path):
    (tmp_path / "answers.txt").write_text("\n".join(ANSWERS))
    (tmp_path / "accepted.txt").write_text("\n".join(ACCEPTED))
    days = (f"2024-01-{day:02},{word}\n" for day, word in enumerate(ANSWERS[:9], 1))
    (tmp_path / "history.csv").write_text("date,word\n" + "".join(days))


def turns(file="wordle.tree"):
    return {path[-1]: len(path) for path in load(file).paths()}


def over(limit):
    return {word for word, guesses in turns().items() if guesses > limit}


def test_with_chances_the_aim_lifts_the_cover_and_every_output_names_the_losses(treegen, run_here):
    out = treegen("build", *SMALL, "--history", "history.csv", "--aim", 6).out
    lost = over(6)
    assert set(turns()) == set(ACCEPTED)
    assert lost
    assert lost.isdisjoint(ANSWERS)
    assert f"Loses {len(lost)} of {len(ACCEPTED)} words, about " in out
    assert f"finds all {len(ACCEPTED)} accepted words" in out

    assert "within 50" not in out
    assert f"Loses {len(lost)} of" in treegen("verify", "wordle.tree").out
    prompt = run_here("lookup", "--tree", "wordle.tree", "-i", code=None)
    assert f"This tree loses {len(lost)} of {len(ACCEPTED)} words" in prompt.err

    listed = treegen("stats", "wordle.tree", "--misses").out
    assert {line.split()[0] for line in listed.splitlines()} == lost
    rows = treegen("chances", "history.csv", *SMALL[:4]).out.splitlines()[1:]
    chances = {word: float(chance) for word, chance in (row.split(",") for row in rows)}
    figures = json.loads(treegen("stats", "wordle.tree", "--json").out)
    assert (figures["aim"], figures["misses"]) == (6, len(lost))
    assert figures["miss_chance"] == pytest.approx(sum(map(chances.get, lost)), rel=0.01)


def test_the_search_for_an_opener_leaves_the_main_thread_free_for_ctrl_c(treegen, monkeypatch):
    threads, best_guess = set(), Search.best_guess

    def watched(search, position):
        threads.add(threading.current_thread())
        return best_guess(search, position)

    monkeypatch.setattr(Search, "best_guess", watched)
    assert "of all openers" in treegen("build", *SMALL, "--aim", 2).out
    assert threads
    assert threading.main_thread() not in threads


def test_the_default_never_play_list_can_be_turned_off(treegen):
    options = "build", *SMALL, "--history", "history.csv", "--aim", 6, "--opener", ANSWERS[0]
    treegen(*options)
    assert load("wordle.tree").recipe["never_play"]
    treegen(*options, "--never-play", "none")
    assert not load("wordle.tree").recipe["never_play"]


def test_an_aim_adds_no_cover(treegen):
    out = treegen("build", *SMALL, "--aim", 2).out
    assert set(turns()) == set(ANSWERS)
    assert f"Takes over 2 guesses for {len(over(2))} of {len(ANSWERS)} words" in out
    assert "miss_chance" not in json.loads(treegen("stats", "wordle.tree", "--json").out)


def test_a_cheap_miss_buys_a_lower_total(treegen, tmp_path):
    (tmp_path / "some.txt").write_text("\n".join(load_game("original").answers.words[::4]))
    game = "--answers", "some.txt", "--guesses", "some.txt", "--opener", "aback", "--aim", 3
    safest = json.loads(treegen("build", *game, "--json").out)
    traded = json.loads(treegen("build", *game, "--miss-cost", 1, "--json").out)
    assert safest["misses"] < traded["misses"]
    assert traded["total"] + traded["misses"] < safest["total"] + safest["misses"]


def test_the_advice_of_a_failed_cover_works(treegen):
    error = treegen("build", *SMALL, "--cover-within", 6, code=1).err
    advice = error.partition("least often too slow, use ")[2].splitlines()[0].rstrip(".")
    treegen("build", *SMALL, *advice.split())
    assert set(turns()) == set(ACCEPTED)
    assert over(6) < set(FAMILY)


def test_a_failed_cover_names_openers_that_work(treegen, tmp_path):
    (tmp_path / "answers.txt").write_text("bills dills fudge")
    (tmp_path / "accepted.txt").write_text("bills dills fills gills fudge")
    cover = "build", *SMALL[:4], "--cover-within", 2
    assert "Openers that work: fudge." in treegen(*cover, "--opener", "bills", code=1).err
    treegen(*cover, "--opener", "fudge")


def test_a_rebuild_and_a_checkpoint_keep_the_aim(treegen, tmp_path):
    options = *SMALL, "--aim", 2, "--miss-cost", 3, "--checkpoint", "run.checkpoint"
    treegen("build", *options)
    treegen("build", *options, "-o", "resumed.tree")
    treegen("build", "--from", "wordle.tree", "-o", "same.tree")
    first = (tmp_path / "wordle.tree").read_bytes()
    assert (tmp_path / "resumed.tree").read_bytes() == first
    assert (tmp_path / "same.tree").read_bytes() == first

    treegen("build", "--from", "wordle.tree", "--add", "zills", "-o", "more.tree")
    assert [load("more.tree").recipe[key] for key in ("aim", "miss_cost")] == [2, 3]
    other_aim = *SMALL, "--aim", 3, "--checkpoint", "run.checkpoint"
    assert "checkpoint" in treegen("build", *other_aim, code=2).err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--aim", 0], "--aim"),
        (["--miss-cost", 5], "--aim"),
        (["--aim", 4, "--miss-cost", 0], "from 1 to 10,000"),
        (["--aim", 4, "--miss-cost", 10_001], "from 1 to 10,000"),
        (["--aim", 4, "--strategy", "entropy"], "cannot aim"),
    ],
)
def test_bad_options_are_named(treegen, options, cause):
    assert cause in treegen("build", *SMALL, *options, code=2).err


def test_a_stored_tree_with_an_aim_opens_whole(treegen):
    treegen("verify", SAMPLE)
    figures = json.loads(treegen("stats", SAMPLE, "--json").out)
    assert (figures["aim"], figures["recipe"]["miss_cost"]) == (6, 50)
    assert figures["misses"] == sum(guesses > 6 for guesses in turns(SAMPLE).values()) > 0
