"""Directions, tiles and pixels, as Python sees them."""

import cmath
import math
from enum import Enum, IntEnum
from numbers import Real
from typing import NamedTuple

from ghosthouse.base.errors import GhosthouseError, quoted

# Kernels use these plain ints. Adding one turns clockwise.
UP, RIGHT, DOWN, LEFT = range(4)
NO_MOVE = 4

STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""The change in (col, row) that each direction makes."""
_STEPS_BY_DIRECTION = dict(enumerate(STEPS))

TILE_PIXELS = 8
CENTRE_X, CENTRE_Y = 3, 4
"""The pixel of a tile that the arcade counts as its centre."""


class Direction(IntEnum):
    """A way to face or move."""

    UP = UP
    RIGHT = RIGHT
    DOWN = DOWN
    LEFT = LEFT

    @property
    def opposite(self) -> "Direction":
        """The way back."""
        return Direction((self + 2) % 4)

    __str__ = Enum.__str__  # A bot that is debugged by printing should not see bare numbers.

    def __bool__(self) -> bool:
        # UP is 0, and `if move:` must not take it for no move.
        return True


class Pixel(NamedTuple):
    """A point, counted from the maze's top left corner."""

    x: int
    y: int

    @property
    def tile(self) -> "Tile":
        """The tile that holds this pixel."""
        return Tile(self.x // TILE_PIXELS, self.y // TILE_PIXELS)


class Tile(NamedTuple):
    """A square of 8 x 8 pixels, counted from the maze's top left character."""

    col: int
    row: int

    @property
    def centre(self) -> Pixel:
        """The pixel on which actors stop and turn."""
        return Pixel(self.col * TILE_PIXELS + CENTRE_X, self.row * TILE_PIXELS + CENTRE_Y)

    def ahead(self, direction: int, tiles: int = 1) -> "Tile":
        """Find the tile that lies so many tiles that way, whatever walls are between."""
        try:
            dcol, drow = _STEPS_BY_DIRECTION[direction]
        except (KeyError, TypeError):
            cause = f"{quoted(direction)} is not a direction. Use a Direction."
            raise GhosthouseError(cause) from None
        if type(tiles) is not int and not isinstance(tiles, Real):
            raise GhosthouseError(f"tiles must be a number, not {quoted(tiles)}.")
        return Tile(self.col + tiles * dcol, self.row + tiles * drow)


def circle_round(tile: Tile, radius_tiles: int, segments: int = 48) -> list[Pixel]:
    """List the corners of a circle, from the first round to the first again."""
    angles = (math.tau * step / segments for step in range(segments + 1))
    points = (complex(*tile.centre) + cmath.rect(radius_tiles * TILE_PIXELS, at) for at in angles)
    return [Pixel(round(point.real), round(point.imag)) for point in points]
