"""The search under an aim, against brute force."""

from dataclasses import replace

import pytest

from tests.reference import INFINITY
from tests.solver import checks
from tests.solver.cases import families, many_guesses, random_aim, search_for
from treegen import NoTreeError, rank_openers
from treegen.game.loading import as_game
from treegen.solver import budget
from treegen.solver.problem import whole_game
from treegen.solver.ranking import rank
from treegen.solver.search import UNWINNABLE
from treegen.solver.solver import Solver
from treegen.solver.unfolding import unfold
from treegen.tree.defaults import recipes_for


def cases(seeds, **options):
    for seed in seeds:
        print("seed", seed)  # shown on failure
        yield random_aim(seed, **options)


@pytest.mark.parametrize("width", ["all", None])
def test_the_least_cost_in_every_mode_with_and_without_covers(width):
    for case in cases(range(150)):
        checks.check_optimal(case, width)


@pytest.mark.slow
def test_the_same_where_hard_mode_copies_its_sheets():
    for case in cases(range(24), shape=many_guesses):
        case = case._replace(game=replace(case.game, chances=None), cover_within=None)
        if case.game.mode != "normal":
            checks.check_optimal(case._replace(aim=min(case.aim, 3)))


def test_the_weight_missed_is_exact_below_a_cutoff_and_a_bound_above_it():
    misses = 0
    for case in cases(range(200, 280), shape=families):
        case = case._replace(miss_cost=None)
        reference, solver = case.reference(), case.solver()
        least = reference.total_from([])
        true = UNWINNABLE if least == INFINITY else least // reference.miss_cost
        misses += 0 < true < UNWINNABLE
        near, search = (
            min(true, int(solver.objective.miss_weights.sum())),
            search_for(solver, solver.start),
        )
        for cutoff in 1, near // 2 + 1, max(near, 1), near + 1, UNWINNABLE:
            found = search.missed(solver.start, cutoff=cutoff)
            assert found == true if true < cutoff else cutoff <= found <= true
    assert misses > 20


@pytest.mark.parametrize("width", [1, 3])
def test_a_narrow_search_finds_a_tree_that_misses_no_more_than_it_says(width):
    """A build would hide a failure here, by falling back on entropy."""
    for case in cases(range(300, 420)):
        case = case._replace(miss_cost=None)
        reference, solver = case.reference(), case.solver()
        search, true = search_for(solver, solver.start, width), reference.total_from([])
        missed, paths = (
            search.missed(solver.start),
            unfold(solver, solver.objective, solver.start, search.best_guess),
        )
        assert (paths is None) == (true == INFINITY)
        if paths:
            assert true <= reference.cost(paths) < (missed + 1) * reference.miss_cost


def test_a_narrow_build_claims_nothing_false():
    for case in cases(range(500, 560)):
        reference, built = case.reference(), case.build(width=2)
        assert checks.cost_of(built, reference) >= reference.total_from(case.opening)
        checks.check_claims(built, reference, case.opening)


def test_the_ranking_of_all_openers():
    for case in cases(range(600, 660)):
        case = case._replace(never_play=None)
        reference = case.reference()
        costs = sorted(reference.total_from([word]) for word in reference.guesses(()))
        wanted = [cost for cost in costs if cost < INFINITY][:3]
        try:
            options = {"cover_within": case.cover_within, **case.aiming()}
            ranking = rank_openers(case.game, top=3, width="all", jobs=1, **options)
        except NoTreeError:
            assert not wanted
            continue
        shares = ranking.miss_shares or [0] * len(ranking.best)
        at_stake = sum(reference.weights.get(word, 1) for word in reference.words(()))
        found = [
            opener.total + round(share * at_stake) * reference.miss_cost
            for opener, share in zip(ranking.best, shares, strict=True)
        ]
        assert found == wanted
        assert [reference.total_from([opener.word]) for opener in ranking.best] == wanted


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opener", "word", "must_miss"), [("adieu", "eaved", 0), ("aisle", "bills", 1)]
)
def test_a_hard_branch_of_the_daily_game_misses_no_more_than_it_must(opener, word, must_miss):
    """A narrow search overlooks the win after adieu, and used up its work on aisle's family."""
    solver = Solver(whole_game(recipes_for(as_game(None), opener=opener)[1]))
    objective, buckets = solver.objective, solver.split(solver.start, solver.column_of[opener])
    [branch] = (each for each in buckets if word in solver.words_in(each))
    work = budget.for_branch(objective, branch, 0, True)._replace(widening=budget.WIN)
    [best] = rank(solver, branch, objective, 1, work).best
    assert best.figures.missed // objective.miss_weights.min() == must_miss
