"""A record's link to a table whose size is known only when the program runs.

Kernels could take the table as an argument, but every function in between would then pass it on.
"""

import ctypes
from typing import Annotated, Any

import numba
import numpy as np
from numpy.typing import NDArray

from ghosthouse.core.kernel import OPTIONS, widened
from ghosthouse.core.records import Record

_numba: Any = numba


class Table(Record):
    """Where some 16-bit integers are. Until it is linked, there are none."""

    address: Annotated[int, ctypes.c_int64]
    length: Annotated[int, ctypes.c_int64]


def link(table: Table, numbers: NDArray[np.int16]) -> None:
    """Whoever holds the record must keep `numbers` alive."""
    table.address, table.length = numbers.ctypes.data, numbers.size


def look_up(table: Table, index: int) -> int:
    """One of the table's numbers, for Python and kernels alike."""
    numbers = (ctypes.c_int16 * int(table.length)).from_address(int(table.address))
    return int(numbers[index])


def _as_pointer(typing_context: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

    return _numba.types.CPointer(_numba.int16)(address), generate


_pointer_at = _numba.extending.intrinsic(_as_pointer)


def _compiled_look_up(table: Any, index: Any) -> Any:
    checks_bounds = bool(_numba.config.BOUNDSCHECK)

    def read(table: Table, index: int) -> int:
        if checks_bounds and index >= table.length:
            raise IndexError("index is out of bounds")
        return widened(_pointer_at(table.address)[index])

    return read


_numba.extending.overload(look_up, jit_options=OPTIONS, strict=False)(_compiled_look_up)
