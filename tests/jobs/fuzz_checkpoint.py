"""Checkpoints whose checksums are right whatever they say. To fuzz them with atheris:

python -m tests.jobs.fuzz_checkpoint -max_total_time=60
"""

import hashlib
import json
import logging
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from lookup import WordleError
from tests.jobs.long_runs import SAMPLE, sample_game
from treegen.builder.building import build
from treegen.tree.verify import verify

FIRST, RECIPE, *LINES, _ = SAMPLE.read_bytes().splitlines()
FACTS = [json.loads(line[33:]) for line in LINES]
GAME = sample_game()


def sealed(texts):
    """Written from docs/researcher/long-runs.md, and not with the code under test."""
    sums = ((hashlib.sha256(RECIPE[:32] + text).hexdigest()[:32], text) for text in texts)
    lines = [FIRST, RECIPE, *(checksum.encode() + b" " + text for checksum, text in sums)]
    return b"\n".join(lines) + b"\n"


def try_checkpoint(path, data):
    """A forger can spoil a proof, but gets a legal tree, or a message and so None."""
    path.write_bytes(data)
    with suppress(WordleError):
        tree = build(GAME, width="all", checkpoint=path, jobs=1)
        try:
            verify(tree)
        except WordleError as error:
            raise AssertionError from error
        return tree
    return None


def main():
    import atheris

    from treegen.builder import facts
    from treegen.jobs import checkpoint

    for owner in checkpoint, checkpoint.Checkpoint, facts, facts.Facts:
        for function in vars(owner).values():
            if hasattr(function, "__code__"):
                atheris.instrument_func(function)
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        path, corpus = Path(folder, "checkpoint"), Path(folder, "corpus")
        corpus.mkdir()
        (corpus / "whole").write_bytes(SAMPLE.read_bytes())
        (corpus / "facts").write_bytes(b"\n".join(line[33:] for line in LINES))

        def try_input(data):
            try_checkpoint(path, data if data.startswith(b"wordle") else sealed(data.split(b"\n")))

        atheris.Setup([*sys.argv, str(corpus)], try_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
