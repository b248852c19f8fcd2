"""Arrays as an interpreted kernel sees them. It is fifty times as fast on these as on NumPy's."""

import ctypes
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ghosthouse.jit.records import declaration_of


def as_views(arguments: Iterable[object]) -> list[object]:
    """Put a view in the place of each array of one dimension."""
    return [
        _as_view(each) if isinstance(each, np.ndarray) and each.ndim == 1 else each
        for each in arguments
    ]


@cache
def array_type(dtype: np.dtype[Any], length: int) -> Any:
    """Make the ctypes array that stands for a NumPy one."""
    if not dtype.names:
        return np.ctypeslib.as_ctypes_type(dtype) * length

    class Records(declaration_of(dtype).ctype * length):  # type: ignore[misc]
        def copy(self) -> Any:
            return Records.from_buffer_copy(self)

        def __getitem__(self, index: int | slice) -> Any:
            if not isinstance(index, slice):
                return ctypes.Array.__getitem__(self, index)
            part = range(length)[index]
            return array_type(dtype, len(part)).from_buffer(self, part.start * dtype.itemsize)

    return Records


def _as_view(array: NDArray[Any]) -> object:
    if array.dtype.names:
        return array_type(array.dtype, len(array)).from_buffer(array.view(np.uint8))
    return array.data
