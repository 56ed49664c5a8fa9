"""What a program such as a chat bot needs of the library."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import treegen
from treegen import InputError, assist, feedback, load, load_game
from treegen.coach import searching

MINI = "nerdle-mini"


def test_feedback():
    assert feedback("crane", "react") == "yygby"
    assert feedback(" ALLEY", "Knoll") == "byybb"
    assert feedback("4*7=28", "4*7=28") == "gggggg"


@pytest.mark.parametrize("words", [("crane", "cranes"), ("", ""), ("crane", None)])
def test_feedback_refuses_words_that_do_not_match(words):
    with pytest.raises(InputError):
        feedback(*words)


def test_a_clue_may_be_a_pair():
    expected = assist("original", ["slate:bybby", "cruel:bbbyy"])
    pairs = [("SLATE", feedback("slate", "yield")), ["cruel", "⬛⬛⬛🟨🟨"]]
    assert assist("original", pairs) == expected
    assert treegen.likely_letters("original", pairs) == treegen.likely_letters(
        "original", expected.clues
    )
    assert assist(MINI, [("4*7=28", feedback("4*7=28", "4*8=32"))]).candidates


@pytest.mark.parametrize("clues", [[("slate", 0)], [("slate",)], [None], 5, [("slat", "bbbbb")]])
def test_a_bad_pair_is_refused(clues):
    with pytest.raises(InputError, match="Cannot read the clue"):
        assist("original", clues)


CALLS_ON_A_GAME = {
    "build": lambda game: bytes(treegen.build(game)),
    "rank_openers": lambda game: treegen.rank_openers(game, top=1).best,
    "assist": lambda game: assist(game, top=1),
    "review": lambda game: treegen.review(game, "4*7=28"),
    "review_grid": lambda game: treegen.review_grid(game, "gggggg", "4*7=28"),
    "likely_letters": lambda game: treegen.likely_letters(game, "4*7=28:ggbgbb"),
    "simulate": lambda game: treegen.simulate(game, "4*7=28"),
    "absurdle": lambda game: treegen.absurdle(game),
    "import_tree": lambda game: bytes(treegen.import_tree("mini.txt", game)),
    "rebuild": lambda game: bytes(treegen.rebuild("mini.tree", game)),
}
CALLS_ON_A_TREE = {
    "assist": lambda tree: assist(tree=tree),
    "review": lambda tree: treegen.review(words="4*7=28", tree=tree),
    "simulate": lambda tree: treegen.simulate(tree=tree),
    "path": lambda tree: treegen.path(tree, "4*7=28"),
    "verify": treegen.verify,
    "diff": lambda tree: treegen.diff(tree, tree),
    "export_tree": lambda tree: treegen.export_tree(tree, "paths"),
    "rebuild": lambda tree: bytes(treegen.rebuild(tree)),
    "save": lambda tree: (treegen.save(tree, "copy.tree"), bytes(load("copy.tree"))),
}


@pytest.fixture
def mini_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tree = treegen.build(load_game(MINI))
    treegen.save(tree, "mini.tree")
    (tmp_path / "mini.txt").write_text(treegen.export_tree(tree, "paths"))


@pytest.mark.parametrize("name", CALLS_ON_A_GAME)
def test_a_name_serves_for_a_game(name, mini_files):
    call = CALLS_ON_A_GAME[name]
    assert call(MINI) == call(load_game(MINI))
    with pytest.raises(InputError, match="A game is needed here, not a value of type Tree"):
        call(load("mini.tree"))


@pytest.mark.parametrize("name", CALLS_ON_A_TREE)
def test_a_name_serves_for_a_tree(name, mini_files):
    call = CALLS_ON_A_TREE[name]
    assert call("mini.tree") == call(load("mini.tree"))
    with pytest.raises(InputError, match="A tree is needed here, not a value of type Game"):
        call(load_game(MINI))


def test_the_opening_is_searched_only_once(monkeypatch):
    first = assist(load_game(MINI, max_guesses=5))
    monkeypatch.delattr(searching, "searched_advice")
    assert assist(load_game(MINI, max_guesses=5)) == first
    with pytest.raises(ImportError):
        assist(load_game(MINI, max_guesses=5, mode="hard"))


def test_threads_get_the_same_advice():
    game = load_game("original")
    clues = [[("crane", feedback("crane", word))] for word in game.answers.words[::300]]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda each: assist(game, each, top=2, jobs=1), clues))
    assert together == [assist(game, each, top=2) for each in clues]
