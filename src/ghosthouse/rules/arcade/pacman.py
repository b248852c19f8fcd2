"""How Pac-Man moves and eats."""

import numpy as np
from numpy.typing import NDArray

from ghosthouse.base.geometry import CENTRE_X, CENTRE_Y, TILE_PIXELS
from ghosthouse.jit import kernel, pick, unsigned, widened
from ghosthouse.maze.dots import has_dot, take_dot
from ghosthouse.maze.steps import STEP_X, STEP_Y, includes, is_on_centre, within_tile
from ghosthouse.rules.arcade.fright import start_fright
from ghosthouse.rules.arcade.fruit import eat_fruit
from ghosthouse.rules.arcade.house import credit_dot
from ghosthouse.rules.arcade.maze import ArcadeMaze, cell_under, wrapped
from ghosthouse.rules.arcade.speed import takes_half_step
from ghosthouse.rules.arcade.state import PACMAN_FRIGHT, PACMAN_NORMAL, PacMan, State, award
from ghosthouse.rules.common import DOT_POINTS, ENERGIZER_POINTS
from ghosthouse.rules.common.events import DOT, ENERGIZER

START_PAUSE_HALF_STEPS = 1
DOT_PAUSE_HALF_STEPS = 2
ENERGIZER_PAUSE_HALF_STEPS = 7


def _cornering_steps(
    along: NDArray[np.int64], across: NDArray[np.int64], centre: int
) -> NDArray[np.int64]:
    """Tabulate his step on one axis, by facing and by place within the tile.

    He goes a pixel forward, and one towards the middle of the lane: that diagonal is cornering.
    """
    towards_middle = np.sign(centre - np.arange(TILE_PIXELS))
    return along[:, None] + abs(across)[:, None] * towards_middle


# Looking the step up, and not branching, makes the rules a twentieth faster.
_CORNERING_DX = _cornering_steps(STEP_X, STEP_Y, CENTRE_X)
_CORNERING_DY = _cornering_steps(STEP_Y, STEP_X, CENTRE_Y)


@kernel
def advance(pacman: PacMan, maze: ArcadeMaze) -> None:
    facing, x, y = unsigned(pacman.facing), widened(pacman.x), widened(pacman.y)
    pacman.x = wrapped(x + _CORNERING_DX[facing, within_tile(x)], maze.width_pixels)
    pacman.y = wrapped(y + _CORNERING_DY[facing, within_tile(y)], maze.height_pixels)


@kernel
def eat_dot(state: State, maze: ArcadeMaze) -> None:
    """Eat the dot or energizer on Pac-Man's tile, if there is one. He pauses to do it."""
    pacman = state.pacman
    cell = cell_under(maze, pacman.x, pacman.y)
    if not has_dot(state, cell.dot):
        return
    take_dot(state, cell.dot)
    credit_dot(state)
    if cell.has_energizer:
        pacman.pause_half_steps = ENERGIZER_PAUSE_HALF_STEPS
        award(state, ENERGIZER, ENERGIZER_POINTS)
        start_fright(state)
    else:
        pacman.pause_half_steps = DOT_PAUSE_HALF_STEPS
        award(state, DOT, DOT_POINTS)


@kernel
def facing_after_turn(facing: int, stick: int, exits: int) -> int:
    """Turn the way that the stick asks if it is open. `pick` makes random play a tenth faster."""
    return pick(includes(exits, stick), stick, facing)


@kernel
def move_pacman(state: State, maze: ArcadeMaze, stick: int) -> None:
    """Move Pac-Man, and eat. He turns as soon as the way is open, wherever in a tile he is."""
    pacman = state.pacman
    if pacman.pause_half_steps > 0:
        pacman.pause_half_steps -= 1
        return
    gait = PACMAN_FRIGHT if state.fright_half_steps > 0 else PACMAN_NORMAL
    if not takes_half_step(pacman.patterns, gait):
        return
    state.dots_seen = state.dots_eaten
    exits = cell_under(maze, pacman.x, pacman.y).exits
    pacman.facing = facing_after_turn(pacman.facing, stick, exits)
    if includes(exits, pacman.facing) or not is_on_centre(pacman.x, pacman.y, pacman.facing):
        advance(pacman, maze)
        eat_fruit(state, maze)
        eat_dot(state, maze)
