"""Which tree a command follows when none is named, and the ways to give `assist` its clues."""

import json
from pathlib import Path

import pytest

from tests.coach.following import follow
from tests.support import naive_tree
from treegen import assist, assist_boards, feedback, load, load_game, review, save, simulate
from treegen.game.familiar import offensive_words

YODEL = "crane:bbbby", "spilt:bbbyb", "bevel:bbbgg", "dowel:ygbgg"
OWN = "fussy", "mossy", "crane"


def as_json(treegen, *arguments):
    return json.loads(treegen(*arguments, "--json").out)


def first_of_review(treegen, *options):
    """The tree's own opener is played, so that no search is needed to rate it."""
    opener = load(None, options[-1] if options else None).root.word
    [turn] = as_json(treegen, "review", opener, *options)["turns"]
    assert turn["cost"] == 0
    return turn["best"]


# Each gives the opener of the tree that the command took.
OPENER_OF = {
    "assist": lambda run, *more: as_json(run, "assist", *more)["suggestions"][0]["word"],
    "review": first_of_review,
    "path": lambda run, *more: as_json(run, "path", "crane", *more)["guesses"][0],
    "simulate": lambda run, *more: as_json(run, "simulate", "-a", "crane", *more)["opener"],
    "stats": lambda run, *more: as_json(run, "stats", *more)["opener"],
    "verify": lambda run, *more: run("verify", *more).out.split()[1],
    "export": lambda run, *more: run("export", "--format", "paths", *more).out[:5],
}


@pytest.fixture
def own_tree(run_here, monkeypatch):
    save(naive_tree(load_game(OWN, OWN)), "own.tree")
    monkeypatch.setenv("WORDLE_TREE", "own.tree")
    return load("own.tree")


@pytest.mark.parametrize("command", OPENER_OF)
@pytest.mark.parametrize(("mode", "name"), [((), "daily"), (("--mode", "hard"), "daily-hard")])
def test_the_default_is_the_daily_tree_or_its_twin(treegen, command, mode, name):
    assert OPENER_OF[command](treegen, *mode) == load(name).root.word


@pytest.mark.parametrize("command", OPENER_OF)
def test_the_variable_names_another(treegen, own_tree, command):
    assert OPENER_OF[command](treegen) == own_tree.root.word


@pytest.mark.parametrize("command", ["assist", "stats"])
def test_the_variables_tree_has_a_twin_too(treegen, monkeypatch, command):
    monkeypatch.setenv("WORDLE_TREE", "nyt")
    assert "Answers: nyt (2,370)" in (out := treegen(command, "--mode", "hard").out)
    assert "Hard mode" in out


@pytest.mark.parametrize("command", OPENER_OF)
def test_a_tree_with_no_twin_refuses_another_mode(treegen, own_tree, command):
    needs = {
        "review": ["crane"],
        "path": ["crane"],
        "export": ["--format", "paths"],
    }
    assert "hard" in treegen(command, *needs.get(command, ()), "--mode", "hard", code=2).err


def test_a_named_tree_or_list_wins_over_the_variable(treegen, own_tree):
    assert OPENER_OF["stats"](treegen, "original") == "salet"
    assert OPENER_OF["assist"](treegen, "--tree", "original") == "salet"
    assert "Answers: nerdle-mini" in treegen("assist", "--answers", "nerdle-mini").out


def test_the_functions_take_the_same_default(own_tree, monkeypatch):
    for expected in own_tree.root.word, load("daily").root.word:
        assert assist().suggestions[0].word == expected
        assert review(words=[expected]).turns[0].cost == 0
        assert simulate(answers="crane").opener == expected
        monkeypatch.delenv("WORDLE_TREE", raising=False)


@pytest.mark.parametrize(
    "clues",
    [
        ["--y-g"],
        ["bbybg"],
        ["b", "b", "y", "b", "g"],
        ["saint:bbybg"],
        ["saint:--y-g"],
        ["sa(i)n[t]"],
        ["Wordle 1,234 4/6\n\n⬛⬛🟨⬛🟩"],
        ["Wordle", "1,234", "4/6", "⬛⬛🟨⬛🟩"],
        ["-g", "saint:bbybg"],
        ["-g", "--y-g"],
    ],
    ids=" ".join,
)
def test_assist_takes_clues_as_lookup_does(treegen, clues):
    advice = as_json(treegen, "assist", *clues)
    assert advice["clues"] == ["saint:bbybg"]
    assert advice["suggestions"][0]["word"] == load("daily").next_word("bbybg")


def test_a_pasted_grid_gives_all_its_rows(treegen):
    squares = str.maketrans("byg", "⬛🟨🟩")
    game = next(path for path in load("daily").paths() if len(path) == 4)
    grid = "\n".join(feedback(word, game[-1]).translate(squares) for word in game[:3])
    assert as_json(treegen, "assist", grid)["suggestions"][0]["word"] == game[-1]


def test_plain_clues_do_not_mix_with_flagged_ones(treegen):
    assert "Drop -g" in treegen("assist", "bbybb", "-g", "bbbbb", code=2).err


def test_an_unknown_option_is_not_a_clue(treegen):
    assert "No such option" in treegen("assist", "--best", code=2).err


@pytest.mark.parametrize("lists", [(), ("--answers", "nyt"), ("--tree", "nyt")], ids=str)
def test_assist_keeps_the_win_where_the_listed_answer_would_risk_it(treegen, lists):
    advice = as_json(treegen, "assist", *YODEL, *lists)
    word = advice["suggestions"][0]["word"]
    assert len({feedback(word, answer) for answer in ("model", "yodel", "jodel")}) == 3
    assert advice["safe"]


@pytest.mark.parametrize("secret", ["model", "yodel", "jodel"])
def test_the_default_advice_wins_each_of_those_words(secret):
    assert len(follow(secret, "crane")) <= 6


def test_several_boards_take_the_words_that_quordle_accepts(treegen):
    quordle = set(load_game("original").accepted)
    rows = [("crane", [feedback("crane", "cigar"), feedback("crane", "rebut")])]
    clues = [f"{word}:{','.join(colours)}" for word, colours in rows]
    assert "(12,972)" in treegen("assist", "--boards", 2, *clues).out
    advice = as_json(treegen, "assist", "--boards", 2, *clues)
    words = [each["word"] for each in advice["suggestions"]]
    assert set(words) <= quordle - offensive_words(5)
    assert [each.word for each in assist_boards(None, 2, rows).suggestions] == words

    assert "tarse" not in quordle
    simulating = "simulate", "--boards", 2, "-s", "tarse", "-a", "cigar,rebut"
    assert "not an accepted word" in treegen(*simulating, code=2).err
    assert "(14,855)" in treegen(*simulating, "--guesses", "nyt").out


def test_several_boards_take_those_words_for_an_own_list_too(treegen):
    Path("own.txt").write_text("\n".join(OWN))
    assert "(12,972)" in treegen("assist", "--boards", 2, "--answers", "own.txt").out
