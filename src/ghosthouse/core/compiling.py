"""Hearing that a kernel has to be compiled, without the cost of importing Numba to listen."""

from collections.abc import Callable

_listeners: list[Callable[[], None]] = []


def on_first_compile(announce: Callable[[], None]) -> None:
    """Call `announce` when a kernel first has to be compiled because the cache lacks it."""
    _listeners.append(announce)


def compiling_starts() -> None:
    while _listeners:
        _listeners.pop()()
