"""Plays a tree against a known answer."""

from lookup import Tree
from lookup.internals import internals
from treegen.game.rules import feedback


def walk_to(tree: Tree, answer: str) -> tuple[str, ...]:
    """Return the guesses that `tree` plays when the answer is `answer`.

    The last guess is the answer if the tree wins. Otherwise the guesses end early, at the first
    pattern for which the tree has no move. `answer` must have the length of the tree's words.
    """
    nodes = internals(tree).nodes
    guesses = []
    node: int | None = 0  # the root
    while node is not None:
        guess = nodes.word(node)
        guesses.append(guess)
        if guess == answer:
            break
        node = nodes.follow(node, feedback(guess, answer))
    return tuple(guesses)
