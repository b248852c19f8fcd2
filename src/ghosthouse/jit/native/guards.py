"""Short messages for users' own compiled code, where Numba would list every type that it tried."""

# mypy: allow-untyped-calls

from collections.abc import Callable, Iterable
from numbers import Number
from typing import Any

from numba import extending, types
from numba.core import errors

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.jit.native import compiler  # noqa: F401  # Users' code must know every kernel.
from ghosthouse.jit.native.calls import USERS_MISTAKES
from ghosthouse.jit.native.lowering import lower

_COMPILED_KINDS: dict[type, Any] = {
    Number: (types.Number, types.IntEnumMember, types.Boolean, types.Optional),
    Iterable: (types.IterableType, types.BaseTuple),
    tuple: types.BaseTuple,
}


def guard(kind: type, message: str) -> Callable[[object], None]:
    """Make a kernel that refuses a value of another kind. Compiled, it does so only once."""

    def check(value: object) -> None:
        if not isinstance(value, kind):
            raise GhosthouseError(message)

    def check_type(value: Any) -> Any:
        if not isinstance(value, _COMPILED_KINDS[kind]):
            # Numba tries again after this kind of error, if the type was only its first guess.
            raise errors.TypingError(message)
        return types.none

    USERS_MISTAKES.append(message)
    lower(check, lambda context, *_: context.get_dummy_value(), check_type)
    return check


def refuse_as_argument(kind: type, message: str) -> None:
    """Say what to do instead, when an object of this class is passed to a compiled function."""

    def refuse(*_: object) -> None:
        raise GhosthouseError(message)

    extending.typeof_impl.register(kind, refuse)
