"""Moves for firmware/walk.c, and the replies that `lookup` says it must give."""

import random
from itertools import product
from typing import NamedTuple

from tests.export.samples import colours_of


class Step(NamedTuple):
    line: str
    reply: list[str]  # the words left come last, sorted


def step(source, target, colours, node, listing=False):
    """Follow `colours` from one slot into another, which must give `node`."""
    line = f"{chr(65 + source)}{chr(65 + target)}{colours}{'*' * listing}\n"
    if node is None:
        return Step(line, ["", "1", "0", "0", "0"])
    counts = node.candidate_count, node.candidate_count + node.other_count
    figures = [str(int(figure)) for figure in (node.probe, node.listed, *counts)]
    words = sorted(map(str, node.candidates() + node.others())) if listing else []
    return Step(line, [str(node.word), *figures, *words])


def every_move(node, slot=0, listing=False):
    for colours, child in node.children().items():
        yield step(slot, slot + 1, colours, child, listing)
        yield from every_move(child, slot + 1, listing)


def one_game(tree, game):
    node = tree.root
    for slot, colours in enumerate(colours_of(game)[:-1]):
        node = node.follow(colours)
        yield step(slot, slot + 1, colours, node)


def every_pattern(tree, node, slot=0, levels=99):
    """Also the colours that no word gives, and those that contradict the rows before."""
    children = node.children()
    for colours in map("".join, product("byg", repeat=tree.length)):
        yield step(slot, slot + 1, colours, children.get(colours))
        if colours in children and levels > 1:
            yield from every_pattern(tree, children[colours], slot + 1, levels - 1)


def games_at_once(tree, count):
    """Moves that jump among eight games, with mistakes, and from nodes that are off the tree."""
    chance, nodes = random.Random(1), [tree.root]
    for _ in range(count):
        source, target = chance.randrange(len(nodes)), chance.randint(1, min(len(nodes), 8))
        children = nodes[source].children() if nodes[source] else {}
        colours = "".join(chance.choices("byg", k=tree.length))
        if children and chance.random() < 0.8:
            colours = chance.choice(list(children))
        nodes[target : target + 1] = [children.get(colours)]
        yield step(source, target, colours, nodes[target], listing=source > 0)


def check(tree, steps, run, figures=0):
    """Assert that `run` replies as `lookup` does. Returns the `figures` that end each reply."""
    steps = list(steps)
    output = run("".join(each.line for each in steps))
    opener, *replies = (line.split(" ")[:-1] for line in output.splitlines())
    assert opener == [str(tree.root.word)]
    for each, reply in zip(steps, replies, strict=True):
        assert reply[:5] + sorted(reply[5 : len(reply) - figures]) == each.reply, each.line
    return [[int(figure) for figure in reply[len(reply) - figures :]] for reply in replies]
