"""The decorators that compile functions, so compiler options and caching are decided once."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import config, event
from numba.extending import register_jitable

from ghosthouse.core.compiling import compiling_starts

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent.parent
_LAYERS_WITHOUT_KERNELS = {"app", "arena", "cli", "lessons", "render"}
OPTIONS: Any = {"forceinline": True, "error_model": "numpy", "no_cfunc_wrapper": True}
OPTIONS["_nrt"] = False  # No allocation, and so no counting of references, which is slow.
_numba_config: Any = config  # Its settings are created at import, out of a type checker's sight.
_numba: Any = numba

unsigned = cast(Callable[[Any], int], np.uint64)
"""Spares an index the test for counting from the end, and lets bounds checks see one below zero."""


def widened(number: int) -> int:
    """Make an integer 64 bits wide, so that a kernel is not compiled again for its narrow type."""
    return int(number)


def _widen(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return context.cast(builder, arguments[0], signature.args[0], signature.return_type)


_numba.extending.type_callable(widened)(lambda context: lambda number: _numba.int64)
_numba.extending.lower_builtin(widened, _numba.types.Integer)(_widen)


def kernel(function: Function) -> Function:
    """Let compiled code call `function`, which is then compiled into its caller.

    To Python it stays the plain function that it was, and works on a record's `view` as well.
    """
    register_jitable(**OPTIONS)(function)
    return function


def long_kernel(function: Function) -> Function:
    """As `kernel`, but it may allocate, and is not inlined: copies only slow the compiler."""
    register_jitable(**OPTIONS | {"forceinline": False, "_nrt": True})(function)
    return function


def entry_kernel(function: Function) -> Function:
    """Compile `function` for Python to call, on first use, and keep the result on disk.

    Compiled code checks no bounds: whoever calls this has validated the arguments.
    """
    if _numba_config.DISABLE_JIT:
        return function
    compiled = numba.njit(function, nogil=True, **OPTIONS | {"no_cfunc_wrapper": False})
    _enable_caching(compiled)
    return cast(Function, compiled)


def entry_variant(function: Function, name: str) -> Function:
    """An `entry_kernel` of its own for each use of one function.

    Numba keeps all that it compiles from a function in one index, which two processes can spoil.
    """
    twin = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    twin.__qualname__ = f"{function.__name__}_{name}"
    return entry_kernel(cast(Function, twin))


def fix_arguments(entry: Callable[..., object], *examples: object) -> None:
    """Compile an entry kernel for arguments like these, where a tuple stands for any entry kernel
    that takes the tuple's items and returns nothing.

    Left to itself, Numba compiles afresh for each kernel that is passed, and caches none of it.
    """
    if _numba_config.DISABLE_JIT:
        return

    def type_of(example: object) -> object:
        if isinstance(example, tuple):
            return _numba.types.FunctionType(_numba.types.none(*map(type_of, example)))
        return _numba.typeof(example)

    dispatcher: Any = entry
    dispatcher.compile(tuple(map(type_of, examples)))
    dispatcher.disable_compile()


class _CompileListener(event.Listener):
    def on_start(self, _: object) -> None:
        compiling_starts()

    def on_end(self, _: object) -> None:
        pass


event.register("numba:compile", _CompileListener())  # type: ignore[no-untyped-call]


def _enable_caching(compiled: Any) -> None:
    # Numba reads the folder only now, so other libraries' kernels keep their own.
    users_folder = _numba_config.CACHE_DIR
    _numba_config.CACHE_DIR = str(_cache_folder(users_folder))
    try:
        with suppress(RuntimeError):  # Nowhere to write: compile on every run.
            compiled.enable_caching()
    finally:
        _numba_config.CACHE_DIR = users_folder


@cache
def _cache_folder(users_folder: str) -> Path:
    """Name the folder after the sources and the bounds checks.

    Numba itself notices neither a change to a callee in another file nor NUMBA_BOUNDSCHECK.
    """
    digest = hashlib.sha256(b"checked" if _numba_config.BOUNDSCHECK else b"")
    for source in sorted(_PACKAGE.glob("**/*.py")):
        if source.relative_to(_PACKAGE).parts[0] not in _LAYERS_WITHOUT_KERNELS:
            digest.update(source.read_bytes())
    root = users_folder or platformdirs.user_cache_dir("ghosthouse", appauthor=False)
    return Path(root, f"kernels-{digest.hexdigest()[:16]}")
