"""Generating fair maps from a seed. Each change to a square is repeated for every player."""

import random
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.maps.map import Map
from ghosthouse.ants.maps.symmetry import Transform, all_squares, seat_transforms
from ghosthouse.ants.maps.torus import (
    UNREACHED,
    Coords,
    Mask,
    Shape,
    beside,
    coords,
    covered,
    distance2,
    steps_from,
)
from ghosthouse.ants.settings import MAX_PLAYERS, MIN_PLAYERS
from ghosthouse.base.errors import MAX_SEED, GhosthouseError, one_of, whole_number

STYLES = ("maze", "open")

_MOST_HILLS_EACH, _MOST_HILLS_IN_ALL = 8, 40
_ATTEMPTS, _HILL_ATTEMPTS = 200, 200
_CELL_SIDES = (7, 8, 9, 10)
_WALL_SQUARES = 3
_USUAL_AREA_PER_PLAYER = (1400, 2600)
_MOST_ELONGATION = 2.2
_LOOP_CHANCE, _CRUMBLE_CHANCE = 0.3, 0.3
_LAKE_SHARES = (0.10, 0.24)
_BLURS = 7
_CLEARING_RADIUS2 = 8

# What the contest demanded of a map.
MAX_SIDE = 200
MAX_AREA = 25_000
MIN_AREA_PER_PLAYER, MAX_AREA_PER_PLAYER = 900, 5000
MIN_AREA_PER_HILL = 500
MIN_STEPS_TO_ENEMY, MAX_STEPS_TO_HILL = 20, 150
TOO_CLOSE_DISTANCE = 5


def generate_map(seed: int = 0, players: int = 2, style: str = "maze", hills: int = 1) -> str:
    """The text of a map that meets the contest's constraints. `style` is "maze" or "open"."""
    seed = whole_number("seed", seed, 0, MAX_SEED)
    players = whole_number("players", players, MIN_PLAYERS, MAX_PLAYERS)
    most_hills = min(_MOST_HILLS_EACH, _MOST_HILLS_IN_ALL // players)
    hills = whole_number(f"With {players} players, hills", hills, 1, most_hills)
    style = one_of("style", style, STYLES)
    rng = random.Random(f"map {seed} {players} {style} {hills}")
    for _ in range(_ATTEMPTS):
        builder = _MapBuilder(rng, players, hills)
        ants_map = builder.with_hills(builder.maze() if style == "maze" else builder.lakes(), hills)
        if ants_map and is_fair(ants_map):
            return f"# {style}, seed {seed}\n{ants_map}"
    raise GhosthouseError("No fair map came of that. Try another seed, or fewer hills.")


class _MapBuilder:
    """Draws one map as a grid of square cells, with one symmetry transform for each player."""

    def __init__(self, rng: random.Random, players: int, hills: int) -> None:
        self._rng, self._players = rng, players
        is_flipped = players % 2 == 0 and rng.random() < 1 / 2
        shifts = players // 2 if is_flipped else players
        bands = rng.choice([each for each in range(1, shifts + 1) if shifts % each == 0])
        self._cell, self._shape = self._any_size(bands, shifts, hills)
        self._room = self._cell - _WALL_SQUARES
        rows, cols = self._shape
        self._transforms = [
            Transform(shift=(rows // bands * index % rows, cols // shifts * index))
            for index in range(shifts)
        ]
        if is_flipped:
            flip = Transform(signs=(-1, rng.choice((-1, 1) if bands <= 2 else (-1,))))
            flip = flip._replace(shift=(self._room - 1, self._room - 1 if flip.signs[1] < 0 else 0))
            self._transforms += [each.after(flip, self._shape) for each in self._transforms]

    def maze(self) -> Mask:
        """The water of a maze: rooms joined by a random spanning tree, and a few loops."""
        in_room = [np.arange(side) % self._cell < self._room for side in self._shape]
        land = np.logical_and.outer(*in_room)
        corners = list(product(*(range(0, side, self._cell) for side in self._shape)))
        regions = {corner: {corner} for corner in corners}
        doors = list(product(corners, ((0, self._cell), (self._cell, 0))))
        for corner, step in self._rng.sample(doors, len(doors)):
            ends = [self._cells_of(corner), self._cells_of(np.add(corner, step))]
            is_needed = regions[ends[0][0]] is not regions[ends[1][0]]
            if is_needed or self._rng.random() < _LOOP_CHANCE / self._players:
                passage = all_squares((self._room + step[0], self._room + step[1])) + corner
                land[tuple(self._images(passage).T)] = True
                for one, other in zip(*ends, strict=True):
                    joined = regions[one] | regions[other]
                    regions.update(dict.fromkeys(joined, joined))
        return ~(land | (beside(land) & (self._noise() < _CRUMBLE_CHANCE * 2**16)))

    def lakes(self) -> Mask:
        """The water of an open map: the high parts of blurred noise."""
        height = self._noise()
        for _, axis in product(range(_BLURS), (0, 1)):
            height = height + np.roll(height, 1, axis) + np.roll(height, -1, axis)
        level = np.quantile(height, 1 - self._rng.uniform(*_LAKE_SHARES), method="lower")
        return np.asarray(height > level)

    def with_hills(self, water: Mask, hills_each: int) -> Map | None:
        """Place the hills in clearings, and flood the land that they can't reach."""
        hills: list[tuple[int, int, int]] = []
        for _ in range(_HILL_ATTEMPTS):
            corner = [self._rng.randrange(0, side, self._cell) for side in self._shape]
            images = self._images(coords([corner], 2) + self._room // 2).tolist()
            more = [(row, col, owner) for owner, (row, col) in enumerate(images)]
            if all(self._are_apart(more[0], other) for other in hills + more[1:]):
                hills += more
            if len(hills) == hills_each * self._players:
                land = ~water | covered(coords(hills, 3), _CLEARING_RADIUS2, self._shape)
                is_cut_off = steps_from(hills[0][:2], land) == UNREACHED
                return Map(self._players, is_cut_off, sorted(hills), [], [])
        return None

    def _are_apart(self, hill: tuple[int, int, int], other: tuple[int, int, int]) -> bool:
        least = self._cell if hill[-1] == other[-1] else MIN_STEPS_TO_ENEMY * 3 // 4
        return distance2(hill[:2], other[:2], self._shape) >= least**2

    def _any_size(self, bands: int, shifts: int, hills: int) -> tuple[int, Shape]:
        """Choose the side of a cell, and a shape that the shifts divide into whole cells."""
        wanted = self._players * max(self._rng.randint(*_USUAL_AREA_PER_PLAYER), 800 * hills)
        sizes = [
            (cell, (rows, cols))
            for cell in _CELL_SIDES
            for rows in range(cell * bands, MAX_SIDE + 1, cell * bands)
            for cols in range(cell * shifts, MAX_SIDE + 1, cell * shifts)
            if rows <= cols <= _MOST_ELONGATION * rows
            and has_fair_size((rows, cols), self._players, hills)
        ]
        sizes.sort(key=lambda size: abs(size[1][0] * size[1][1] - wanted))
        return self._rng.choice(sizes[: len(_CELL_SIDES)])

    def _images(self, squares: Coords) -> Coords:
        return np.concatenate([each.of(squares, self._shape) for each in self._transforms])

    def _cells_of(self, corner: tuple[int, ...] | Coords) -> list[tuple[int, ...]]:
        corners = self._images(coords([corner], 2)) // self._cell * self._cell
        return [tuple(image) for image in corners.tolist()]

    def _noise(self) -> NDArray[np.int64]:
        """16 random bits a square, the same on all its images."""
        places = self._images(all_squares(self._shape)) @ (self._shape[1], 1)
        first_of_set = places.reshape(self._players, -1).min(axis=0)
        bits = np.frombuffer(self._rng.randbytes(2 * len(first_of_set)), "<u2")
        return np.asarray(bits[first_of_set].reshape(self._shape), np.int64)


def has_fair_size(shape: Shape, players: int, hills_each: int) -> bool:
    area = shape[0] * shape[1]
    least = players * max(MIN_AREA_PER_PLAYER, hills_each * MIN_AREA_PER_HILL)
    return max(shape) <= MAX_SIDE and least <= area <= min(MAX_AREA, players * MAX_AREA_PER_PLAYER)


def is_fair(ants_map: Map) -> bool:
    """Whether a map meets the contest's constraints. By symmetry, player 0 stands for all."""
    homes = ants_map.hills_of(0)
    for home, (row, col, _) in product(homes, ants_map.hills):
        if 0 < distance2(home, (row, col), ants_map.shape) <= TOO_CLOSE_DISTANCE**2:
            return False
    rows, cols, owners = np.array(ants_map.hills).T
    for home in homes:
        steps = steps_from(home, ~ants_map.water)
        to_hills, is_split = steps[rows, cols], (steps[~ants_map.water] == UNREACHED).any()
        is_too_far = is_split or to_hills.max() > MAX_STEPS_TO_HILL
        if is_too_far or to_hills[owners != 0].min() < MIN_STEPS_TO_ENEMY:
            return False
    roomy = _fits_a_block(~ants_map.water)
    return (
        has_fair_size(ants_map.shape, ants_map.players, len(homes))
        and bool(roomy[homes[0]] and (steps_from(homes[0], roomy)[rows, cols] != UNREACHED).all())
        and seat_transforms(ants_map, random.Random(0)) is not None
    )


def _fits_a_block(land: Mask) -> Mask:
    """The squares on which the middle of a 3 x 3 block can be."""
    shifts = product((-1, 0, 1), repeat=2)
    return np.logical_and.reduce([np.roll(land, shift, (0, 1)) for shift in shifts])  # type: ignore[no-any-return]
