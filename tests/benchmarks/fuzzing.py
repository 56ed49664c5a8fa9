"""Damages good files at random, and checks that each reader gives a result or a message.

    python -m tests.benchmarks.fuzzing [--seconds 20] [--seed 0] [READER]...

It prints each reader's slowest file and the process's peak memory. A traceback names its seed.
Tree files get a true checksum after the damage, and certificates are damaged unpacked, so that
the checks behind those are reached.
"""

import argparse
import faulthandler
import gzip
import random
import resource
import tempfile
import time
from functools import cache
from hashlib import sha256
from pathlib import Path

from lookup import WordleError, load
from tests.export.test_import import BARE, GAME, JSON, PATHS, SELBY
from tests.game.test_history import FORMS as HISTORIES
from tests.readers.test_reader import FORMS as LISTS
from tests.readers.test_scripts import FORMS as SCRIPTS
from treegen import import_tree, load_game, verify
from treegen.game.history import read_history
from treegen.game.tiles import read_tiles

FORMATS = Path(__file__).parents[1] / "formats"
PIECES = [
    *"\n\r,;\t |:\"'`[]{}()#=/*-.\\\0\x1b\xa0\u0301İΣ٣²ſ0195",
    *("null", "true", "//", "/*", "\\u", "\\ud800", "1e999", "-1", "9" * 30, "word", ".split("),
    *("2024-02-30", "9999-12-31", "0001-01-01", "1/2/03", "May 1, 2024", "function(){", "[]", "{}"),
]
PATIENCE = 60  # seconds for one file, after which the run stops and shows where it hangs


def damaged(data, rng):
    for _ in range(rng.choice([1, 1, 2, 4])):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice([0, 1, 1, 2, 8, 40])
        other = rng.randrange(len(data) + 1)
        new = rng.choice(
            [
                b"",
                rng.randbytes(len(data[start:end])),
                rng.choice(PIECES).encode(),
                rng.choice(PIECES).encode() * rng.choice([1, 2, 3000]),
                data[other : other + rng.randrange(30)],
                data[start:end] * rng.choice([2, 300]),
            ]
        )
        data = data[:start] + new + (data[end:] if rng.random() < 0.97 else b"")
    return data


def read_list(file, rng):
    game = load_game(
        file,
        file,
        weighted=rng.random() < 0.2,
        header=rng.choice([None, None, True, False]),
        tiles=rng.choice([None, None, None, ["'", "ga"]]),
    )
    assert all(text.isprintable() for text in (*game.accepted, *game.notes))


def read_past(source):
    history = read_history(source, GAME)
    assert all(len(word) == 5 and word.isprintable() for _, word in history.days)
    assert all(note.isprintable() for note in history.notes)


def read_tree(file, _):
    covered = file.read_bytes()[:-32]
    file.write_bytes(covered + sha256(covered).digest())
    verify(load(file))


@cache
def certified_tree():
    from treegen import build, checker

    stated = checker.read(FORMATS / "version-1.cert")
    rules = {"mode": stated.mode, "max_guesses": stated.max_guesses}
    game = load_game(stated.answers, stated.answers + stated.probes, **rules)
    return build(game, opener=stated.opener or (), width="all", jobs=1)


READERS = {
    "list": (list(LISTS.values()), read_list),
    "script": (list(SCRIPTS.values()), read_list),
    "history": (list(HISTORIES.values()), lambda file, _: read_past(file)),
    "folder": ([HISTORIES["replies"], '{"word": "crane"}'], lambda file, _: read_past(file.parent)),
    "tiles": (["ij, ch\n# more\nll", '["ij", "ch"]'], lambda f, _: read_tiles(f, GAME.spelling)),
    "strategy": ([PATHS, SELBY, JSON, BARE], lambda file, _: import_tree(file, GAME)),
    "tree": ([file.read_bytes() for file in sorted(FORMATS.glob("*.tree"))], read_tree),
    "certificate": (
        [gzip.decompress((FORMATS / "version-1.cert").read_bytes())],
        lambda file, _: verify(certified_tree(), certificate=file),
    ),
}


def is_read(reader, seed, folder):
    """Give `reader` one damaged file. Return False if it is refused with a message."""
    rng, (samples, read) = random.Random(seed), READERS[reader]
    sample, file = rng.choice(samples), folder / "2024-03-13.json"
    file.write_bytes(damaged(sample if isinstance(sample, bytes) else sample.encode(), rng))
    try:
        read(file, rng)
    except WordleError:
        return False
    except Exception as error:
        error.add_note(f"The reader is {reader}, and the seed {seed}.")
        raise
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("readers", nargs="*", default=list(READERS))
    parser.add_argument("--seconds", type=float, default=20, help="of processor time, for each")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for reader in options.readers:
        times, read = [], 0
        with tempfile.TemporaryDirectory() as folder:
            is_read(reader, options.seed, Path(folder))  # loads what the reader needs
            end = time.process_time() + options.seconds
            while (start := time.process_time()) < end:
                faulthandler.dump_traceback_later(PATIENCE, exit=True)
                read += is_read(reader, options.seed + len(times), Path(folder))
                times.append(time.process_time() - start)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
        print(
            f"{reader}: {len(times):,} files, {read:,} read, slowest {max(times):.2f} s "
            f"(seed {options.seed + times.index(max(times))}), peak {peak} MB"
        )


if __name__ == "__main__":
    main()
