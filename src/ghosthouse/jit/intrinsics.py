"""Small operations that Numba lacks or compiles badly, each written in Python and in LLVM.

The LLVM half leans on Numba's code generator, which is why pyproject.toml caps Numba's version.
"""

import sys
import time
from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from numba import extending
from numba.core import cgutils
from numpy.typing import NDArray

from ghosthouse.jit.compiler import OPTIONS, Function
from ghosthouse.jit.records import Array, Record

_types: Any = numba.types
_cgutils: Any = cgutils

unsigned = cast(Callable[[Any], int], np.uint64)
"""Marks an index as not negative, which spares it the test for counting from the end."""


def lowered_by(generate: Any, result_type: Any) -> Callable[[Function], Function]:
    """Have `generate` write the LLVM for calls of a function. `result_type` types those calls."""

    def register(function: Function) -> Function:
        api: Any = extending
        api.type_callable(function)(lambda context: result_type)
        api.lower_builtin(function, _types.VarArg(_types.Any))(generate)
        return function

    return register


def _on_one_word(instruction: Any) -> Callable[[Function], Function]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = context.cast(builder, *arguments, *signature.args, _types.int64)
        return instruction(builder, word)

    return lowered_by(generate, lambda number: _types.int64)


@_on_one_word(lambda builder, word: word)
def widened(number: int) -> int:
    """Make an integer 64 bits wide, so that a kernel is not compiled again for its narrow type."""
    return int(number)


@_on_one_word(lambda builder, word: builder.ctpop(word))
def bit_count(number: int) -> int:
    """Count the bits that are set in a number that is not negative."""
    return int(number).bit_count()


@_on_one_word(lambda builder, word: builder.cttz(word, _cgutils.true_bit))
def lowest_bit(number: int) -> int:
    """Find the place of the lowest bit that is set in a number above zero."""
    return (int(number) & -int(number)).bit_length() - 1


def _select(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kinds = (_types.boolean, _types.int64, _types.int64)
    casts = zip(arguments, signature.args, kinds, strict=True)
    result = builder.select(*(context.cast(builder, *cast) for cast in casts))
    result.set_metadata("unpredictable", builder.module.add_metadata([]))
    return result


@lowered_by(_select, lambda condition, if_so, if_not: _types.int64)
def pick(condition: bool, if_so: int, if_not: int) -> int:
    """Choose between two numbers without a jump, for a condition that the processor can't guess."""
    return int(if_so if condition else if_not)


def _copy_row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    out_type, at_type, table_type, row_type = signature.args
    out = context.make_array(out_type)(context, builder, arguments[0])
    table = context.make_array(table_type)(context, builder, arguments[2])
    at = context.cast(builder, arguments[1], at_type, _types.intp)
    row = context.cast(builder, arguments[3], row_type, _types.intp)
    rows, width = _cgutils.unpack_tuple(builder, table.shape)
    if context.enable_boundscheck:
        (length,) = _cgutils.unpack_tuple(builder, out.shape)
        last = builder.add(at, builder.sub(width, width.type(1)))
        for index, size in ((at, length), (last, length), (row, rows)):
            _cgutils.do_boundscheck(context, builder, index, size)
    source = builder.gep(table.data, [builder.mul(row, width)])
    _cgutils.raw_memcpy(builder, builder.gep(out.data, [at]), source, width, table.itemsize)
    return context.get_dummy_value()


def _type_of_put_row(out: Any, at: Any, table: Any, row: Any) -> Any:
    is_alike = out.dtype == table.dtype and out.layout == table.layout == "C"
    return _types.none if is_alike else None


@lowered_by(_copy_row, _type_of_put_row)
def put_row(out: NDArray[Any] | Array[int], at: int, table: NDArray[Any], row: int) -> None:
    """Copy a row of a table into `out` at once, from `at` on. Both must be of one type."""
    for column, item in enumerate(table[row]):
        out[at + column] = item


def _load_two_bytes(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    record, offset = arguments
    pair = _cgutils.pointer_add(
        builder, record, offset, context.get_value_type(_types.uint16).as_pointer()
    )
    return context.cast(builder, builder.load(pair, align=1), _types.uint16, _types.int64)


@lowered_by(_load_two_bytes, lambda record, offset: _types.int64)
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
    """Read Python's performance counter. Compiled code calls the C function behind it."""
    return time.perf_counter_ns()


@extending.overload(nanoseconds, jit_options=OPTIONS | {"_nrt": True}, strict=False)
def _compiled_nanoseconds() -> Any:
    if sys.version_info < (3, 13):
        read = _types.ExternalFunction("_PyTime_GetPerfCounter", _types.int64())
        return lambda: read()  # noqa: PLW0108
    read_into = _types.ExternalFunction("PyTime_PerfCounterRaw", _types.intc(_types.voidptr))

    def read_raw() -> int:
        result = np.empty(1, np.int64)
        read_into(result.ctypes)
        return int(result[0])

    return read_raw
