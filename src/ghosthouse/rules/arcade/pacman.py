"""How Pac-Man moves and eats."""

import numpy as np

from ghosthouse.base.geometry import CENTRE_X, CENTRE_Y
from ghosthouse.jit import kernel, unsigned
from ghosthouse.maze.dots import has_dot, take_dot
from ghosthouse.maze.steps import STEP_X, STEP_Y, includes, is_on_centre, is_sideways, within_tile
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


@kernel
def advance(pacman: PacMan, maze: ArcadeMaze) -> None:
    """Go a pixel forward, and one towards the middle of the lane: that diagonal is cornering."""
    dx, dy = STEP_X[unsigned(pacman.facing)], STEP_Y[unsigned(pacman.facing)]
    if is_sideways(pacman.facing):
        dy = np.sign(CENTRE_Y - within_tile(pacman.y))
    else:
        dx = np.sign(CENTRE_X - within_tile(pacman.x))
    pacman.x = wrapped(pacman.x + dx, maze.width_pixels)
    pacman.y = wrapped(pacman.y + dy, maze.height_pixels)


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
    if includes(exits, stick):
        pacman.facing = stick
    if includes(exits, pacman.facing) or not is_on_centre(pacman.x, pacman.y, pacman.facing):
        advance(pacman, maze)
        eat_fruit(state, maze)
        eat_dot(state, maze)
