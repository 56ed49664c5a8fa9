"""What `build` promises beyond its totals."""

import pytest

from tests.reference import INFINITY, Reference
from tests.solver import checks
from tests.solver.cases import Case, random_cover
from treegen import NoTreeError, build, load_game, save
from treegen.builder import job_kinds
from treegen.game.rules import feedback
from treegen.solver import search

WORDS = load_game("original").answers.words
FAMILY = [f"{letter}ills" for letter in "bdfghkmp"]


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("normal", {"width": "all"}),
        ("hard", {"width": "all"}),
        ("normal", {"width": 3}),
        ("normal", {"strategy": "entropy"}),
        ("normal", {"cover_within": 5}),
        ("hard", {"cover_within": 7, "opener": WORDS[1200]}),
    ],
)
def test_the_bytes_do_not_depend_on_the_jobs(mode, options, tmp_path):
    game = load_game(WORDS[::12], WORDS[::6], mode=mode)
    for jobs in 1, 2:
        save(build(game, jobs=jobs, **options), tmp_path / f"{jobs}.tree")
    assert (tmp_path / "1.tree").read_bytes() == (tmp_path / "2.tree").read_bytes()


def test_a_second_opener_is_played_unless_one_word_is_left():
    first, second = WORDS[1200], WORDS[600]
    paths = list(build(load_game(WORDS[::12], WORDS[::6]), opener=f"{first},{second}").paths())
    patterns = [feedback(first, path[-1]) for path in paths]
    for path, pattern in zip(paths, patterns, strict=True):
        assert path[1] == second if patterns.count(pattern) > 1 else len(path) <= 2


def test_the_words_in_the_way_are_named_and_cannot_be_won():
    game = load_game([*WORDS[:30], *FAMILY], WORDS[:30], mode="hard", max_guesses=4)
    with pytest.raises(NoTreeError, match="After bills:bgggg, these stand in the way") as error:
        build(game, opener="bills")
    words = error.value.obstacle.words
    assert len(words) == 4
    assert Reference(load_game(words, FAMILY)).total((), 3) == INFINITY


def test_a_cover_does_not_rest_on_its_narrow_search_of_the_other_words(monkeypatch):
    """Where no answer is left, a narrow search picks the moves. Its failure proves nothing."""
    monkeypatch.setattr(search, "_LATER_TIER_WIDTH", 1)
    checks.check_optimal(Case(load_game(["crane"], FAMILY), None, ["crane"], 9))


def test_a_proof_over_all_covers_skips_no_opener_unproven(monkeypatch):
    """Openers are screened within a budget, and running out of it proves nothing."""
    monkeypatch.setattr(job_kinds, "SCREENING_AN_OPENER", 0)
    for seed in range(30):
        checks.check_optimal(random_cover(seed)._replace(opening=[]))


def test_a_cover_may_give_the_other_words_more_guesses_than_the_answers_need():
    checks.check_cover(Case(load_game(FAMILY[:3], FAMILY, max_guesses=3), None, [], 8))
