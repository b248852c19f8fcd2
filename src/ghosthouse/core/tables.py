"""A record's link to a table whose size is known only when the program runs.

Kernels could take the table as an argument, but every function in between would then pass it on.
"""

import ctypes
from typing import Annotated, Any, cast

import numba
import numpy as np
from numpy.typing import NDArray

from ghosthouse.core.kernel import OPTIONS
from ghosthouse.core.records import Array, Record

_numba: Any = numba


class Table(Record):
    """Where some 16-bit integers are. Until it is linked, there are none."""

    address: Annotated[int, ctypes.c_int64]
    length: Annotated[int, ctypes.c_int64]


def link(table: Table, numbers: NDArray[np.int16]) -> None:
    """Whoever holds the record must keep `numbers` alive."""
    table.address, table.length = numbers.ctypes.data, numbers.size


def items(table: Table) -> Array[int]:
    """The table's numbers, for Python and kernels alike."""
    return cast(Array[int], (ctypes.c_int16 * int(table.length)).from_address(int(table.address)))


def _as_pointer(typing_context: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

    return _numba.types.CPointer(_numba.int16)(address), generate


_pointer_at = _numba.extending.intrinsic(_as_pointer)


def _compiled_items(table: Any) -> Any:
    return lambda table: _numba.carray(_pointer_at(table.address), table.length)


_numba.extending.overload(items, jit_options=OPTIONS, strict=False)(_compiled_items)
