"""The geometry of a board that wraps both ways. A square is (row, col)."""

from collections.abc import Iterable
from functools import lru_cache
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

Square = tuple[int, int]
Shape = tuple[int, int]
Mask = NDArray[np.bool_]
Coords = NDArray[np.int64]
"""An array with a line for each thing: its row, its column and, if it has one, its owner."""

DIRECTIONS = "nesw"
STEPS = {"n": (-1, 0), "e": (0, 1), "s": (1, 0), "w": (0, -1)}
UNREACHED = -1


def coords(things: Iterable[Any], width: int) -> Coords:
    """Build `Coords` of the given width, even from no things."""
    return np.array(list(things), np.int64).reshape(-1, width)


def as_tuples(things: Coords) -> list[Any]:
    return [tuple(thing) for thing in things.tolist()]


def gaps(one: Square, other: Square, shape: Shape) -> tuple[int, int]:
    """How many rows and columns lie between two squares, the shorter way round."""
    rows, cols = (one[0] - other[0]) % shape[0], (one[1] - other[1]) % shape[1]
    return min(rows, shape[0] - rows), min(cols, shape[1] - cols)


def distance2(one: Square, other: Square, shape: Shape) -> int:
    """The square of the straight distance, which is what radii are compared with."""
    rows, cols = gaps(one, other, shape)
    return rows * rows + cols * cols


@lru_cache(maxsize=64)
def disc(radius2: int, shape: Shape) -> Coords:
    """The offsets within a radius. Even on a tiny board no two lead to the same square."""
    reach = isqrt(radius2)
    rows, cols = (range(-min(reach, (side - 1) // 2), min(reach, side // 2) + 1) for side in shape)
    return coords(((row, col) for row in rows for col in cols if row**2 + col**2 <= radius2), 2)


def marked(squares: Coords, shape: Shape) -> Mask:
    """A mask that is true on these squares."""
    grid = np.zeros(shape, bool)
    grid[squares[:, 0], squares[:, 1]] = True
    return grid


def covered(squares: Coords, radius2: int, shape: Shape) -> Mask:
    """A mask that is true within a radius of any of these squares."""
    offsets, grid = disc(radius2, shape), np.zeros(shape, bool)
    rows = (squares[:, :1] + offsets[:, 0]) % shape[0]
    grid[rows, (squares[:, 1:2] + offsets[:, 1]) % shape[1]] = True
    return grid


def beside(grid: Mask) -> Mask:
    """The squares that are one step from a true one."""
    return np.logical_or.reduce([np.roll(grid, step, (0, 1)) for step in STEPS.values()])  # type: ignore[no-any-return]


def steps_from(start: Square, land: Mask) -> NDArray[np.int64]:
    """How many steps over land each square is from the start, or UNREACHED."""
    steps, walked = np.full(land.shape, UNREACHED), 0
    front, moves = coords([start], 2), coords(STEPS.values(), 2)
    while len(front):
        steps[front[:, 0], front[:, 1]] = walked
        rows, cols = ((front[:, None] + moves).reshape(-1, 2) % land.shape).T
        is_new = land[rows, cols] & (steps[rows, cols] == UNREACHED)
        places = np.unique(rows[is_new] * land.shape[1] + cols[is_new])
        front, walked = np.column_stack(np.divmod(places, land.shape[1])), walked + 1
    return steps
