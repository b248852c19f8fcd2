"""The one door to the compiler. No other package imports Numba.

A **kernel** is a plain Python function that can also be compiled, and a **record** is the
fixed-size data that it works on. docs/architecture.md says how to write both.
"""

from ghosthouse.jit.compiler import (
    entry_kernel,
    entry_variant,
    generic_kernel,
    implement,
    kernel,
    long_kernel,
)
from ghosthouse.jit.intrinsics import (
    bit_count,
    lowest_bit,
    nanoseconds,
    offset_of_pair,
    pick,
    put_row,
    two_bytes_at,
    unsigned,
    widened,
)
from ghosthouse.jit.pointers import Link, address_of, call_at, follow, link
from ghosthouse.jit.records import (
    Array,
    Byte,
    Count,
    Flag,
    Int,
    Long,
    Record,
    RecordArray,
    Short,
    new_records,
    view,
)

__all__ = [
    "Array", "Byte", "Count", "Flag", "Int", "Link", "Long", "Record", "RecordArray", "Short",
    "address_of", "bit_count", "call_at", "entry_kernel", "entry_variant", "follow",
    "generic_kernel", "implement", "kernel", "link", "long_kernel", "lowest_bit", "nanoseconds",
    "new_records", "offset_of_pair", "pick", "put_row", "two_bytes_at", "unsigned", "view",
    "widened",
]  # fmt: skip
