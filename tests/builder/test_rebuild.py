"""`rebuild`, against brute force and against a fresh build."""

import random
from collections import defaultdict
from dataclasses import replace
from datetime import date

import pytest

from lookup.internals import internals
from tests.solver.cases import random_case, random_cover
from tests.solver.checks import check_claims, cost_of
from tests.support import random_words
from treegen import InputError, NoTreeError, build, load_game, rebuild, verify
from treegen.builder import rebuilding
from treegen.game.chances import from_probabilities
from treegen.game.editing import edit_answers
from treegen.game.rules import feedback
from treegen.tree.recipe import read_recipe

ORIGINAL = load_game("original")
ANSWERS, GUESSES = ORIGINAL.answers.words[::8], ORIGINAL.answers.words[::4]
GAME = load_game(ANSWERS, GUESSES)
OPENER, UNLISTED = ANSWERS[100], GUESSES[1]


def games(tree):
    return {path[-1]: path for path in tree.paths()}


def changed_game(game, keep, rng):
    """Other answers, other guesses, another limit, or several of them."""
    strangers = random_words(rng.random(), 3, game.length, game.alphabet)
    answers = {*game.answers.words, *rng.sample([*game.accepted, *strangers], rng.randint(0, 2))}
    answers -= set(rng.sample(sorted(answers), min(len(answers) - 1, rng.randint(0, 2))))
    guesses = {*game.accepted, *rng.choice([[], strangers])}
    guesses -= set(rng.sample(sorted(guesses), rng.choice([0, 0, len(guesses) // 3])))
    limit = game.max_guesses + rng.choice([0, 0, 0, 1])
    return load_game(sorted(answers), sorted(guesses | keep), mode=game.mode, max_guesses=limit)


def check_rebuild(case, seed, **options):
    old = case.build(**options)
    if isinstance(old, NoTreeError) or old.root.word in (case.never_play or ()):
        return
    opening = case.opening or [old.root.word]
    game = changed_game(case.game, set(opening), random.Random(seed))
    reference = case._replace(game=game).reference()
    try:
        new = rebuild(old, game, jobs=1)
    except NoTreeError as error:
        new = error
    check_claims(new, reference, opening)
    if options.get("width") == "all":
        assert cost_of(new, reference) == reference.total_from(opening)
        assert new.proven if isinstance(new, NoTreeError) else new.stats["proven"]


@pytest.mark.parametrize("options", [{"width": "all"}, {"width": 1}, {"strategy": "entropy"}])
@pytest.mark.parametrize("make", [random_case, random_cover])
def test_random_changes_agree_with_brute_force(make, options):
    for seed in range(40 if options == {"width": "all"} else 12):
        print("seed", seed)  # shown on failure
        check_rebuild(make(seed), seed, **options)


@pytest.mark.parametrize("options", [{}, {"cover_within": 5}, {"strategy": "entropy"}])
@pytest.mark.parametrize(("change", "word"), [("add", UNLISTED), ("remove", ANSWERS[7])])
def test_untouched_branches_keep_their_moves(options, change, word):
    old = build(GAME, opener=OPENER, **options)
    new = rebuild(old, **{change: [word]})
    before, after = games(old), games(new)
    untouched = [each for each in before if feedback(OPENER, each) != feedback(OPENER, word)]
    assert [after[each] for each in untouched] == [before[each] for each in untouched]
    game = edit_answers(GAME, **{change: [word]})
    assert verify(new, game.answers, game.guesses).same_lists
    assert new.stats["total"] == build(game, opener=OPENER, **options).stats["total"]
    assert new.recipe["from"] == internals(old).fields["checksum"].hex()


def test_a_proof_over_all_openers_lasts_only_while_nothing_changes():
    old = build(load_game(ANSWERS[:60], ANSWERS), width="all")
    same = rebuild(old)
    assert (games(same), same.stats["proven_for"]) == (games(old), "all")
    assert rebuild(old, remove=[ANSWERS[3]]).stats["proven_for"] == "opener"


def test_new_guesses_reopen_every_branch_of_a_proof():
    old = build(load_game(ANSWERS, ANSWERS), opener=OPENER)
    new = rebuild(old, GAME)
    assert new.stats["proven"]
    assert new.stats["total"] == build(GAME, opener=OPENER).stats["total"] < old.stats["total"]


def test_a_searched_branch_does_not_prove_the_kept_ones():
    old = build(GAME, opener=OPENER, width=1)
    assert not rebuild(old, add=[UNLISTED]).stats["proven"]
    assert rebuild(old, width="all").stats["proven"]


def test_a_word_that_was_no_guess_becomes_one_and_stays_one():
    added = rebuild(build(GAME, opener=OPENER), add=["QAJAQ"])
    assert "qajaq" in games(added)
    game = read_recipe(rebuild(added, remove=["qajaq"])).game
    assert "qajaq" in game.accepted
    assert game.answers.words == ANSWERS


def test_changed_weights_are_searched_again():
    rng = random.Random(0)
    weights = {word: rng.randint(1, 50) for word in ANSWERS}
    old = build(load_game(weights, GUESSES, weighted=True), opener=OPENER)
    slowest = max(old.paths(), key=len)[-1]
    game = load_game({**weights, slowest: 5000}, GUESSES, weighted=True)
    new, fresh = rebuild(old, game, add=[UNLISTED]), edit_answers(game, add=[UNLISTED])
    assert len(games(new)[slowest]) == 2
    assert new.stats["weighted_mean"] == build(fresh, opener=OPENER).stats["weighted_mean"]
    assert new.stats["proven"]


def test_a_large_branch_is_searched_again_only_if_its_chances_have_moved(monkeypatch):
    monkeypatch.setattr(rebuilding, "_LARGE_BRANCH", 20)
    searched, grow = set(), rebuilding.grow_given

    def noting(runner, strategy, is_last, start):
        searched.update(runner.solver.words_in(start))
        return grow(runner, strategy, is_last, start)

    def game_with(chance_of):
        chances = [chance_of(word) / 2000 for word in GAME.accepted]
        return replace(GAME, chances=from_probabilities(date.min, None, GAME.accepted, chances))

    branches = defaultdict(set)
    for word in GAME.accepted:
        branches[feedback(OPENER, word)].add(word)
    largest, second, *_, smallest = sorted(branches.values(), key=len, reverse=True)
    old = build(game_with(lambda _: 1), opener=OPENER, width=2)
    monkeypatch.setattr(rebuilding, "grow_given", noting)
    new = rebuild(old, game_with(lambda word: 50 if word == min(second) else 2))
    assert second | smallest <= searched
    assert not largest & searched
    assert games(new).keys() == games(old).keys()


def test_another_mode_is_searched_afresh():
    hard = replace(GAME, mode="hard")
    new = rebuild(build(GAME, opener=OPENER), hard)
    assert games(new) == games(build(hard, opener=OPENER))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"add": ["salet"], "remove": ["SALET"]}, "both added and removed"),
        ({"remove": ANSWERS}, "every answer"),
        ({"add": ["toolong"]}, "no word of 5 letters"),
    ],
)
def test_senseless_changes_are_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        edit_answers(GAME, **change)
