"""Time the loading of lists, and the refusal of lists past the limits.

    python tests/benchmarks/lists.py

Exits 1 if a refusal takes over two seconds of CPU time.
"""

import json
import sys
import tempfile
import time
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase

from lookup import InputError
from lookup.treefile import MAX_WORDS
from treegen.game.builtin import BUILTINS, find_by_hash
from treegen.game.loading import load_game
from treegen.readers.lists import MAX_LIST_BYTES

REFUSAL_SECONDS = 2


def forms(words):
    yield "lines", "\n".join(words)
    yield "commas", ",".join(words)
    yield "spaces", " ".join(words)
    yield "csv", "".join(f"{n},{word},{n % 97}\n" for n, word in enumerate(words))
    yield "json", json.dumps(words)
    yield "json records", json.dumps([{"word": word, "count": 3} for word in words])
    yield "javascript", f"const words = {words!r};"


def floods():
    for unit in "cigar\n", "cigar,", "cigar ", "\n", "a", "[", "é\u0301", '"', "1", "#\n", " ":
        yield f"50 MB of {unit!r}", unit * (MAX_LIST_BYTES // len(unit.encode()))
    for start, unit in ("[", '"cigar",'), ("[", "'a' "), ("x = [", "[],"), ("[ ", "\\'"):
        yield f"50 MB of {start + unit!r}", start + unit * ((MAX_LIST_BYTES - 9) // len(unit))
    for unit in "[", "['a',", "(//", "(/*", '"a ', "if(", "= ", '["aa","bb","cc","dd","ee"]':
        yield f"50 MB script of {unit!r}", "a=>{" + unit * ((MAX_LIST_BYTES - 9) // len(unit))
    yield "past 50 MB", "cigar\n" * (MAX_LIST_BYTES // 5)


def timed(label, function, *arguments):
    start, outcome = time.process_time(), "done"
    try:
        function(*arguments)
    except InputError as error:
        outcome = f"refused: {str(error)[:60]}"
    seconds = time.process_time() - start
    print(f"{label:<32}{1000 * seconds:>8.1f} ms  {outcome}")
    return seconds, outcome != "done"


def main():
    timed("find_by_hash, no match", find_by_hash, "")
    for name in BUILTINS:
        timed(name, load_game, name)
    words = ["".join(word) for word in islice(product(ascii_lowercase, repeat=5), MAX_WORDS + 1)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "list")

        def read(label, text):
            path.write_text(text, "utf-8")
            return timed(label, load_game, path)

        results = [read(f"250,001 as {label}", text) for label, text in forms(words)]
        results += [read(label, text) for label, text in floods()]
        for label, text in forms(words[:MAX_WORDS]):
            read(f"250,000 as {label}", text)
    return not all(refused and seconds <= REFUSAL_SECONDS for seconds, refused in results)


if __name__ == "__main__":
    sys.exit(main())
