"""The compact form in C, against `lookup`: under sanitizers, and on simulated chips."""

import random

import pytest

import lookup
from tests.export import rigs, walks
from tests.export.rigs import FIRMWARE, call
from tests.export.samples import game_of, games_of, random_tree, sample
from tests.support import naive_tree, random_words
from treegen.export.compact import retrieval
from treegen.export.formats import export_binary
from treegen.export.forms import choose_mask, masked, pack

slow = pytest.mark.slow
QUICK = ["spanish", "six letters"]
SLOW = ["one word", "one letter", "eleven letters", "widest", "one to four bytes", "awkward"]


def check_on_host(folder, tree, steps):
    rigs.write_header(folder, tree, compact=True)
    walks.check(tree, steps, lambda moves: rigs.run_on_host(folder, FIRMWARE / "walk.c", moves))


def thorough_steps(tree):
    yield from walks.every_move(tree.root, listing=True)
    yield from walks.games_at_once(tree, 200)
    if tree.length <= 5:
        yield from walks.every_pattern(tree, tree.root, levels=3)


@pytest.mark.parametrize("name", [*QUICK, *(pytest.param(name, marks=slow) for name in SLOW)])
def test_other_lengths_and_scripts_play_as_lookup_does(tmp_path, name):
    tree = sample(name)[1]
    check_on_host(tmp_path, tree, thorough_steps(tree))


@slow
@pytest.mark.parametrize("seed", range(4))
def test_random_strategies_play_as_lookup_does(tmp_path, seed):
    tree = random_tree(seed)
    check_on_host(tmp_path, tree, thorough_steps(tree))


@slow
@pytest.mark.parametrize("name", ["daily", "primel"])
def test_shipped_trees_play_as_lookup_does(tmp_path, name):
    tree = lookup.load(name)
    steps = [*walks.every_pattern(tree, tree.root, levels=1), *walks.games_at_once(tree, 100)]
    check_on_host(tmp_path, tree, steps)
    call(tmp_path, "gcc", "-O2", "-I.", FIRMWARE / "play_all.c", "-o", "quick")
    assert sorted(call(tmp_path, str(tmp_path / "quick")).stdout.splitlines()) == games_of(tree)


@slow
def test_daily_keeps_its_flash_ram_and_time_on_an_uno(tmp_path):
    tree = lookup.load("daily")
    rigs.write_header(tmp_path, tree, compact=True)
    # The largest buckets of the opener, and colours that rule out few letters.
    children = tree.root.children()
    rows = sorted(children, key=lambda colours: -children[colours].other_count)[:5]
    steps = [walks.step(0, 1, row, children.get(row)) for row in [*rows, "yybbb", "yyyyy"]]
    firmware = rigs.build_for_uno(tmp_path, FIRMWARE / "walk.c")
    figures = walks.check(tree, steps, lambda moves: rigs.run_on_uno(firmware, moves), 2)
    cycles, stack = map(max, zip(*figures, strict=True))
    flash, ram = rigs.sections(rigs.build_for_uno(tmp_path, FIRMWARE / "size.c"))
    assert flash <= 27_500 and ram + stack <= 256 and cycles <= 0.35 * 16e6


def test_original_fits_an_attiny85(tmp_path):
    rigs.write_header(tmp_path, "original", compact=True)
    firmware = rigs.build_for_uno(tmp_path, FIRMWARE / "size.c", compiler=rigs.TINY)
    assert rigs.sections(firmware)[0] <= 6500


@slow
def test_a_cortex_m0_plays_every_word(tmp_path):
    tree = sample("six letters")[1]
    rigs.write_header(tmp_path, tree, compact=True)
    output = rigs.run_on_microbit(rigs.build_for_microbit(tmp_path, FIRMWARE / "play_all.c"))
    assert sorted(output.splitlines()) == games_of(tree)


@slow
def test_a_mega_reads_the_compact_form_from_far_flash(tmp_path):
    tree = naive_tree(game_of(random_words(9, 9000, 8, "abcdefghijklmnopqrstuvwxyz")))
    rigs.write_header(tmp_path, tree, compact=True)
    assert "wordle_nodes_2" in (tmp_path / "wordle.h").read_text()
    firmware = rigs.build_for_uno(tmp_path, FIRMWARE / "walk.c", compiler=rigs.MEGA)
    steps = walks.games_at_once(tree, 6)
    walks.check(tree, steps, lambda moves: rigs.run_on_uno(firmware, moves, chip="atmega2560"), 2)


@slow
def test_a_table_with_no_solution_is_tried_again_with_another_seed(tmp_path, monkeypatch):
    outcomes, solve = [None, None], retrieval._solve
    monkeypatch.setattr(retrieval, "_solve", lambda *a: outcomes.pop() if outcomes else solve(*a))
    tree = sample("two letters")[1]
    check_on_host(tmp_path, tree, walks.every_move(tree.root))
    assert "WORDLE_SEED 0u" not in (tmp_path / "wordle.h").read_text()


def test_three_bangs_never_reach_the_flash(tmp_path):
    number = int.from_bytes(b"!!!")
    word = "".join(chr(ord("a") + number // 26**place % 26) for place in (4, 3, 2, 1, 0))
    tree = naive_tree(game_of([word, "abcde", "fghij", "klmno", "pqrst", "uvwxy", "zzzzz"]))
    assert b"!!!" in pack(tree, "table").data and b"!!!" not in export_binary(tree)
    rigs.write_header(tmp_path, tree)
    firmware = rigs.build_for_uno(tmp_path, FIRMWARE / "play_all.c", compiler=rigs.MEGA)
    call(tmp_path, "avr-objcopy", "-O", "binary", firmware, "flash")
    assert b"!!!" not in (tmp_path / "flash").read_bytes()
    assert sorted(rigs.run_on_uno(firmware, chip="atmega2560").splitlines()) == games_of(tree)


def test_a_mask_hides_bangs_inside_arrays_and_across_their_ends():
    chance = random.Random(1)
    for _ in range(50):
        arrays = [bytes(chance.choices(b'!! "#', k=chance.randint(1, 9))) for _ in range(3)]
        mask = choose_mask(arrays)
        chance.shuffle(arrays)
        assert b"!!!" not in b"!!" + masked(b"".join(arrays), mask) + b"!!"
