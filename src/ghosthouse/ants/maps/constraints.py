"""What the contest demanded of a map."""

import random
from itertools import product

import numpy as np

from ghosthouse.ants.maps.map import Map
from ghosthouse.ants.maps.symmetry import seat_motions
from ghosthouse.ants.maps.torus import UNREACHED, Grid, Shape, distance2, steps_from

MAX_SIDE = 200
MAX_AREA = 25_000
MIN_AREA_PER_PLAYER, MAX_AREA_PER_PLAYER = 900, 5000
MIN_AREA_PER_HILL = 500
MIN_STEPS_TO_ENEMY, MAX_STEPS_TO_HILL = 20, 150
TOO_CLOSE_DISTANCE = 5


def has_fair_size(shape: Shape, players: int, hills_each: int) -> bool:
    area = shape[0] * shape[1]
    least = players * max(MIN_AREA_PER_PLAYER, hills_each * MIN_AREA_PER_HILL)
    return max(shape) <= MAX_SIDE and least <= area <= min(MAX_AREA, players * MAX_AREA_PER_PLAYER)


def is_fair(layout: Map) -> bool:
    """The map is the same from every seat, so player 0's hills stand for all."""
    homes = layout.hills_of(0)
    for home, (row, col, _) in product(homes, layout.hills):
        if 0 < distance2(home, (row, col), layout.shape) <= TOO_CLOSE_DISTANCE**2:
            return False
    rows, cols, owners = np.array(layout.hills).T
    for home in homes:
        steps = steps_from(home, ~layout.water)
        if (
            (steps[~layout.water] == UNREACHED).any()
            or steps[rows, cols].max() > MAX_STEPS_TO_HILL
            or steps[rows, cols][owners != 0].min() < MIN_STEPS_TO_ENEMY
        ):
            return False
    roomy = _fits_a_block(~layout.water)
    return (
        has_fair_size(layout.shape, layout.players, len(homes))
        and bool(roomy[homes[0]] and (steps_from(homes[0], roomy)[rows, cols] != UNREACHED).all())
        and seat_motions(layout, random.Random(0)) is not None
    )


def _fits_a_block(land: Grid) -> Grid:
    """The squares on which the middle of a 3 x 3 block can be."""
    shifts = product((-1, 0, 1), repeat=2)
    return np.logical_and.reduce([np.roll(land, shift, (0, 1)) for shift in shifts])  # type: ignore[no-any-return]
