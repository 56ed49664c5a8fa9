"""The `dot` format: the top of the tree as a Graphviz picture."""

from collections.abc import Iterator
from itertools import count

from lookup import InputError, Node, Tree
from lookup.report import count_left
from treegen.export.source import description

DEFAULT_DEPTH = 2

# Graphviz reads backslash escapes and HTML entities in a quoted label.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def render(tree: Tree, depth: int | None, name: str) -> str:
    depth = DEFAULT_DEPTH if depth is None else depth
    if depth < 1:
        raise InputError("--depth is how many guesses to draw. Give 1 or more.")
    lines = [
        *(f"// {line}" for line in description(tree)),
        "rankdir=LR; nodesep=0.12;",
        'node [shape=box, fontname="Helvetica", fontsize=12, height=0.3, fillcolor="#d5ead2"];',
        'edge [fontname="Courier", fontsize=11, color="#888888", arrowsize=0.6, headport=w];',
        *_statements(tree.root, depth, count(1)),
    ]
    return f'digraph "{name}" {{\n' + "".join(f"  {line}\n" for line in lines) + "}\n"


def _statements(node: Node, depth: int, numbers: Iterator[int], number: int = 0) -> Iterator[str]:
    style = "rounded,dashed" if node.probe else "rounded,filled"
    yield f'n{number} [label="{_label(node)}", style="{style}"];'
    if depth > 1:
        for pattern, child in node.children().items():
            below = next(numbers)
            yield f'n{number} -> n{below} [label="{pattern}"];'
            yield from _statements(child, depth - 1, numbers, below)


def _label(node: Node) -> str:
    word, (candidates, others) = node.word.translate(_ESCAPES), count_left(node)
    if node.guesses_left == 1:
        return word
    return f"{word}\\n{candidates:,}{f' + {others:,}' if others else ''} left"
