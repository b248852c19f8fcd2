"""A digest of all that an entry kernel is made from, so that the cache is never stale.

It covers the kernel's bytecode, that of each kernel which it calls at any depth, and the constants
and tables that those read. An edit to anything else, or to a comment, leaves it the same.
"""

import hashlib
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

import numpy as np

from ghosthouse.jit.kernels import KERNELS
from ghosthouse.jit.records import Record

_DIGEST_BYTES = 6


def digest(*parts: str | bytes) -> str:
    """Boil some text or bytes down to a few letters for a file's name."""
    data = b"\0".join(part.encode() if isinstance(part, str) else part for part in parts)
    return hashlib.blake2b(data, digest_size=_DIGEST_BYTES).hexdigest()


def fingerprint(function: Callable[..., object], record: type[Record] | None) -> str:
    """Digest a kernel, which passes this kind of record to any generic kernels that it calls."""
    return digest(_code_generator(), *_Walk(record).facts(function))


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
        value = getattr(value, "function", value) if callable(value) else value  # Of an entry
        if isinstance(value, FunctionType) and value in self._numbers:
            yield f"function {self._numbers[value]}"
        elif isinstance(value, FunctionType):
            self._numbers[value] = len(self._numbers)
            yield from self._function_facts(value)
        elif isinstance(value, np.ndarray | np.generic):
            yield from (repr(value.dtype), repr(value.shape), value.tobytes())
        elif isinstance(value, tuple):
            yield f"{getattr(value, '_fields', len(value))}"
            for item in value:
                yield from self.facts(item)
        elif value is None or isinstance(value, int | float | str | bytes | Enum | np.dtype):
            yield repr(value)
        else:  # Either the compiler's own, such as `np.int64`, or nothing that it could use.
            yield getattr(value, "__name__", type(value).__name__)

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


def _named(names: tuple[str, ...], namespace: dict[str, object]) -> Iterator[object]:
    """Find the globals that have these names, and the same within any of our own modules."""
    for name in names:
        if isinstance(found := namespace.get(name), ModuleType):
            if found.__name__.startswith("ghosthouse."):
                yield from (vars(found)[inner] for inner in names if inner in vars(found))
        elif name in namespace:
            yield found
