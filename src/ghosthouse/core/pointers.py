"""Links by address, from a record to other records and to compiled functions.

With them one compiled loop serves games on different mazes, against any bot. Whoever holds the
record must keep what it links to alive.
"""

import ctypes
from collections.abc import Callable
from typing import Annotated, Any

import numba
import numpy as np

from ghosthouse.core.kernel import OPTIONS
from ghosthouse.core.records import Record, RecordArray

_numba: Any = numba
_functions: dict[int, Callable[..., None]] = {}


class Link(Record):
    address: Annotated[int, ctypes.c_int64]
    length: Annotated[int, ctypes.c_int64]


def link(source: Link, array: RecordArray) -> None:
    source.address, source.length = array.ctypes.data, array.size


def follow(source: Link, dtype: np.dtype[Any]) -> RecordArray:
    """The array that a link leads to, for Python and kernels alike."""
    raw: Any = ctypes.c_char * (int(source.length) * dtype.itemsize)
    return np.frombuffer(raw.from_address(int(source.address)), dtype)


def address_of(entry: Callable[..., None], first: RecordArray, second: RecordArray) -> int:
    """Compile an entry kernel that takes two arrays like these, and returns nothing."""
    address = id(entry)
    if hasattr(entry, "get_compile_result"):  # Unless compiling is switched off.
        result = entry.get_compile_result(_numba.types.none(*map(_numba.typeof, (first, second))))
        address = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
    _functions[address] = entry
    return address


def call_at(address: int, first: RecordArray, second: RecordArray) -> None:
    """Call what `address_of` was given."""
    _functions[int(address)](first, second)


def _followed_type(source: Any, dtype: Any) -> Any:
    return _numba.types.Array(dtype.dtype, 1, "C")


def _build_array(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Numba's own `carray` is not allowed in code that counts no references."""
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


_numba.extending.type_callable(follow)(lambda context: _followed_type)
_numba.extending.lower_builtin(follow, _numba.types.Record, _numba.types.DType)(_build_array)


def _as_call(typing_context: Any, address: Any, first: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        convention, types = context.call_conv, (_numba.types.none, (first, second))
        function = builder.inttoptr(arguments[0], convention.get_function_type(*types).as_pointer())
        status, _ = convention.call_function(builder, function, *types, arguments[1:])
        with builder.if_then(status.is_error, likely=False):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    return _numba.types.none(address, first, second), generate


_call = _numba.extending.intrinsic(_as_call)


def _compiled_call_at(address: Any, first: Any, second: Any) -> Any:
    return lambda address, first, second: _call(address, first, second)  # noqa: PLW0108


_numba.extending.overload(call_at, jit_options=OPTIONS, strict=False)(_compiled_call_at)
