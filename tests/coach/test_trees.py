"""`assist` and `review` with a tree: on it, and off it."""

import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from lookup import InputError, OffTreeError, load
from tests.coach.following import family_game, follow, longest_game, with_chances
from tests.reference import Reference
from tests.support import naive_tree
from treegen import assist, build, feedback, load_game, review
from treegen.coach import searching
from treegen.game.rules import as_clue
from treegen.solver import budget
from treegen.solver.advising import Prospect, Prospects
from treegen.tree.walking import walk_to

DAILY = load("daily")


@pytest.mark.parametrize("name", ["daily", "daily-hard", "nyt", "nyt-hard"])
def test_on_the_tree_assist_and_lookup_agree_and_no_move_costs_anything(name):
    tree = load(name)
    for secret in "yodel", "hoist", "wakfs":
        clues = follow(secret, tree=tree)
        assert tuple(word for word, _ in clues) == walk_to(tree, secret)
        result = review(words=clues, tree=tree)
        assert {(turn.cost, turn.skill_score, turn.on_tree) for turn in result.turns} == {
            (0, 99, True)
        }


def test_the_figures_on_the_tree_are_those_of_a_search():
    on_tree = assist(tree="original", clues="salet:bbbbb")
    searched = assist("original", "salet:bbbbb", top=1)
    [own], [found] = on_tree.suggestions, searched.suggestions
    assert own.entropy == pytest.approx(found.entropy)
    assert own.expected_left == pytest.approx(found.expected_left)
    rounded = {"entropy": 0, "expected_left": 0, "expected_eliminated": 0}
    assert replace(own, **rounded) == replace(found, **rounded)
    assert (on_tree.candidates, on_tree.others) == (searched.candidates, searched.others)
    opening = assist(tree=DAILY).suggestions[0]
    assert opening.expected_guesses == pytest.approx(DAILY.stats["weighted_mean"])


def test_a_tree_is_safe_only_if_it_wins_every_word_in_time():
    safe = [assist(tree=name).safe for name in ("daily", "nyt", "nyt-hard", "original")]
    assert safe == [True, True, False, None]


def test_on_the_tree_the_solver_is_not_loaded():
    script = """
import sys
from treegen.cli.app import make_app
make_app()(["assist", "--tree", "daily", "-g", "bbbbb", "--json"], standalone_mode=False)
assert "numpy" not in sys.modules
"""
    advice = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert (advice["suggestions"][0]["word"], advice["on_tree"]) == (DAILY.next_word("bbbbb"), True)


@cache
def best_outcome(reference, rows, guess, left):
    """The least weight lost after `guess`, and then the least total, by trying everything."""
    lost = reference.weights[guess] if guess in reference.words(rows) and left < 1 else 0
    total = reference.weight(rows)
    for bucket in reference.buckets(rows, guess):
        guesses = reference.guesses(bucket)
        best = min(best_outcome(reference, bucket, each, left - 1) for each in guesses)
        lost, total = lost + best[0], total + best[1]
    return lost, total


@pytest.mark.parametrize("limit", [3, 4, 5])
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_off_the_tree_the_advice_loses_the_least_and_then_is_the_quickest(mode, limit):
    game = with_chances(family_game(limit, mode, limit), limit)
    tree, reference = build(game, aim=limit), Reference(game, cover_within=50)
    opener = game.accepted[-1] if tree.root.word != game.accepted[-1] else game.accepted[-2]
    for rows in reference.buckets((), opener):
        advice = assist(tree=tree, clues=[as_clue(row) for row in rows], top=3)
        outcomes = {
            guess: best_outcome(reference, rows, guess, limit - 1)
            for guess in reference.guesses(rows)
        }
        weight, (lost, _) = reference.weight(rows), min(outcomes.values())
        assert outcomes[advice.suggestions[0].word] == min(outcomes.values())
        assert (advice.on_tree, advice.safe, advice.narrowed) == (False, not lost, False)
        for each in advice.suggestions:
            lost, total = outcomes[each.word]
            assert (each.win_chance, each.expected_guesses) == (
                (weight - lost) / weight,
                total / weight,
            )


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_without_chances_every_word_is_kept_winnable_and_the_answers_come_first(mode):
    game = family_game(1, mode, limit=7)
    tree = naive_tree(game)
    reference = Reference(game, cover_within=7)
    opener = next(word for word in game.accepted if word != tree.root.word)
    for rows in reference.buckets((), opener):
        if weight := reference.weight(rows):
            advice = assist(tree=tree, clues=[as_clue(row) for row in rows])
            assert advice.suggestions[0].expected_guesses == reference.total(rows, 6) / weight
            assert advice.safe


@pytest.mark.parametrize("is_narrow", [False, True])
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_off_the_tree_safe_advice_stays_safe_and_costs_nothing(mode, is_narrow, monkeypatch):
    if is_narrow:
        for_move = budget.for_move

        def without_proofs(*arguments, **options):
            return for_move(*arguments, **options)._replace(first_look=0, proving=0)

        monkeypatch.setattr(budget, "for_move", without_proofs)
    said = set()
    for limit in 3, 5:
        game, claims = with_chances(family_game(limit, mode, limit), 1), []
        tree = build(game, aim=limit)
        opener = next(word for word in game.accepted if word != tree.root.word)
        for pattern in {feedback(opener, word) for word in game.accepted}:
            longest_game([(opener, pattern)], claims, tree=tree)
        assert all(longest <= limit for advice, longest in claims if advice.safe)
        said |= {advice.safe for advice, _ in claims}
        turns = review(words=follow(game.accepted[5], opener, tree=tree), tree=tree).turns
        assert {(turn.cost, turn.skill_score) for turn in turns[1:]} == {(0, 99)}
    assert said >= {True, False}


def test_a_promise_is_kept_when_the_next_turn_finds_no_safe_guess_itself(monkeypatch):
    clues = [("crane", "bbbbb")]
    first = assist(tree=DAILY, clues=clues)
    word = first.suggestions[0].word
    commonest = Counter(feedback(word, each) for each in first.candidates).most_common(1)[0][0]
    clues.append((word, commonest))
    assert first.safe

    def finds_nothing(solver, position, *_):
        return Prospects([Prospect(solver.likeliest(position), lost=1)])

    monkeypatch.setattr(searching, "best_guesses", finds_nothing)
    assert assist(tree=DAILY, clues=clues).safe


def test_the_verdict_says_which_kind_of_advice_it_is(treegen):
    def verdict(*clues):
        options = [part for clue in clues for part in ("-g", clue)]
        return " ".join(treegen("assist", "--tree", "daily", *options).out.split())

    assert "is the tree's word. It wins every accepted word in time." in verdict()
    assert "keep every accepted word winnable" in verdict("crane:ggbbb")
    late = verdict("fuzzy", "mamma", "queue", "light:bgggg")
    assert "No guess keeps every accepted word winnable" in late and "chance of a loss" in late


def test_a_tree_that_can_lose_says_how_likely_that_is(treegen):
    chance = json.loads(treegen("stats", "daily-hard", "--json").out)["miss_chance"]
    assert 1 - assist(tree="daily-hard").suggestions[0].win_chance == pytest.approx(chance, 0.01)
    text = " ".join(treegen("assist", "--tree", "daily-hard").out.split())
    assert f"The chance of a loss is about 1 in {round(1 / chance, -2):,.0f}." in text


@pytest.mark.parametrize("name", ["daily", "daily-hard"])
def test_the_yodel_game_is_won_from_crane(name):
    tree = load(name)
    clues = follow("yodel", "crane", tree=tree)
    assert len(clues) <= 6
    assert not assist(tree=tree, clues=clues).notes  # no guess broke the tree's mode


def test_lookup_points_to_the_coach():
    with pytest.raises(OffTreeError, match="`treegen assist --tree daily`"):
        DAILY.walk("crane:bbbbb")


def test_a_pattern_that_the_tree_lacks_leads_off_it():
    clues = follow("balsa", tree="original")
    assert clues[-1] == ("balsa", feedback("balsa", "balsa"))
    assert not assist(tree="original", clues=clues[:-1]).on_tree


@pytest.mark.parametrize("command", [["assist"], ["review", "crane"]])
@pytest.mark.parametrize(
    "option",
    [
        ["--answers", "nyt"],
        ["--max-guesses", "5"],
        ["--no-header"],
        ["--history", "past.csv"],
        ["--strategy", "entropy"],
        ["--never-play", "offensive"],
    ],
)
def test_what_the_tree_decides_cannot_be_given(treegen, command, option):
    err = treegen(*command, "--tree", "original", *option, code=2).err
    assert err.startswith(f"{option[0]} cannot be used with --tree")


@pytest.mark.parametrize("command", [["assist"], ["review", "crane"]])
def test_a_mode_that_the_tree_was_not_built_for_is_refused(treegen, command):
    err = treegen(*command, "--tree", "original", "--mode", "hard", code=2).err
    assert err.startswith("The tree original is for normal mode")


def test_the_library_refuses_the_same():
    with pytest.raises(InputError, match="only one"):
        assist(load_game("daily"), tree=DAILY)
    with pytest.raises(InputError, match="--candidates-only"):
        assist(tree=DAILY, candidates_only=True)


def test_a_certain_win_that_only_the_exact_search_finds_is_kept():
    assert assist(tree=DAILY, clues="irate:bbyby").safe


def test_a_certain_win_by_a_guess_of_few_buckets_is_kept():
    """Over 200 guesses make more buckets than the first that wins, but each leaves one lost."""
    assert assist(tree=DAILY, clues=["skulk:bbbbb", "brown:bybbb"]).safe


def test_advice_that_may_lose_tries_the_guesses_that_test_a_familys_letters():
    """The quickest guesses hold R, which ties the later ones. They lose 1 game in 500 or more."""
    [advised] = assist(tree="daily-hard", clues="house:bbbby").suggestions
    assert advised.win_chance > 1 - 1 / 800
