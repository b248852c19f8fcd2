"""Counters that threads share.

Whoever reads a counter also sees all that was written before that value was put in it.
"""

import os
import threading
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

Counters = NDArray[np.int64]

_ORDERING, _BYTES = "seq_cst", 8
_numba: Any = numba
_lock = threading.Lock()  # Only for runs with compiling switched off.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def read(counters: Counters, index: int) -> int:
    with _lock:
        return int(counters[index])


def add(counters: Counters, index: int, amount: int) -> int:
    """Return what the counter held before."""
    with _lock:
        counters[index] += amount
        return int(counters[index]) - amount


def put(counters: Counters, index: int, value: int) -> int:
    """Return what the counter held before."""
    with _lock:
        before, counters[index] = int(counters[index]), value
        return before


def _compile_as(function: Any, operation: str | None) -> None:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        index, *operand = (
            context.cast(builder, value, kind, _numba.int64)
            for value, kind in zip(arguments[1:], signature.args[1:], strict=True)
        )
        counter = builder.gep(array.data, [index])
        if operation is None:
            return builder.load_atomic(counter, _ORDERING, _BYTES)
        return builder.atomic_rmw(operation, counter, *operand, _ORDERING)

    numbers = _numba.types.VarArg(_numba.types.Integer)
    _numba.extending.lower_builtin(function, _numba.types.Array, numbers)(generate)


_numba.extending.type_callable(read)(lambda context: lambda counters, index: _numba.int64)
_compile_as(read, None)
for _function, _operation in ((add, "add"), (put, "xchg")):
    _numba.extending.type_callable(_function)(
        lambda context: lambda counters, index, operand: _numba.int64
    )
    _compile_as(_function, _operation)
