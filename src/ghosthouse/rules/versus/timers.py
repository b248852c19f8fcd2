"""How long things last. The contest's timers shrink by a tenth with each level."""

import numpy as np

from ghosthouse.jit import kernel, unsigned
from ghosthouse.rules.versus.state import State

TICKS_PER_SECOND = 25
LEVELS_2011 = 16
LEVEL_TICKS_2011, LEVEL_TICKS_2012 = 3000, 4000
GAME_TICKS_2012 = 24_000
TIMER_CYCLE_2012 = 6

_FACTOR = float(np.float32(0.9))  # The framework's float, which makes 200 into 179, not 180.


def _by_level(*bases: int) -> "np.ndarray[tuple[int, int], np.dtype[np.int64]]":
    return np.array([[int(base * _FACTOR**n) for base in bases] for n in range(LEVELS_2011)])


_EDIBLE_TICKS = _by_level(200).ravel()
_EATEN_LAIR_TICKS = _by_level(40).ravel()
_RESET_LAIR_TICKS = _by_level(40, 60, 80, 100)


@kernel
def _exponent(state: State) -> int:
    if state.is_2012:
        return unsigned((state.level - 1) % TIMER_CYCLE_2012)
    return unsigned(min(state.level, LEVELS_2011) - 1)


@kernel
def edible_ticks(state: State) -> int:
    return int(_EDIBLE_TICKS[_exponent(state)])


@kernel
def eaten_lair_ticks(state: State) -> int:
    return int(_EATEN_LAIR_TICKS[_exponent(state)])


@kernel
def reset_lair_ticks(state: State, index: int) -> int:
    return int(_RESET_LAIR_TICKS[_exponent(state), index])


@kernel
def level_ticks_left(state: State) -> int:
    return (LEVEL_TICKS_2012 if state.is_2012 else LEVEL_TICKS_2011) - state.level_ticks
