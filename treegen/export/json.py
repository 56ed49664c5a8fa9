"""The `json` format: nested nodes, one on each line. See docs/researcher/exchange.md."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from lookup import Node, Tree
from lookup.patterns import TILE_LETTERS
from lookup.treefile import MAX_GUESSES
from treegen.export.claims import Claim, LineError, check_turn, read_word
from treegen.game.game import Game

FORMAT = "wordle-strategy"
VERSION = 1
MAX_NESTING = 2 * MAX_GUESSES + 28  # two levels for each guess, and room for other keys
MAX_MARKS = 8_000_000  # commas and quotes, which bound the parser's memory
MAX_CONTAINERS = 1_000_000

_START = re.compile(r'\s*(\{\s*["}]|\[\s*[]["{])')
_OUR_KEY = re.compile(r'"(format|tree)": *["{]')


class _Object(NamedTuple):
    line: int
    fields: dict[str, Any]


def render(tree: Tree) -> str:
    head = {"format": FORMAT, "version": VERSION, "recipe": tree.recipe, "stats": tree.stats}
    lines = [f' "{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in head.items()]
    return "{\n" + "".join(lines) + f' "tree": {_render_node(tree.root, " ")}\n}}\n'


def recognises(text: str) -> bool:
    """Return whether `text` is meant as JSON.

    JSON below a comment or a code fence counts too, so that its error message is about JSON.
    """
    return bool(_START.match(text) or _OUR_KEY.search(text[:1000]))


def read(text: str, game: Game) -> Iterator[Claim]:
    top = _parse(text)
    if not isinstance(top, _Object) or "tree" not in top.fields:
        raise LineError(
            1, 'this JSON has no "tree". Give JSON in the form that `treegen export` writes.'
        )
    if top.fields.get("format", FORMAT) != FORMAT:
        raise LineError(top.line, f'its "format" is not "{FORMAT}", so another program wrote it.')
    version = top.fields.get("version", VERSION)
    if type(version) is int and version > VERSION:
        raise LineError(top.line, "it is from a newer release. Upgrade to import it.")
    return _read_node(top.fields["tree"], Claim(top.line, ()), game)


def _render_node(node: Node, indent: str) -> str:
    fields = {"word": node.word, "wins": not node.probe, "listed": node.listed}
    text = json.dumps(fields, ensure_ascii=False)
    inner = indent + " "
    children = [
        f'\n{inner}"{pattern}": {_render_node(child, inner)}'
        for pattern, child in node.children().items()
    ]
    return f'{text[:-1]}, "next": {{{",".join(children)}\n{indent}}}}}' if children else text


def _read_node(node: Any, before: Claim, game: Game) -> Iterator[Claim]:
    if not isinstance(node, _Object) or not isinstance(node.fields.get("word"), str):
        line = node.line if isinstance(node, _Object) else before.line
        raise LineError(line, 'a node must be an object with a "word".')
    line, fields = node
    path = (*before.path, read_word(line, fields["word"], game))
    check_turn(line, len(path))
    wins, children = fields.get("wins"), fields.get("next", _Object(line, {}))
    if not isinstance(wins, bool) or not isinstance(children, _Object):
        raise LineError(line, '"wins" must be true or false, and "next" an object or absent.')
    if not wins and not children.fields:
        raise LineError(line, f'{path[-1]} neither "wins" nor has a "next" move. Give it one.')
    if wins:
        yield Claim(line, path, before.patterns)
    for key, child in children.fields.items():
        pattern = key.lower()
        if len(pattern) != game.length or pattern.strip(TILE_LETTERS):
            raise LineError(line, f"{key[:40]!r} is not a pattern: {game.length} of b, y and g.")
        yield from _read_node(child, Claim(line, path, (*before.patterns, pattern)), game)


def _parse(text: str) -> Any:
    """Return the JSON value, with each object as an `_Object`."""
    lines = iter(_object_lines(text))

    def make_object(pairs: list[tuple[str, Any]]) -> _Object:
        made = _Object(next(lines), dict(pairs))
        if len(made.fields) < len(pairs):
            key = Counter(key for key, _ in pairs).most_common(1)[0][0]
            raise LineError(made.line, f"the object from here has {key[:40]!r} twice. Keep one.")
        return made

    try:
        return json.loads(text, object_pairs_hook=make_object, parse_int=_read_integer)
    except json.JSONDecodeError as error:
        reason = f"this is not valid JSON ({error.msg.removesuffix(' at')}, column {error.colno})."
        raise LineError(error.lineno, reason) from None


def _read_integer(digits: str) -> int | float:
    """Read a long integer as a float, since Python refuses one of thousands of digits."""
    return int(digits) if len(digits) < 20 else float(digits)


def _object_lines(text: str) -> list[int]:
    """Return the line on which each object opens, in the order in which the objects close.

    That is the order in which the parser builds them. The limits on size and nesting are also
    checked here, before the parser can recurse or allocate.
    """
    if sum(map(text.count, ',"')) > MAX_MARKS:
        raise LineError(1, f"the limit for JSON is {MAX_MARKS:,} commas and quotes.")
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    skeleton = "".join(unescaped.split('"')[::2])
    if sum(map(skeleton.count, "[{")) > MAX_CONTAINERS:
        raise LineError(1, f"the limit for JSON is {MAX_CONTAINERS:,} objects and arrays.")
    opened: list[int] = []
    closed, line, counted = [], 1, 0
    for bracket in re.finditer(r"[][{}]", skeleton):
        line += skeleton.count("\n", counted, bracket.start())
        counted = bracket.start()
        if bracket[0] in "[{":
            opened.append(line)
        elif not opened:
            break  # the parser will say what is wrong
        elif bracket[0] == "}":
            closed.append(opened.pop())
        else:
            opened.pop()
        if len(opened) > MAX_NESTING:
            raise LineError(line, f"the limit for nesting in JSON is {MAX_NESTING} levels.")
    return closed
