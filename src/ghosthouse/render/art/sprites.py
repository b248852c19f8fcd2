"""Pac-Man, the ghosts and the fruit, in every pose."""

from functools import cache

import numpy as np

from ghosthouse.base.geometry import STEPS, UP, Direction
from ghosthouse.render.art.palette import BLUE, GHOST_COLOURS, PEACH, RED, WHITE, YELLOW, Pixels
from ghosthouse.render.art.sheets import sheet, tinted
from ghosthouse.rules.arcade.levels import Fruit

PACMAN_PIXELS = 13
CLOSED, HALF_OPEN, OPEN = 0, 27, 47
"""How far each jaw stands from the line of travel, in degrees."""
_CHOMP = (CLOSED, HALF_OPEN, OPEN, HALF_OPEN)
_CHOMP_POSE_PIXELS = 2
FOLDING_POSES = 9
SKIRT_FRAMES = 8


@cache
def pacman(facing: int, jaw_degrees: float, size: int = PACMAN_PIXELS) -> Pixels:
    """Draw Pac-Man as a disc with a wedge cut from it."""
    y, x = np.indices((size, size)) - (size - 1) / 2
    dx, dy = STEPS[facing]
    # The jaws hinge behind his middle, which gives a deeper bite.
    hinge = size / 6 if jaw_degrees <= OPEN else 0
    degrees = np.degrees(np.arctan2(abs(x * dy + y * dx), x * dx + y * dy + hinge))
    is_body = (np.hypot(x, y) <= size / 2) & (degrees >= jaw_degrees)
    return np.where(is_body, np.uint8(YELLOW), np.uint8(0))


def chomping(facing: int, travel_pixels: int, size: int = PACMAN_PIXELS) -> Pixels:
    """Draw Pac-Man on the move. His mouth follows the distance moved, so it stops when he does."""
    return pacman(facing, _CHOMP[travel_pixels // _CHOMP_POSE_PIXELS % len(_CHOMP)], size)


def folding(pose: int) -> Pixels:
    """Draw a pose of his death, in which he faces up and opens until almost nothing is left."""
    return pacman(UP, OPEN + 1 + (172 - OPEN) * pose / (FOLDING_POSES - 1))


@cache
def burst(radius: int) -> Pixels:
    """Draw the eight sparks that end his death."""
    y, x = np.indices((PACMAN_PIXELS, PACMAN_PIXELS)) - PACMAN_PIXELS // 2
    is_ray = (x == 0) | (y == 0) | (abs(x) == abs(y))
    is_spark = is_ray & (abs(np.hypot(x, y) - radius) <= 1.3)
    return np.where(is_spark, np.uint8(YELLOW), np.uint8(0))


def ghost(index: int, looking: int, frame: int) -> Pixels:
    """Draw a ghost in its own colour."""
    return _ghost(index, looking, _skirt(frame))


def blue_ghost(is_white: bool, frame: int) -> Pixels:
    """Draw a frightened ghost: blue, or white while it flashes."""
    return _blue_ghost(is_white, _skirt(frame))


@cache
def eyes(looking: int) -> Pixels:
    """Draw the eyes that are left of an eaten ghost."""
    return prop(f"eyes-{Direction(looking).name.lower()}")


def prop(name: str) -> Pixels:
    """Look up a small sprite, such as a dot, an energizer or a piece of an intermission."""
    return sheet("ghosts")[name]


@cache
def fruit(kind: int) -> Pixels:
    """Look up the sprite of one of the eight fruits."""
    return sheet("fruit")[Fruit(kind).name.lower()]


def layered(below: Pixels, above: Pixels) -> Pixels:
    """Put one sprite on top of another of the same size."""
    return np.where(above != 0, above, below)


def _skirt(frame: int) -> int:
    return frame // SKIRT_FRAMES % 2


@cache
def _ghost(index: int, looking: int, skirt: int) -> Pixels:
    return layered(tinted(prop(f"body-{skirt}"), GHOST_COLOURS[index]), eyes(looking))


@cache
def _blue_ghost(is_white: bool, skirt: int) -> Pixels:
    body, face = (WHITE, RED) if is_white else (BLUE, PEACH)
    return layered(tinted(prop(f"body-{skirt}"), body), tinted(prop("scared-face"), face))
