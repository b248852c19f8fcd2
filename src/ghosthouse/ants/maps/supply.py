"""How much food a game gets, and the sets of squares on which it appears together."""

import random
from dataclasses import dataclass, field

import numpy as np

from ghosthouse.ants.maps.map import Map
from ghosthouse.ants.maps.symmetry import Transform, all_squares, seat_transforms
from ghosthouse.ants.maps.torus import UNREACHED, Square, coords, covered, marked, steps_from
from ghosthouse.ants.settings import Food, Settings
from ghosthouse.base.errors import GhosthouseError

RATES, TURNS, STARTS, VISIBLES = (5, 11), (19, 37), (75, 175), (3, 5)
"""The contest drew one number from each of these ranges for every game."""


@dataclass(frozen=True)
class Supply:
    """Food amounts: one per `start` squares of land at first, then `rate` each per `turn` turns."""

    rate: int = 0
    turn: int = 1
    start: int = 0
    visible: int = 0
    sets: list[list[Square]] = field(default_factory=list)


def supply_for(ants_map: Map, settings: Settings) -> Supply:
    """Draw a game's supply from its seed."""
    if settings.food == Food.NONE:
        return Supply()
    rng = random.Random(f"supply {settings.seed}")
    rate, turn, start, visible = (rng.randint(*span) for span in (RATES, TURNS, STARTS, VISIBLES))
    transforms = [Transform()] if settings.food == Food.RANDOM else seat_transforms(ants_map, rng)
    if transforms is None:
        raise GhosthouseError(
            "Symmetric food needs a hill for every player, and a map that looks the same from "
            "each one's. Mend the map, or choose random food or none."
        )
    return Supply(rate, turn, start, visible, _sets(ants_map, transforms))


def first_food(ants_map: Map, settings: Settings, supply: Supply) -> tuple[list[Square], int]:
    """The food that the first ants find in sight, and how much more to deal from the deck."""
    if not supply.sets:
        return [], 0
    rng = random.Random(f"first food {settings.seed}")
    is_random = settings.food == Food.RANDOM
    squares = []
    for player in range(ants_map.players if is_random else 1):
        near = _within_reach(ants_map, ants_map.hills_of(player), settings.view_radius2)
        size = 1 if is_random else ants_map.players
        sets = [each for each in supply.sets if len(each) == size and not near.isdisjoint(each)]
        for chosen in rng.sample(sets, min(supply.visible, len(sets))):
            squares += chosen
    land = int(np.count_nonzero(~ants_map.water))
    return squares, max(0, land // supply.start - supply.visible * ants_map.players)


def _sets(ants_map: Map, transforms: list[Transform]) -> list[list[Square]]:
    """Group squares with their symmetric images. Hills and sets that touch are left out."""
    shape = ants_map.shape
    images = np.stack([transform.of(all_squares(shape), shape) for transform in transforms], axis=1)
    ahead = (images[:, 1:] - images[:, :1]) % shape
    is_crowded = (np.minimum(ahead, shape - ahead).sum(axis=2) == 1).any(axis=1)
    is_hill = marked(coords(ants_map.hills, 3), shape).ravel()
    places = images @ (shape[1], 1)
    is_first_of_set = places[:, 0] == places.min(axis=1)
    sets: list[list[Square]] = []
    taken: set[Square] = set()
    for squares in images[is_first_of_set & ~is_crowded & ~is_hill].tolist():
        if taken.isdisjoint(members := {(row, col) for row, col in squares}):
            sets.append(sorted(members))
            taken |= members
    return sets


def _within_reach(ants_map: Map, hills: list[Square], view_radius2: int) -> set[Square]:
    """The land that an ant on one of these hills can walk to without leaving what it sees."""
    is_near = np.zeros(ants_map.shape, bool)
    for hill in hills:
        land = covered(coords([hill], 2), view_radius2, ants_map.shape) & ~ants_map.water
        is_near |= steps_from(hill, land) != UNREACHED
    return {(row, col) for row, col in np.argwhere(is_near).tolist()}
