"""A digest of all that an entry kernel is made from, so that the cache is never stale.

It covers the kernel's bytecode, that of each kernel which it calls at any depth, and the constants
and tables that those read. An edit to anything else, or to a comment, leaves it the same.
"""

import hashlib
import sys
from collections.abc import Callable, Iterator
from enum import Enum, EnumType
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ghosthouse.jit.kernels import KERNELS, plain_function
from ghosthouse.jit.records import Record

_DIGEST_BYTES = 6


def digest(*parts: str | bytes) -> str:
    """Boil some text or bytes down to a few letters for a file's name."""
    data = b"\0".join(part.encode() if isinstance(part, str) else part for part in parts)
    return hashlib.blake2b(data, digest_size=_DIGEST_BYTES).hexdigest()


def fingerprint(
    function: Callable[..., object], record: type[Record] | None, *options: object
) -> str:
    """Digest a kernel, which passes this kind of record to any generic kernels that it calls."""
    return digest(sys.version, repr(options), _code_generator(), *_Walk(record).facts(function))


@cache
def _code_generator() -> str:
    sources = sorted(Path(__file__).with_name("native").glob("*.py"))
    return digest(*(source.read_bytes() for source in sources))


class _Walk:
    def __init__(self, record: type[Record] | None) -> None:
        self._record = record
        self._numbers: dict[object, int] = {}

    def facts(self, value: object) -> Iterator[str | bytes]:
        """Describe a value that a kernel refers to."""
        value = plain_function(value)
        if isinstance(value, FunctionType) and value in self._numbers:
            yield f"function {self._numbers[value]}"
        elif isinstance(value, FunctionType):
            self._numbers[value] = len(self._numbers)
            yield from self._function_facts(value)
        elif isinstance(value, np.ndarray | np.generic):
            yield repr((value.dtype, value.shape))
            yield from _contents(value)
        elif isinstance(value, tuple):
            yield f"{getattr(value, '_fields', len(value))}"
            for item in value:
                yield from self.facts(item)
        else:
            yield _describe(value)

    def _function_facts(self, function: FunctionType) -> Iterator[str | bytes]:
        is_long, bodies = KERNELS.get(function, (False, None))
        if bodies is not None:
            if self._record is None:
                raise TypeError(f"An entry that calls {function.__name__} must name its record.")
            yield from self.facts(bodies[self._record])
            return
        yield f"{function.__name__} {is_long}"
        cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
        yield from self.facts((function.__defaults__, cells))
        yield from self._code_facts(function.__code__, function)

    def _code_facts(self, code: CodeType, function: FunctionType) -> Iterator[str | bytes]:
        yield from (code.co_code, repr(code.co_names), repr(code.co_argcount))
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                yield from self._code_facts(constant, function)
            else:
                yield repr(None if constant is function.__doc__ else constant)
        for value in _named(code.co_names, function.__globals__):
            if isinstance(value, FunctionType) and value not in KERNELS:
                yield value.__name__  # An intrinsic, or a name that an attribute happens to share.
            else:
                yield from self.facts(value)


def _contents(table: Any) -> Iterator[bytes]:
    """Read a table field by field, because the padding in a record can hold anything."""
    for name in table.dtype.names or ():
        yield from _contents(table[name])
    if not table.dtype.names:
        yield table.tobytes()


def _describe(value: object) -> str:
    if isinstance(value, EnumType):
        return repr(value.__members__)
    if isinstance(value, type):
        return f"{value.__name__} {getattr(value, '_fields', '')}"
    if value is None or isinstance(value, int | float | str | bytes | range | Enum | np.dtype):
        return repr(value)
    # The compiler can use nothing else, except functions of its own such as `math.sqrt`.
    return getattr(value, "__name__", type(value).__name__)


def _named(
    names: tuple[str, ...], namespace: dict[str, object], path: str = ""
) -> Iterator[object]:
    """Find the globals that have these names, and the same within our own modules among them."""
    for found in (namespace[name] for name in names if name in namespace):
        if not isinstance(found, ModuleType):
            yield found
        elif found.__name__.startswith(f"{path}." if path else "ghosthouse"):
            yield from _named(names, vars(found), found.__name__)
