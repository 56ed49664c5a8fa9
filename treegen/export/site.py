"""The page as a site that can be installed, and then works offline. See docs/player/page.md."""

import hashlib
import json
from base64 import b64encode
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
    "manifest.webmanifest": b'"standalone",\n  "background_color": "#121316",\n  "theme_color"',
    **{f"icon-{size}.png": b"PLTE" + bytes.fromhex("121316 38833f") for size in _ICON_SIZES},
    "service-worker.js": b"`wordle-tree ${registration.scope} `",
}


def site_files(tree: Tree, also: Sequence[Tree] = (), title: str | None = None) -> dict[str, bytes]:
    """Return the name and contents of each file, in the order in which to write them.

    The service worker comes last, since a change in it makes browsers fetch the other files.
    """
    files = {
        "index.html": html.render(tree, also, title, _HEAD).encode(),
        "manifest.webmanifest": _manifest(tree, title).encode(),
        **{f"icon-{size}.png": draw_icon(size) for size in _ICON_SIZES},
    }
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    hashes = json.dumps({name: _integrity(data) for name, data in files.items()})
    constants = f'const VERSION = "{version}";\nconst FILES = {hashes};\n\n'
    return {**files, "service-worker.js": (constants + read("service-worker.js")).encode()}


def _integrity(data: bytes) -> str:
    return f"sha256-{b64encode(hashlib.sha256(data).digest()).decode()}"


def _manifest(tree: Tree, title: str | None) -> str:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in _ICON_SIZES
        for use in ("any", "maskable")
    ]
    fields = {
        "name": title or html.default_title(tree),
        "short_name": title or html.BRAND,
        "lang": html.language(tree),
        "start_url": ".",
        "display": "standalone",
        "background_color": _COLOUR,
        "theme_color": _COLOUR,
        "icons": icons,
        "share_target": {
            "action": "share",
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {"text": "text", "files": [{"name": "picture", "accept": ["image/*"]}]},
        },
    }
    return json.dumps(fields, indent=2) + "\n"
