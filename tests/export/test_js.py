import json
import re
from pathlib import Path

import pytest

import lookup
from lookup.patterns import to_text
from tests.export.rigs import call
from tests.export.samples import WORDS, sample
from treegen.export.formats import export_tree
from treegen.game.rules import feedback

PLAY_EVERY_GAME = """
import { readFileSync } from "node:fs";
import tree from "./tree.mjs";
const games = JSON.parse(readFileSync(0, "utf-8"));
const words = (rows) => rows.map((_, turn) => tree.nextWord(...rows.slice(0, turn)));
console.log(JSON.stringify(games.map(words)));
"""
DESCRIBE_EVERY_POSITION = """
import { first } from "./tree.mjs";
const describe = (at) => [
  [at.word, at.probe, at.listed, at.won, at.candidateCount, at.otherCount, at.guessesLeft],
  [at.candidates(), at.others()],
  Array.from(at.children(), ([row, child]) => [row, describe(child)]),
  at.won || at.probe ? null : describe(at.follow("G".repeat(first.length))),
];
console.log(JSON.stringify(describe(first.root)));
"""


def node(folder, tree, program, stdin="", name="wordle", module="tree.mjs"):
    (folder / module).write_text(export_tree(tree, "js", name=name), "utf-8")
    (folder / "main.mjs").write_text(program, "utf-8")
    return call(folder, "node", "main.mjs", stdin=stdin).stdout


def describe(at):
    return [
        [at.word, at.probe, at.listed, at.won, at.candidate_count, at.other_count, at.guesses_left],
        [at.candidates(), at.others()],
        [[row, describe(child)] for row, child in at.children().items()],
        None if at.won or at.probe else describe(at.follow("g" * len(at.word))),
    ]


def test_node_plays_every_word_as_python_does(tmp_path):
    tree = lookup.load("nyt")
    paths = [list(path) for path in tree.paths()]
    games = [[to_text(feedback(guess, path[-1]), 5) for guess in path] for path in paths]
    assert json.loads(node(tmp_path, tree, PLAY_EVERY_GAME, json.dumps(games))) == paths
    assert len(paths) == 14_855


@pytest.mark.parametrize("name", WORDS)
def test_every_position_of_any_game_is_described_as_in_python(tmp_path, name):
    _, tree = sample(name)
    described = node(tmp_path, tree, DESCRIBE_EVERY_POSITION, name="first")
    assert json.loads(described) == describe(tree.root)


def test_absent_patterns_give_null_and_unreadable_ones_throw(tmp_path):
    _, tree = sample("spanish")
    rows = [to_text(pattern, 5) for pattern in range(243)]
    program = f"""
    import tree from "./tree.mjs";
    const present = {json.dumps(rows)}.filter((row) => tree.root.follow(row) !== null);
    let message;
    try {{ tree.walk("byb") }} catch (error) {{ message = error.message }}
    console.log(JSON.stringify([present, tree.nextWord("ggggg", "bbbbb", "bbbbb"), message]));
    """
    present, after_the_win, message = json.loads(node(tmp_path, tree, program))
    assert present == [*tree.root.children(), "ggggg"]
    assert after_the_win is None
    assert "Give 5 of b (grey)" in message


@pytest.mark.parametrize("name", ["default", "class", "Tree", "tree"])
def test_no_name_collides_with_the_walker_or_the_language(tmp_path, name):
    _, tree = sample("one word")
    program = f'import * as module from "./tree.mjs"; console.log(module.{name}.nextWord());'
    assert node(tmp_path, tree, program, name=name) == "alone\n"


def test_the_example_in_the_docs_plays_a_game(tmp_path):
    docs = (Path(__file__).parents[2] / "docs/maker/devices.md").read_text("utf-8")
    _, tree = sample("spanish")
    path = max(tree.paths(), key=len)
    rows = ["byb", "ggggy", *(to_text(feedback(guess, path[-1]), 5) for guess in path)]
    example = re.search(r"```js\n(.*?)```", docs, re.DOTALL)[1]
    output = node(tmp_path, tree, example, "\n".join(rows) + "\n", module="wordle.mjs")
    assert tuple(dict.fromkeys(re.findall(r"Play (\w+)", output))) == path
    assert output.endswith(f"Won with {path[-1]}\n")
