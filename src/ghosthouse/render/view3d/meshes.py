"""Triangles, and the few shapes that everything is built from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ghosthouse.render.art.palette import BLACK, RGB, Pixels

Mesh = NDArray[np.float32]
"""A row for each corner of each triangle."""
PLACE, NORMAL, PAINT = slice(0, 3), slice(3, 6), slice(6, 10)
Paint = tuple[float, float, float, float]
"""Red, green, blue, and how far it shines by itself."""
PLAIN: Paint = (1, 1, 1, 0)

SEGMENTS = 20


def surface(places: ArrayLike, normals: ArrayLike, paints: ArrayLike = PLAIN) -> Mesh:
    """Make a mesh through a grid of points. Each triangle is wound to face along its normals."""
    shape = np.shape(places)[:2]
    given = places, normals, paints
    parts = [np.broadcast_to(part, (*shape, np.shape(part)[-1])) for part in given]
    grid = np.concatenate(parts, axis=2, dtype=np.float32)
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    triangles = np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, grid.shape[2])
    first, second, third = triangles[..., PLACE].swapaxes(0, 1)
    area = np.cross(second - first, third - first)
    facing = (area * triangles[..., NORMAL].sum(axis=1)).sum(axis=1)
    triangles[facing < 0] = triangles[facing < 0, ::-1]
    mesh: Mesh = triangles[np.linalg.norm(area, axis=1) > 1e-7]
    return mesh.reshape(-1, grid.shape[2])


def joined(*meshes: Mesh) -> Mesh:
    return np.concatenate([np.zeros((0, PAINT.stop), np.float32), *meshes])


def moved(mesh: Mesh, offset: ArrayLike = (0, 0, 0), scale: ArrayLike = 1) -> Mesh:
    """Scale a mesh, and then move it."""
    result = mesh.copy()
    result[:, PLACE] = mesh[:, PLACE] * np.asarray(scale) + offset
    result[:, NORMAL] = mesh[:, NORMAL] / np.asarray(scale)
    return result


def turned(mesh: Mesh, degrees: float, axis: int = 1) -> Mesh:
    """Turn anticlockwise about an axis, which is up unless another is given."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    rotation = np.roll([[1, 0, 0], [0, cos, sin], [0, -sin, cos]], axis, axis=(0, 1))
    result = mesh.copy()
    result[:, PLACE], result[:, NORMAL] = mesh[:, PLACE] @ rotation, mesh[:, NORMAL] @ rotation
    return result


def lathe(
    profile: ArrayLike,
    paints: ArrayLike = PLAIN,
    degrees: Sequence[float] = (0, 360),
    segments: int = SEGMENTS,
) -> Mesh:
    """Sweep a profile about the upright. A point of it is a radius, a height, and their normal."""
    radius, height, outward, upward = np.transpose(profile)
    angles = np.radians(np.linspace(degrees[0], degrees[1], segments + 1))[:, np.newaxis]
    cos, sin, one = np.cos(angles), -np.sin(angles), np.ones_like(angles)
    places = np.dstack([cos * radius, one * height, sin * radius])
    return surface(places, np.dstack([cos * outward, one * upward, sin * outward]), paints)


def arc(
    radius: float, degrees: Sequence[float], segments: int, centre: Sequence[float] = (0, 0)
) -> NDArray[np.float64]:
    """Make a profile for `lathe` from part of a circle. Angles rise from the horizontal."""
    angles = np.radians(np.linspace(degrees[0], degrees[1], segments + 1))
    normals = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.column_stack([radius * normals + centre, normals])


def ball(radius: float, paint: Paint = PLAIN, segments: int = SEGMENTS) -> Mesh:
    return lathe(arc(radius, (-90, 90), segments // 2), paint, segments=segments)


def cube(paint: Paint = PLAIN) -> Mesh:
    """Make a unit cube about the origin."""
    corners = [[(x, y, 0.5) for x in (-0.5, 0.5)] for y in (-0.5, 0.5)]
    front = surface(corners, (0, 0, 1), paint)
    sides = [turned(front, degrees) for degrees in (0, 90, 180, 270)]
    return joined(*sides, turned(front, 90, axis=0), turned(front, 270, axis=0))


def voxels(sprite: Pixels, depth: float, glow: float) -> Mesh:
    """Build a sprite from blocks of one unit, standing about the origin and facing +Z."""
    height, width = sprite.shape
    rows, cols = np.nonzero(sprite != BLACK)
    blocks = np.tile(moved(cube(), scale=(1, 1, depth)), (len(rows), 1, 1))
    places = np.column_stack([cols - (width - 1) / 2, (height - 1) / 2 - rows, 0 * rows])
    paints = np.column_stack([RGB[sprite[rows, cols]] / 255, np.full(len(rows), glow)])
    blocks[..., PLACE] += places[:, np.newaxis]
    blocks[..., PAINT] = paints[:, np.newaxis]
    return blocks.reshape(-1, PAINT.stop)
