"""Speed: a frame offers each actor two half-steps, and a 32-bit pattern says which it takes.

The patterns are in `levels.py`. `ghosts.py` says which one a ghost uses, Cruise Elroy included.
"""

from ghosthouse.jit import Array, bit_count, kernel, unsigned, widened
from ghosthouse.jit.rng import WORD_MASK

HALF_STEPS_PER_FRAME = 2
PATTERN_BITS = 32


@kernel
def take_half_steps(patterns: Array[int], gait: int, half_steps: int) -> int:
    """Offer an actor up to 31 half-steps, and return how many pixels it goes.

    Its pattern rotates to the left, and it goes a pixel for each 1 that leaves the top.
    """
    shifted = widened(patterns[unsigned(gait)]) << half_steps
    passed = shifted >> PATTERN_BITS
    patterns[unsigned(gait)] = (shifted & WORD_MASK) | passed
    return bit_count(passed)


@kernel
def takes_half_step(patterns: Array[int], gait: int) -> bool:
    return take_half_steps(patterns, gait, 1) != 0


@kernel
def half_steps_within(patterns: Array[int], gait: int, pixels: int) -> int:
    """Count the most half-steps, up to 31, that take an actor no further than some pixels."""
    pattern, unused_bits = widened(patterns[unsigned(gait)]), PATTERN_BITS
    for power in range(4, -1, -1):
        fewer = unused_bits - (1 << power)
        unused_bits = fewer if bit_count(pattern >> fewer) <= pixels else unused_bits
    return PATTERN_BITS - unused_bits


@kernel
def reload_patterns(patterns: Array[int], fresh: Array[int]) -> None:
    for gait in range(len(patterns)):
        patterns[gait] = fresh[gait]
