"""`openers --pairs`, `--among` and `--csv`, against brute force and against `build`."""

import csv
import json
import random
from functools import partial
from itertools import permutations

import pytest

from tests.reference import INFINITY
from tests.solver.cases import families, neighbours, random_aim, random_case
from tests.solver.checks import cost_of
from tests.support import random_words
from treegen import InputError, NoTreeError, build, load_game, rank_openers, rank_pairs

WORDS = random_words(1, 60, 3, "abcdef")


@pytest.fixture
def openers(treegen, tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(WORDS))
    return partial(treegen, "openers", "--answers", "words.txt", "--guesses", "words.txt")


def one_family(rng):
    """Probes made of the family's shared letters, or of none of its letters, tell nothing."""
    answers = [f"{letter}ab" for letter in rng.sample("cdefg", rng.randint(2, 5))]
    return answers, [*answers, "xab", "bax", "xyz", *random_words(rng.random(), 2, 3, "acdefx")]


@pytest.mark.parametrize("shape", [families, neighbours, one_family])
@pytest.mark.parametrize("seed", range(15))  # each mode under each limit
def test_every_pair_has_the_total_of_brute_force_and_of_build(seed, shape):
    case = random_case(seed, shape, weighted=seed % 4 == 3, limit=1 + seed % 5)
    reference, game = case.reference(), case.game
    among = random.Random(seed).sample(game.accepted, min(5, len(game.accepted)))
    rank = partial(rank_pairs, game, among=among, never_play=case.never_play, jobs=1)
    if len(game.answers) == 1:
        with pytest.raises(InputError, match="at least two answers"):
            rank()
        return
    pairs = permutations(reference.playable.intersection(among), 2)
    totals = sorted((reference.total_from(pair), ",".join(pair)) for pair in pairs)
    for total, pair in totals:
        assert cost_of(case.build(opener=pair, width="all"), reference) == total, pair
    expected = [(pair, total) for total, pair in totals if total < INFINITY]
    if not expected:
        with pytest.raises(NoTreeError, match="Proven"):
            rank()
        return
    for top, width in (3, None), (99, "all"), (3, 99):
        ranking = rank(top=top, width=width)
        assert [pair[:2] for pair in ranking.best] == expected[:top]
        assert ranking.proven == (width != 99)


def test_a_pair_wins_though_its_first_word_tells_nothing():
    """Hard mode then forbids the second word, so only one guess is wasted."""
    answers = ["chops", "chons", "whops"]
    game = load_game(answers, [*answers, "khors", "fight"], mode="hard", max_guesses=3)
    ranking = rank_pairs(game, among=["khors", "fight"], jobs=1)
    assert ([pair[:2] for pair in ranking.best], ranking.proven) == ([("khors,fight", 8)], True)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_pair_has_the_total_that_build_gives(openers, mode):
    shown = json.loads(openers("--pairs", "--json", "--top", 2, "--width", 2, "--mode", mode).out)
    game = load_game(WORDS, WORDS, mode=mode)
    built = [build(game, opener=each["word"], width="all", jobs=1) for each in shown]
    assert [each["total"] for each in shown] == [tree.stats["total"] for tree in built]
    assert [each["proven"] for each in shown] == [False, False]


@pytest.mark.parametrize(
    "options", [{"width": "all"}, {"strategy": "entropy"}, {"strategy": "positional"}], ids=str
)
def test_among_keeps_the_order_and_the_figures(options):
    game, among = load_game(WORDS[:25], WORDS), WORDS[:40:5]
    everything = rank_openers(game, top=99, jobs=1, **options).best
    expected = tuple(opener for opener in everything if opener.word in among)
    assert rank_openers(game, among=among, jobs=1, **options).best == expected
    assert rank_openers(game, among=among, top=2, jobs=1, **options).best == expected[:2]


@pytest.mark.parametrize("seed", range(4))
def test_among_under_an_aim(seed):
    case = random_aim(seed, families)
    rank = partial(rank_openers, case.game, top=99, width="all", jobs=1, **case.aiming())
    try:
        everything = rank()
    except NoTreeError:
        with pytest.raises(NoTreeError):
            rank(among=case.game.accepted)
        return
    some = rank(among=[opener.word for opener in everything.best[::2]])
    assert (some.best, some.miss_shares) == (everything.best[::2], everything.miss_shares[::2])


def test_among_names_the_words_that_it_cannot_rank(openers):
    first, second = WORDS[:2]
    printed = openers("--among", f"{first},{second.upper()}", "--never-play", "none").out
    assert "The best 2 openers of those given" in printed
    assert "The best opener of those given" in openers("--among", first).out
    assert "'zzz' is not an accepted word" in openers("--among", f"{first},zzz", code=2).err
    assert "'zzz' is not an accepted word" in openers("--among", "zzz", code=2).err
    assert "There is no file a.b" in openers("--among", "a.b", code=2).err
    for typed in f"{first}, {second},", f"{first} {second}":
        assert openers("--among", typed, "--never-play", "none").out == printed
    assert f"no tree from {first}" in openers("--among", first, "--max-guesses", 2, code=1).err
    with pytest.raises(InputError, match="not in the list custom: yyy, zzz"):
        rank_openers(load_game(WORDS, WORDS), among=[first, "zzz", "yyy"])
    left_out = openers("--among", "words.txt", "--max-guesses", 4, "--mode", "hard", "--top", 99)
    assert "Left out, as no tree was found" in left_out.err


@pytest.mark.parametrize(
    "word, options, reason",
    [
        ("bca", ["--never-play", "rude.txt"], "are on the never-play list"),
        ("xyz", ["--width", "all"], "get the same colours from every answer"),
        ("xyz", ["--strategy", "entropy"], "get the same colours from every answer"),
        ("axy", ["--strategy", "positional"], "are not answers"),
    ],
)
def test_among_gives_the_true_reason_for_leaving_a_word_out(
    treegen, tmp_path, word, options, reason
):
    for name, words in ("few", "abc bca cab"), ("more", "axy xyz"), ("rude", "bca"):
        (tmp_path / f"{name}.txt").write_text(words.replace(" ", "\n"))
    among = partial(treegen, "openers", "--answers", "few.txt", "--guesses", "more.txt", *options)
    for err in among("--among", f"abc,{word}").err, among("--among", word, code=2).err:
        assert f"Left out, as they {reason}" in err and f": {word}." in err
        assert "no tree" not in err


def test_a_proof_for_pairs_names_its_never_play_list(openers, tmp_path):
    (tmp_path / "rude.txt").write_text(WORDS[0])
    pairs = partial(openers, "--pairs", "--among", ",".join(WORDS[:3]), "--never-play")
    assert "keeping to the never-play list rude.txt: proven." in pairs("rude.txt").out
    assert "of the words given: proven." in pairs("none").out


@pytest.mark.parametrize("options", [["--width", 1], ["--strategy", "entropy"], ["--pairs"]])
def test_csv_holds_what_json_does(openers, options):
    options = [*options, "--top", 3, "--among", ",".join(WORDS[::10])]
    records = json.loads(openers(*options, "--json").out)
    rows = list(csv.DictReader(openers(*options, "--csv").out.splitlines()))
    assert len(rows) == 3
    assert [{k: v if k == "word" else json.loads(v) for k, v in r.items()} for r in rows] == records


def test_csv_keeps_a_formula_as_text(treegen, tmp_path):
    (tmp_path / "sums.txt").write_text("=1+2\n=2+1\n=3+4\n")
    out = treegen("openers", "--answers", "sums.txt", "--guesses", "sums.txt", "--csv").out
    assert [line[:2] for line in out.splitlines()[1:]] == ["'="] * 3


@pytest.mark.parametrize(
    "options",
    [
        ["--aim", 3],
        ["--strategy", "entropy"],
        ["--plot", "a.png"],
        ["--checkpoint", "a"],
        ["--csv", "--json"],
    ],
)
def test_options_that_pairs_cannot_take_are_named(openers, options):
    assert options[0] in openers("--pairs", *options, code=2).err
