"""What can happen in a frame."""

from enum import IntEnum

# Kernels report a frame's events as a mask of these bits.
DOT = 1 << 0
ENERGIZER = 1 << 1
FRUIT = 1 << 2
GHOST_EATEN = 1 << 3
DEATH = 1 << 4
EXTRA_LIFE = 1 << 5
MODE_SWITCH = 1 << 6
LEVEL_CLEARED = 1 << 7
GAME_OVER = 1 << 8


class Event(IntEnum):
    """Something that happened in a frame. It is listed once, however often it did."""

    DOT = DOT
    ENERGIZER = ENERGIZER
    FRUIT = FRUIT
    GHOST_EATEN = GHOST_EATEN
    DEATH = DEATH
    EXTRA_LIFE = EXTRA_LIFE
    MODE_SWITCH = MODE_SWITCH
    LEVEL_CLEARED = LEVEL_CLEARED
    GAME_OVER = GAME_OVER


Events = tuple[Event, ...]


def _events_by_mask() -> list[Events]:
    table: list[Events] = [()]
    for event in Event:
        table += [(*earlier, event) for earlier in table]
    return table


EVENTS_BY_MASK = _events_by_mask()
