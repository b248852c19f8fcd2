"""A maze drawn plainly, a square for each tile, as the editor shows it."""

from functools import lru_cache

import numpy as np

from ghosthouse.maze.text.grid import DOOR, DOT, ENERGIZER, GHOST, HOUSE, PACMAN, WALL, TileGrid
from ghosthouse.render.art.palette import (
    BLACK,
    PEACH,
    PINK,
    RED,
    SHADES,
    YELLOW,
    Pixels,
    wall_colour,
)

_RADII = {DOT: 0.16, ENERGIZER: 0.38, PACMAN: 0.48, GHOST: 0.45}
_COLOURS = {DOT: PEACH, ENERGIZER: PEACH, PACMAN: YELLOW, GHOST: RED, DOOR: PINK, HOUSE: SHADES[0]}


@lru_cache(maxsize=2)
def draw_plan(grid: TileGrid, hue: int | None, side: int) -> Pixels:
    """Draw a grid with tiles of so many pixels."""
    colours = _COLOURS | {WALL: wall_colour(hue)}
    squares = {
        mark: _square(mark, colours.get(mark, BLACK), side) for mark in set("".join(grid.rows))
    }
    return np.vstack([np.hstack([squares[mark] for mark in row]) for row in grid.rows])


def _square(mark: str, colour: int, side: int) -> Pixels:
    down, across = (np.indices((side, side)) + 0.5) / side - 0.5
    is_round = np.hypot(down, across) <= max(_RADII.get(mark, 0), 0.75 / side)
    is_painted = {
        DOT: is_round,
        ENERGIZER: is_round,
        PACMAN: is_round & (np.abs(down) > -0.7 * across),
        GHOST: is_round | ((down > 0) & (np.abs(across) < _RADII[GHOST])),
        DOOR: np.abs(down) < 0.2,
    }.get(mark, np.ones((side, side), bool))
    pixels = np.where(is_painted, colour, BLACK).astype(np.uint8)
    pixels[0, 0] = BLACK if mark in (WALL, HOUSE) else SHADES[0]  # To count tiles by.
    return pixels
