"""Random numbers that are the same on every platform, compiled or interpreted."""

from ghosthouse.core.kernel import kernel

WORD_MASK = 0xFFFFFFFF

_MIXER = 0x45D9F3B  # Small enough that a product fits 63 bits.
_GOLDEN_RATIO = 0x9E3779B9


@kernel
def scramble(number: int) -> int:
    """Hash a seed to 32 bits. Zero stays zero, and no two 32-bit numbers collide."""
    word = (number ^ (number >> 32)) & WORD_MASK
    word = ((word ^ (word >> 16)) * _MIXER) & WORD_MASK
    word = ((word ^ (word >> 16)) * _MIXER) & WORD_MASK
    return word ^ (word >> 16)


@kernel
def random_word(stream: int, count: int) -> int:
    """The 32 random bits at place `count` in the stream that a scrambled seed names."""
    return scramble((stream + (count & 0x7FFFFFFF) * _GOLDEN_RATIO) & WORD_MASK)
