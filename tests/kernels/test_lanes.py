"""The operators on lanes against numpy's, and the checks that bounds checking adds."""

import numpy as np
import pytest
from numba import njit

from treegen.kernels import lanes
from treegen.kernels.compiling import inner
from treegen.kernels.lanes import BLOCK


def every_operator(left, right):
    arithmetic = left + right, left - right, left * right, left & right, left | right, left ^ right
    comparisons = left == right, left != right, left > right, left >= right, left <= right
    return arithmetic + comparisons


def test_operators_agree_with_numpy():
    compiled = inner(every_operator)

    def apply(left, right, number, with_lanes, with_number):
        for index, result in enumerate(compiled(lanes.load(left, 0), lanes.load(right, 0))):
            lanes.store(with_lanes[index], 0, result)
        for index, result in enumerate(compiled(lanes.load(left, 0), number)):
            lanes.store(with_number[index], 0, result)

    # Small values make equal lanes common, and large ones show that lanes are unsigned and wrap.
    left, right = np.random.default_rng(0).choice(np.uint8([0, 1, 3, 128, 255]), (2, BLOCK))
    with_lanes, with_number = np.zeros((2, 11, BLOCK), np.uint8)
    njit(apply)(left, right, 3, with_lanes, with_number)
    assert with_lanes.tolist() == np.array(every_operator(left, right)).tolist()
    assert with_number.tolist() == np.array(every_operator(left, np.uint8(3))).tolist()


MISTAKES = """
import numpy as np

from treegen.kernels import lanes
from treegen.kernels.bits import read_shared
from treegen.kernels.compiling import kernel
from treegen.kernels.memo import Key, make_memo, remember

@kernel
def index(array, at):
    return array[at]

@kernel
def load(array, at):
    return lanes.largest(lanes.load(array, at))

@kernel
def store(array, at):
    lanes.store(array, at, lanes.load(array, 0))

@kernel
def shared(array, at):
    return read_shared(array, at)

@kernel
def memo(array, value):
    remember(array, Key(np.uint64(0), np.uint64(1), 0), 2, value, True)

for function, last in (index, 255), (load, 128), (store, 128), (shared, 255), (memo, 2**43 - 1):
    array = make_memo(256)[:256]  # there is memory past its end, so a missed check does no harm
    function(array, last)
    try:
        function(array, last + 1)
    except (IndexError, AssertionError):
        print(function.__name__, end=" ")
"""


@pytest.mark.parametrize(
    ("checking", "caught"), [("1", "index load store shared memo "), ("0", "")]
)
def test_mistakes_are_caught_only_with_bounds_checking(run, tmp_path, checking, caught):
    (tmp_path / "mistakes.py").write_text(MISTAKES)
    env = {"NUMBA_BOUNDSCHECK": checking, "NUMBA_CACHE_DIR": str(tmp_path)}
    assert run("mistakes", env=env).stdout == caught
