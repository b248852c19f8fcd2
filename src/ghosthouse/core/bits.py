"""What a processor does in one instruction, and Numba would not."""

from typing import Any

import numba

_numba: Any = numba


def bit_count(number: int) -> int:
    """How many bits are set in a number that is not negative."""
    return int(number).bit_count()


def lowest_bit(number: int) -> int:
    """The place of the lowest bit that is set in a number above zero."""
    return (int(number) & -int(number)).bit_length() - 1


def pick(condition: bool, if_so: int, if_not: int) -> int:
    """A conditional expression that never becomes a jump, for a condition that is hard to guess."""
    return int(if_so if condition else if_not)


def _compile_as(function: Any, instruction: Any) -> None:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        word = context.cast(builder, *arguments, *signature.args, _numba.int64)
        return instruction(builder, word)

    _numba.extending.type_callable(function)(lambda context: lambda number: _numba.int64)
    _numba.extending.lower_builtin(function, _numba.types.Integer)(generate)


def _select(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kinds = (_numba.boolean, _numba.int64, _numba.int64)
    casts = zip(arguments, signature.args, kinds, strict=True)
    result = builder.select(*(context.cast(builder, *cast) for cast in casts))
    result.set_metadata("unpredictable", builder.module.add_metadata([]))
    return result


_compile_as(bit_count, lambda builder, word: builder.ctpop(word))
_compile_as(lowest_bit, lambda builder, word: builder.cttz(word, _numba.core.cgutils.true_bit))
_numba.extending.type_callable(pick)(lambda context: lambda condition, if_so, if_not: _numba.int64)
_numba.extending.lower_builtin(pick, _numba.types.Boolean, *[_numba.types.Integer] * 2)(_select)
