"""What a build gives for the options that are left out, and that a given one stays a demand."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from treegen import NoTreeError, build, diff, load, load_game, rank_openers, rebuild, verify
from treegen.game.familiar import offensive_words
from treegen.project import daily
from treegen.tree.recipe import read_recipe

# No word tells two of the family apart, so only five of them can be won after another opener.
FAMILY = [f"{letter}ills" for letter in "bdfghjkvwz"]
PLAIN = ["crane", "saint", "plait", "moist"]
ACCEPTED = sorted([*PLAIN, *FAMILY])
MILD = "hussy"  # on the built-in list of offensive words
NO_LIMIT = 50
SAMPLE = Path(__file__).parents[1] / "formats" / "version-1-answers-within.tree"

# The answers and the accepted words of games in which these words can all be won within six.
GAMES = {
    "every word": (PLAIN, [*PLAIN, *FAMILY[:3]]),
    "the listed": ([*PLAIN, *FAMILY[:2]], ACCEPTED),
    "not the listed": ([*PLAIN, *FAMILY[:8]], ACCEPTED),
}
LISTS = "--answers", "answers.txt", "--guesses", "accepted.txt"
OPEN = *LISTS, "--history", "history.csv"
LIMITS = "answers_within", "cover_within", "aim", "miss_cost"

# The game, the mode, and the limits that a build ends with.
FALLBACKS = [
    ("every word", "normal", (None, 6, None, None)),
    ("every word", "hard", (None, 6, None, None)),
    ("the listed", "normal", (None, NO_LIMIT, 6, None)),
    ("the listed", "hard", (None, NO_LIMIT, 6, 200)),
    ("the listed", "strict", (None, NO_LIMIT, 6, 200)),
    ("not the listed", "normal", (NO_LIMIT, NO_LIMIT, 6, None)),
    ("not the listed", "hard", (NO_LIMIT, NO_LIMIT, 6, None)),
]
each_fallback = pytest.mark.parametrize(("game", "mode", "limits"), FALLBACKS, ids=str)


@pytest.fixture(autouse=True)
def history(run_here):
    Path("history.csv").write_text("date,word\n2025-01-01,moist\n2025-01-02,crane\n")


def write_game(name):
    answers, accepted = GAMES[name]
    Path("answers.txt").write_text("\n".join(answers))
    Path("accepted.txt").write_text("\n".join(accepted))
    return answers, accepted


def limits_of(tree="wordle.tree"):
    return tuple(map(load(tree).recipe.get, LIMITS))


def turns(tree="wordle.tree"):
    return {path[-1]: len(path) for path in load(tree).paths()}


def lost(tree="wordle.tree"):
    return {word for word, guesses in turns(tree).items() if guesses > 6}


def flat(text):
    return " ".join(text.split())


@each_fallback
@pytest.mark.parametrize("opener", [(), ("--opener", "crane")], ids=str)
def test_a_build_is_the_best_that_can_be_had(treegen, game, mode, limits, opener):
    answers, accepted = write_game(game)
    out, err = treegen("build", *OPEN, "--mode", mode, *opener)
    assert limits_of() == limits
    assert turns().keys() == set(accepted)
    treegen("verify", "wordle.tree")

    assert bool(lost()) == (game != "every word") == ("Looking for one that" in err)
    assert bool(lost()) == (f"Loses {len(lost())} of {len(accepted)} words" in out)
    named = [line for line in out.splitlines() if line.startswith("Listed answers lost: ")]
    if game == "not the listed":
        assert set(named[0].split(": ")[1].strip(".").split(", ")) == lost() & set(answers)
    else:
        assert not named and lost().isdisjoint(answers)


@pytest.mark.parametrize("game", ["the listed", "not the listed"])
def test_the_words_that_are_lost_are_the_least_likely(treegen, game):
    write_game(game)
    treegen("build", *OPEN, "--opener", "crane")
    _, *rows = treegen("chances", "history.csv", *LISTS).out.split()
    chance_of = {word: float(chance) for word, chance in (row.split(",") for row in rows)}
    least = sum(sorted(map(chance_of.get, FAMILY))[:5])
    assert len(lost()) == 5
    assert sum(map(chance_of.get, lost())) == pytest.approx(least, rel=0.01)


@pytest.mark.parametrize("strategy", ["entropy", "expected", "positional"])
@pytest.mark.parametrize(
    ("game", "limits"),
    [
        ("every word", (None, 6, None, None)),
        ("the listed", (None, NO_LIMIT, None, None)),
        ("not the listed", (NO_LIMIT, NO_LIMIT, None, None)),
    ],
)
def test_a_greedy_strategy_falls_back_too(treegen, strategy, game, limits):
    answers, accepted = write_game(game)
    out = treegen("build", *OPEN, "--strategy", strategy, "--opener", "crane").out
    assert (limits_of(), turns().keys()) == (limits, set(accepted))
    assert lost().isdisjoint(answers) == (game != "not the listed")
    assert ("Loses" in out) == bool(lost())
    treegen("verify", "wordle.tree")


@each_fallback
def test_a_checkpoint_serves_every_fallback(treegen, game, mode, limits):
    write_game(game)
    options = *OPEN, "--mode", mode, "--opener", "crane"
    treegen("build", *options, "-o", "plain.tree")
    treegen("build", *options, "--checkpoint", "saved", "-o", "first.tree")
    assert "Going on from saved" in treegen("build", *options, "--checkpoint", "saved").err
    assert limits_of() == limits
    assert bytes(load("wordle.tree")) == bytes(load("first.tree")) == bytes(load("plain.tree"))


@each_fallback
def test_a_rebuild_with_no_change_keeps_the_fallback(treegen, game, mode, limits):
    write_game(game)
    treegen("build", *OPEN, "--mode", mode, "--opener", "crane", "-o", "old.tree")
    assert "Looking for" not in treegen("build", "--from", "old.tree").err
    assert (limits_of(), bytes(load("wordle.tree"))) == (limits, bytes(load("old.tree")))


def test_a_rebuild_falls_back_as_the_lists_grow(treegen):
    write_game("every word")
    treegen("build", *OPEN, "--opener", "crane", "-o", "old.tree")
    write_game("the listed")
    treegen("build", "--from", "old.tree", "--guesses", "accepted.txt", "-o", "wider.tree")
    assert limits_of("wider.tree") == (None, NO_LIMIT, 6, None)

    Path("more.txt").write_text("\n".join(FAMILY[:8]))
    out = treegen("build", "--from", "wider.tree", "--add", "more.txt").out
    assert limits_of() == (NO_LIMIT, NO_LIMIT, 6, None)
    assert "Listed answers lost" in out
    assert diff("wider.tree", "wordle.tree").options == {"answers_within": (None, NO_LIMIT)}
    assert "(answers_within): none -> 50" in treegen("diff", "wider.tree", "wordle.tree").out


@pytest.mark.parametrize(
    ("game", "normal", "hard"),
    [
        ("every word", (None, 6, None, None), (None, NO_LIMIT, 6, 200)),
        ("the listed", (None, NO_LIMIT, 6, None), (None, NO_LIMIT, 6, 200)),
        ("not the listed", (NO_LIMIT, NO_LIMIT, 6, None), (NO_LIMIT, NO_LIMIT, 6, 200)),
    ],
)
def test_update_falls_back_and_then_settles(treegen, monkeypatch, game, normal, hard):
    monkeypatch.setattr(daily, "daily_game", lambda: load_game(*GAMES[game]))
    command = "update", "history.csv", "-o", "site", "--json"
    assert json.loads(treegen(*command).out)["changed"]
    assert (limits_of("site/daily.tree"), limits_of("site/daily-hard.tree")) == (normal, hard)
    assert not json.loads(treegen(*command).out)["changed"]


@each_fallback
def test_openers_are_ranked_under_the_limits_of_a_build(treegen, game, mode, limits):
    write_game(game)
    options = *OPEN, "--mode", mode, "--width", "all"
    [best] = json.loads(treegen("openers", *options, "--top", 1, "--json").out)
    treegen("build", *options, "--opener", best["word"])
    assert limits_of() == limits
    figures = json.loads(treegen("stats", "wordle.tree", "--json").out)
    surcharge = (limits[3] or 0) * figures["miss_chance"]
    assert best["mean"] == pytest.approx(figures["weighted_mean"] + surcharge)

    out = treegen("openers", *options).out
    assert ("winning every accepted word within 6" in out) == (game == "every word")
    assert ("costs 200 more" in out) == (limits[3] == 200)


@each_fallback
def test_a_backtest_says_which_limits_it_used(treegen, game, mode, limits):
    write_game(game)
    command = "backtest", "history.csv", *LISTS, "--since", "2025-01-01", "--mode", mode
    used = {"max_guesses": 6, **dict(zip(LIMITS, limits, strict=True))}
    assert json.loads(treegen(*command, "--every", 1, "--json").out)["limits"] == [used, used]
    said = {
        "every word": "every accepted word within 6.",
        "the listed": "the listed answers within 6; ",
        "not the listed": "any word may be lost; the fewest games of over 6 guesses.",
    }
    assert f"Limits of 1 tree: {said[game]}" in flat(treegen(*command).out)


def test_a_backtest_can_do_without_the_defaults(treegen):
    write_game("the listed")
    command = "backtest", "history.csv", *LISTS, "--since", "2025-01-01"
    out = treegen(*command, "--cover-within", "none", "--never-play", "none").out
    assert "the listed answers within 6, and no other word." in flat(out)


@pytest.mark.parametrize(
    "command",
    [
        ("build", *OPEN),
        ("build", *OPEN, "--opener", "crane"),
        ("build", *OPEN, "--opener", "crane", "--strategy", "entropy"),
        ("openers", *OPEN),
        ("backtest", "history.csv", *LISTS, "--since", "2025-01-02"),
    ],
    ids=" ".join,
)
@pytest.mark.parametrize(
    ("game", "demand"),
    [
        ("the listed", ("--cover-within", 6)),
        ("not the listed", ("--max-guesses", 6)),
        ("not the listed", ("--cover-within", "none")),
    ],
    ids=str,
)
def test_a_given_option_is_a_demand(treegen, command, game, demand):
    write_game(game)
    assert "no tree" in treegen(*command, *demand, code=1).err
    assert not Path("wordle.tree").exists()


def test_a_given_limit_binds_only_the_listed_answers(treegen):
    write_game("the listed")
    treegen("build", *OPEN, "--max-guesses", 6, "--opener", "crane")
    assert limits_of() == (None, NO_LIMIT, 6, None)


def test_a_given_miss_cost_needs_no_aim(treegen):
    write_game("the listed")
    treegen("build", *OPEN, "--mode", "hard", "--miss-cost", 7)
    assert limits_of() == (None, NO_LIMIT, 6, 7)


def test_the_functions_fall_back_and_demand_as_the_commands_do():
    game = load_game(*GAMES["the listed"], history="history.csv")
    tree = build(game, opener="crane")
    assert tuple(map(tree.recipe.get, LIMITS)) == (None, NO_LIMIT, 6, None)
    assert rank_openers(game, top=1).miss_shares[0] > 0
    for demanding in (build, rank_openers, lambda _, **limit: rebuild(tree, **limit)):
        with pytest.raises(NoTreeError):
            demanding(game, cover_within=6)


def test_no_cover_keeps_the_chances_of_the_listed_answers_as_weights(treegen):
    answers, _ = write_game("the listed")
    out = treegen("build", *OPEN, "--cover-within", "none").out
    assert (limits_of(), turns().keys()) == ((None,) * 4, set(answers))
    assert "by the answers' weights" in out and "8 other accepted words may be lost" in out

    _, *rows = treegen("chances", "history.csv", *LISTS).out.split()
    chance_of = {word: float(chance) for word, chance in (row.split(",") for row in rows)}
    mean = sum(chance_of[w] * n for w, n in turns().items()) / sum(map(chance_of.get, answers))
    assert load("wordle.tree").stats["weighted_mean"] == pytest.approx(mean, rel=0.001)


def test_a_cover_is_a_number_or_none(treegen):
    assert "a whole number or none" in treegen("build", "--cover-within", "all", code=2).err


def test_an_own_list_is_closed(treegen):
    answers, _ = write_game("the listed")
    treegen("build", *LISTS)
    assert (limits_of(), turns().keys()) == ((None,) * 4, set(answers))
    write_game("not the listed")
    treegen("build", *LISTS, code=1)


def small(name, guesses=None, **options):
    """A built-in game that is cut down to a few words, and still asked for by its name."""
    game = load_game(name, guesses, **options)
    kept = {*game.answers.words[::300], *game.accepted[::900], MILD}
    answers, accepted = (words.where(kept.__contains__) for words in (game.answers, game.guesses))
    return replace(game, answers=answers, guesses=accepted, chances=None)


@pytest.mark.parametrize(
    ("answers", "guesses", "cover", "barred"),
    [
        ("daily", None, 6, "offensive"),
        ("nyt", None, 6, "offensive"),
        ("everyday", None, 6, "offensive"),
        ("nyt", "nyt", 6, None),
        ("original", None, None, None),
        ("original", "nyt", None, None),
        ("absurdle", None, None, None),
        ("english", None, None, None),
        ("primel", None, None, None),
    ],
)
def test_which_games_are_covered_and_which_bar_words(answers, guesses, cover, barred):
    game = small(answers, guesses)
    tree = build(game)
    assert tree.recipe["cover_within"] == cover
    assert (tree.recipe["never_play"] or {}).get("name") == barred
    assert {path[-1] for path in tree.paths()} == set(
        game.accepted if cover else game.answers.words
    )

    plain = build(game, cover_within="none", never_play="none")
    assert (plain.recipe["cover_within"], plain.recipe["never_play"]) == (None, None)
    assert {path[-1] for path in plain.paths()} == set(game.answers.words)


def test_no_game_is_the_daily_game():
    assert load_game() == load_game("daily")
    assert load_game().chances


def test_an_offensive_word_is_played_only_when_no_other_is_left(treegen):
    Path("answers.txt").write_text(f"fussy\n{MILD}\nmussy\nwussy\ncrane")
    out = treegen("build", "--answers", "answers.txt").out
    assert "keep to the never-play list offensive" in out
    paths = list(load("wordle.tree").paths())
    assert offensive_words(5).isdisjoint(word for path in paths for word in path[:-1])
    assert MILD in turns()

    for lifted in ("--never-play", "none"), ("--guesses", "nyt"):
        treegen("build", "--answers", "answers.txt", *lifted)
        assert load("wordle.tree").recipe["never_play"] is None


def test_the_default_list_gives_way_to_an_opener_and_a_given_list_does_not(treegen):
    Path("answers.txt").write_text("fussy\nmussy\ncrane")
    options = "--answers", "answers.txt", "--opener", MILD
    treegen("build", *options)
    tree = load("wordle.tree")
    assert tree.root.word == MILD
    assert tree.recipe["never_play"]["size"] == len(offensive_words(5)) - 1
    treegen("verify", "wordle.tree")
    assert "never-play" in treegen("build", *options, "--never-play", "offensive", code=2).err
    ranked = treegen("openers", "--answers", "answers.txt", "--among", f"{MILD},crane").out
    assert MILD in ranked


def test_a_stored_tree_that_loses_listed_answers_opens_whole():
    tree = load(SAMPLE)
    assert limits_of(SAMPLE) == (NO_LIMIT, NO_LIMIT, 6, None)
    assert verify(tree).stats["worst"] > tree.recipe["max_guesses"]
    assert turns(SAMPLE).keys() == set(ACCEPTED)


def test_a_rebuild_takes_no_fallback_for_a_demand(treegen):
    write_game("not the listed")
    treegen("build", *OPEN, "--mode", "hard", "--opener", "crane", "-o", "old.tree")
    treegen("build", "--from", "old.tree", "--remove", ",".join(FAMILY[2:8]))
    assert limits_of() == (None, NO_LIMIT, 6, 200)
    assert lost().isdisjoint(load("wordle.tree").root.candidates())
    treegen("build", "--from", "wordle.tree", "--mode", "normal", "-o", "normal.tree")
    assert limits_of("normal.tree") == (None, NO_LIMIT, 6, None)
    treegen("build", "--from", "old.tree", "--strategy", "entropy")
    assert limits_of() == (NO_LIMIT, NO_LIMIT, None, None)


def test_an_edited_list_of_the_times_is_still_open():
    edited = rebuild("everyday", add=["qajaq"])
    assert edited.recipe["answers"]["name"] != "everyday"
    assert read_recipe(edited).game.is_open
