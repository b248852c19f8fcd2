"""Where the four ghosts aim in a chase, and how an aim becomes a turn."""

import numpy as np

from ghosthouse.base.geometry import DOWN, LEFT, RIGHT, UP
from ghosthouse.jit import kernel
from ghosthouse.maze.steps import STEP_X, STEP_Y, WAYS_IN_ORDER, includes, is_choice

Target = tuple[int, int]

TIE_ORDER = (UP, LEFT, DOWN, RIGHT)
PINKY_LEAD_TILES = 4
INKY_LEAD_TILES = 2
CLYDE_SHY_TILES = 8

_FARTHEST = 2**62
_TIE_WAYS = np.array(TIE_ORDER)


@kernel
def distance2(col: int, row: int, target: Target) -> int:
    """Square the distance in a straight line, through walls and ignoring tunnels."""
    target_col, target_row = target
    dcol, drow = col - target_col, row - target_row
    return dcol * dcol + drow * drow


@kernel
def nearest_way(col: int, row: int, ways: int, target: Target) -> int:
    """Pick the way whose first tile is nearest the target. Ties go up, left, down, right."""
    if ways != 0 and not is_choice(ways):
        return int(WAYS_IN_ORDER[ways, 0])
    least = _FARTHEST
    for place in range(len(TIE_ORDER)):
        way = TIE_ORDER[place]
        distance = distance2(col + STEP_X[way], row + STEP_Y[way], target)
        least = min(least, distance * len(TIE_ORDER) + place if includes(ways, way) else _FARTHEST)
    return int(_TIE_WAYS[least % len(TIE_ORDER)])


@kernel
def ahead_of(pacman: Target, facing: int, tiles: int, has_overflow_bug: bool) -> Target:
    """Find the tile some tiles ahead of Pac-Man.

    When he faces up, an overflow in the arcade's sums shifts the aim as far to the left.
    """
    col, row = pacman
    dcol, drow = STEP_X[facing], STEP_Y[facing]
    if facing == UP and has_overflow_bug:
        dcol = -1
    return col + tiles * dcol, row + tiles * drow


@kernel
def pinky_aim(pacman: Target, facing: int, has_overflow_bug: bool) -> Target:
    """Pinky aims four tiles ahead of Pac-Man."""
    return ahead_of(pacman, facing, PINKY_LEAD_TILES, has_overflow_bug)


@kernel
def inky_aim(pacman: Target, facing: int, has_overflow_bug: bool, blinky: Target) -> Target:
    """Inky doubles the line from Blinky to two tiles ahead of Pac-Man."""
    pivot_col, pivot_row = ahead_of(pacman, facing, INKY_LEAD_TILES, has_overflow_bug)
    blinky_col, blinky_row = blinky
    return 2 * pivot_col - blinky_col, 2 * pivot_row - blinky_row


@kernel
def clyde_aim(pacman: Target, clyde: Target, corner: Target) -> Target:
    """Clyde aims at Pac-Man from eight tiles or more away, and at his own corner when nearer."""
    col, row = clyde
    return pacman if distance2(col, row, pacman) >= CLYDE_SHY_TILES**2 else corner
