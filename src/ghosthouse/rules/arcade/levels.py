"""What changes from level to level, as tables that can be checked against the arcade's."""

from ctypes import c_int32, c_uint32
from enum import IntEnum
from typing import Annotated, TypeVar, cast

import numpy as np

from ghosthouse.jit import Array, Int, Record, RecordArray, kernel, new_records, unsigned, widened
from ghosthouse.rules.arcade.maze import ARCADE_DOTS, ArcadeMaze
from ghosthouse.rules.arcade.speed import HALF_STEPS_PER_FRAME
from ghosthouse.rules.arcade.state import GHOST_GAITS, PACMAN_GAITS, PACMAN_NORMAL, State
from ghosthouse.rules.common import MAX_GHOSTS

HALF_STEPS_PER_SECOND = 120
WAVE_SWITCHES = 7
FLASH_HALF_STEPS, FLASH_BEAT_FRAMES = 256, 14


class Fruit(IntEnum):
    CHERRY, STRAWBERRY, PEACH, APPLE, GRAPES, GALAXIAN, BELL, KEY = range(8)


CHERRY, STRAWBERRY, PEACH, APPLE, GRAPES, GALAXIAN, BELL, KEY = Fruit
_FRUIT_POINTS = (100, 300, 500, 700, 1000, 2000, 3000, 5000)

# fmt: off
_LEVELS = (
    # fruit    Elroy 1  Elroy 2  fright seconds
    (CHERRY,      20,     10,     6),  # 1
    (STRAWBERRY,  30,     15,     5),
    (PEACH,       40,     20,     4),
    (PEACH,       40,     20,     3),
    (APPLE,       40,     20,     2),  # 5
    (APPLE,       50,     25,     5),
    (GRAPES,      50,     25,     2),
    (GRAPES,      50,     25,     2),
    (GALAXIAN,    60,     30,     1),
    (GALAXIAN,    60,     30,     5),  # 10
    (BELL,        60,     30,     2),
    (BELL,        80,     40,     1),
    (KEY,         80,     40,     1),
    (KEY,         80,     40,     3),
    (KEY,        100,     50,     1),  # 15
    (KEY,        100,     50,     1),
    (KEY,        100,     50,     0),
    (KEY,        100,     50,     1),
    (KEY,        120,     60,     0),
    (KEY,        120,     60,     0),  # 20
    (KEY,        120,     60,     0),  # 21 and up
)

# In the next three tables, a row holds from its level until the next row's.
_SPEED_PERCENTS = {
    #     Pac-Man         ghosts
    #     normal fright   normal Elroy 1  Elroy 2  blue  tunnel
    1:  (( 80,    90),    (75,     80,      85,     50,   40)),
    2:  (( 90,    95),    (85,     90,      95,     55,   45)),
    5:  ((100,   100),    (95,    100,     105,     60,   50)),
    21: (( 90,    90),    (95,    100,     105,     45,   50)),
}

_WAVE_FRAMES = {
    #   chase scatter chase scatter chase scatter chase
    1: (420,  1620,   2040, 3240,   3540,  4740,   5040),
    2: (420,  1620,   2040, 3240,   3540, 65534,  65535),
    5: (300,  1500,   1800, 3000,   3300, 65534,  65535),
}

_RELEASES = {
    #   Blinky Pinky Inky Clyde   idle frames
    1: ((0,     0,    30,  60),   240),
    2: ((0,     0,     0,  50),   240),
    3: ((0,     0,     0,   0),   240),
    5: ((0,     0,     0,   0),   180),
}

_SPEED_PATTERNS = {
    40: 0x22222222,  60: 0x25252525,   90: 0x6AD56AD5,
    45: 0x24489122,  75: 0x2AAA5555,   95: 0x5AD6B5AD,
    50: 0x24922492,  80: 0x55555555,  100: 0x6D6D6D6D,
    55: 0x24924925,  85: 0x6AAAD555,  105: 0x6DB6DB6D,
}
# fmt: on

_FRAMES_PER_SECOND = HALF_STEPS_PER_SECOND // HALF_STEPS_PER_FRAME
_ENDLESS_FLASH_SECONDS = 5
_ENDLESS_GHOST_SHARE = 0.75
_MORE_DOTS_THAN_ANY_MAZE = 2 * ARCADE_DOTS

_HARD_LEVELS = np.array([2, 4, 5, *range(7, 19), 21])
"""The level whose difficulty each board has on the hard setting."""


class Level(Record):
    """One row of the table of levels."""

    fruit: Int
    fruit_points: Int
    elroy_1_dots: Int
    elroy_2_dots: Int
    fright_half_steps: Int
    flash_half_steps: Int
    flash_beat_frames: Int
    idle_frames: Int
    release_dots: Annotated[Array[int], c_int32 * MAX_GHOSTS]
    wave_frames: Annotated[Array[int], c_int32 * WAVE_SWITCHES]
    pacman_patterns: Annotated[Array[int], c_uint32 * len(PACMAN_GAITS)]
    ghost_patterns: Annotated[Array[int], c_uint32 * len(GHOST_GAITS)]


Row = TypeVar("Row")


def _in_force(table: dict[int, Row], level: int) -> Row:
    return table[max(first for first in table if first <= level)]


def _level_table() -> RecordArray:
    table = new_records(Level, len(_LEVELS))
    for level, (fruit, elroy_1, elroy_2, fright_seconds) in enumerate(_LEVELS, start=1):
        release_dots, idle_frames = _in_force(_RELEASES, level)
        pacman_speeds, ghost_speeds = _in_force(_SPEED_PERCENTS, level)
        row = table[level - 1]
        row["fruit"], row["fruit_points"] = fruit, _FRUIT_POINTS[fruit]
        row["elroy_1_dots"], row["elroy_2_dots"] = elroy_1, elroy_2
        # With no time to be eaten in, ghosts are still blue for one half-step.
        row["fright_half_steps"] = max(1, fright_seconds * HALF_STEPS_PER_SECOND)
        row["flash_half_steps"], row["flash_beat_frames"] = FLASH_HALF_STEPS, FLASH_BEAT_FRAMES
        row["release_dots"], row["idle_frames"] = release_dots, idle_frames
        row["wave_frames"] = _in_force(_WAVE_FRAMES, level)
        row["pacman_patterns"] = [_SPEED_PATTERNS[percent] for percent in pacman_speeds]
        row["ghost_patterns"] = [_SPEED_PATTERNS[percent] for percent in ghost_speeds]
    return table


def _endless_table() -> RecordArray:
    """Make the table for Endless, in which a ghost has one speed and leaves by the clock."""
    table = _level_table()
    for earlier_levels, row in enumerate(table):
        blue_seconds = max(10 - 0.5 * earlier_levels, 0.1) + _ENDLESS_FLASH_SECONDS
        row["fright_half_steps"] = round(blue_seconds * HALF_STEPS_PER_SECOND)
        row["flash_half_steps"] = _ENDLESS_FLASH_SECONDS * HALF_STEPS_PER_SECOND
        row["flash_beat_frames"] = _FRAMES_PER_SECOND // 2
        row["idle_frames"] = round(max(5 - 0.1 * earlier_levels, 3) * _FRAMES_PER_SECOND)
        row["release_dots"], row["elroy_1_dots"] = _MORE_DOTS_THAN_ANY_MAZE, 0
        pattern = row["pacman_patterns"][PACMAN_NORMAL]
        row["pacman_patterns"] = pattern
        row["ghost_patterns"] = _nearest_pattern(_ENDLESS_GHOST_SHARE * int(pattern).bit_count())
    return table


def _nearest_pattern(half_steps: float) -> int:
    """Find the speed that takes about so many of 32 half-steps. The slower wins a tie."""
    return min(
        sorted(_SPEED_PATTERNS.values(), key=int.bit_count),
        key=lambda pattern: abs(pattern.bit_count() - half_steps),
    )


LEVELS = cast(Array[Level], _level_table())
_ENDLESS_LEVELS = cast(Array[Level], _endless_table())


@kernel
def level_row(level: int) -> Level:
    """Look up a level. The last row holds for ever."""
    return LEVELS[unsigned(min(level, len(LEVELS)) - 1)]


@kernel
def difficulty(state: State) -> Level:
    """Look up the row that sets speeds and timers now. The hard setting skips some rows."""
    level = widened(state.level)
    if state.is_hard:
        level = _HARD_LEVELS[min(level, len(_HARD_LEVELS)) - 1]
    if state.is_endless:
        return _ENDLESS_LEVELS[unsigned(min(level, len(LEVELS)) - 1)]
    return level_row(level)


@kernel
def fruit_points(state: State) -> int:
    """Look up what the fruit is worth. It follows the true level, on the hard setting too."""
    return level_row(state.level).fruit_points


@kernel
def scaled_dots(maze: ArcadeMaze, arcade_dots: int) -> int:
    """Scale a count of dots from the arcade's maze to this one, rounding up."""
    return widened(
        unsigned(arcade_dots * maze.dot_quota + ARCADE_DOTS - 1) // unsigned(ARCADE_DOTS)
    )


@kernel
def has_eaten(state: State, maze: ArcadeMaze, arcade_dots: int) -> bool:
    """Whether the dots eaten have reached `scaled_dots`. This form needs no division."""
    return widened(state.dots_eaten) * ARCADE_DOTS >= arcade_dots * widened(maze.dot_quota)
