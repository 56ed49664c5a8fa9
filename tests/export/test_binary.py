"""The `bin` format, read by a program that follows docs/maker/format.md and shares no code."""

import re
import struct
from pathlib import Path

import pytest

import lookup
from lookup.nodes import Nodes
from tests.export.samples import random_tree, sample
from treegen.export.formats import export_binary
from treegen.game.rules import feedback

ROOT = Path(__file__).parents[2]
FORMATS = ROOT / "tests" / "formats"
BIT = re.search(r"def bit\(.*?(?=```)", (ROOT / "docs/maker/format.md").read_text("utf-8"), re.S)[0]


def games_in(file):
    assert file[:5] == b"WRDL\1"
    plain = bytes(byte ^ file[6] for byte in file)
    length, letters, letter_size, _, _, size, *fields = struct.unpack_from(">3B13I", plain, 7)
    starts = range(62, 62 + letters * letter_size, letter_size)
    alphabet = "".join(plain[at : at + letter_size].rstrip(b"\0").decode() for at in starts)
    data = plain[starts.stop :]
    assert len(data) == size
    read = compact_games if file[5] else table_games
    return dict(read(data, alphabet, length, *fields))


def table_games(data, alphabet, length, count, inner, *_):
    nodes = Nodes(data, alphabet, length, count, inner)
    paths = {0: (nodes.word(0),)}
    for node in range(count):
        paths |= {child: (*paths[node], nodes.word(child)) for child in nodes.children(node)}
    return [(paths[node], nodes.listed(node)) for node in paths if nodes.wins(node)]


def compact_games(data, alphabet, length, count, listed, most, last, probes_from, seed, *offsets):
    start_size, listed_at, tries_at, choices_at = offsets
    page = {"seed": seed, "choices": data[choices_at:]}
    exec(BIT, page)

    def edges(nibbles, ending):
        rank, nibble = -1, 0
        while nibble % 2 == 0:
            rank += 1
            while (nibble := next(nibbles)) >= 14:
                rank += 7 * (nibble - 13)
            rank += nibble // 2
            word = alphabet[data[len(ending) * len(alphabet) + rank]] + ending
            yield from [word] if len(word) == length else edges(nibbles, word)

    def number(first, tag, limit):
        value = place = 0
        while value + 2**place <= limit:
            value += page["bit"](first, tag + place) << place
            place += 1
        return value

    def play(left, before):
        rows, choice = len(before), len(left)
        assert rows < most
        if len(left) <= 15:
            choice = number(left[0], 32 * rows, len(left) - (len(left) < probes_from))
        guess = words[left[choice] if choice < len(left) else number(left[0], 32 * rows + 4, last)]
        buckets = {}
        for index in left:
            if words[index] == guess:
                is_listed = listed == count or data[listed_at + index // 8] >> index % 8 & 1
                yield (*before, guess), bool(is_listed)
            else:
                buckets.setdefault(feedback(guess, words[index]), []).append(index)
        for bucket in buckets.values():
            yield from play(bucket, (*before, guess))

    words = {}
    for block, at in enumerate(range(length * len(alphabet), listed_at, start_size)):
        trie = data[tries_at + int.from_bytes(data[at : at + start_size]) :]
        nibbles = (byte >> shift & 15 for byte in trie for shift in (0, 4))
        words.update(enumerate(edges(nibbles, ""), 128 * block))
    return play(list(range(count)), ())


def games_of(tree):
    answers = set(tree.root.candidates())
    return {path: path[-1] in answers for path in tree.paths()}


@pytest.mark.parametrize("compact", [False, True])
def test_both_forms_hold_the_trees_games(compact):
    for tree in random_tree(0), sample("widest")[1], sample("one to four bytes")[1]:
        assert games_in(export_binary(tree, compact=compact)) == games_of(tree)


@pytest.mark.parametrize("form", ["table", "compact"])
def test_version_1_is_still_read_as_the_page_says(form):
    games = games_in((FORMATS / f"version-1-{form}.bin").read_bytes())
    assert games == games_of(lookup.load(FORMATS / "version-1.tree"))


def test_the_whole_file_keeps_to_max_bytes_and_states_its_loss(treegen, tmp_path):
    done = treegen("export", "original", "--format", "bin", "--max-bytes", 1024, "-o", "a.bin")
    file = (tmp_path / "a.bin").read_bytes()
    lost, millionths = struct.unpack_from(">2I", bytes(byte ^ file[6] for byte in file), 10)
    assert 1000 < len(file) <= 1024 and f"in {len(file):,} bytes" in done.err
    assert games_in(file).items() < games_of(lookup.load("original")).items()
    assert lost == 2315 - len(games_in(file)) == round(2315 * millionths / 1e6)
    assert f"drops {lost:,} of 2,315 words" in done.err
