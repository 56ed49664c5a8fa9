"""What `assist` does for the accepted words that are not listed, and about offensive ones."""

from collections import Counter

import pytest

from lookup.clues import parse_clues
from tests.coach.following import CLOSED_NYT, family_game, follow, longest_game, with_chances
from tests.reference import INFINITY, Reference
from treegen import assist, build, load_game, review
from treegen.game.familiar import is_offensive

YODEL = "crane:bbbby", "spilt:bbbyb", "bevel:bbbgg", "dowel:ygbgg"


def test_the_yodel_game_with_a_closed_list():
    advice = assist(CLOSED_NYT, YODEL)
    assert (advice.candidates, advice.others) == (("model",), ("yodel", "jodel"))
    assert (advice.certain, advice.safe) == (True, False)
    assert len(follow("yodel", "crane", game=CLOSED_NYT, top=1)) <= 6


@pytest.mark.parametrize("strategy", ["optimal", "entropy", "expected", "positional"])
def test_the_last_guess_is_the_familiar_word(strategy):
    advice = assist("nyt", [*YODEL, "model:bgggg"], strategy=strategy)
    assert advice.candidates == advice.others == ("yodel", "jodel")
    assert advice.suggestions[0].word == "yodel"


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        *((mode, {}) for mode in ("normal", "hard", "strict")),
        ("normal", {"width": 1}),
        ("normal", {"strategy": "entropy"}),
        ("normal", {"candidates_only": True}),
        ("hard", {"never_play": "every fourth word"}),
    ],
    ids=str,
)
def test_safe_matches_brute_force_and_lasts(mode, options):
    said = Counter()
    for seed, limit in (0, 3), (1, 4), (2, 5):
        game, claims = family_game(seed, mode, limit, weighted=seed == 2), []
        barred = game.accepted[::4] if "never_play" in options else None
        reference = Reference(game, barred, cover_within=limit)
        longest_game([], claims, game=game, **options | {"never_play": barred})
        for advice, longest in claims:
            clues = [parse_clues(clue, 3, game.spelling)[0] for clue in advice.clues]
            rows, word = tuple(clue[:2] for clue in clues), advice.suggestions[0].word
            assert set(advice.others) == set(reference.words(rows)) - reference.listed
            if advice.safe:
                assert longest <= limit
            elif advice.safe is False:
                assert reference.total_after(rows, word, advice.guesses_left) == INFINITY
            elif not options and advice.certain:
                assert longest > limit  # the full search misses no safe advice in so small a game
            said[advice.safe] += 1
    assert said[True] > 10 and said[False]


def test_the_safer_of_equal_guesses_comes_first():
    """Either answer takes a guess and a half, but only one tells the other words apart."""
    for first, second, other in ("cloud", "aloud", "xcoud"), ("aloud", "cloud", "xaoud"):
        game = load_game([first, second], [other, "xxoud"], max_guesses=2)
        advice = assist(game)
        assert [each.word for each in advice.suggestions[:2]] == [first, second]
        assert advice.safe


def test_an_offensive_best_word_is_marked_beside_the_best_clean_one():
    for top in 1, 10:
        advice = assist(CLOSED_NYT, "crane:ggbbb", top=top)
        assert (advice.suggestions[0].word, advice.suggestions[0].offensive) == ("putos", True)
        assert (advice.clean.word, advice.clean.offensive) == ("spout", False)
    barred = assist(CLOSED_NYT, "crane:ggbbb", never_play="offensive")
    assert barred.suggestions[0].expected_guesses == advice.clean.expected_guesses
    assert barred.clean is None


def test_another_language_is_not_ranked_by_english():
    game = load_game(["sueño", "dueño", "señor"], ["yodel", "jodel"])
    assert assist(game).others == ("jodel", "yodel")


def test_offensive_words_that_hard_mode_cannot_tell_apart_come_last():
    for secret in "pussy", "hussy", "mussy":
        words = [word for word, _ in follow(secret, "fussy", tree="daily-hard")]
        clean = [word for word in words if not is_offensive(word)]
        assert words[: len(clean)] == clean and words[-1] == secret
    assert assist(tree="daily-hard", clues="spica:ggggb").safe
    assert review(tree="daily-hard", words="spica spicy").won


def test_a_build_finds_offensive_words_that_hard_mode_cannot_tell_apart():
    words = ["fussy", "hussy", "mussy", "pussy", "crane"]
    game = with_chances(load_game(words, words, mode="hard"), 1)
    paths = list(build(game, opener="fussy").paths())
    assert sorted(path[-1] for path in paths) == sorted(words)
    assert not any("pussy" in path[:-1] for path in paths)
