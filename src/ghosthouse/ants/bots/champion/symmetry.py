"""Finding a map's symmetries from the part that has been seen. Every seat has the same land."""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.maps.symmetry import Transform
from ghosthouse.ants.maps.torus import Mask, beside
from ghosthouse.ants.settings import MAX_PLAYERS

ORIENTATIONS = [
    Transform(swaps, signs) for swaps, signs in product((False, True), product((1, -1), (1, -1)))
]
_LEAST_SHORE_SQUARES = 120
"""So many must agree. Mazes repeat themselves, so fewer would mislead."""


class Evidence(NamedTuple):
    seen: Mask
    water: Mask
    own_hills: Mask
    enemy_hills: Mask
    bare: Mask
    """Where there has never been a hill."""


def symmetries(orientation: Transform, known: Evidence) -> list[Transform]:
    """The shifts of one orientation that fit all that has been seen, the best supported first."""
    seen, water, own_hills, enemy_hills, bare = known
    if orientation.swaps and seen.shape[0] != seen.shape[1]:
        return []
    land, hills = seen & ~water, own_hills | enemy_hills
    shore = water & beside(land)
    # What must never fall on what. Our hills must go to another player's.
    clashes = [(water, land), (land, water), (hills, bare), (bare, hills), (own_hills, own_hills)]
    support = _overlaps([(shore, shore)], orientation) * (_overlaps(clashes, orientation) == 0)
    shifts = np.argwhere(support >= _LEAST_SHORE_SQUARES)
    best = np.argsort(-support[tuple(shifts.T)], kind="stable")[: MAX_PLAYERS - 1]
    return [orientation._replace(shift=(row, col)) for row, col in shifts[best].tolist()]


def moved(grid: Mask, transform: Transform) -> Mask:
    """The image of a mask."""
    turned = (grid.T if transform.swaps else grid)[:: transform.signs[0], :: transform.signs[1]]
    # Reversing takes square 0 to the last place, where negating would leave it.
    shift = [by + (sign < 0) for by, sign in zip(transform.shift, transform.signs, strict=True)]
    return np.roll(turned, shift, (0, 1))


def _overlaps(pairs: list[tuple[Mask, Mask]], orientation: Transform) -> NDArray[np.int64]:
    """For every shift at once: how much of each pair's first mask, turned, falls on its second."""
    products = [
        np.fft.rfft2(moved(first, orientation)).conj() * np.fft.rfft2(second)
        for first, second in pairs
    ]
    return np.rint(np.fft.irfft2(np.sum(products, axis=0), pairs[0][0].shape)).astype(np.int64)
