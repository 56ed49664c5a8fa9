"""`treegen openers`, and the ranking and scores under it."""

import json
import math
from collections import Counter, defaultdict
from functools import cache, partial
from xml.etree import ElementTree

import pytest

from tests.jobs.long_runs import SAMPLE_WORDS, sample_game
from tests.support import random_words
from treegen import NoTreeError, load_game
from treegen.builder.ranking import rank_openers
from treegen.game.rules import breach, feedback
from treegen.solver.problem import whole_game
from treegen.solver.scores import score_guesses
from treegen.solver.solver import Solver
from treegen.tree.recipe import Recipe

ORIGINAL = load_game("original").answers
SMALL = ["--answers", "words.txt", "--guesses", "words.txt"]


@pytest.fixture
def openers(treegen, tmp_path):
    lines = (f"{word},{n**3}\n" for n, word in enumerate(SAMPLE_WORDS, 1))
    (tmp_path / "words.txt").write_text("".join(lines))
    return partial(treegen, "openers")


def test_the_published_greedy_figures():
    game = load_game(ORIGINAL, ORIGINAL)
    ranking = rank_openers(game, strategy="entropy")
    best = " ".join(each.word for each in ranking.best)
    assert best == "raise slate crate irate trace arise stare snare arose least"
    assert (ranking.worst[-1].word, ranking.ranked, ranking.proven) == ("fuzzy", 2315, False)
    [first] = rank_openers(game, strategy="expected", top=1).best
    assert (first.word, round(first.entropy, 4)) == ("raise", 5.8779)
    assert round(first.share_left * 2315, 4) == 61.0009
    assert round(first.largest_share * 2315) == 168
    ranking = rank_openers(game, strategy="positional", top=4)
    assert ranking.worst[-1].word == "mamma"
    assert [(each.word, round(each.positional, 6)) for each in ranking.best] == [
        ("slate", 6.038994),
        ("saint", 6.036190),
        ("slice", 6.029609),
        ("crane", 6.025661),
    ]


@pytest.mark.parametrize("power", [0, 1, 6])
def test_scores_agree_with_plain_counting(power):
    words = random_words(3, 80, length=4)
    weights = {word: n**power for n, word in enumerate(words[::2], 1)}
    game = load_game(weights, words, mode="hard", weighted=power > 0)
    weights = dict(zip(game.answers.words, game.answers.weights or [1] * 40, strict=True))
    [(pattern, _)] = Counter(feedback(words[1], w) for w in weights if "a" in w).most_common(1)
    left = [word for word in weights if feedback(words[1], word) == pattern]
    solver = Solver(whole_game(Recipe(game)))
    for candidates, rows in (weights, []), (left, [(words[1], pattern)]):
        scores = score_guesses(solver, solver.position(candidates, [word for word, _ in rows]))
        for column, guess in enumerate(solver.guesses):
            assert scores.legal[column] == (breach(guess, rows, "hard") is None)
            shares = Counter()
            for word in candidates:
                shares[feedback(guess, word)] += weights[word] / sum(map(weights.get, candidates))
            if scores.legal[column]:
                entropy = -sum(p * math.log2(p) for p in shares.values())
                assert scores.entropy[column] == pytest.approx(entropy, abs=1e-9)
                assert scores.share_left[column] == pytest.approx(
                    sum(p * p for p in shares.values())
                )
                assert scores.largest_share[column] == pytest.approx(max(shares.values()))


@pytest.mark.parametrize("weighted", [False, True])
def test_the_proven_ranking_is_that_of_brute_force(weighted):
    words = random_words(5, 36, length=3, alphabet="abcde")
    counts = {word: n * n for n, word in enumerate(words[::2], 1)}
    game = load_game(counts, words, max_guesses=4, weighted=weighted)
    weight = dict(zip(game.answers.words, game.answers.weights or [1] * 18, strict=True))

    @cache
    def total(candidates, guess, left):
        buckets = defaultdict(tuple)
        for word in candidates:
            buckets[feedback(guess, word)] += (word,)
        rest = [bucket for bucket in buckets.values() if bucket != (guess,)]
        if rest and left == 1:
            return math.inf
        below = sum(min(total(bucket, word, left - 1) for word in words) for bucket in rest)
        return sum(map(weight.get, candidates)) + below

    expected = sorted((total(game.answers.words, w, 4), w not in weight, w) for w in words)[:12]
    ranking = rank_openers(game, width="all", top=12)
    assert [(each.total, each.probe, each.word) for each in ranking.best] == expected
    assert ranking.best[0].mean == expected[0][0] / sum(weight.values())


@pytest.mark.parametrize("width", [[], ["--width", 2], ["--width", "all"]])
def test_only_a_proof_is_called_one(openers, width):
    out, err = openers(*SMALL, "--top", 3, "--json", *width)
    assert [each["proven"] for each in json.loads(out)] == ["all" in width] * 3
    assert sorted(totals := [each["total"] for each in json.loads(out)]) == totals
    assert "Answers: words" in err
    text = openers(*SMALL, *width).out
    assert ("proven" in text) == ("all" in width) and "Answers: words" in text


def test_a_greedy_table_shows_both_ends_once(openers):
    def places(top):
        lines = openers(*SMALL, "--strategy", "entropy", "--top", top).out.splitlines()
        return [line.split()[0] for line in lines[4:]]

    assert places(2) == ["1", "2", "...", "14", "15"]
    assert places(10) == places(99) == [str(place) for place in range(1, 16)]


def test_a_weighted_game_shows_means_and_shares(openers):
    out = openers(*SMALL, "--weighted", "--width", "all").out
    assert "by weight" in out and "%" in out and "Total" not in out


@pytest.mark.parametrize("strategy", ["optimal", "entropy", "expected", "positional"])
def test_one_answer_and_barred_words(strategy):
    [only] = rank_openers(load_game(["crane"], SAMPLE_WORDS), strategy=strategy).best
    assert only.word == "crane"
    ranking = rank_openers(sample_game(), strategy=strategy, top=20, never_play=["clamp"])
    assert {each.word for each in ranking.best} == set(SAMPLE_WORDS) - {"clamp"}


@pytest.mark.parametrize("width", [None, "all"])
def test_no_opener_keeps_the_limit(width):
    with pytest.raises(NoTreeError) as refusal:
        rank_openers(sample_game(max_guesses=2), width=width)
    assert refusal.value.proven == (width == "all")


def test_the_plot_names_the_extremes(openers, tmp_path):
    pytest.importorskip("matplotlib")
    options = [*SMALL, "--strategy", "entropy", "--top", 15, "--json", "--plot", "scores.svg"]
    ranked = json.loads(openers(*options).out)
    names = set(ElementTree.parse(tmp_path / "scores.svg").getroot().itertext())
    assert max(ranked, key=lambda each: each["positional"])["word"] in names
    assert {ranked[0]["word"], "Entropy (bits)"} <= names


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--top", 0], "--top"),
        (["--plot", "a.txt"], ".png"),
        (["--plot", "a.png", "--checkpoint", "./a.png"], "both"),
        (["--checkpoint", "words.txt"], "not a checkpoint"),
        (["--checkpoint", "."], "folder"),
        (["--checkpoint", "no/such"], "Cannot write"),
    ],
)
def test_bad_options(openers, options, cause):
    assert cause in openers(*SMALL, *options, code=2).err
