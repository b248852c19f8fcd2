"""A board as the solver's estimates see it, and what is being asked for."""

from ctypes import c_int16, c_int32, c_int64
from typing import Annotated

import numpy as np

from ghosthouse.arcade.levels import difficulty
from ghosthouse.core.kernel import kernel, unsigned, widened
from ghosthouse.core.records import Array, Flag, Int, Record, RecordArray, new_records, view
from ghosthouse.core.steps import WAYS, tile_of
from ghosthouse.game.arcade import Arcade
from ghosthouse.maze.dots import NO_DOT
from ghosthouse.maze.layout import CELLS, cell_index

MEMO_SLOTS = 2**18

PerTile = Annotated[Array[int], c_int16 * CELLS]


class Terrain(Record):
    """Floor tiles are numbered from 0."""

    board: Int
    hunts_ghosts: Flag
    is_playable: Flag

    tile_count: Int
    fruit_tile: Int
    tile_at_cell: PerTile
    dot_on: PerTile
    exit_counts: PerTile
    neighbours: Annotated[Array[int], c_int16 * (WAYS * CELLS)]

    # Room to work in.
    gaps: PerTile
    labels: PerTile
    leaders: PerTile
    queue: PerTile
    memo_keys: Annotated[Array[int], c_int64 * MEMO_SLOTS]
    memo_pixels: Annotated[Array[int], c_int32 * MEMO_SLOTS]


@kernel
def tile_under(terrain: Terrain, x: int, y: int) -> int:
    return widened(terrain.tile_at_cell[cell_index(tile_of(x), tile_of(y))])


@kernel
def next_to(terrain: Terrain, tile: int, exit_number: int) -> int:
    return widened(terrain.neighbours[unsigned(tile * WAYS + exit_number)])


def terrain_of(game: Arcade, is_perfect: bool, is_playable: bool) -> RecordArray:
    terrains, plan = new_records(Terrain), game._plan
    terrain = view(Terrain, terrains)
    terrain.board, terrain.is_playable = game._board, is_playable
    can_be_eaten = difficulty(game._state).fright_half_steps > 1
    terrain.hunts_ghosts = is_perfect and bool(can_be_eaten and game.ghosts)
    numbers = {tile: number for number, tile in enumerate(sorted(plan.floor))}
    terrain.tile_count, terrain.fruit_tile = len(numbers), numbers[plan.fruit_pixel.tile]
    terrains["dot_on"], terrains["memo_keys"] = NO_DOT, np.int64(-1)
    for tile, number in numbers.items():
        terrain.tile_at_cell[cell_index(*tile)] = number
        terrain.exit_counts[number] = len(plan.grid.exits[tile])
        for exit_number, beyond in enumerate(plan.grid.exits[tile].values()):
            terrain.neighbours[number * WAYS + exit_number] = numbers[beyond]
    for dot, tile in enumerate(plan.dot_tiles):
        if tile in numbers:
            terrain.dot_on[numbers[tile]] = dot
    return terrains
