"""The kernels that Python calls. Each takes a game as an array that holds its one state record.

Numba takes an array from Python several times faster than it takes a bare record.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ghosthouse.arcade import frame
from ghosthouse.arcade.boards import layout_for
from ghosthouse.arcade.decisions import give_order
from ghosthouse.arcade.lives import start_level
from ghosthouse.core.kernel import entry_kernel, widened
from ghosthouse.core.rng import scramble
from ghosthouse.maze.landmarks import MAX_GHOSTS

Records = NDArray[Any]

STICK, FIRST_ORDER = 0, 1
MOVE_COLUMNS = FIRST_ORDER + MAX_GHOSTS
Moves = NDArray[np.uint8]
"""A row for each frame: Pac-Man's stick, then an order or NO_MOVE for each ghost."""


@entry_kernel
def start(game: Records, layouts: Records, seed: int) -> None:
    state = game[0]
    state.scrambled_seed = scramble(seed)
    start_level(state, layout_for(layouts, state.level))


@entry_kernel
def step(game: Records, layouts: Records, stick: int) -> int:
    return frame.step(game[0], layouts, stick)


@entry_kernel
def play_moves(game: Records, layouts: Records, moves: Moves) -> None:
    state = game[0]
    for row in range(len(moves)):
        for index in range(MAX_GHOSTS):
            give_order(state.ghosts[index], widened(moves[row, FIRST_ORDER + index]))
        frame.step(state, layouts, widened(moves[row, STICK]))
