"""review and review_grid."""

from dataclasses import replace

import pytest

from lookup import InputError
from tests.coach.following import CLOSED_NYT, follow, with_chances
from tests.reference import Reference, small_game
from treegen import load_game
from treegen.coach.grids import review_grid
from treegen.coach.reviewing import review
from treegen.coach.scoring import mean_score, skill_score
from treegen.coach.simulation import simulate
from treegen.game.rules import feedback

ORIGINAL = load_game("original")
FEW = load_game(ORIGINAL.answers.words[::8], ORIGINAL.answers)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_skill_and_luck_match_brute_force(mode, weighted):
    game = small_game(1, mode, weighted)
    reference, secret = Reference(game), game.answers.words[-1]
    # The repeated word tells nothing, and in strict mode is illegal too.
    played = [game.accepted[0], game.accepted[0], secret]
    result, rows = review(game, played), ()
    for guess, turn in zip(played, result.turns, strict=True):
        left, weight = 6 - len(rows), reference.weight(rows)
        best, own = reference.total(rows, left), reference.total_after(rows, guess, left)
        assert turn.cost == pytest.approx((own - best) / weight)
        assert reference.total_after(rows, turn.best, left) == best
        assert turn.before == len(reference.words(rows))
        rows += ((guess, feedback(guess, secret)),)
        assert turn.after == len(reference.words(rows))
        rest = 0 if guess == secret else reference.total(rows, left - 1) / reference.weight(rows)
        assert turn.luck == pytest.approx(own / weight - 1 - rest)
        assert turn.exact
    assert result.turns[0].best_expected_guesses + result.cost - result.luck == pytest.approx(3)
    assert result.won


def test_an_opener_costs_its_gap_to_the_best():
    result = review(ORIGINAL, "crane moist", "hoist")
    first = result.turns[0]
    assert (first.best, first.before, first.exact) == ("salet", 2315, False)
    assert first.cost == pytest.approx((7930 - 7920) / 2315)
    assert (result.turns[1].exact, result.won) == (True, False)


@pytest.mark.parametrize("strategy", ["optimal", "entropy", "expected", "positional"])
def test_a_strategy_finds_no_fault_with_itself(strategy):
    game = max(simulate(FEW, strategy=strategy).games, key=lambda game: len(game.guesses))
    result = review(FEW, game.guesses, strategy=strategy)
    assert [(turn.best, turn.cost) for turn in result.turns] == [(w, 0) for w in game.guesses]


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_breach_is_flagged_in_any_mode(mode):
    game = load_game(["lolly", "knoll", "skill"], ["alley", "slows"], mode=mode)
    turns = review(game, "alley slows knoll").turns
    assert turns[0].pattern == "byybb"
    assert [turn.breach for turn in turns] == [None, "it must contain l 2 times", None]


def test_giving_up_a_certain_win_is_flagged():
    game = load_game(["bumpy", "dumpy", "jumpy"], ["jibed"], max_guesses=2)
    result = review(game, "bumpy dumpy jumpy")
    assert [turn.risky for turn in result.turns] == [True, False, False]
    assert (result.turns[0].best, result.won) == ("jibed", False)


def test_an_unlisted_answer_changes_no_judgement_until_the_clues_reveal_it():
    game = load_game({"bumpy": 5, "jumpy": 3}, ["dumpy"], weighted=True)
    result, usual = review(game, "bumpy jumpy dumpy"), review(game, "bumpy jumpy")
    assert (result.listed, result.cost, result.skill_score) == (False, 0, 99)
    assert replace(result.turns[0], before=2, after=1) == usual.turns[0]
    assert [(turn.before, turn.after) for turn in result.turns] == [(3, 2), (2, 1), (1, 1)]
    assert (result.turns[1].luck, result.turns[1].luck_score) == (-1, 0)


@pytest.mark.parametrize("options", [{}, {"width": 1}, {"strategy": "entropy"}])
@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize("top", [1, 30])
def test_what_assist_advises_costs_nothing(top, mode, options):
    game = load_game(FEW.answers, ORIGINAL.answers, mode=mode, max_guesses=4)
    for secret in ORIGINAL.answers.words[1::800]:  # none of them is listed
        clues = follow(secret, game=game, top=top, **options)
        result = review(game, clues, **options)
        assert {(turn.cost, turn.skill_score) for turn in result.turns} == {(0, 99)}
        start = result.turns[0].expected_guesses
        assert start - result.luck == pytest.approx(len(clues))


def test_passing_over_an_offensive_word_costs_nothing():
    turn = review(CLOSED_NYT, ["crane", "spout"], "crush", width=1).turns[1]
    assert (turn.best, turn.cost, turn.skill_score) == ("spout", 0, 99)


def test_scores():
    """Against these words bumpy wins one, leaves three together, and leaves crane alone."""
    game = load_game(["bumpy", "dumpy", "jumpy", "lumpy", "crane"], ["jibed"])
    assert review(game, "bumpy").turns[0].luck_score == 89  # 99 * (4/5 + 1/10) is 89.1
    assert review(game, "bumpy crane").turns[0].luck_score == 69  # 99 * (3/5 + 1/10) is 69.3
    result = review(game, "bumpy dumpy jumpy lumpy")
    assert [turn.luck_score for turn in result.turns] == [30, 33, 25, 50]
    assert result.luck_score == 29  # the last turn had one pattern, and does not count
    assert [turn.cost for turn in result.turns] == pytest.approx([0.4, 0, 0, 0])
    assert [turn.skill_score for turn in result.turns] == [59, 99, 99, 99]
    assert result.skill_score == 89
    assert review(load_game(["crane"], ["jibed"]), "jibed crane").luck_score == 50


def test_halves_round_up_and_only_the_best_gets_99():
    assert [skill_score(cost, False) for cost in (1e-6, 1 / 6, 0.5, 1, 2)] == [98, 83, 50, 0, 0]
    assert mean_score([98, 99]) == 99


def test_clues_give_the_same_review_as_words():
    expected = review(FEW, "crane moist hoist")
    for clues in (
        "crane:bbbbb moist:bgggg hoist:ggggg",
        "CRANE bbbbb, m[oist], hoist",
        [("crane", "⬛⬛⬛⬛⬛"), "moist", "hoist"],
    ):
        assert review(FEW, clues) == expected
    unfinished = review(FEW, "crane:bbbbb moist:bgggg")
    assert (unfinished.answer, unfinished.won) == (None, False)
    assert unfinished.turns == expected.turns[:2]


def test_a_prime_is_a_word_and_not_colours():
    result = review(load_game(["10211", "12011", "13337"]), "10211 12011")
    assert [turn.pattern for turn in result.turns] == ["gyygg", "ggggg"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("crane:bbbby hoist", "turn 1 is crane:bbbbb"),
        ("crane moist:bgggg", "crane has no colours"),
        ("bbbbb hoist", "with its word"),
        ("cran hoist", "must have 5 letters"),
    ],
)
def test_clues_that_do_not_make_a_game_are_refused(words, cause):
    with pytest.raises(InputError, match=cause):
        review(FEW, words)


@pytest.mark.parametrize("words", ["", "crane zzzzz", "hoist crane hoist", "crane " * 50 + "hoist"])
def test_bad_games_are_refused(words):
    with pytest.raises(InputError):
        review(FEW, words)


def test_a_grid_lists_the_words_of_each_row():
    grid = "Wordle 1,234 3/6*\n\n⬜🟦⬛️⬜⬜\n⬛🟧🟧🟧🟧\n🟧🟧🟧🟧🟧\n"
    first, second, last = review_grid(ORIGINAL, grid, "HOIST")
    assert first.pattern == "bybbb"
    assert "rival" in first.answers
    assert second.answers == ("foist", "joist", "moist")
    assert "roist" in second.others
    assert last == ("ggggg", ("hoist",), ())
    with pytest.raises(InputError):
        review_grid(ORIGINAL, "Wordle 1,234 3/6", "hoist")


@pytest.mark.parametrize("has_chances", [False, True])
def test_barred_words_that_nothing_tells_apart_are_tried_in_turn(has_chances):
    game = load_game(["bumpy", "dumpy", "jumpy", "crane"], ["crane"])
    game = with_chances(game, 1) if has_chances else game
    result = review(game, "crane bumpy", never_play=game.accepted)
    assert result.won and not any(turn.risky for turn in result.turns)
    assert 1 < result.turns[1].expected_guesses <= 3


@pytest.mark.slow
def test_only_the_guess_that_gave_up_the_win_is_blamed():
    played = "crane watch batch patch match hatch"
    turns = review(tree="daily", words=played, answer="latch").turns
    assert [turn.guess for turn in turns if turn.risky] == ["match"]
    assert turns[4].skill_score == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "played",
    [
        "emoji delay merry",  # the loss is slow to prove
        "drill taste putty",  # the win is slow to find
    ],
)
def test_a_guess_is_blamed_even_where_that_takes_a_long_search(played):
    turns = review(tree="daily", words=played).turns
    assert [turn.risky for turn in turns] == [False, True, False]


@pytest.mark.slow
def test_a_guess_is_blamed_where_only_the_exact_search_finds_the_win():
    turns = review(tree="daily", words="witty arson choke evoke").turns
    assert [turn.risky for turn in turns] == [False, False, True, False]


def test_a_likelier_loss_costs_skill_although_it_costs_no_guesses():
    game = load_game(["bumpy", "dumpy", "jumpy"], ["jibed"], max_guesses=2)
    turn = review(game, "bumpy dumpy jumpy").turns[0]
    assert (turn.cost, turn.skill_score) == (0, 0)


def test_the_words_left_never_grow():
    turns = review(
        load_game(["jumpy", "crane"], ["bumpy", "dumpy", "lumpy"]), "jumpy dumpy bumpy"
    ).turns
    counts = [turns[0].before, *(turn.after for turn in turns)]
    assert counts == sorted(counts, reverse=True)
    assert [turn.before for turn in turns] == counts[:-1]
