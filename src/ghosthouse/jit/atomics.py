"""Counters that threads share. Whoever reads one sees all that was written before its value."""

import os
import threading
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numpy.typing import NDArray

from ghosthouse.jit.compiler import Function
from ghosthouse.jit.intrinsics import lowered_by

Counters = NDArray[np.int64]

_lock = threading.Lock()  # Only for kernels that run interpreted.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def _on_a_counter(instruction: Any, result_type: Any) -> Callable[[Function], Function]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        numbers = zip(arguments[1:], signature.args[1:], strict=True)
        index, *operand = (context.cast(builder, *number, types.int64) for number in numbers)
        return instruction(builder, builder.gep(array.data, [index]), *operand)

    return lowered_by(generate, result_type)


def _changing(operation: str) -> Callable[[Function], Function]:
    return _on_a_counter(
        lambda builder, counter, operand: builder.atomic_rmw(
            operation, counter, operand, "seq_cst"
        ),
        lambda counters, index, operand: types.int64,
    )


@_on_a_counter(
    lambda builder, counter: builder.load_atomic(counter, "seq_cst", align=8),
    lambda counters, index: types.int64,
)
def read(counters: Counters, index: int) -> int:
    with _lock:
        return int(counters[index])


@_changing("add")
def add(counters: Counters, index: int, amount: int) -> int:
    """Add to a counter, and return what it held before."""
    with _lock:
        counters[index] += amount
        return int(counters[index] - amount)


@_changing("xchg")
def put(counters: Counters, index: int, value: int) -> int:
    """Set a counter, and return what it held before."""
    with _lock:
        before, counters[index] = int(counters[index]), value
        return before
