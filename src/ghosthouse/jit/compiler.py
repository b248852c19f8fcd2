"""The decorators that compile functions, so compiler options and caching are decided once."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event
from numba.extending import overload, register_jitable

from ghosthouse.base.lazy import compiling_starts
from ghosthouse.jit.records import Record

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent.parent
_LAYERS_WITHOUT_KERNELS = {"app", "arena", "cli", "desktop", "lessons", "processes", "render"}
OPTIONS: Any = {"forceinline": True, "error_model": "numpy", "no_cfunc_wrapper": True}
OPTIONS["_nrt"] = False  # No allocation, and so no counting of references, which is slow.
_numba: Any = numba  # Its settings are created at import, out of a type checker's sight.
_implementations: dict[object, dict[object, Callable[..., Any]]] = {}


def kernel(function: Function) -> Function:
    """Let compiled code call `function`, which is then compiled into its caller.

    To Python it stays the plain function that it was, and works on a record's `view` as well.
    """
    register_jitable(**OPTIONS)(function)
    return function


def long_kernel(function: Function) -> Function:
    """Make a kernel that may allocate, and is not inlined: big copies only slow the compiler."""
    register_jitable(**OPTIONS | {"forceinline": False, "_nrt": True})(function)
    return function


def entry_kernel(function: Function) -> Function:
    """Compile `function` for Python to call, on first use, and keep the result on disk.

    Compiled code checks no bounds: whoever calls this has validated the arguments.
    """
    if _numba.config.DISABLE_JIT:
        return function
    compiled = numba.njit(function, nogil=True, **OPTIONS | {"no_cfunc_wrapper": False})
    _enable_caching(compiled)
    return cast(Function, compiled)


def entry_variant(function: Function, name: str) -> Function:
    """Make a separate `entry_kernel` from a function that is compiled for several uses.

    Numba keeps all that it compiles from a function in one index, which two processes can spoil.
    """
    twin = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    twin.__qualname__ = f"{function.__name__}_{name}"
    return entry_kernel(cast(Function, twin))


def generic_kernel(declaration: Function) -> Function:
    """Declare a kernel whose body depends on the record that it gets first, or an array of them.

    `implement` supplies the bodies. Compiled code picks one when it is compiled, at no cost later.
    """
    bodies: dict[object, Callable[..., Any]] = {}

    @wraps(declaration)
    def generic(first: Any, *rest: object) -> Any:
        return (bodies.get(type(first)) or bodies[first.dtype])(first, *rest)

    def choose_body(first: Any, *rest: object) -> Callable[..., Any]:
        return bodies[first.dtype if isinstance(first, numba.types.Array) else first]

    _implementations[generic] = bodies
    overload(generic, jit_options=OPTIONS, strict=False)(choose_body)
    return cast(Function, generic)


def implement(generic: Callable[..., Any], record: type[Record], body: Callable[..., Any]) -> None:
    """Give a `generic_kernel` its body for one kind of record."""
    bodies = _implementations[generic]
    bodies[record.ctype] = bodies[record.dtype] = bodies[_numba.from_dtype(record.dtype)] = body


class _CompileListener(event.Listener):
    def on_start(self, _: object) -> None:
        compiling_starts()

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _CompileListener())  # type: ignore[no-untyped-call]


def _enable_caching(compiled: Any) -> None:
    # Numba reads the folder only now, so other libraries' kernels keep their own.
    users_folder = _numba.config.CACHE_DIR
    _numba.config.CACHE_DIR = str(_cache_folder(users_folder))
    try:
        with suppress(RuntimeError):  # Nowhere to write: compile on every run.
            compiled.enable_caching()
    finally:
        _numba.config.CACHE_DIR = users_folder


@cache
def _cache_folder(users_folder: str) -> Path:
    """Name the folder after the sources and the bounds checks.

    Numba itself notices neither a change to a callee in another file nor NUMBA_BOUNDSCHECK.
    """
    digest = hashlib.sha256(b"checked" if _numba.config.BOUNDSCHECK else b"")
    for source in sorted(_PACKAGE.glob("**/*.py")):
        if source.relative_to(_PACKAGE).parts[0] not in _LAYERS_WITHOUT_KERNELS:
            digest.update(source.read_bytes())
    root = users_folder or platformdirs.user_cache_dir("ghosthouse", appauthor=False)
    return Path(root, f"kernels-{digest.hexdigest()[:16]}")
