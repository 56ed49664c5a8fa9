"""Trees that are cut down, and what every format then says of the loss."""

import hashlib
import json
import re
from base64 import b64encode
from dataclasses import replace

import pytest

import lookup
from lookup.internals import internals
from tests.export.samples import game_of, sample
from tests.support import naive_tree
from treegen.export.forms import pack, size_in
from treegen.export.smaller import answers_alone, losses
from treegen.export.trimming import fit
from treegen.game.rules import feedback
from treegen.game.wordlist import WordList
from treegen.tree.files import save
from treegen.tree.recipe import read_recipe

BOTH = ["table", "compact"]


def wins(tree, answer):
    """Play as a device does, until all green or until no word fits."""
    nodes, node = internals(tree).nodes, 0
    while node is not None and nodes.word(node) != answer:
        node = nodes.follow(node, feedback(nodes.word(node), answer))
    return node is not None


def weights_of(tree):
    game = read_recipe(tree).game
    return (game.chances.words if game.chances else game.answers).weight_of()


def test_words_are_dropped_only_if_neither_form_holds_them():
    whole = sample("six letters")[1]
    table, compact = (size_in(whole, form) for form in BOTH)
    assert fit(whole, table, BOTH) == (whole, "table")
    assert fit(whole, table - 1, BOTH) == fit(whole, compact, BOTH) == (whole, "compact")
    assert fit(whole, table, ["compact"]) == (whole, "compact")
    for size in range(40, compact, 97):
        smaller, form = fit(whole, size, BOTH)
        assert len(pack(smaller, form).data) <= size
        assert smaller.loss.lost_share <= fit(whole, size, ["table"])[0].loss.lost_share


@pytest.mark.parametrize(
    ("name", "size", "form"),
    [
        ("original", 60, "table"),
        ("original", 2000, "compact"),
        pytest.param("daily", 28_000, "table", marks=pytest.mark.slow),
    ],
)
def test_a_trimmed_tree_fills_its_room_with_the_likeliest_games(name, size, form):
    whole = lookup.load(name)
    weights = weights_of(whole)
    smaller = fit(whole, size, [form])[0]
    games = set(smaller.paths())
    kept = {path[-1] for path in games}
    assert games < set(whole.paths())
    assert size - 20 < len(pack(smaller, form).data) <= size
    assert kept > set(sorted(weights, key=weights.get, reverse=True)[:1000]) or name != "daily"
    lost = [word for word in weights if not wins(smaller, word)]
    assert smaller.loss.lost == len(lost)
    assert smaller.loss.lost_share * sum(weights.values()) == sum(map(weights.get, lost))


@pytest.mark.slow
def test_the_listed_answers_of_daily_state_the_games_that_they_lose():
    whole = lookup.load("daily")
    smaller, weights = answers_alone(whole), weights_of(whole)
    dropped = whole.root.others()
    lost = [word for word in dropped if not wins(smaller, word)]
    shares = [100 * sum(map(weights.get, each)) / sum(weights.values()) for each in (dropped, lost)]
    stated = re.findall(r"([\d.]+)% of games", *losses(smaller))
    assert list(map(float, stated)) == pytest.approx(shares, abs=0.01)


@pytest.mark.slow
def test_the_listed_answers_alone_are_still_kept_by_their_chances():
    whole = lookup.load("daily")
    smaller = fit(whole, 8000, ["table"], answers_only=True)[0]
    assert set(smaller.paths()) < set(whole.paths(answers_only=True))
    assert smaller.loss.words == 14_855
    assert smaller.loss.dropped_share < 0.4  # the room holds about half of the answers


def test_a_tiny_loss_is_not_rounded_to_nothing():
    game = game_of(["aa", "bb"])
    tree = naive_tree(replace(game, answers=WordList("two", ("aa", "bb"), (1, 10**6))))
    smaller = fit(tree, size_in(tree, "table") - 1, ["table"])[0]
    assert "can no longer win 0.01% of games" in smaller.loss.describe()


@pytest.mark.parametrize(
    ("format", "file"),
    [
        *((format, "") for format in ("c", "micropython", "js", "dot", "json", "html")),
        *(("arduino", "lcd/wordle.h"), ("site", "index.html"), ("npm", "index.mjs")),
        *(("paths", None), ("selby", None), ("bin", None)),
    ],
)
def test_every_format_states_what_answers_only_drops(treegen, tmp_path, format, file):
    tree = sample("spanish")[1]
    save(tree, tmp_path / "a.tree")
    done = treegen("export", "a.tree", "--format", format, "--answers-only", "-o", "out")
    loss = answers_alone(tree).loss.describe()
    assert "drops 4 of 12 words, but no listed answer" in loss
    assert loss in " ".join(done.err.split())
    if file is not None:
        text = (tmp_path / "out" / file).read_text("utf-8")
        assert loss in (json.loads(text)["loss"] if format == "json" else text[:1000])


def test_a_site_that_states_a_loss_has_the_hash_of_its_page(treegen, tmp_path):
    """With any other hash, browsers refuse to install it."""
    save(sample("spanish")[1], tmp_path / "a.tree")
    treegen("export", "a.tree", "--format", "site", "--answers-only", "-o", "out")
    digest = hashlib.sha256((tmp_path / "out/index.html").read_bytes()).digest()
    assert b64encode(digest) in (tmp_path / "out/service-worker.js").read_bytes()


def test_an_export_that_drops_nothing_claims_no_loss(treegen):
    done = treegen("export", "original", "--format", "c", "--answers-only", "--max-bytes", 5000)
    assert "Kept all 2,315 words" in done.err and "drops" not in done.err + done.out
