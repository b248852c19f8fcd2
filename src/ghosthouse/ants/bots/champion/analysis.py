"""What the overlay shows of the champion's thinking."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.bots.champion.battle import FUTURES
from ghosthouse.ants.bots.champion.land import ENEMY_HILL, NONE
from ghosthouse.ants.bots.champion.memory import Memory
from ghosthouse.ants.bots.champion.tuning import tuning_with
from ghosthouse.ants.bots.champion.turn import decide
from ghosthouse.ants.maps.torus import Coords, Mask
from ghosthouse.ants.rules.squares import col_of, row_of
from ghosthouse.ants.view import View

Chances = NDArray[np.float64]


class Plans(NamedTuple):
    """The ants' jobs and moves, what it expects of the fights, and what it believes is unseen."""

    ants: Coords
    jobs: NDArray[np.int8]
    ways: NDArray[np.int8]
    goals: Coords
    """For an ant whose job has no one place, this is its own square."""

    forecast: Chances
    kills: Chances
    deaths: Chances
    """By square, after the move: that an enemy is there, that it dies, and that ours does."""

    remembered_enemies: Coords
    inferred_water: Mask
    inferred_hills: Coords


def new_memory(first: View, options: dict[str, Any]) -> Memory:
    return Memory(first, tuning_with(options))


def analyse(memory: Memory) -> Plans:
    decide(memory.records)
    records, work, is_unseen = memory.records, memory.work, ~memory.ever_seen()
    ants, enemies = records["ants"][0, : work.ant_count], records["enemies"][0, : work.enemy_count]
    posts = records["battle"]["posts"][0, : work.battle.post_count]
    stands = records["battle"]["stands"][0, : work.battle.stand_count]

    def chances(places: NDArray[Any], futures: Any) -> Chances:
        grid = np.zeros(memory.shape)
        grid[tuple(_unpacked(places["square"]).T)] = np.divide(futures, FUTURES)
        return grid

    return Plans(
        ants=_unpacked(ants["square"]),
        jobs=ants["job"].copy(),
        ways=ants["way"].copy(),
        goals=_unpacked(np.where(ants["goal"] == NONE, ants["square"], ants["goal"])),
        forecast=chances(posts, [futures.bit_count() for futures in posts["futures"].tolist()]),
        kills=chances(posts, posts["won"] / posts["worth"]),
        deaths=chances(stands, stands["lost"] / stands["worth"]),
        remembered_enemies=_unpacked(enemies["square"][enemies["unseen_turns"] > 0]),
        inferred_water=is_unseen & (memory.grid("is_water") != 0),
        inferred_hills=np.argwhere(is_unseen & (memory.grid("hill") == ENEMY_HILL)),
    )


def _unpacked(squares: NDArray[Any]) -> Coords:
    return np.column_stack((row_of(squares), col_of(squares))).astype(np.int64)
