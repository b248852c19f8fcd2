"""How the contest's rules of 2011 and 2012 differ, and how long things last in each.

The other rules read a row of the table here, and never ask which year it is.
"""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from ghosthouse.jit import Array, Flag, Int, Record, kernel, unsigned, widened
from ghosthouse.rules.versus.state import State

NEVER = 2**31 - 1
TIMER_LEVELS = 16


class Edition(Record):
    """One year's rules."""

    number: Int
    """0 for 2011 and 1 for 2012, to index a table with."""
    level_ticks: Int
    game_ticks: Int
    last_level: Int
    timers_start_again_after: Int
    """The level after which the timers are as long as on level 1 again."""
    awards_leftovers: Flag
    """Whether the dots that are left at the end of a level are awarded."""
    has_neutral_move: Flag
    """Whether its framework counts no move as a move. A ghost then leaves the lair unturned."""


# fmt: off
_EDITIONS = cast(Array[Edition], np.array([
    #   level   game     last    timers  leftovers  neutral
    (0, 3000,   NEVER,   16,     NEVER,  True,      False),  # 2011
    (1, 4000,   24_000,  NEVER,  6,      False,     True),  # 2012
], Edition.dtype))
# fmt: on
LONGEST_LEVEL_TICKS = max(int(_EDITIONS[number].level_ticks) for number in range(len(_EDITIONS)))
_FACTOR = float(np.float32(0.9))  # The framework's float, which makes 200 into 179, not 180.


def _shrinking(*bases: int) -> NDArray[np.int64]:
    """Tabulate timers by level. Each shrinks by a tenth from one level to the next."""
    return np.array([[int(base * _FACTOR**n) for base in bases] for n in range(TIMER_LEVELS)])


EDIBLE_TICKS = _shrinking(200).ravel()
EATEN_LAIR_TICKS = _shrinking(40).ravel()
RESET_LAIR_TICKS = _shrinking(40, 60, 80, 100)


@kernel
def edition(state: State) -> Edition:
    return _EDITIONS[unsigned(state.is_2012)]


@kernel
def _timer_row(state: State) -> int:
    earlier_levels = (state.level - 1) % edition(state).timers_start_again_after
    return unsigned(min(earlier_levels, TIMER_LEVELS - 1))


@kernel
def edible_ticks(state: State) -> int:
    return int(EDIBLE_TICKS[_timer_row(state)])


@kernel
def eaten_lair_ticks(state: State) -> int:
    return int(EATEN_LAIR_TICKS[_timer_row(state)])


@kernel
def reset_lair_ticks(state: State, index: int) -> int:
    """Look up how long a ghost waits in the lair at the start of a life."""
    return int(RESET_LAIR_TICKS[_timer_row(state), index])


@kernel
def level_ticks_left(state: State) -> int:
    return widened(edition(state).level_ticks) - state.level_ticks
