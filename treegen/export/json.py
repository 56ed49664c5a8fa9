"""The `json` format: nested nodes, one on each line. See docs/researcher/exchange.md."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from lookup import Node, Tree
from lookup.patterns import TILE_LETTERS, to_text
from lookup.treefile import MAX_GUESSES
from treegen.export.smaller import SmallerTree
from treegen.export.stated import LineError, StatedGame, check_turn, read_word
from treegen.game.game import Game
from treegen.game.rules import feedback

FORMAT = "wordle-strategy"
VERSION = 1
MAX_NESTING = 2 * MAX_GUESSES + 28  # two levels for each guess, and room for other keys
MAX_MARKS = 8_000_000  # commas and quotes, which bound the parser's memory
MAX_CONTAINERS = 1_000_000

_START = re.compile(r'\s*(\{\s*["}]|\[\s*[]["{])')
_OUR_KEY = re.compile(r'"(format|tree|root|word|guess)": *["{]')

# The first of each is ours, and other solvers use the rest.
_ROOT_KEYS = ("tree", "root")
_WORD_KEYS = ("word", "guess")
_NEXT_KEYS = ("next", "map", "children")
_DIGITS_AS_TILES = str.maketrans("012", TILE_LETTERS)
_FORMS = (
    'The forms that can be read are paths, selby, and nested JSON such as {"word": "crane", '
    '"next": {"ygbbb": {"word": "brick"}}}.'
)


class _Object(NamedTuple):
    line: int
    fields: dict[str, Any]


def render(tree: Tree) -> str:
    head = {"format": FORMAT, "version": VERSION, "recipe": tree.recipe, "stats": tree.stats}
    if isinstance(tree, SmallerTree):
        head["loss"] = tree.loss.describe()
    lines = [f' "{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in head.items()]
    return "{\n" + "".join(lines) + f' "tree": {_render_node(tree.root, " ")}\n}}\n'


def recognises(text: str) -> bool:
    """Return whether `text` is meant as JSON.

    JSON below a comment or a code fence counts too, so that its error message is about JSON.
    """
    return bool(_START.match(text) or _OUR_KEY.search(text[:1000]))


def read(text: str, game: Game) -> Iterator[StatedGame]:
    top = _parse(text)
    fields = top.fields if isinstance(top, _Object) else {}
    version = fields.get("version", VERSION)
    if fields.get("format") == FORMAT and type(version) is int and version > VERSION:
        raise LineError(top.line, "it is from a newer release. Upgrade to import it.")
    roots = _roots(top)
    if not roots:
        raise LineError(1, f'this JSON has no "tree" and no "word". {_FORMS}')
    if len(roots) > 1:
        raise LineError(roots[1].line, "a second tree starts here. Keep one.")
    return _read_node(roots[0], StatedGame(top.line, ()), game)


def _roots(value: Any) -> list[Any]:
    """Return the first node of each tree, which other solvers put under keys of their own."""
    if not isinstance(value, _Object):
        return []
    named = _first_of(value.fields, _ROOT_KEYS)
    if not isinstance(named, _Object) and not value.fields.keys().isdisjoint(_WORD_KEYS):
        return [value]
    if named is not None:
        return _roots(named) or [named]
    return [root for inner in value.fields.values() for root in _roots(inner)]


def _render_node(node: Node, indent: str) -> str:
    fields = {"word": node.word, "wins": not node.probe, "listed": node.listed}
    text = json.dumps(fields, ensure_ascii=False)
    inner = indent + " "
    children = [
        f'\n{inner}"{pattern}": {_render_node(child, inner)}'
        for pattern, child in node.children().items()
    ]
    return f'{text[:-1]}, "next": {{{",".join(children)}\n{indent}}}}}' if children else text


def _read_node(node: Any, before: StatedGame, game: Game) -> Iterator[StatedGame]:
    if isinstance(node, str):  # a leaf, written as its word
        node = _Object(before.line, {"word": node})
    line, fields = node if isinstance(node, _Object) else (before.line, {})
    word = _first_of(fields, _WORD_KEYS)
    if not isinstance(word, str):
        raise LineError(line, f'a node must be an object with a "word". {_FORMS}')
    here = StatedGame(line, (*before.path, read_word(line, word, game)), before.patterns)
    check_turn(line, len(here.path))
    children = _children(line, fields, game)
    children.pop("g" * game.length, None)  # some solvers give the win a node of its own
    wins = fields["wins"] if "wins" in fields else not children or _fits_as_answer(here, game)
    if not isinstance(wins, bool):
        raise LineError(line, '"wins" must be true or false.')
    if not wins and not children:
        raise LineError(line, f'{here.path[-1]} neither "wins" nor has a "next" move. Give it one.')
    if wins:
        yield here
    for pattern, child in children.items():
        yield from _read_node(child, here._replace(patterns=(*here.patterns, pattern)), game)


def _first_of(fields: dict[str, Any], keys: tuple[str, ...]) -> Any:
    return next((fields[key] for key in keys if key in fields), None)


def _children(line: int, fields: dict[str, Any], game: Game) -> dict[str, Any]:
    """Return the node that follows each pattern, which is spelt in b, y and g."""
    given = _first_of(fields, _NEXT_KEYS)
    if not given:
        nested = [key for key, value in fields.items() if isinstance(value, _Object)]
        if nested and given is None and "wins" not in fields:
            raise LineError(line, f'the node has {nested[0][:40]!r} and no "next". {_FORMS}')
        return {}
    if not isinstance(given, _Object):
        raise LineError(line, f'"next" must be an object, or absent. {_FORMS}')
    children = {}
    for key, child in given.fields.items():
        pattern = key.lower().translate(_DIGITS_AS_TILES)
        if len(pattern) != game.length or pattern.strip(TILE_LETTERS):
            raise LineError(
                line, f"{key[:40]!r} is not a pattern: {game.length} of b, y and g, or 0, 1 and 2."
            )
        if pattern in children:
            raise LineError(line, f"the node has the pattern {pattern} twice. Keep one.")
        children[pattern] = child
    return children


def _fits_as_answer(stated: StatedGame, game: Game) -> bool:
    """Return whether the last word is an answer that would have given the earlier patterns."""
    *earlier, word = stated.path
    shown = (to_text(feedback(guess, word), game.length) for guess in earlier)
    return tuple(shown) == stated.patterns and word in game.answers.words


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
