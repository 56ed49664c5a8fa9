"""assist, against known values, the proven tree and brute force."""

import math

import pytest

from lookup import ClueError, InputError, load
from tests.reference import INFINITY, Reference, small_game
from treegen import load_game
from treegen.builder.building import build
from treegen.coach.advice import assist
from treegen.coach.conflicts import NoFitError
from treegen.game.rules import as_clue, breach, feedback
from treegen.solver import budget, ranking

ORIGINAL = load_game("original")
ANSWERS_ONLY = load_game("original", ORIGINAL.answers)
MODES = "normal", "hard", "strict"


def words(advice):
    return [suggestion.word for suggestion in advice.suggestions]


def test_openers_by_entropy():
    advice = assist(ANSWERS_ONLY, strategy="entropy", top=5000)
    best = [
        "raise",
        "slate",
        "crate",
        "irate",
        "trace",
        "arise",
        "stare",
        "snare",
        "arose",
        "least",
    ]
    assert words(advice)[:10] == best
    assert words(advice)[-1] == "fuzzy"
    first = advice.suggestions[0]
    assert (round(first.entropy, 4), round(first.expected_left, 4)) == (5.8779, 61.0009)
    assert (first.largest, round(first.expected_eliminated, 4)) == (168, 2253.9991)
    assert (first.expected_guesses, advice.certain) == (None, None)


def test_positional_scores_are_against_the_whole_answer_list():
    def scores(*clues):
        advice = assist(ORIGINAL, clues, strategy="positional", top=4)
        return {each.word: round(each.positional, 6) for each in advice.suggestions}

    assert scores() == {"slate": 6.038994, "saint": 6.03619, "slice": 6.029609, "crane": 6.025661}
    assert scores("mould:bbbbb")["saint"] == 6.03619


def test_a_worked_game():
    clues = ["slate:bybby", "cruel:bbbyy", "field:bgggg"]
    assert len(assist(ORIGINAL, clues[:1]).candidates) == 61
    assert assist(ORIGINAL, clues).candidates == ("wield", "yield")
    assert assist(ORIGINAL, ["slate", "[p][r](o)ps"]).candidates == ("primo", "prior")

    advice = assist(ORIGINAL, clues[:2], strategy="expected", candidates_only=True, top=99)
    assert len(advice.candidates) == 14
    assert sorted(words(advice)) == list(advice.candidates)
    assert (words(advice)[0], round(advice.suggestions[0].expected_left, 4)) == ("below", 1.5714)
    probes = assist(ANSWERS_ONLY, clues[:2], strategy="expected").suggestions
    billy = next(each for each in probes if each.word == "billy")
    assert (billy.probe, round(billy.expected_left, 4)) == (True, 1.2857)


def test_agrees_with_the_proven_tree():
    """The largest buckets and a spread of the rest; the benchmark takes them all."""
    tree = load("original")
    buckets = sorted(tree.root.children().items(), key=lambda item: -item[1].candidate_count)
    for pattern, node in buckets[:6] + buckets[6::8]:
        advice, left = assist(ORIGINAL, f"salet:{pattern}", top=1), node.candidates()
        total = sum(len(path) - 1 for path in tree.paths() if path[-1] in left)
        assert list(advice.candidates) == left
        assert advice.suggestions[0].expected_guesses == total / len(left)
        assert advice.proven and advice.certain and not advice.narrowed


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(3))
def test_every_figure_matches_brute_force(seed, mode, weighted):
    game = small_game(seed, mode, weighted, max_guesses=4)
    barred = game.accepted[1 : 3 * seed]
    reference = Reference(game, barred)
    opener = min(game.accepted, key=lambda word: len(reference.buckets((), word)))
    rows = max(reference.buckets((), opener), key=lambda rows: len(reference.words(rows)))
    advice = assist(game, map(as_clue, rows), top=5, never_play=barred or None)

    weight, left = reference.weight(rows), reference.words(rows)
    totals = {guess: reference.total_after(rows, guess, 3) for guess in reference.guesses(rows)}
    best = sorted(total for total in totals.values() if total < INFINITY)[:5]
    certain = [each for each in advice.suggestions if each.win_chance == 1]
    assert [each.expected_guesses for each in certain] == [total / weight for total in best]
    assert advice.certain == bool(best)
    for each in certain:
        assert each.expected_guesses == totals[each.word] / weight
        patterns = [feedback(each.word, word) for word in left]
        buckets = {p: reference.weight((*rows, (each.word, p))) / weight for p in patterns}
        assert each.entropy == pytest.approx(-sum(p * math.log2(p) for p in buckets.values()))
        remaining = sum(share * patterns.count(p) for p, share in buckets.items())
        assert each.expected_left == pytest.approx(remaining)
        assert each.largest == max(map(patterns.count, patterns))
        assert (each.probe, each.exact) == (each.word not in left, True)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("left", [1, 2])
@pytest.mark.parametrize("mode", MODES)
def test_an_uncertain_win_is_played_for_the_best_chance(mode, left, weighted):
    game = small_game(5, mode, weighted, max_guesses=left)
    reference, advice = Reference(game), assist(game, top=3)
    chances = [reference.wins_after((), guess, left) for guess in reference.guesses(())]
    assert advice.certain is False
    best = [wins / reference.weight(()) for wins in sorted(chances, reverse=True)[:3]]
    assert [each.win_chance for each in advice.suggestions] == best


def test_a_hard_mode_trap():
    clues = ["fuzzy", "light:bgggg"]
    trapped = assist(load_game("original", mode="hard"), clues)
    assert (len(trapped.candidates), trapped.certain) == (7, False)
    assert trapped.suggestions[0].win_chance == 4 / 7
    free = assist(ORIGINAL, clues)
    assert free.certain and free.suggestions[0].probe


@pytest.mark.parametrize("strategy", ["optimal", "entropy", "expected", "positional"])
def test_the_last_guess_is_never_a_probe(strategy):
    advice = assist(load_game("original", max_guesses=2), "catch:bgggg", strategy=strategy)
    assert sorted(words(advice)) == list(advice.candidates)


def test_past_the_limit_it_plays_on():
    advice = assist(load_game("original", max_guesses=1), "catch:bgggg")
    assert (advice.guesses_left, advice.certain) == (0, False)
    assert advice.suggestions[0].expected_guesses > 2


def test_the_shallower_and_then_the_more_familiar_of_equal_guesses_comes_first():
    advice = assist(load_game(["bumpy", "dumpy", "jumpy"], ["jibed"]))
    assert [each.expected_guesses for each in advice.suggestions] == [2] * 4
    assert words(advice) == ["jibed", "bumpy", "jumpy", "dumpy"]


@pytest.mark.parametrize("strategy", ["optimal", "entropy"])
@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_suggestions_keep_the_mode(mode, strategy):
    game = load_game(mode=mode)
    offered = words(assist(game, "tarse:bgbby", strategy=strategy, top=400))
    assert not any(breach(word, [("tarse", feedback("tarse", "camel"))], mode) for word in offered)
    notes = assist(game, ["tarse:bgbby", "pagle:bgbyy"], strategy=strategy).notes
    assert bool(notes) == (mode == "strict")


def test_narrowing_is_said_and_gives_upper_bounds(monkeypatch):
    exact = assist(ORIGINAL, "slate", top=3)
    assert not exact.narrowed
    assert assist(ORIGINAL, "slate", width="all", top=3) == exact
    for_move = budget.for_move
    monkeypatch.setattr(
        budget, "for_move", lambda *a, **k: for_move(*a, **k)._replace(first_look=1000)
    )
    for narrow in assist(ORIGINAL, "slate", top=3), assist(ORIGINAL, "slate", top=3, width=1):
        assert narrow.narrowed and narrow.certain and not narrow.proven
        for rough, true in zip(narrow.suggestions, exact.suggestions, strict=True):
            assert not rough.exact and rough.expected_guesses >= true.expected_guesses


def test_the_best_stays_proven_when_the_rest_are_narrowed(monkeypatch):
    best = assist(ORIGINAL, "adieu:ybbbb", top=1).suggestions[0]
    monkeypatch.setattr(ranking, "WORK_PER_CALL", 1_000_000)
    advice = assist(ORIGINAL, "adieu:ybbbb", top=3)
    assert (advice.proven, advice.narrowed, advice.suggestions[0]) == (True, True, best)
    assert [each.exact for each in advice.suggestions] == [True, False, False]


def test_a_word_off_the_answer_list():
    advice = assist(ORIGINAL, ["balmy:gggbb", "salon:yggbb", "false:bgggb"])
    assert "balsa" in advice.candidates
    assert not advice.listed
    assert not advice.suggestions[0].probe


def test_a_wrong_tile_is_corrected_but_never_to_all_green():
    with pytest.raises(NoFitError, match="rigor:bgggg gives vigor") as caught:
        assist(ORIGINAL, "rigor:ygggg")
    assert caught.value.corrections == ((1, "rigor:bgggg", ("vigor",)),)


def test_only_the_conflicting_clues_are_named():
    with pytest.raises(NoFitError, match="slate:bbbbb and crost:bbbbg conflict") as caught:
        assist(ORIGINAL, ["slate", "fuzzy", "crost:bbbbg"])
    assert caught.value.conflict == ("slate:bbbbb", "crost:bbbbg")
    for turn, clue, fitting in caught.value.corrections:
        clues = list(caught.value.clues)
        clues[turn - 1] = clue
        assert set(assist(ORIGINAL, clues, strategy="positional").candidates) <= set(fitting)


def test_colours_alone_are_for_the_suggestion():
    top = words(assist(ORIGINAL, "slate"))[0]
    assert assist(ORIGINAL, ["slate", "bbbbb"]).clues[1] == f"{top}:bbbbb"


def test_a_win_needs_no_list_but_must_fit():
    advice = assist(ORIGINAL, ["slate", "zzzzz:ggggg"])
    assert (advice.won, advice.candidates, advice.suggestions) == (True, ("zzzzz",), ())
    with pytest.raises(NoFitError):
        assist(ORIGINAL, ["slate", "stare:ggggg"])
    with pytest.raises(ClueError, match="already won"):
        assist(ORIGINAL, ["slate:ggggg", "crane"])


def test_a_played_word_need_not_be_accepted():
    game = load_game(["sueño", "sueno", "suelo"], ["sueño"], mode="hard")
    advice = assist(game, "quéño:bgbbg")
    assert advice.candidates == ("suelo", "sueno")
    assert "quéño is not in the list" in advice.notes[0]


def test_never_play_words_come_only_as_the_last_resort():
    game = load_game(["bumpy", "dumpy", "jumpy"], ["jibed"])
    assert "jibed" not in words(assist(game, never_play=["jibed"]))
    assert words(assist(game, "jibed:bbbby", never_play=["dumpy"])) == ["dumpy"]
    stuck = assist(game, never_play=game.accepted)
    assert (words(stuck), stuck.certain) == (["bumpy"], True)


def test_other_games_agree_with_their_trees():
    game = load_game("nerdle-mini")
    advice = assist(game, top=1)
    assert advice.suggestions[0].expected_guesses == 544 / 206
    assert words(advice) == [build(game).root.word]


@pytest.mark.parametrize(
    ("clues", "options"),
    [("bybbh", {}), ("slat", {}), (["slate"] * 51, {}), ((), {"top": -1}), ((), {"jobs": 0})],
)
def test_bad_input_is_refused(clues, options):
    with pytest.raises(InputError):
        assist(ORIGINAL, clues, **options)
