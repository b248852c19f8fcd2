"""A map's symmetries: the turns and shifts that give each player the view that player 0 has."""

import random
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ghosthouse.ants.maps.map import Map
from ghosthouse.ants.maps.torus import Coords, Shape, coords


class Transform(NamedTuple):
    """A symmetry: swap rows and columns if `swaps`, multiply each by its sign, then shift."""

    swaps: bool = False
    signs: tuple[int, int] = (1, 1)
    shift: tuple[int, int] = (0, 0)

    def of(self, squares: Coords, shape: Shape) -> Coords:
        turned = (squares[:, ::-1] if self.swaps else squares) * self.signs
        return np.asarray((turned + self.shift) % shape, np.int64)

    def after(self, first: "Transform", shape: Shape) -> "Transform":
        """The transform that applies `first` and then this one."""
        row_sign, col_sign = first.signs[::-1] if self.swaps else first.signs
        row, col = self.of(coords([first.shift], 2), shape)[0].tolist()
        signs = (self.signs[0] * row_sign, self.signs[1] * col_sign)
        return Transform(self.swaps != first.swaps, signs, (row, col))


def all_squares(shape: Shape) -> Coords:
    """Every square, row by row."""
    return np.indices(shape).reshape(2, -1).T


def seat_transforms(ants_map: Map, rng: random.Random) -> list[Transform] | None:
    """For each player, a transform that takes player 0 to its seat. None if the map has none.

    If possible they form a group (any two together make a third), because only then is a square
    with all its images the same set from every seat.
    """
    players = range(ants_map.players)
    seats = {each: player for player in players for each in _transforms_to(ants_map, player)}
    if len(set(seats.values())) < ants_map.players:
        return None
    candidates = rng.sample(list(seats), len(seats))
    chosen = next(_groups({Transform()}, candidates, seats, ants_map), candidates)
    by_player = {seats[transform]: transform for transform in chosen} | {0: Transform()}
    return [by_player[player] for player in players]


def _transforms_to(ants_map: Map, player: int) -> Iterator[Transform]:
    shape, home, theirs = ants_map.shape, coords(ants_map.hills_of(0), 2), ants_map.hills_of(player)
    hills, water = coords(ants_map.hills, 3)[:, :2], np.argwhere(ants_map.water)
    swaps = (False, True) if shape[0] == shape[1] else (False,)
    for hill, swap, signs in product(theirs if len(home) else [], swaps, product((1, -1), (1, -1))):
        row, col = ((hill - Transform(swap, signs).of(home[:1], shape)[0]) % shape).tolist()
        transform = Transform(swap, signs, (row, col))
        if (
            sorted(map(tuple, transform.of(home, shape).tolist())) == theirs
            and sorted(transform.of(hills, shape).tolist()) == hills.tolist()
            and ants_map.water[tuple(transform.of(water, shape).T)].all()
        ):
            yield transform


def _groups(
    group: set[Transform], candidates: list[Transform], seats: dict[Transform, int], ants_map: Map
) -> Iterator[list[Transform]]:
    """The ways to grow a group until it has exactly one motion for each player."""
    missing = set(range(ants_map.players)) - {seats[transform] for transform in group}
    if not missing:
        yield list(group)
        return
    for candidate in candidates:
        if seats[candidate] == min(missing):
            grown = _closure(group | {candidate}, ants_map)
            if len({seats[transform] for transform in grown if transform in seats}) == len(grown):
                yield from _groups(grown, candidates, seats, ants_map)


def _closure(transforms: set[Transform], ants_map: Map) -> set[Transform]:
    """All compositions of these transforms. It stops early once they outnumber the players."""
    while len(transforms) <= ants_map.players:
        made = {
            second.after(first, ants_map.shape) for first in transforms for second in transforms
        }
        if made == transforms:
            break
        transforms = made
    return transforms
