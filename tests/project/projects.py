"""Small projects for tests and the benchmark."""

import json
from pathlib import Path


def write_project(folder, trees, exports=()):
    tables = [("trees", each) for each in trees] + [("exports", each) for each in exports]
    text = "".join(
        f"[[{kind}]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in table.items())
        for kind, table in tables
    )
    Path(folder, "treegen.toml").write_text(text, "utf-8")


def write_words(path, words):
    Path(path).write_text("".join(f"{word}\n" for word in words), "utf-8")


def export(format, output, **options):
    return {"tree": "game.tree", "format": format, "output": output, **options}


def contents(folder="."):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def files():
    """With their times, so that a file written again with the same bytes shows too."""
    return {name: (data, Path(name).stat().st_mtime_ns) for name, data in contents().items()}


def edit_at_random(rng, answers, guesses, pool):
    """Add or remove a few words of either set, and sometimes take a word out of both."""
    for words in rng.choice([[answers], [guesses], [answers, guesses]]):
        words |= set(rng.sample(pool, rng.randint(0, 2)))
        words -= set(rng.sample(sorted(words), min(len(words) - 1, rng.randint(0, 2))))
