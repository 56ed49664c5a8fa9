"""The coach as an npm package with no dependencies. See docs/maker/javascript.md."""

import json
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

from lookup import Tree
from treegen.export.html import default_title
from treegen.export.page.contents import page_fields
from treegen.export.page.sources import compact, link, read
from treegen.export.source import description
from treegen.tree.ownership import refusal

_MARK = "Written by treegen"
PACKAGE_MARKS = dict.fromkeys(
    ("index.mjs", "index.d.mts", "README.md", "LICENSE", "package.json"), _MARK.encode()
)


def package_files(
    trees: Sequence[Tree], name: str, title: str | None, folder: Path
) -> dict[str, bytes]:
    """Return the name and contents of each file for `folder`.

    A package.json that is there keeps its version, and the fields that its owner added.
    """
    earlier = _read_manifest(folder / "package.json")
    fields, title = page_fields(trees), title or default_title(trees[0])
    files = {
        "index.mjs": _module(json.dumps(fields, separators=(",", ":")), fields["credit"]),
        "index.d.mts": read("library/index.d.mts"),
        "README.md": _readme(trees, name, title, fields["credit"]),
        "LICENSE": read("library/LICENSE"),
        "package.json": _manifest(name, title, fields["credit"], earlier),
    }
    return {file: text.encode() for file, text in files.items()}


def _module(game_json: str, credit: str | None) -> str:
    notice = " ".join(filter(None, [f"{_MARK}. MIT licence.", credit]))
    script = compact(link("library/wordle.js", game_json=game_json))
    return f"/*! {notice} */\n{script}export default wordle;\n"  # bundlers keep such a comment


def _readme(trees: Sequence[Tree], name: str, title: str, credit: str | None) -> str:
    return Template(read("library/README.md")).substitute(
        title="".join(f"\\{each}" if each in "\\`*_[]<>&#~" else each for each in title),
        name=name,
        answer=json.dumps(str(trees[0].root.candidates()[0]), ensure_ascii=False),
        trees="\n\n".join("\n".join(description(tree)) for tree in trees),
        credit=f"\n{credit} Show this credit, `wordle.credit`, to your users." if credit else "",
    )


def _read_manifest(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((path.is_file() and path.read_bytes()) or "{}"))
    except (OSError, TypeError, ValueError) as error:
        raise refusal(path, f"it cannot be read, so its version would be lost ({error})") from None


def _manifest(name: str, title: str, credit: str | None, earlier: dict[str, Any]) -> str:
    fields = {
        "name": name,
        "version": earlier.get("version", "1.0.0"),
        "description": f"{title}. {_MARK}.",
        "license": "(MIT AND CC-BY-SA-4.0)" if credit else "MIT",
        "type": "module",
        "main": "./index.mjs",
        "types": "./index.d.mts",
        "files": ["index.mjs", "index.d.mts"],
        "sideEffects": False,
        "engines": {"node": ">=20"},
    }
    return json.dumps(earlier | fields, indent=2, ensure_ascii=False) + "\n"
