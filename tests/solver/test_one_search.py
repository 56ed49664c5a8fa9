"""`build`, `openers`, `assist` and `review` agree with one brute force, under every objective."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.reference import INFINITY, AimedReference
from tests.solver import checks
from tests.solver.cases import random_aim, random_case, random_chances, random_cover
from treegen import NoTreeError, assist, rank_openers, review
from treegen.game.rules import as_clue, rows_for

KINDS = {
    "plain": random_case,
    "weights": lambda seed: random_case(seed, weighted=True),
    "cover": random_cover,
    "weighted cover": lambda seed: random_cover(seed, weighted=True),
    "chances": random_chances,
    "aim": random_aim,
}


def cases(kind, seeds):
    for seed in seeds:
        print("seed", seed)  # shown on failure
        case = KINDS[kind](seed)._replace(opening=[], never_play=None)
        if len(case.reference().words(())) > 1:
            yield seed, case


@pytest.mark.parametrize("kind", KINDS)
def test_build_and_openers_find_the_least_cost(kind):
    trees = 0
    for _, case in cases(kind, range(700, 740)):
        reference, built = case.reference(), case.build(width="all")
        costs = sorted(reference.total_from([word]) for word in reference.guesses(()))
        assert checks.cost_of(built, reference) == costs[0]
        options = {"cover_within": case.cover_within, "width": "all", "jobs": 1, **case.aiming()}
        if isinstance(built, NoTreeError):
            with pytest.raises(NoTreeError, match="Proven"):
                rank_openers(case.game, **options)
            continue
        best = rank_openers(case.game, top=3, **options).best
        wanted = [cost for cost in costs if cost < INFINITY][:3]
        assert [reference.total_from([opener.word]) for opener in best] == wanted
        assert reference.total_from([built.root.word]) == wanted[0]
        trees += 1
    assert trees > 10


def in_play(case):
    """Off a tree, every word is to be won in time, and then the tree's aim is kept at any price."""
    limit = case.game.max_guesses
    return AimedReference(case.game, None, limit, min(case.aim or limit, limit), None)


@pytest.mark.parametrize("kind", KINDS)
def test_assist_and_review_find_the_least_cost_off_the_tree(kind):
    seen = Counter()
    for seed, case in cases(kind, range(800, 840)):
        tree, game, rng = case.build(width="all"), case.game, random.Random(seed)
        if isinstance(tree, NoTreeError) or game.max_guesses < 3 or len(game.accepted) < 3:
            continue
        reference, left = in_play(case), game.max_guesses - 1
        opener = rng.choice([word for word in game.accepted if word != tree.root.word])
        rows = max(reference.buckets((), opener), key=reference.weight)
        if not reference.weight(rows) or len(reference.words(rows)) == 1:
            continue
        costs = {each: reference.total_after(rows, each, left) for each in reference.guesses(rows)}
        least, clues = min(costs.values()), [as_clue(row) for row in rows]
        advice = assist(tree=tree, clues=clues)
        advised = advice.suggestions[0]
        assert advice.safe == (least < INFINITY)
        seen[advice.safe] += 1
        if not advice.safe:
            continue
        assert costs[advised.word] == least
        assert advised.expected_guesses == least % reference.miss_cost / reference.weight(rows)

        secret = rng.choice(reference.words(rows))
        for guess in advised.word, max(costs, key=costs.get):
            turn = review(tree=tree, words=[opener, guess], answer=secret).turns[1]
            assert (turn.skill_score == 99) == (costs[guess] == least)
            assert turn.risky == (costs[guess] == INFINITY)
    assert seen[True] > 5


@pytest.mark.parametrize("kind", ["plain", "weights", "chances"])
def test_without_a_tree_assist_and_review_agree_with_build(kind):
    compared = 0
    for seed, case in cases(kind, range(900, 930)):
        if case.game.chances:
            case = case._replace(cover_within=case.game.max_guesses)
        tree, reference = case.build(width="all"), case.reference()
        advice = assist(case.game, top=1)
        assert advice.certain == (not isinstance(tree, NoTreeError))
        if advice.certain:
            mean = reference.total_from([]) / reference.weight(())
            assert advice.suggestions[0].expected_guesses == mean
            path = random.Random(seed).choice(list(tree.paths()))
            turns = review(case.game, [as_clue(row) for row in rows_for(path, path[-1])]).turns
            assert {(turn.cost, turn.skill_score) for turn in turns} == {(0, 99)}
            compared += 1
    assert compared > 10


def test_a_tighter_aim_never_costs_a_certain_win():
    """The tree's aim is worth less than the game."""
    kept = 0
    for seed, case in cases("aim", range(40)):
        game = replace(case.game, max_guesses=4)
        case = case._replace(game=game, aim=2, cover_within=50)
        if isinstance(tree := case.build(), NoTreeError):
            continue
        reference = in_play(case)
        opener = next(word for word in reversed(game.accepted) if word != tree.root.word)
        for rows in reference.buckets((), opener):
            if reference.total(rows, 3) < INFINITY:
                word = assist(tree=tree, clues=[as_clue(rows[0])]).suggestions[0].word
                assert reference.total_after(rows, word, 3) < INFINITY, seed
                kept += 1
    assert kept > 50
