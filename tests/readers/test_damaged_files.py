"""A quick sample of tests/benchmarks/fuzzing.py."""

import pytest

from tests.benchmarks.fuzzing import READERS, is_read


@pytest.mark.parametrize(
    "reader",
    [pytest.param(each, marks=[pytest.mark.slow] * (each == "certificate")) for each in READERS],
)
def test_a_damaged_file_gives_a_result_or_a_message(reader, tmp_path):
    assert False in [is_read(reader, seed, tmp_path) for seed in range(30)]
