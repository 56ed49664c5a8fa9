import pytest

from lookup import InputError, Tree, load, treefile
from lookup.internals import internals
from tests.lookup.trees import ANSWERS, GAMES, VERSION_1, forge
from tests.support import naive_tree, random_words
from treegen import StrategyError, load_game
from treegen.tree.assemble import assemble
from treegen.tree.recipe import Recipe
from treegen.tree.verify import LostWordsError, verify

TREE = load(VERSION_1)
PLAYED = {word for game in GAMES for word in game}


def with_node_byte(column, node, change):
    nodes = bytearray(internals(TREE).nodes.data)
    at = getattr(internals(TREE).nodes.layout, column) + node
    nodes[at] = change(nodes[at])
    return {"nodes": bytes(nodes)}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"recipe.max_guesses": 2}, "takes 3 guesses"),
        ({"recipe.cover_within": 6}, "does not win 2 of the words that it must: fuzzy, sloth"),
        ({"recipe.opener": ["sloth"]}, "not its recipe's opener"),
        ({"recipe.answers.size": 7}, "size of its answers"),
        ({"stats.cover": None}, "stored `cover`"),
        ({"weights": [1] * 6}, "stored `weighted_mean`"),
        ({f"stats.{k}": v for k, v in treefile.score([1, 2, 3]).items()}, "`total` is 14"),
        (with_node_byte("patterns", 1, lambda _: 2), "sloth should follow crane:bbbbb"),
    ],
)
def test_an_untrue_tree_fails(changes, message):
    with pytest.raises(StrategyError, match=f"^forged fails: .*{message}"):
        verify(Tree(forge(bytes(TREE), changes), "forged"))


def test_the_trees_own_mode_is_enforced():
    game = load_game(["crane", "brine", "prone"], ["sloth"])
    tree = assemble(
        [("crane",), ("crane", "sloth", "brine"), ("crane", "sloth", "prone")], Recipe(game)
    )
    assert verify(tree).same_lists
    with pytest.raises(StrategyError, match="sloth is illegal in hard mode"):
        verify(Tree(forge(bytes(tree), {"recipe.mode": "hard"})))


def test_its_own_lists_in_any_order_are_the_same_lists():
    passed = verify(TREE, answers=list(reversed(ANSWERS)), guesses=[*PLAYED, "fuzzy"])
    assert (passed.same_lists, passed.stats) == (True, TREE.stats)


def test_other_answers_are_scored_afresh():
    passed = verify(TREE, answers=["crane", "doubt"])
    assert (passed.same_lists, passed.stats["total"]) == (False, 4)


def test_the_words_lost_are_named():
    with pytest.raises(LostWordsError, match=r"loses 2 of the 3 words.*: balsa, sloth") as failure:
        verify(TREE, answers=["sloth", "crane", "balsa"])
    assert failure.value.words == ("balsa", "sloth")


def test_a_word_that_is_no_longer_accepted_may_not_be_played():
    with pytest.raises(StrategyError, match="sloth is not an accepted word"):
        verify(TREE, guesses=sorted(PLAYED - {"sloth"}))


def test_a_cover_must_win_new_guesses_and_keep_the_answers_limit():
    words = random_words(1, 60)
    opener = words[30]
    tree = naive_tree(load_game([opener], words, max_guesses=1), cover_within=9)
    with pytest.raises(LostWordsError) as failure:
        verify(tree, answers=[opener, words[0]], guesses=[*words, "zzzzz"])
    assert failure.value.words == (words[0], "zzzzz")


def test_a_list_of_another_length_is_bad_input():
    with pytest.raises(InputError):
        verify(TREE, answers=["planet"])
