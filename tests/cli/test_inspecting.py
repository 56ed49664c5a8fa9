"""stats, verify and diff, and the summary and plots under them."""

import json
import sys
from xml.etree import ElementTree

import pytest

from lookup import InputError, load
from tests.lookup.trees import ANSWERS, GAMES, VERSION_1, forge
from treegen import load_game, save
from treegen.cli.summary import print_summary
from treegen.export import plots
from treegen.game.game import Game
from treegen.game.wordlist import WordList
from treegen.tree.assemble import assemble
from treegen.tree.diff import ListChange, MoveChange, diff
from treegen.tree.recipe import Recipe

THREE = [("crane",), ("crane", "brine"), ("crane", "brine", "prone")]
WORDS = WordList("three", ("brine", "crane", "prone"))
HEADLINE = "crane wins all 3 answers in 6 guesses (2.000 a game, 3 at most)."


@pytest.fixture
def newer(tmp_path):
    """The small tree without pupil, with gizmo, and with prone played before brine."""
    games = [game for game in GAMES if game[-1] not in ("pupil", "brine", "prone")]
    games += [("crane", "prone"), ("crane", "prone", "brine"), ("crane", "sloth", "gizmo")]
    game = load_game(sorted({*ANSWERS, "gizmo"} - {"pupil"}), ["sloth", "doubt", "sueño", "pupil"])
    save(assemble(games, Recipe(game, "imported", opener=("crane",))), tmp_path / "new.tree")
    return tmp_path / "new.tree"


@pytest.mark.parametrize(
    ("proof", "options", "claim"),
    [
        (None, {}, ""),
        ("opener", {}, " Proven best for this opener."),
        ("all", {}, " Proven best of all openers."),
        (
            "opener",
            {"opener": ("crane", "brine"), "cover_within": 3},
            " Proven best for this opener, among trees that play brine second"
            " and win every accepted word within 3.",
        ),
        (
            "all",
            {"never_play": WordList("rude", ("prone",))},
            " Proven best of all openers, among trees that keep to the never-play list rude.",
        ),
    ],
)
def test_the_summary_claims_only_what_was_proven(capsys, proof, options, claim):
    print_summary(assemble(THREE, Recipe(Game(WORDS, WORDS), **options), proof))
    summary = capsys.readouterr().out
    assert summary.splitlines()[0] == HEADLINE + claim
    assert "Answers: three (3)" in summary
    assert "lost" not in summary


def test_a_weighted_proof_says_so_and_other_words_may_be_lost(capsys):
    answers = WordList("a\nb", WORDS.words, (1, 2, 1))
    print_summary(assemble(THREE, Recipe(Game(answers, WordList("g", ("sloth",)))), "opener"))
    summary = capsys.readouterr().out
    assert "Proven best by weight for this opener." in summary
    assert summary.startswith("crane takes 1.750 guesses a game by the answers' weights, and wins")
    assert "Counting each listed answer once, it wins them in 6 guesses (2.000 a game" in summary
    assert "Answers: a?b (3" in summary
    assert "The 1 other accepted word may be lost" in summary


def test_stats_of_a_cover_show_its_gap_and_claim_no_proof(treegen, tmp_path):
    game = Game(WordList("two", ("crane", "prone")), WORDS)
    save(assemble(THREE, Recipe(game, cover_within=3), optimum=3), tmp_path / "cover.tree")
    text = treegen("stats", "cover.tree").out
    assert "also wins the 1 other accepted word in 2 guesses" in text
    assert "best total from crane is 3. The cover costs +1 (+0.500 a game)." in text
    assert "proven" not in text.lower()
    figures = json.loads(treegen("stats", "cover.tree", "--json").out)
    assert figures.pop("recipe")["answers"]["name"] == "two"
    assert figures == {
        "opener": "crane",
        "answers": 2,
        "total": 4,
        "mean": 2.0,
        "worst": 3,
        "histogram": [1, 0, 1],
        "weighted_mean": None,
        "proven": False,
        "proven_for": None,
        "cover": {"answers": 1, "total": 2, "mean": 2.0, "worst": 2, "histogram": [0, 1]},
        "optimum": 3,
        "gap": 1,
    }


def test_verify_exits_0_1_or_2(treegen, tmp_path):
    data = VERSION_1.read_bytes()
    (tmp_path / "cut.tree").write_bytes(data[:-1])
    (tmp_path / "slow.tree").write_bytes(forge(data, {"recipe.max_guesses": 2}))
    (tmp_path / "won.txt").write_text("crane\ndoubt\n")
    (tmp_path / "lost.txt").write_text("crane\nbalsa\n")
    passed = treegen("verify", VERSION_1).out
    assert passed.startswith("Verified: crane takes 2.350 guesses a game by the answers' weights")
    assert "It wins 2 of the 4 other accepted words" in passed
    assert "built from other lists" in treegen("verify", VERSION_1, "--answers", "won.txt").out
    assert "balsa" in treegen("verify", VERSION_1, "--answers", "lost.txt", code=1).err
    assert "the limit is 2" in treegen("verify", "slow.tree", code=1).err
    for command in ["verify"], ["stats"], ["diff", VERSION_1]:
        assert "cut.tree is damaged" in treegen(*command, "cut.tree", code=2).err


def test_ctrl_c_exits_130(treegen, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("treegen.cli.verify.verify", interrupt)
    assert treegen("verify", VERSION_1, code=130) == ("", "")


def test_diff_finds_the_words_and_the_first_moves_that_differ(newer):
    changes = diff(load(VERSION_1), load(newer))
    assert changes.answers == ListChange(added=("gizmo",), removed=("pupil",))
    assert changes.guesses == ListChange(added=("gizmo",), removed=("fuzzy",))
    assert changes.moves == (
        MoveChange(("crane:bbbbb", "sloth:bbybb"), None, "gizmo", 1),
        MoveChange(("crane:bbbbb", "sloth:bybbb"), "pupil", None, 1),
        MoveChange(("crane:bgbgg",), "brine", "prone", 2),
    )
    assert (changes.shorter, changes.longer) == (("prone",), ("brine",))
    assert changes.options.keys() == {"max_guesses", "language", "weighted"}


def test_diff_prints_them_with_the_figures(treegen, newer, monkeypatch):
    monkeypatch.setattr("treegen.cli.diff.MOST_MOVES", 2)
    assert "... and 1 more" in treegen("diff", VERSION_1, newer).out
    lines = treegen("diff", VERSION_1, newer, "--all").out.splitlines()
    assert {
        "After: crane wins all 6 answers in 15 guesses (2.500 a game, 3 at most).",
        "--max-guesses: 4 -> 6",
        "--weighted: on -> off",
        "Answers added (1): gizmo",
        "  crane:bgbgg  brine -> prone  (2 words)",
    } <= set(lines)
    assert treegen("diff", newer, newer).out.endswith("\n\nNo move changed.\n")


@pytest.mark.parametrize(("name", "start"), [("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_stats_draws_the_format_that_is_named(treegen, tmp_path, name, start):
    treegen("stats", VERSION_1, "--plot", name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_labels_stay_text(tmp_path):
    labels = [r"$\frac$ <b>", "_first"]
    plots.plot_histograms({labels[0]: [1, 3], labels[1]: [0, 0, 2]}, tmp_path / "a.svg", "$x^$")
    texts = set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert {f"{labels[0]}: 1.750 a game", "_first: 3.000 a game", "$x^$"} <= texts


def test_a_plot_that_cannot_be_drawn_is_refused_first(treegen, tmp_path, monkeypatch):
    assert ".png, .svg or .pdf" in treegen("stats", VERSION_1, "--plot", "a.gif", code=2).err
    with pytest.raises(InputError, match="Cannot write"):
        plots.check_plot(tmp_path / "absent" / "a.png")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "pip install matplotlib" in treegen("stats", VERSION_1, "--plot", "a.png", code=2).err
