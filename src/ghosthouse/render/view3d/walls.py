"""Rounded walls with glowing edges, and the floor that they light, from any maze's tiles.

A wall tile is split into quarters. Each is full, an edge, an outer corner or an inner one.
"""

from collections.abc import Iterator
from functools import cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ghosthouse.maze.maze import MazeInfo
from ghosthouse.maze.text.grid import DOOR, HOUSE
from ghosthouse.render.view3d.matrices import X, rotation, scaling, translation
from ghosthouse.render.view3d.meshes import Mesh, Paint, joined, lathe, moved, surface, turned
from ghosthouse.render.view3d.shot import Colour, Floor

HEIGHT = 0.5
REACH = 0.33
"""From a wall tile's centre to its face. The rest of the tile widens the corridor."""
FLOOR_MARGIN = 3
BACKDROP = (0.008, 0.008, 0.02)

_TOP: Paint = (0.17, 0.17, 0.2, 0.4)
_SECTION = [
    # From the centre outwards: reach, height, normal, paint
    ((0, HEIGHT, 0, 1), _TOP),
    ((REACH - 0.17, HEIGHT, 0, 1), (0.36, 0.36, 0.36, 0.8)),
    ((REACH - 0.11, HEIGHT, 0, 1), (1.5, 1.5, 1.5, 1)),
    ((REACH - 0.03, HEIGHT - 0.03, 0.7, 0.7), (1.25, 1.25, 1.25, 1)),
    ((REACH, HEIGHT - 0.12, 1, 0.2), (0.5, 0.5, 0.5, 0.45)),
    ((REACH, 0, 1, 0), (0.1, 0.1, 0.1, 0.3)),
]
_PROFILE = np.array([point for point, _ in _SECTION])
_PAINTS = np.array([paint for _, paint in _SECTION])
_ARC_SEGMENTS = 4
_TEXELS = 12
"""How many pixels of the floor's picture span a tile."""


def solid_tiles(info: MazeInfo) -> NDArray[np.bool_]:
    """Mark the tiles that nobody can be on, by row and column."""
    solid = np.ones((info.grid.height, info.grid.width), bool)
    for tile in (*info.floor, *info.grid.find(HOUSE + DOOR)):
        if tile in info.grid:
            solid[tile.row, tile.col] = False
    return solid


def walls(info: MazeInfo) -> Mesh:
    """Build a maze's walls, turning it four times to bring each quarter tile to the top right."""
    solid, parts = np.pad(solid_tiles(info), 1), []
    for turns in range(4):
        view = np.rot90(solid, -turns)
        offset = 0.5 - view.shape[1] / 2, 0, 0.5 - view.shape[0] / 2
        centred = moved(joined(*_top_right_quarters(view)), offset)
        parts.append(turned(centred, 90 * turns))
    return moved(joined(*parts, *_roofs(solid)), (info.grid.width / 2, 0, info.grid.height / 2))


def floor(info: MazeInfo, tint: Colour) -> Floor:
    """Lay the floor's picture under a maze."""
    width, depth = info.grid.width + 2 * FLOOR_MARGIN, info.grid.height + 2 * FLOOR_MARGIN
    lying = translation((-FLOOR_MARGIN, 0, -FLOOR_MARGIN)) @ rotation(90, X)
    return Floor(floor_picture, (info, tint), lying @ scaling(width, depth, 1))


def floor_picture(info: MazeInfo, tint: Colour) -> NDArray[np.uint8]:
    """Draw the floor and its margin: a faint grid, with the walls' glow and shadows."""
    solid = np.pad(solid_tiles(info), FLOOR_MARGIN)
    inside = np.pad(np.ones_like(solid_tiles(info)), FLOOR_MARGIN)
    glow, shadow = _blurred(solid, 0.55), _blurred(solid, 0.13)
    lines = np.indices(glow.shape) % _TEXELS == 0
    ground = _blurred(inside, 0.5) * (0.06 + 0.03 * lines.any(axis=0))
    light = (ground + 0.34 * glow**1.5 + 0.07 * _blurred(solid, 1.1)) * (1 - 0.75 * shadow**4)
    colours = np.add(BACKDROP, light[..., np.newaxis] * (0.85 * np.array(tint) + 0.15))
    return np.asarray(255 * colours.clip(0, 1) + 0.5, np.uint8)


def _blurred(tiles: NDArray[np.bool_], radius: float) -> NDArray[np.float64]:
    """Enlarge tiles to texels, under a Gaussian blur whose radius is in tiles."""

    def spread(count: int) -> NDArray[np.float64]:
        texels = np.arange(count * _TEXELS)
        weights = np.exp(-0.5 * ((texels[:, None] - texels) / (radius * _TEXELS)) ** 2)
        by_tile = weights.reshape(len(texels), count, _TEXELS).sum(axis=2)
        return np.asarray(by_tile / by_tile.sum(axis=1, keepdims=True))

    height, width = tiles.shape
    return spread(height) @ tiles @ spread(width).T


def _top_right_quarters(solid: NDArray[np.bool_]) -> Iterator[Mesh]:
    """Build the top right corners of tiles, and each edge that faces up as one strip."""
    above, right = np.roll(solid, 1, axis=0), np.roll(solid, -1, axis=1)
    diagonal = np.roll(above, -1, axis=1)
    for row, col in np.argwhere(solid & ~above & ~right):
        yield moved(_outer_corner(), (col, 0, row))
    for row, col in np.argwhere(solid & above & right & ~diagonal):
        yield moved(_inner_corner(), (col, 0, row))
    faces = solid & ~above
    halves = np.dstack([faces & np.roll(solid, 1, axis=1), faces & right]).reshape(len(solid), -1)
    for row, first, count in _runs(halves):
        yield moved(_edge(), (first / 2 - 0.5, 0, row), (count / 2, 1, 1))


def _roofs(solid: NDArray[np.bool_]) -> Iterator[Mesh]:
    """Build the flat tops that lie between the centres of four wall tiles."""
    blocks = solid[:-1, :-1] & solid[1:, :-1] & solid[:-1, 1:] & solid[1:, 1:]
    square = surface([[(x, HEIGHT, z) for x in (0, 1)] for z in (0, 1)], (0, 1, 0), _TOP)
    height, width = solid.shape
    for row, first, count in _runs(blocks):
        yield moved(square, (first + 0.5 - width / 2, 0, row + 0.5 - height / 2), (count, 1, 1))


def _runs(cells: NDArray[np.bool_]) -> Iterator[tuple[int, int, int]]:
    """Yield the row, first column and length of each run of true cells."""
    for row, line in enumerate(cells.tolist()):
        first = 0
        for is_set, run in groupby(line):
            count = len(list(run))
            if is_set:
                yield row, first, count
            first += count


@cache
def _edge() -> Mesh:
    reach, height, outward, upward = _PROFILE.T
    places = [np.column_stack([np.full_like(reach, x), height, -reach]) for x in (0, 1)]
    return surface(places, np.column_stack([0 * reach, upward, -outward]), _PAINTS)


@cache
def _outer_corner() -> Mesh:
    return lathe(_PROFILE, _PAINTS, (0, 90), _ARC_SEGMENTS)


@cache
def _inner_corner() -> Mesh:
    """Sweep the section about the tile's corner, and fill the gap between that and the centre."""
    inverted = _PROFILE * (-1, 1, -1, 1) + (0.5, 0, 0, 0)
    sweep = moved(lathe(inverted, _PAINTS, (180, 270), _ARC_SEGMENTS), (0.5, 0, -0.5))
    angles = np.radians(np.linspace(180, 270, _ARC_SEGMENTS + 1))
    xs, zs = 0.5 + np.cos(angles) / 2, -0.5 - np.sin(angles) / 2
    rim = np.column_stack([xs, np.full_like(xs, HEIGHT), zs])
    return joined(sweep, surface([rim, np.full_like(rim, (0, HEIGHT, 0))], (0, 1, 0), _TOP))
