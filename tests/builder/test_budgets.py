"""A default build ends within its budgets: with a tree, or with limits under which there is one."""

import logging
import random
import re
import shlex
from dataclasses import replace

import pytest

from tests.reference import INFINITY
from tests.solver import checks
from tests.solver.cases import families, random_case, random_cover, search_for
from tests.support import random_words
from treegen import InputError, NoTreeError, build, load_game, rank_openers, rebuild
from treegen.builder import growing, job_kinds
from treegen.builder.shortlist import shortlist_cutoff, shortlist_waves
from treegen.jobs.progress import notices
from treegen.solver import branches, budget, obstacles, winnability
from treegen.solver.budget import WIN, Budget

STRATEGIES = "optimal", *checks.GREEDY
FAMILY = [f"{letter}ills" for letter in "bdfghkmp"]


def following_the_advice(case, error):
    """The same case with the options that the error names."""
    options = shlex.split(re.search(r"There is a tree with (.*)\.", str(error))[1])
    given = dict(zip(options[::2], options[1::2], strict=True))
    limit = int(given.get("--max-guesses", case.game.max_guesses))
    return case._replace(
        game=replace(case.game, max_guesses=limit),
        cover_within=int(given.get("--cover-within", 0)) or case.cover_within,
        opening=given["--opener"].split(",") if "--opener" in given else case.opening,
    )


@pytest.mark.parametrize("make", [random_case, random_cover])
def test_a_failed_build_names_options_that_give_a_tree(make):
    failures = 0
    for seed in range(60):
        case, strategy = make(seed)._replace(never_play=None), STRATEGIES[seed % 4]
        if isinstance(error := case.build(strategy=strategy), NoTreeError):
            tree = following_the_advice(case, error).build(strategy=strategy)
            assert not isinstance(tree, NoTreeError), seed
            failures += 1
    assert failures > 15


def test_a_failed_update_names_a_limit_that_works():
    old = build(load_game(FAMILY[:4], FAMILY, max_guesses=4), opener="bills")
    wider = load_game(FAMILY[:6], FAMILY, max_guesses=4)
    with pytest.raises(NoTreeError, match=r"There is a tree with --max-guesses 6\.$"):
        rebuild(old, wider)
    assert rebuild(old, replace(wider, max_guesses=6)).stats["worst"] == 6


def test_the_first_failure_is_told_before_other_openers_are_tried(caplog):
    told_when_looking = []

    def progress(report):
        if report.title == "Looking for an opener":
            told_when_looking.append(caplog.messages)

    game = load_game(FAMILY, FAMILY, max_guesses=4)
    with caplog.at_level(logging.INFO, notices.name), pytest.raises(NoTreeError) as error:
        build(game, strategy="entropy", progress=progress)
    assert told_when_looking[0] == [
        "There is no tree from bills. After bills:bgggg, these stand in the way: dills, fills, "
        "gills, hills. --max-guesses 8 --opener bills would work. Looking for another opener."
    ]
    assert error.value.proven


@pytest.mark.parametrize("make", [random_case, random_cover])
def test_a_branch_is_won_even_if_every_search_for_its_total_runs_out(make, monkeypatch):
    monkeypatch.setattr(budget, "for_branch", lambda *_: Budget(0, WIN, (1,), widening=-1))
    monkeypatch.setattr(branches, "greedy_paths", lambda *_: None)
    trees = 0
    for seed in range(40):
        case = make(seed)
        if case.cover_within:  # with two limits, the rescue holds every word to the tighter
            case = case._replace(cover_within=case.game.max_guesses)
        built, reference = case.build(), case.reference()
        can_win = reference.total_from(case.opening) < INFINITY
        assert isinstance(built, NoTreeError) != can_win, seed
        checks.check_claims(built, reference, case.opening)
        trees += can_win
    assert trees > 10


def test_a_wary_search_follows_a_narrow_one_that_loses_a_word(monkeypatch):
    monkeypatch.setattr(budget, "for_branch", lambda *_: Budget(0, WIN, (1,), WIN))
    for fallback in "greedy_paths", "rescued_paths":
        monkeypatch.setattr(branches, fallback, lambda *_: None)
    case = random_case(0, families)._replace(never_play=None, opening=["aiia"])
    solver, reference = case.solver(), case.reference()
    branch = solver.split(solver.start, solver.column_of["aiia"])[0]
    assert search_for(solver, branch, width=1).best_guess(branch) is None
    assert reference.total_from(case.opening) <= checks.cost_of(case.build(), reference) < INFINITY


def test_an_opener_that_loses_a_word_at_the_usual_width_still_gets_a_total():
    """Width 10 finds no tree from tale, which is better than every opener that it does solve."""
    [tale] = rank_openers(load_game("english", length=4), among=["tale"]).best
    assert tale.total < 9897


@pytest.mark.parametrize("work", [0, 8])
def test_running_out_of_work_is_never_called_a_proof(work, monkeypatch):
    for name in "for_branch", "for_best_opener":
        monkeypatch.setattr(budget, name, lambda *_: Budget(first_look=work, securing=work))
    monkeypatch.setattr(branches, "WIN", work)
    monkeypatch.setattr(job_kinds, "SCREENING_AN_OPENER", work)
    for module in winnability, obstacles:
        monkeypatch.setattr(module, "GLANCE", work)
    given_up = 0
    for seed in range(40):
        case = random_case(seed, families)
        built = case.build(strategy=STRATEGIES[seed % 2])
        checks.check_claims(built, case.reference(), case.opening)
        given_up += isinstance(built, NoTreeError) and not built.proven
    assert given_up


def test_checking_families_first_refuses_no_opener_that_works(monkeypatch):
    monkeypatch.setattr(growing, "_SLOW_BRANCH", 0)
    for seed in range(30):
        checks.check_optimal(random_case(seed, families), None)


def explored(promising, total_of, most, cutoff_of=lambda _: INFINITY):
    totals = {}
    for wave in shortlist_waves(promising, totals, 2, most):
        assert totals.keys().isdisjoint(wave)
        cutoff = cutoff_of(totals)
        totals.update({word: total_of(word) for word in wave if total_of(word) < cutoff})
    return totals


def test_the_shortlist_follows_good_letters_past_the_most_promising_openers():
    promising = [a + b + c for a in "abcde" for b in "fghij" for c in "klmno"]
    totals = explored(promising, lambda word: 10 - len(set(word) & set("ejo")), most=90)
    assert min(totals, key=totals.get) == "ejo" == promising[-1]
    assert len(totals) <= 90
    assert len(explored(promising, lambda _: 1, most=1000)) < len(promising) // 2


@pytest.mark.parametrize("top", [1, 12])
def test_the_shortlists_cutoff_changes_none_of_its_leaders(top):
    promising = random_words(top, 200, length=3)
    total_of = dict(zip(promising, random.Random(top).sample(range(200), 200), strict=True)).get
    every = explored(promising, total_of, 100)
    some = explored(promising, total_of, 100, lambda totals: shortlist_cutoff(totals, top))
    assert len(some) < len(every)
    assert sorted(some, key=some.get)[:top] == sorted(every, key=every.get)[:top]


def test_without_budgets_a_greedy_strategy_passes_over_no_opener_that_works(monkeypatch):
    cases = [random_case(seed, families)._replace(opening=[]) for seed in range(40)]

    def outcomes():
        built = (case.build(strategy="entropy", width="all") for case in cases)
        return [each.proven if isinstance(each, NoTreeError) else bytes(each) for each in built]

    expected = outcomes()
    monkeypatch.setattr(winnability, "GLANCE", 0)
    monkeypatch.setattr(job_kinds, "SCREENING_AN_OPENER", 0)
    assert outcomes() == expected


@pytest.mark.parametrize("answers", [FAMILY[:1], FAMILY[:3]])
def test_an_opener_that_was_not_searched_is_not_proven_to_fail(answers):
    game = load_game(answers, [*answers, "crone"])
    assert build(game, opener="crone").root.word == "crone"
    with pytest.raises(InputError, match="same colours from every answer: crone"):
        rank_openers(game, among=["crone"], width="all")


@pytest.mark.parametrize("seed", [91, 133, 253])
def test_a_given_opener_gets_more_look_ahead_under_two_limits(seed, monkeypatch):
    """These have no tree that wins every word within the answers' limit, as a rescue's would."""
    monkeypatch.setattr(branches, "WIN", 0)
    words = random_case(seed, families).game
    game = load_game(words.answers.words[::3], words.accepted, mode="hard", max_guesses=3)
    tree = build(game, opener=game.accepted[0], strategy="entropy", cover_within=4)
    assert max(map(len, tree.paths())) == 4
