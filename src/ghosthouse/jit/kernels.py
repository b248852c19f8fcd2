"""Marking plain functions as kernels. Nothing is compiled here, and the compiler is not loaded."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, NamedTuple, TypeVar, cast

from ghosthouse.jit.records import Record
from ghosthouse.jit.views import array_type

Function = TypeVar("Function", bound=Callable[..., Any])


class Kernel(NamedTuple):
    """How to compile calls of a function."""

    is_long: bool = False
    bodies: dict[type[Record], Callable[..., Any]] | None = None
    """If it is generic: what to call in its place, for each kind of record."""


KERNELS: dict[Callable[..., Any], Kernel] = {}
_watchers: list[Callable[[Callable[..., Any]], None]] = []
_python_bodies: dict[object, dict[object, Callable[..., Any]]] = {}


def kernel(function: Function) -> Function:
    """Let compiled code call `function`, which is then compiled into its caller.

    To Python it stays the plain function that it was, and works on a record's `view` as well.
    """
    return _declare(function, Kernel())


def long_kernel(function: Function) -> Function:
    """Make a kernel that may allocate, and is not inlined: big copies only slow the compiler."""
    return _declare(function, Kernel(is_long=True))


def generic_kernel(declaration: Function) -> Function:
    """Declare a kernel whose body depends on the record that it gets first, or an array of them.

    `implement` supplies the bodies. Compiled code picks one when it is compiled, at no cost later.
    """
    bodies: dict[object, Callable[..., Any]] = {}

    @wraps(declaration)
    def generic(first: Any, *rest: object) -> Any:
        return (bodies.get(type(first)) or bodies[first.dtype])(first, *rest)

    _python_bodies[generic] = bodies
    return cast(Function, _declare(generic, Kernel(bodies={})))


def implement(generic: Callable[..., Any], record: type[Record], body: Callable[..., Any]) -> None:
    """Give a `generic_kernel` its body for one kind of record. That may be an entry kernel."""
    cast(dict[object, object], KERNELS[generic].bodies)[record] = body
    on_views = plain_function(body)
    _python_bodies[generic] |= {record.dtype: body, record.ctype: on_views}
    _python_bodies[generic][array_type(record.dtype, 1)] = on_views


def is_entry(function: object) -> bool:
    return isinstance(function, partial)


def plain_function(function: Any) -> Any:
    """Find the function that an entry kernel was made of. Anything else is returned as it is."""
    return function.function if is_entry(function) else function


def for_every_kernel(watcher: Callable[[Callable[..., Any]], None]) -> None:
    """Call `watcher` with each kernel that has been declared, and each that will be."""
    _watchers.append(watcher)
    for function in list(KERNELS):
        watcher(function)


def _declare(function: Function, how: Kernel) -> Function:
    KERNELS[function] = how
    for watcher in _watchers:
        watcher(function)
    return function
