import lookup
from treegen.tree.walking import walk_to


def test_a_walk_plays_the_trees_own_game():
    tree = lookup.load("original")
    for path in tree.paths():
        assert walk_to(tree, path[-1]) == path


def test_a_walk_ends_early_where_the_tree_has_no_move():
    tree = lookup.load("original")
    guesses = walk_to(tree, "qqqqq")
    assert guesses[:2] == (tree.root.word, tree.next_word("bbbbb"))
    assert "qqqqq" not in guesses
