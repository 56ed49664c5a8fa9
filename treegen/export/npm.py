"""The coach as an npm package with no dependencies. See docs/maker/javascript.md."""

import json
from collections.abc import Sequence

from lookup import Tree
from treegen.export.html import default_title
from treegen.export.page.contents import page_fields
from treegen.export.page.sources import link

_MARK = "Written by treegen"
PACKAGE_MARKS = dict.fromkeys(("index.mjs", "package.json"), _MARK.encode())


def package_files(trees: Sequence[Tree], name: str, title: str | None) -> dict[str, bytes]:
    """Return the name and contents of each file."""
    script = link("library/wordle.js", game_json=json.dumps(page_fields(trees)))
    manifest = {
        "name": name,
        "version": "1.0.0",
        "description": f"{title or default_title(trees[0])}. {_MARK}.",
        "type": "module",
        "exports": "./index.mjs",
    }
    return {
        "index.mjs": f"// {_MARK}.\n{script}\nexport default wordle;\n".encode(),
        "package.json": f"{json.dumps(manifest, indent=2)}\n".encode(),
    }
