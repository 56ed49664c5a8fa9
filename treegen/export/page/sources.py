"""Reads the page's source files, and joins its ES modules into one script."""

import json
import posixpath
import re
from pathlib import Path

_FOLDER = Path(__file__).parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "([\w./-]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:class|const|function\*?) (\w+))", re.MULTILINE)
_COMMENT = re.compile(r"^ *(?://[^\n]*|/\*(?:(?!\*/).)*\*/)$", re.MULTILINE | re.DOTALL)
_INLINE_TYPE = re.compile(r"/\*\* @type .*?\*/ ")
# A line without these has no pattern or comment, and only plain strings.
_INTRICATE = re.compile(r"['`/\\]")
_SPACED_SIGN = re.compile(r" ?([=,:;{}()?|&<>*]) ?")


def read(name: str) -> str:
    return (_FOLDER / name).read_text("utf-8")


def link(*entries: str, game_json: str | None = None) -> str:
    """Return a script that declares the exports of `entries`, and of every module they import.

    Each module keeps a scope of its own, but all exports share one. So exported names must be
    unique, imports must not be renamed, and modules must not import each other in a circle.
    With `game_json`, the script holds the game itself, and so needs no page.
    """
    linked: dict[str, str] = {}
    if game_json is not None:
        linked["game/data.js"] = f"const gameJson = {json.dumps(game_json)};\n"

    def add(name: str) -> None:
        if name not in linked:
            source = read(name)
            for imported in _IMPORT.findall(source):
                add(posixpath.normpath(posixpath.join(posixpath.dirname(name), imported)))
            linked[name] = _scoped(source)

    for entry in entries:
        add(entry)
    return "\n".join(linked.values())


def compact(source: str) -> str:
    """Return a script or style sheet without indentation, blank lines and lines of comment.

    No string in the sources may span lines, since this would change it.
    """
    lines = (line.strip() for line in _COMMENT.sub("", source).split("\n"))
    return "".join(f"{line}\n" for line in lines if line)


def squeeze(script: str) -> str:
    """Return a compact script without the spaces around its signs, where that is plainly safe."""
    return "".join(map(_squeezed, _INLINE_TYPE.sub("", compact(script)).splitlines()))


def _squeezed(line: str) -> str:
    if _INTRICATE.search(line):
        return f"{line}\n"
    parts = line.split('"')
    parts[::2] = [_SPACED_SIGN.sub(r"\1", code) for code in parts[::2]]
    return '"'.join(parts) + ("" if line.endswith(tuple(";,{([")) else "\n")


def _scoped(source: str) -> str:
    exports = ", ".join(_EXPORT.findall(source))
    body = _EXPORT.sub("", _IMPORT.sub("", source)).strip()
    if not exports:
        return f"{{\n{body}\n}}\n"
    return f"const {{ {exports} }} = (() => {{\n{body}\n\nreturn {{ {exports} }};\n}})();\n"
