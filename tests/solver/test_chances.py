"""The search for games in which every accepted word has a chance, against brute force."""

import random
from dataclasses import replace
from datetime import date

import pytest

from tests.reference import INFINITY
from tests.solver import checks
from tests.solver.cases import MODES, Case, families, random_chances, search_for, with_chances
from tests.support import random_words
from treegen import NoTreeError, build, load_game, rank_openers
from treegen.builder import trials
from treegen.game.chances import from_probabilities
from treegen.solver import objective
from treegen.solver.search import UNWINNABLE
from treegen.solver.unfolding import unfold


def cases(seeds, **options):
    for seed in seeds:
        print("seed", seed)  # shown on failure
        yield random_chances(seed, **options)


def game_with(chance_of, answers=None, **rules):
    game = load_game(answers or list(chance_of), list(chance_of), **rules)
    whole = sum(chance_of.values())
    chances = [chance_of[word] / whole for word in game.accepted]
    return replace(game, chances=from_probabilities(date(2026, 1, 1), None, game.accepted, chances))


@pytest.mark.parametrize("width", ["all", None])
def test_the_least_total_in_every_mode_and_under_two_limits(width):
    for case in cases(range(90)):
        checks.check_optimal(case, width)


def test_greedy_and_narrow_trees_claim_nothing_false():
    for case in cases(range(100, 120)):
        checks.check_cover(case)


def test_totals_are_exact_below_a_cutoff_and_bounds_above_it():
    for case in cases(range(200, 260), shape=families):
        reference, solver = case.reference(), case.solver()
        true = min(reference.total_from([]), UNWINNABLE)
        near, search = min(true, 3 * reference.weight(())), search_for(solver, solver.start)
        for cutoff in near // 2, near - 1, near, near + 1, UNWINNABLE:
            found = search.total(solver.start, cutoff=cutoff)
            assert found == true if true < cutoff else cutoff <= found <= true


@pytest.mark.parametrize("width", [1, 3])
def test_a_narrow_search_finds_a_tree_that_keeps_its_total(width):
    """A build would hide a failure here, by falling back on entropy."""
    for case in cases(range(300, 380)):
        reference, solver = case.reference(), case.solver()
        if len(solver.words) == 1:
            continue
        search, true = search_for(solver, solver.start, width), reference.total_from([])
        total, paths = (
            search.total(solver.start),
            unfold(solver, solver.objective, solver.start, search.best_guess),
        )
        assert (paths is None) == (true == INFINITY)
        assert paths is None or true <= reference.cost(paths) <= total


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.slow
def test_several_blocks_and_labels_of_two_bytes(mode):
    words = random_words(2, 520, length=7, alphabet="abcdefgh")
    opener = min(random.Random(0).sample(words, 40), key=lambda word: len(set(word)))
    game = with_chances(load_game(words[::3], words, mode=mode), seed=0)
    checks.check_optimal(Case(game, None, [opener], cover_within=4))


def test_a_likely_unlisted_word_is_played_before_an_unlikely_listed_one():
    game = game_with({"crane": 1, "model": 1, "yodel": 50}, answers=["crane", "model"])
    assert ("crane", "yodel") in set(build(game, opener="crane").paths())


def test_of_equal_probes_the_more_familiar_is_played():
    """Each probe tells the five words apart, and films is the commonest."""
    family = dict.fromkeys(["bight", "fight", "light", "might", "sight"], 1000)
    probes = dict.fromkeys(["balms", "films", "flabs", "flams"], 1)
    tree = build(game_with({**family, **probes, "tight": 1}), opener="tight", width="all")
    assert tree.next_word("bgggg") == "films"


class TestLongTail:
    @pytest.fixture(autouse=True)
    def any_tail_is_long(self, monkeypatch):
        monkeypatch.setattr(objective, "LONG_TAIL", 0)

    @pytest.fixture
    def game(self):
        words = random_words(7, 300, length=4, alphabet="abcdefg")
        return game_with({word: 1 / rank**2 for rank, word in enumerate(words[::-1], 10)})

    def test_the_tree_is_near_the_best_and_the_same_on_any_threads(self, game):
        trees = [build(game, jobs=jobs) for jobs in (1, 3)]
        assert bytes(trees[0]) == bytes(trees[1])
        best = build(game, opener=trees[0].root.word, width="all")
        assert trees[0].stats["weighted_mean"] == pytest.approx(best.stats["weighted_mean"], 1e-3)

    def test_the_ranking_leads_with_the_opener_that_build_chooses(self, game):
        best = rank_openers(game, top=3).best
        assert best[0].word == build(game).root.word
        assert [each.total for each in best] == sorted(each.total for each in best)

    def test_a_limit_that_no_opener_keeps_is_proven_only_if_all_were_screened(
        self, game, monkeypatch
    ):
        with pytest.raises(NoTreeError, match="Proven: no tree from any opener"):
            build(game, cover_within=3, width=3)
        monkeypatch.setattr(trials, "SCREENING_ALL_OPENERS", 1)
        with pytest.raises(NoTreeError, match="Found no tree from any opener") as error:
            build(game, cover_within=3, width=3)
        assert not error.value.proven
