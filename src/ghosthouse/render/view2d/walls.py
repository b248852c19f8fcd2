"""Outlined walls with rounded corners, worked out from any maze's tiles.

A wall's outline runs through the middle of its outer tiles, which leaves corridors wide enough for
the sprites. Walls that belong to the border or to the house get a second line within.
"""

from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.maze.maze import MazeInfo
from ghosthouse.maze.text.grid import DOOR, OFF_SCREEN_TILES
from ghosthouse.render.art.palette import BLACK, BLUE, PINK, Pixels
from ghosthouse.render.view2d.canvas import Canvas

Mask = NDArray[np.bool_]

_HALF_TILE = TILE_PIXELS // 2
_SECOND_LINE_PIXELS = 3
_THIN_WALL_PIXELS = 4


def _disc(radius: float) -> Mask:
    y, x = np.indices((2 * int(radius) + 1,) * 2) - int(radius)
    return np.asarray(np.hypot(x, y) <= radius)


_CROSS, _CORNER = _disc(1), _disc(3.5)
_WIDER_THAN_A_STUB = np.ones((TILE_PIXELS + 1, TILE_PIXELS + 1), bool)


@lru_cache(maxsize=32)
def wall_pixels(info: MazeInfo, colour: int = BLUE) -> Pixels:
    """Draw the empty maze, with a pink door."""
    solid = _solid_tiles(info)
    thick = _rounded(_cores(solid))
    lines = _outline(thick | _thin_walls(solid))
    # The second line runs straight past stubs that are too narrow to hold it.
    doubled = _rounded(_opened(_cores(_border_and_house(solid, info)), _WIDER_THAN_A_STUB))
    lines |= _outline(_shrunk(doubled, _disc(_SECOND_LINE_PIXELS + 0.5)))
    margin = OFF_SCREEN_TILES * TILE_PIXELS
    on_screen = lines[margin:-margin, margin:-margin]
    canvas = Canvas(np.where(on_screen, np.uint8(colour), np.uint8(BLACK)))
    _draw_door(canvas, info, colour)
    return canvas.pixels


def _solid_tiles(info: MazeInfo) -> Mask:
    """Mark the tiles that nobody can walk on, with a margin through which the tunnels run."""
    margin = OFF_SCREEN_TILES
    solid = np.ones((info.grid.height + 2 * margin, info.grid.width + 2 * margin), bool)
    for col, row in info.floor:
        solid[row + margin, col + margin] = False
    return solid


def _blocks(solid: Mask) -> Mask:
    """Mark the points, the edges included, at which four solid tiles meet."""
    return np.asarray(sliding_window_view(np.pad(solid, 1, "edge"), (2, 2)).all(axis=(2, 3)))


def _cores(solid: Mask) -> Mask:
    """Mark the pixels between the centres of four solid tiles."""
    squares = _blocks(solid).repeat(TILE_PIXELS, axis=0).repeat(TILE_PIXELS, axis=1)
    return squares[_HALF_TILE:-_HALF_TILE, _HALF_TILE:-_HALF_TILE]


def _thin_walls(solid: Mask) -> Mask:
    """Mark walls one tile thick, which have no core, as narrow tubes from centre to centre."""
    blocks = _blocks(solid)
    tubes = np.zeros(np.multiply(solid.shape, TILE_PIXELS), bool)
    inset = (TILE_PIXELS - _THIN_WALL_PIXELS) // 2
    alone = solid & ~sliding_window_view(blocks, (2, 2)).any(axis=(2, 3))
    across = solid[:, :-1] & solid[:, 1:] & ~blocks[:-1, 1:-1] & ~blocks[1:, 1:-1]
    down = solid[:-1] & solid[1:] & ~blocks[1:-1, :-1] & ~blocks[1:-1, 1:]
    for starts, cols, rows in ((alone, 1, 1), (across, 2, 1), (down, 1, 2)):
        for top, left in np.argwhere(starts) * TILE_PIXELS:
            bottom, right = top + rows * TILE_PIXELS, left + cols * TILE_PIXELS
            tubes[top + inset : bottom - inset, left + inset : right - inset] = True
    return _opened(tubes, _CROSS)


def _border_and_house(solid: Mask, info: MazeInfo) -> Mask:
    reached = solid & np.pad(np.zeros_like(solid[2:, 2:]), 1, constant_values=True)
    for col, row in info.grid.find(DOOR):
        reached[row + OFF_SCREEN_TILES, col + OFF_SCREEN_TILES] = True
    while ((wider := _grown(reached, _CROSS) & solid) != reached).any():
        reached = wider
    return reached


def _draw_door(canvas: Canvas, info: MazeInfo, colour: int) -> None:
    if door := info.grid.find(DOOR):
        left, top = door[0].col * TILE_PIXELS, door[0].row * TILE_PIXELS + _HALF_TILE
        width = len(door) * TILE_PIXELS
        canvas.fill(left - 1, top, width + 2, _HALF_TILE, colour)
        canvas.fill(left, top, width, _HALF_TILE, BLACK)
        canvas.fill(left, top + 1, width, 2, PINK)


def _grown(mask: Mask, brush: Mask) -> Mask:
    padded = np.pad(mask, len(brush) // 2, "edge")
    grown = np.zeros_like(mask)
    for top, left in np.argwhere(brush):
        grown |= padded[top : top + mask.shape[0], left : left + mask.shape[1]]
    return grown


def _shrunk(mask: Mask, brush: Mask) -> Mask:
    return ~_grown(~mask, brush)


def _opened(mask: Mask, brush: Mask) -> Mask:
    """Keep what the brush can paint without straying outside."""
    return _grown(_shrunk(mask, brush), brush)


def _rounded(mask: Mask) -> Mask:
    """Take off the outer corners, then fill in the inner ones."""
    return ~_opened(~_opened(mask, _CORNER), _CORNER)


def _outline(mask: Mask) -> Mask:
    return mask & ~_shrunk(mask, _CROSS)
