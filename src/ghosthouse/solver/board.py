"""A board as the solver's estimates see it, and what is being asked for."""

from ctypes import c_int16, c_int32, c_int64
from typing import Annotated

import numpy as np

from ghosthouse.game.starting import Arcade, arcade_engine_of
from ghosthouse.jit import (
    Array,
    Flag,
    Int,
    Record,
    RecordArray,
    kernel,
    new_records,
    unsigned,
    view,
    widened,
)
from ghosthouse.maze.dots import NO_DOT
from ghosthouse.maze.steps import CELLS, WAYS, cell_index, tile_of
from ghosthouse.rules.arcade.levels import difficulty

MEMO_SLOTS = 2**18

PerTile = Annotated[Array[int], c_int16 * CELLS]


class SolverBoard(Record):
    """The search's goal, the maze's floor tiles numbered from 0, and room to work in."""

    maze_index: Int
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
def tile_under(board: SolverBoard, x: int, y: int) -> int:
    return widened(board.tile_at_cell[cell_index(tile_of(x), tile_of(y))])


@kernel
def next_to(board: SolverBoard, tile: int, exit_number: int) -> int:
    return widened(board.neighbours[unsigned(tile * WAYS + exit_number)])


def solver_board_of(game: Arcade, is_perfect: bool, is_playable: bool) -> RecordArray:
    boards, engine = new_records(SolverBoard), arcade_engine_of(game)
    board, info = view(SolverBoard, boards), engine.info
    board.maze_index, board.is_playable = engine.maze_index, is_playable
    can_be_eaten = difficulty(engine.state).fright_half_steps > 1
    board.hunts_ghosts = is_perfect and bool(can_be_eaten and game.ghosts)
    numbers = {tile: number for number, tile in enumerate(sorted(info.floor))}
    board.tile_count, board.fruit_tile = len(numbers), numbers[info.fruit_pixel.tile]
    boards["dot_on"], boards["memo_keys"] = NO_DOT, np.int64(-1)
    for tile, number in numbers.items():
        board.tile_at_cell[cell_index(*tile)] = number
        board.exit_counts[number] = len(info.grid.exits[tile])
        for exit_number, beyond in enumerate(info.grid.exits[tile].values()):
            board.neighbours[number * WAYS + exit_number] = numbers[beyond]
    for dot, tile in enumerate(info.dot_tiles):
        if tile in numbers:
            board.dot_on[numbers[tile]] = dot
    return boards
