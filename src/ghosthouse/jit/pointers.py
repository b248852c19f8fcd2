"""Links by address, from a record to other records and to compiled functions.

With them one compiled loop serves games on different mazes, against any bot. A link does not keep
its target alive: whoever holds the record must do that.
"""

import ctypes
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

import numba
import numpy as np

from ghosthouse.jit.compiler import kernel
from ghosthouse.jit.intrinsics import lowered_by
from ghosthouse.jit.records import Long, Record, RecordArray

_numba: Any = numba
_functions: WeakValueDictionary[int, Callable[..., None]] = WeakValueDictionary()
"""By address, for interpreted callers. An entry goes when its function does."""
_addresses: WeakKeyDictionary[Callable[..., None], int] = WeakKeyDictionary()
"""Numba takes longer to look one up than a short game takes to play."""


class Link(Record):
    """A field that points at an array."""

    address: Long
    length: Long


@kernel
def link(source: Link, array: RecordArray) -> None:
    """Point a link at an array."""
    source.address, source.length = array.ctypes.data, array.size


def _build_array(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    # Numba's own `carray` is not allowed in code that counts no references.
    source, kind = signature.args[0], signature.return_type
    address, length = (
        context.get_getattr(source, name)(context, builder, source, arguments[0], name)
        for name in Link.__annotations__
    )
    array = context.make_array(kind)(context, builder)
    size = length.type(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
    data = builder.inttoptr(address, array.data.type)
    context.populate_array(
        array, data=data, shape=[length], strides=[size], itemsize=size, meminfo=None
    )
    return array._getvalue()


@lowered_by(_build_array, lambda source, dtype: _numba.types.Array(dtype.dtype, 1, "C"))
def follow(source: Link, dtype: np.dtype[Any]) -> RecordArray:
    """Get the array that a link points at."""
    raw: Any = ctypes.c_char * (int(source.length) * dtype.itemsize)
    return np.frombuffer(raw.from_address(int(source.address)), dtype)


def address_of(entry: Callable[..., None], first: RecordArray, second: RecordArray) -> int:
    """Compile an entry kernel for two arrays like these, and return its address for `call_at`.

    A kernel has one address, so it must always be given arrays of the same kinds.
    """
    if entry in _addresses:
        return _addresses[entry]
    address = id(entry)
    if hasattr(entry, "get_compile_result"):  # Unless compiling is switched off.
        result = entry.get_compile_result(_numba.types.none(*map(_numba.typeof, (first, second))))
        address = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
    _functions[address], _addresses[entry] = entry, address
    return address


def _call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    convention, types = context.call_conv, (signature.return_type, signature.args[1:])
    function = builder.inttoptr(arguments[0], convention.get_function_type(*types).as_pointer())
    status, _ = convention.call_function(builder, function, *types, arguments[1:])
    with builder.if_then(status.is_error, likely=False):
        convention.return_status_propagate(builder, status)
    return context.get_dummy_value()


@lowered_by(_call, lambda address, first, second: _numba.types.none)
def call_at(address: int, first: RecordArray, second: RecordArray) -> None:
    """Call the entry kernel at an address. Passed as an argument, a kernel is never cached."""
    _functions[int(address)](first, second)
