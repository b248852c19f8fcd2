"""What observations need to know of a maze, worked out once."""

from ctypes import c_float, c_int16, c_uint8
from functools import lru_cache
from typing import Annotated

import numpy as np
from PIL import Image

from ghosthouse.core.geometry import TILE_PIXELS
from ghosthouse.core.kernel import kernel
from ghosthouse.core.records import Array, Int, Record, RecordArray, new_records
from ghosthouse.maze.dots import MAX_DOTS
from ghosthouse.maze.grid import ENERGIZER
from ghosthouse.maze.maze import Plan

PICTURE_SIDE = 84
WALL_GREY = 48

Real = Annotated[float, c_float]


class Scenery(Record):
    per_pixel_across: Real
    per_pixel_down: Real
    """The share of the maze's width, and of its height, that a pixel is."""
    ghost_count: Int
    fruit_x: Int
    fruit_y: Int
    dot_count: Int
    dot_tiles: Annotated[Array[int], c_int16 * MAX_DOTS]
    """Tiles are numbered in reading order."""
    dot_spots: Annotated[Array[int], c_int16 * MAX_DOTS]
    """The same for the pixels of the small picture."""
    is_energizer: Annotated[Array[int], c_uint8 * MAX_DOTS]
    walls: Annotated[Array[int], c_uint8 * MAX_DOTS]
    backdrop: Annotated[Array[int], c_uint8 * PICTURE_SIDE**2]


@kernel
def clamped(number: int, count: int) -> int:
    """Actors go off the screen in tunnels, and are shown at its edge."""
    return min(max(number, 0), count - 1)


@lru_cache(maxsize=8)
def sceneries_of(plans: tuple[Plan, ...]) -> RecordArray:
    """The boards of a game are all of one size."""
    sceneries = new_records(Scenery, len(plans))
    for scenery, plan in zip(sceneries, plans, strict=True):
        size = np.array([plan.grid.width, plan.grid.height])
        scenery["per_pixel_across"], scenery["per_pixel_down"] = 1 / (size * TILE_PIXELS)
        scenery["ghost_count"] = len(plan.ghost_starts)
        scenery["fruit_x"], scenery["fruit_y"] = plan.fruit_pixel
        scenery["dot_count"] = count = len(plan.dot_tiles)
        tiles = np.array(plan.dot_tiles, int).reshape(-1, 2)
        scenery["dot_tiles"][:count] = tiles @ (1, plan.grid.width)
        scenery["dot_spots"][:count] = ((2 * tiles + 1) * PICTURE_SIDE // (2 * size)) @ (
            1,
            PICTURE_SIDE,
        )
        scenery["is_energizer"][:count] = [plan.grid[tile] == ENERGIZER for tile in plan.dot_tiles]
        walls = np.ones(size[::-1], np.uint8)
        walls[tuple(np.array([tile[::-1] for tile in plan.floor if tile in plan.grid]).T)] = 0
        scenery["walls"][: walls.size] = walls.ravel()
        picture = Image.fromarray(walls * WALL_GREY).resize(
            (PICTURE_SIDE,) * 2, Image.Resampling.NEAREST
        )
        scenery["backdrop"] = np.asarray(picture).ravel()
    return sceneries
