"""Exports that other programs read, and their way back."""

import json
from xml.etree import ElementTree

import pytest

import lookup
from lookup.internals import internals
from tests.export.rigs import call
from tests.export.samples import WORDS, game_of, sample
from tests.support import naive_tree
from treegen.export.formats import export_tree
from treegen.export.importer import import_tree
from treegen.tree.assemble import assemble
from treegen.tree.recipe import Recipe, read_recipe

EXCHANGE_FORMATS = ["paths", "selby", "json"]
GAMES = [
    ("salet", "courd", "nymph", "whiff"),
    ("salet", "courd", "nymph", "pygmy"),
    ("salet", "least"),
    ("salet",),
]


@pytest.fixture
def small():
    game = game_of(["whiff", "pygmy", "least"], ["salet", "courd", "nymph"])
    return assemble(GAMES, Recipe(game, "imported"))


def test_paths(small):
    assert export_tree(small, "paths") == (
        "salet\nsalet,courd,nymph,whiff\nsalet,courd,nymph,pygmy\nsalet,least\n"
    )


def test_selby(small):
    assert export_tree(small, "selby") == (
        "salet BBBBB1 courd BBBBB2 nymph BBBBY3 whiff GGGGG4\n"
        "                                BGYYB3 pygmy GGGGG4\n"
        "      GGGGG1\n"
        "      YYYYG1 least GGGGG2\n"
    )


def test_json(small):
    document = json.loads(export_tree(small, "json"))
    assert (document["format"], document["version"]) == ("wordle-strategy", 1)
    assert (document["stats"]["total"], document["recipe"]["mode"]) == (10, "normal")
    root = document["tree"]
    assert (root["word"], root["wins"], root["listed"]) == ("salet", True, False)
    assert root["next"]["yyyyg"] == {"word": "least", "wins": True, "listed": True}
    assert root["next"]["bbbbb"]["wins"] is False
    assert list(root["next"]["bbbbb"]["next"]["bbbbb"]["next"]) == ["bbbby", "bgyyb"]


@pytest.mark.parametrize("format", EXCHANGE_FORMATS)
@pytest.mark.parametrize("name", ["original", *WORDS])
def test_a_round_trip_keeps_every_move(tmp_path, name, format):
    tree = sample(name)[1] if name in WORDS else lookup.load(name)
    (tmp_path / "strategy").write_text(export_tree(tree, format), "utf-8")
    imported = import_tree(tmp_path / "strategy", read_recipe(tree).game)
    assert internals(imported).nodes.data == internals(tree).nodes.data
    assert imported.stats["cover"] == tree.stats["cover"]
    assert (imported.recipe["strategy"], imported.stats["proven"]) == ("imported", False)


def test_paths_has_a_line_for_every_word_won_or_for_the_answers_alone():
    tree = lookup.load("nyt")
    game = read_recipe(tree).game
    whole, answers = (
        export_tree(tree, "paths", answers_only=only).splitlines() for only in (False, True)
    )
    assert sorted(line[-5:] for line in whole) == list(game.accepted)
    assert sorted(line[-5:] for line in answers) == list(game.answers.words)
    assert set(answers) < set(whole)


def drawn(tmp_path, text):
    """The texts of each node and each edge, as the real `dot` draws them."""
    done = call(tmp_path, "dot", "-Tsvg", stdin=text)
    assert not done.stderr
    groups = ElementTree.fromstring(done.stdout).findall(".//{*}g")
    return [
        [
            [t.text for t in group.findall("{*}text")]
            for group in groups
            if group.get("class") == kind
        ]
        for kind in ("node", "edge")
    ]


def test_dot_draws_two_guesses_unless_told_otherwise(tmp_path, small):
    nodes, edges = drawn(tmp_path, export_tree(small, "dot", name="graph"))
    assert nodes == [["salet", "3 + 1 left"], ["courd", "2 left"], ["least"]]
    assert edges == [["bbbbb"], ["yyyyg"]]
    counts = [len(drawn(tmp_path, export_tree(small, "dot", depth=n))[0]) for n in (1, 3, 99)]
    assert counts == [1, 4, 6]


@pytest.mark.parametrize("words", [WORDS["awkward"], WORDS["hebrew"], ["&lt;", "\\n\\l", '"];a']])
def test_words_stay_text_in_dot(tmp_path, words):
    nodes, _ = drawn(tmp_path, export_tree(naive_tree(game_of(words)), "dot", depth=30))
    assert sorted(texts[0] for texts in nodes) == sorted(words)


@pytest.mark.parametrize(
    ("format", "options", "message"),
    [
        ("yaml", {}, "Choose from paths, selby"),
        ("dot", {"depth": 0}, "1 or more"),
        ("json", {"depth": 2}, "--depth is for --format dot"),
        ("c", {"nodes": "x.bin"}, "--nodes is for --format micropython"),
        *[("c", {"name": name}, "no identifier") for name in ["", "2x", "a-b", "é", "a\n", "_A"]],
    ],
)
def test_bad_options_are_refused(small, format, options, message):
    with pytest.raises(lookup.InputError, match=message):
        export_tree(small, format, **options)


def test_the_commands_trade_a_tree_through_a_pipe_in_an_ascii_locale(run, tmp_path):
    words = WORDS["turkish"]
    tree = naive_tree(game_of(words, language="tr"))
    (tmp_path / "old.tree").write_bytes(bytes(tree))
    (tmp_path / "words.txt").write_text("\n".join(words), "utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    text = run("treegen", "export", "old.tree", "--format", "selby", env=ascii_only).stdout
    importing = ["treegen", "import", "-", "--answers", "words.txt", "-o", "new.tree"]
    assert "wins all 12 answers" in run(*importing, stdin=text, env=ascii_only).stdout
    run("treegen", "export", "new.tree", "--format", "selby", "-o", "again.txt")
    assert (tmp_path / "again.txt").read_text("utf-8") == text

    kept = (tmp_path / "new.tree").read_bytes()
    assert (
        "line 1:"
        in run(*importing, stdin=text.replace("G", "Y", 1).replace("B1", "G1"), code=1).stderr
    )
    assert "no games" in run(*importing, stdin="\n", code=2).stderr
    assert (tmp_path / "new.tree").read_bytes() == kept
    assert "replace" in run("treegen", "import", "again.txt", "-o", "again.txt", code=2).stderr
