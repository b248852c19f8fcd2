"""How Pac-Man moves and eats."""

import numpy as np

from ghosthouse.base.geometry import CENTRE_X, CENTRE_Y, STEPS, TILE_PIXELS
from ghosthouse.jit import kernel, unsigned, widened
from ghosthouse.maze.dots import has_dot, take_dot
from ghosthouse.maze.steps import WAYS, cell_index, includes, is_on_centre, tile_of, within_tile
from ghosthouse.rules.arcade.fright import start_fright
from ghosthouse.rules.arcade.fruit import eat_fruit
from ghosthouse.rules.arcade.house import credit_dot
from ghosthouse.rules.arcade.maze import ArcadeMaze, cell_at, wrapped
from ghosthouse.rules.arcade.speed import takes_half_step
from ghosthouse.rules.arcade.state import PACMAN_FRIGHT, PACMAN_NORMAL, PacMan, State, award
from ghosthouse.rules.common import DOT_POINTS, ENERGIZER_POINTS
from ghosthouse.rules.common.events import DOT, ENERGIZER

START_PAUSE_HALF_STEPS = 1
DOT_PAUSE_HALF_STEPS = 2
ENERGIZER_PAUSE_HALF_STEPS = 7


def _step_pixels(facing: int, x: int, y: int) -> tuple[int, int]:
    """A pixel forward, and one towards the middle of the lane: that diagonal is cornering."""
    dx, dy = STEPS[facing]
    return dx + abs(dy) * np.sign(CENTRE_X - x), dy + abs(dx) * np.sign(CENTRE_Y - y)


# By facing and by place within the tile, along each axis.
_DX, _DY = np.transpose(
    [[_step_pixels(way, place, place) for place in range(TILE_PIXELS)] for way in range(WAYS)],
    (2, 0, 1),
).copy()


@kernel
def advance(pacman: PacMan, maze: ArcadeMaze) -> None:
    facing, x, y = unsigned(pacman.facing), widened(pacman.x), widened(pacman.y)
    pacman.x = wrapped(x + _DX[facing, within_tile(x)], maze.width_pixels)
    pacman.y = wrapped(y + _DY[facing, within_tile(y)], maze.height_pixels)


@kernel
def eat_dot(state: State, maze: ArcadeMaze) -> None:
    pacman = state.pacman
    index = cell_index(tile_of(pacman.x), tile_of(pacman.y))
    if widened(index) == state.agenda.bare_cell:
        return
    cell, state.agenda.bare_cell = maze.cells[index], index
    if not has_dot(state, cell.dot):
        return
    take_dot(state, cell.dot)
    credit_dot(state)
    state.agenda.are_dots_heeded = False
    if cell.has_energizer:
        pacman.pause_half_steps = ENERGIZER_PAUSE_HALF_STEPS
        award(state, ENERGIZER, ENERGIZER_POINTS)
        start_fright(state)
    else:
        pacman.pause_half_steps = DOT_PAUSE_HALF_STEPS
        award(state, DOT, DOT_POINTS)


@kernel
def move_pacman(state: State, maze: ArcadeMaze, stick: int) -> None:
    """He turns as soon as the way is open from his tile, wherever in the tile he is."""
    pacman = state.pacman
    if pacman.pause_half_steps > 0:
        pacman.pause_half_steps -= 1
        return
    gait = PACMAN_FRIGHT if state.fright_half_steps > 0 else PACMAN_NORMAL
    if not takes_half_step(pacman.patterns, gait):
        return
    state.dots_seen = state.dots_eaten
    exits = cell_at(maze, tile_of(pacman.x), tile_of(pacman.y)).exits
    pacman.facing += includes(exits, stick) * (stick - pacman.facing)
    if includes(exits, pacman.facing) or not is_on_centre(pacman.x, pacman.y, pacman.facing):
        advance(pacman, maze)
        eat_fruit(state, maze)
        eat_dot(state, maze)
