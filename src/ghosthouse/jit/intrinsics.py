"""Small operations that Numba lacks or compiles badly. `native/lowering.py` has their LLVM."""

import ctypes
import sys
import time
from typing import Any

from numpy.typing import NDArray

from ghosthouse.jit.records import Array, Record


def unsigned(index: int) -> int:
    """Mark an index as not negative, which spares it the test for counting from the end."""
    return int(index)


def widened(number: int) -> int:
    """Make an integer 64 bits wide, so that a kernel is not compiled again for its narrow type."""
    return int(number)


def bit_count(number: int) -> int:
    """Count the bits that are set in a number that is not negative."""
    return int(number).bit_count()


def lowest_bit(number: int) -> int:
    """Find the place of the lowest bit that is set in a number above zero."""
    return (int(number) & -int(number)).bit_length() - 1


def pick(condition: bool, if_so: int, if_not: int) -> int:
    """Choose between two numbers without a jump, for a condition that the processor can't guess."""
    return int(if_so if condition else if_not)


def put_row(out: NDArray[Any] | Array[int], at: int, table: NDArray[Any], row: int) -> None:
    """Copy a row of a table into `out` at once, from `at` on. Both must be of one type."""
    for column, item in enumerate(table[row]):
        out[at + column] = item


def copy_record(source: Any, target: Any) -> None:
    """Copy a large record. For `=`, Numba writes an instruction for every byte."""
    if isinstance(source, ctypes.Structure):
        ctypes.pointer(target)[0] = source
    else:
        for name in source.dtype.names:
            target[name] = source[name]


def two_bytes_at(record: Any, offset: int) -> int:
    """Read two neighbouring one-byte fields of a record with a single load."""
    return int.from_bytes(bytes(record)[offset : offset + 2], sys.byteorder)


def offset_of_pair(record: type[Record], first: str, second: str) -> int:
    """Find two one-byte fields for `two_bytes_at`, and insist that they are neighbours."""
    offset: int = getattr(record.ctype, first).offset
    if getattr(record.ctype, second).offset != offset + 1:
        raise TypeError(f"{second} must directly follow {first} in {record.__name__}.")
    return offset


def nanoseconds() -> int:
    """Read Python's performance counter."""
    return time.perf_counter_ns()
