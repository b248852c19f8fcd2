"""Counters that threads share. Whoever reads one sees all that was written before its value."""

import os
import threading

import numpy as np
from numpy.typing import NDArray

Counters = NDArray[np.int64]

_lock = threading.Lock()  # Only for kernels that run interpreted.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def read(counters: Counters, index: int) -> int:
    with _lock:
        return int(counters[index])


def add(counters: Counters, index: int, amount: int) -> int:
    """Add to a counter, and return what it held before."""
    with _lock:
        counters[index] += amount
        return int(counters[index] - amount)


def put(counters: Counters, index: int, value: int) -> int:
    """Set a counter, and return what it held before."""
    with _lock:
        before, counters[index] = int(counters[index]), value
        return before
