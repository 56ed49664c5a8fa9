"""The matrix and the scan against the plain feedback rule, and the code for each processor."""

import platform
import random
from collections import Counter
from dataclasses import replace

import llvmlite.binding as llvm
import numpy as np
import pytest
from llvmlite import ir

from tests.solver.cases import Case, search_for
from tests.support import random_words
from treegen import load_game
from treegen.game.rules import feedback
from treegen.kernels.blocks import BLOCK
from treegen.kernels.compiling import kernel
from treegen.kernels.scan import credit_candidates, scan
from treegen.kernels.sheets import narrow_sheet, start_sheet
from treegen.kernels.shuffles import one_hot_bytes


@kernel
def scan_from_the_start(state, position, floor, best_only):
    start_sheet(state, position)
    return scan(state, position, floor, best_only)


@kernel
def credited_scan(state, position, floor, best_only):
    start_sheet(state, position)
    best = scan(state, position, floor, best_only)
    return max(best, credit_candidates(state, position, best if best_only else floor))


@kernel
def scan_of_a_copy(state, position, legal):
    start_sheet(state, position)
    for column in range(len(legal)):
        state.scratch.legal[1, column] = legal[column]
    narrow_sheet(state, position, 0)
    scan(state, position, 0, False)


@pytest.fixture(scope="module", params=[(5, "abcdefg", 1), (8, "abcdefgh", 2)], ids=str)
def game(request):
    """A solver with labels of one byte or of two, and each guess's pattern for each word."""
    length, alphabet, label_bytes = request.param
    words = random_words(7, 400, length, alphabet)
    solver = Case(load_game(words, words), None, []).solver()
    assert solver.labels.itemsize == label_bytes
    patterns = [[feedback(guess, word) for word in solver.words] for guess in solver.guesses]
    return solver, np.array(patterns)


def test_labels_number_the_buckets_from_the_largest(game):
    solver, patterns = game
    for column, row in enumerate(patterns.tolist()):
        labels = solver.labels[:, column].tolist()
        sizes = [size for _, size in sorted(Counter(labels).items())]
        assert len(set(zip(labels, row, strict=True))) == len(set(row)) == max(labels) + 1
        assert sizes == sorted(sizes, reverse=True)
        assert len(sizes) <= solver.matrix.label_counts[column // BLOCK]
    assert not solver.labels[:, len(patterns) :].any()


@pytest.mark.parametrize("size", [5, 14, 15, 40, 130, 400])
def test_a_scan_is_exact_from_its_floor_up(game, size):
    """Below the floor a count may be overstated, which later scans take as a ceiling."""
    solver, patterns = game
    position = solver.position(random.Random(size).sample(solver.words, size))
    true = np.array([len(set(row)) for row in patterns[:, position.words].tolist()])
    search = search_for(solver, position)
    for floor in 0, *np.quantile(true, [0.3, 0.9, 1]).astype(int).tolist(), int(true.max()) + 1:
        for best_only in True, False:
            best = scan_from_the_start(search.state, search.enter(position), floor, best_only)
            assert best == max(floor, true.max())
            ceilings = search.state.scratch.ceilings[1].repeat(BLOCK)[: len(true)]
            assert (ceilings >= true).all()
        scanned = search.state.scratch.untried[1].repeat(BLOCK)[: len(true)] > 0
        gains = search.state.scratch.gains[1, : len(true)]
        assert scanned[true > floor].all()
        assert np.where(true >= floor, gains == true, (true <= gains) & (gains < floor))[
            scanned
        ].all()


@pytest.mark.slow
def test_a_copied_block_is_counted_in_full_whichever_blocks_its_guesses_came_from():
    solver = Case(load_game("original"), None, []).solver()
    legal = np.arange(len(solver.guesses)) % 7 == 0
    search = search_for(solver, solver.start)
    scan_of_a_copy(search.state, search.enter(solver.start), legal)
    true = solver.labels[:, np.flatnonzero(legal)].max(axis=0) + 1
    assert search.state.scratch.gains[1, : len(true)].tolist() == true.tolist()


@pytest.mark.parametrize("size", [3, 12, 40, 130, 400])
@pytest.mark.parametrize("steepness", [0.5, 3])
def test_a_scan_by_weight_is_exact_above_its_floor(size, steepness):
    rng, words = random.Random(size), random_words(7, 400, 5, "abcdefg")
    weights = {word: 1 + int(10_000 * rng.random() ** (4 * steepness)) for word in words}
    game = load_game(words, words)
    game = replace(
        game, answers=replace(game.answers, weights=tuple(map(weights.get, game.answers.words)))
    )
    solver = Case(game, None, []).solver()
    left = sorted(rng.sample(words, size), key=weights.get)
    true = np.array(
        [
            sum({feedback(guess, word): weights[word] for word in left}.values())
            + (weights[guess] if guess in left else 0)
            for guess in solver.guesses
        ]
    )
    position = solver.position(left)
    search = search_for(solver, position)
    scratch = search.state.scratch
    for floor in 0, *np.quantile(true, [0.3, 0.9, 0.99, 1]).astype(int).tolist():
        for best_only in True, False:
            entered = search.enter(position, search.state.weights)
            best = credited_scan(search.state, entered, floor, best_only)
            assert best == max(floor, true.max()) or (best_only and best >= entered.weight)
        gains = scratch.gains[1, : len(true)] * (scratch.untried[1].repeat(BLOCK) > 0)[: len(true)]
        assert ((gains == true) | ((gains == 0) & (true <= floor))).all()
        assert (scratch.ceilings[1].repeat(BLOCK)[: len(true)] >= true).all()


AVX512 = "+avx2,+avx512f,+avx512bw"
ONE_HOT = """
import numpy as np

from treegen.kernels import lanes
from treegen.kernels.compiling import kernel

@kernel
def one_hot(places, low, high):
    for start in range(0, len(places), 32):
        bits = lanes.one_hot(lanes.load_strip(places, start))
        lanes.store(low, start, bits[0])
        lanes.store(high, start, bits[1])

for places in np.arange(256, dtype=np.uint8), np.arange(512, dtype=np.uint16):
    low, high = np.empty((2, len(places)), np.int64)
    one_hot(places, low, high)
    print((low + 256 * high).tolist() == [(1 << place) & 0xFFFF for place in places.tolist()])
"""


def runs_here(features):
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return not features or (is_x86 and llvm.get_host_cpu_features()[features.split("+")[-1]])


@pytest.mark.slow
@pytest.mark.parametrize("features", [*filter(runs_here, ["", "+avx2", AVX512])])
def test_every_processor_turns_labels_into_the_same_bits(run, tmp_path, features):
    (tmp_path / "one_hot.py").write_text(ONE_HOT)
    env = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": features}
    assert run("one_hot", env={**env, "NUMBA_CACHE_DIR": str(tmp_path)}).stdout == "True\nTrue\n"


@pytest.mark.parametrize(
    ("processor", "instruction", "count"),
    [
        (("arm64-apple-darwin", "apple-m1", ""), "neon.tbl1", 2 * 64 // 16),
        (("x86_64-unknown-linux-gnu", "generic", AVX512), "avx2.pshuf.b", 2 * 64 // 32),
    ],
)
def test_a_processor_that_may_not_be_at_hand_gets_table_look_ups(processor, instruction, count):
    vector = ir.VectorType(ir.IntType(8), 64)
    function = ir.Function(ir.Module(), ir.FunctionType(vector, [vector]), "one_hot")
    builder = ir.IRBuilder(function.append_basic_block())
    builder.ret(builder.xor(*one_hot_bytes(builder, function.args[0], processor)))
    llvm.parse_assembly(str(function.module)).verify()
    assert str(function).count(instruction) == count
