"""Operations that are written twice, in Python and for the compiler, against NumPy and strings."""

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ghosthouse.jit import atomics, bit_count, lowest_bit, pick, put_row

TABLE = np.arange(12, dtype=np.float32).reshape(4, 3)


def ask_of_bits(number):
    return bit_count(number), lowest_bit(number), pick(number % 3 == 0, -number, 7)


def write_row(out, at, row):
    put_row(out, at, TABLE, row)


def count(counters):
    return atomics.add(counters, 1, -5), atomics.put(counters, 1, 9), atomics.read(counters, 1)


def both(function):
    return pytest.mark.parametrize("run", [function, numba.njit(function)], ids=["plain", "jit"])


@both(ask_of_bits)
@given(st.integers(1, 2**63 - 1))
def test_bits(run, number):
    digits = f"{number:b}"
    zeros = len(digits) - len(digits.rstrip("0"))
    assert run(number) == (digits.count("1"), zeros, 7 if number % 3 else -number)


@both(write_row)
def test_a_row_is_written_whole_and_within_bounds(run):
    out = np.zeros(5, np.float32)
    run(out, 2, 3)
    assert out.tolist() == [0, 0, 9, 10, 11]
    for at, row in ((3, 0), (0, 4)):
        with pytest.raises(IndexError):
            run(out, at, row)


@both(count)
def test_counters(run):
    counters = np.array([1, 2, 3], np.int64)
    assert (run(counters), counters.tolist()) == ((2, -3, 9), [1, 9, 3])
