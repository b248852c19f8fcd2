"""Questions about bits that a processor answers in one instruction."""

from typing import Any

import numba

_numba: Any = numba


def bit_count(number: int) -> int:
    """How many bits are set in a number that is not negative."""
    return int(number).bit_count()


def lowest_bit(number: int) -> int:
    """The place of the lowest bit that is set in a number above zero."""
    return (int(number) & -int(number)).bit_length() - 1


def _compile_as(function: Any, instruction: Any) -> None:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return instruction(
            builder, context.cast(builder, *arguments, *signature.args, _numba.int64)
        )

    _numba.extending.type_callable(function)(lambda context: lambda number: _numba.int64)
    _numba.extending.lower_builtin(function, _numba.types.Integer)(generate)


_compile_as(bit_count, lambda builder, word: builder.ctpop(word))
_compile_as(lowest_bit, lambda builder, word: builder.cttz(word, _numba.core.cgutils.true_bit))
