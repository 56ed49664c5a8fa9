"""The page as a site that can be installed, and then works offline. See docs/player/page.md."""

import hashlib
import json
from collections.abc import Sequence

from lookup import Tree
from treegen.export import html
from treegen.export.page.icons import draw_icon
from treegen.export.page.sources import read

_COLOUR = "#121316"
_ICON_SIZES = (192, 512)
_HEAD = f"""\
<link rel="manifest" href="manifest.webmanifest">
<link rel="apple-touch-icon" href="icon-192.png">
<meta name="theme-color" content="{_COLOUR}">
"""

# What shows each file to be ours. Earlier releases wrote these too, so they must stay.
SITE_MARKS = {
    "index.html": b'<meta name="description" content="Solve, play',
    "manifest.webmanifest": b'"short_name": "Wordle tree"',
    **{f"icon-{size}.png": b"PLTE" + bytes.fromhex("121316 38833f") for size in _ICON_SIZES},
    "service-worker.js": b"`wordle-tree ${registration.scope} `",
}


def site_files(tree: Tree, also: Sequence[Tree] = (), title: str | None = None) -> dict[str, bytes]:
    """Return the name and contents of each file, in the order in which to write them.

    The service worker comes last, since a change in it makes browsers fetch the other files.
    """
    files = {
        "index.html": html.render(tree, also, title, _HEAD).encode(),
        "manifest.webmanifest": _manifest(title or html.default_title(tree)).encode(),
        **{f"icon-{size}.png": draw_icon(size) for size in _ICON_SIZES},
    }
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    constants = f'const VERSION = "{version}";\nconst FILES = {json.dumps(list(files))};\n\n'
    return {**files, "service-worker.js": (constants + read("service-worker.js")).encode()}


def _manifest(name: str) -> str:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in _ICON_SIZES
        for use in ("any", "maskable")
    ]
    fields = {
        "name": name,
        "short_name": "Wordle tree",
        "start_url": ".",
        "display": "standalone",
        "background_color": _COLOUR,
        "theme_color": _COLOUR,
        "icons": icons,
    }
    return json.dumps(fields, indent=2) + "\n"
