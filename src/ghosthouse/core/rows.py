"""Copying a table's row at once, which Numba does an item at a time."""

from typing import Any

import numba
from numpy.typing import NDArray

from ghosthouse.core.records import Array

_numba: Any = numba
_tools = _numba.core.cgutils


def put_row(out: NDArray[Any] | Array[int], at: int, table: NDArray[Any], row: int) -> None:
    """Write a row of a constant table into `out`, from `at` on. Both are of one type."""
    for column, item in enumerate(table[row]):
        out[at + column] = item


def _generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    out_type, at_type, table_type, row_type = signature.args
    out = context.make_array(out_type)(context, builder, arguments[0])
    table = context.make_array(table_type)(context, builder, arguments[2])
    at = context.cast(builder, arguments[1], at_type, _numba.intp)
    row = context.cast(builder, arguments[3], row_type, _numba.intp)
    rows, width = _tools.unpack_tuple(builder, table.shape)
    if context.enable_boundscheck:
        (length,) = _tools.unpack_tuple(builder, out.shape)
        last = builder.add(at, builder.sub(width, width.type(1)))
        for index, size in ((at, length), (last, length), (row, rows)):
            _tools.do_boundscheck(context, builder, index, size)
    source = builder.gep(table.data, [builder.mul(row, width)])
    _tools.raw_memcpy(builder, builder.gep(out.data, [at]), source, width, table.itemsize)
    return context.get_dummy_value()


def _result_type(out: Any, at: Any, table: Any, row: Any) -> Any:
    is_alike = out.dtype == table.dtype and out.layout == table.layout == "C"
    return _numba.types.none if is_alike else None


_numba.extending.type_callable(put_row)(lambda context: _result_type)
_numba.extending.lower_builtin(put_row, *[_numba.types.Array, _numba.types.Integer] * 2)(_generate)
