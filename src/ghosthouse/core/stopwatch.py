"""A clock that kernels can read."""

import sys
import time
from typing import Any

import numba
import numpy as np

from ghosthouse.core.kernel import OPTIONS

_numba: Any = numba
_types = _numba.types


def nanoseconds() -> int:
    """Python's performance counter. Compiled code calls the C function behind it."""
    return time.perf_counter_ns()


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


_numba.extending.overload(nanoseconds, jit_options=OPTIONS | {"_nrt": True}, strict=False)(
    _compiled_nanoseconds
)
