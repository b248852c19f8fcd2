"""Speed: a frame offers each actor two half-steps, and a 32-bit pattern says which it takes."""

from ghosthouse.core.kernel import kernel, unsigned
from ghosthouse.core.records import Array
from ghosthouse.core.rng import WORD_MASK

HALF_STEPS_PER_FRAME = 2


@kernel
def takes_half_step(patterns: Array[int], gait: int) -> bool:
    """Rotate the pattern in use to the left. The actor moves if a 1 leaves the top."""
    pattern = int(patterns[unsigned(gait)])
    top_bit = pattern >> 31
    patterns[unsigned(gait)] = ((pattern << 1) & WORD_MASK) | top_bit
    return top_bit != 0


@kernel
def reload_patterns(patterns: Array[int], fresh: Array[int]) -> None:
    for gait in range(len(patterns)):
        patterns[gait] = fresh[gait]
