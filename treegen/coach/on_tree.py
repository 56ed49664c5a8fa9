"""Advice that is read from a tree. It needs no search, and so does not load the solver."""

from collections.abc import Sequence
from dataclasses import replace

from lookup import Tree
from lookup.internals import internals
from treegen.coach.figures import plain_suggestion
from treegen.coach.results import Advice
from treegen.game.rules import Row
from treegen.solver.problem import Problem


def node_after(tree: Tree, rows: Sequence[Row]) -> int | None:
    """The node that `rows` lead to, or None if they leave the tree."""
    nodes = internals(tree).nodes
    node: int | None = 0  # the root
    for guess, pattern in rows:
        if node is None or guess != nodes.word(node):
            return None
        node = nodes.follow(node, pattern)
    return node


def follows(tree: Tree, rows: Sequence[Row]) -> bool:
    """Whether every guess is the tree's own."""
    nodes = [node_after(tree, rows[:turn]) for turn in range(len(rows))]
    words = [None if node is None else internals(tree).nodes.word(node) for node in nodes]
    return words == [guess for guess, _ in rows]


def tree_advice(tree: Tree, node: int, problem: Problem, advice: Advice) -> Advice:
    """`advice` with the word at `node`, and the figures of the tree's games from there."""
    nodes, weight_of = internals(tree).nodes, problem.candidates.weight_of()
    turns_of = {
        nodes.word(each): turns
        for turns, level in enumerate(nodes.levels(node), 1)
        for span in level
        for each in span
        if nodes.wins(each)
    }
    in_time = {word for word, turns in turns_of.items() if turns <= advice.guesses_left}
    whole = sum(weight_of.values())
    suggestion = replace(
        plain_suggestion(nodes.word(node), problem.candidates),
        expected_guesses=sum(weight_of[word] * turns_of[word] for word in weight_of) / whole,
        exact=True,
        win_chance=sum(weight for word, weight in weight_of.items() if word in in_time) / whole,
    )
    safe: bool | None = len(in_time) == len(turns_of)
    if safe and len(turns_of) < problem.word_count:
        safe = None  # the words that the tree lacks are left to a search
    certain = suggestion.win_chance == 1
    return replace(advice, suggestions=(suggestion,), certain=certain, safe=safe, on_tree=True)
