"""How Pac-Man moves and eats."""

import numpy as np

from ghosthouse.arcade.fright import start_fright
from ghosthouse.arcade.fruit import eat_fruit
from ghosthouse.arcade.house import credit_dot
from ghosthouse.arcade.score import award
from ghosthouse.arcade.speed import takes_half_step
from ghosthouse.arcade.state import PACMAN_FRIGHT, PACMAN_NORMAL, PacMan, State
from ghosthouse.core.events import DOT, ENERGIZER
from ghosthouse.core.geometry import CENTRE_X, CENTRE_Y, STEPS, TILE_PIXELS
from ghosthouse.core.kernel import kernel, unsigned, widened
from ghosthouse.core.points import DOT_POINTS, ENERGIZER_POINTS
from ghosthouse.core.steps import (
    WAYS,
    includes,
    is_on_centre,
    tile_of,
    within_tile,
)
from ghosthouse.maze.dots import has_dot, take_dot
from ghosthouse.maze.layout import Layout, cell_at, cell_index, wrapped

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
def advance(pacman: PacMan, layout: Layout) -> None:
    facing, x, y = unsigned(pacman.facing), widened(pacman.x), widened(pacman.y)
    pacman.x = wrapped(x + _DX[facing, within_tile(x)], layout.width_pixels)
    pacman.y = wrapped(y + _DY[facing, within_tile(y)], layout.height_pixels)


@kernel
def eat_dot(state: State, layout: Layout) -> None:
    pacman = state.pacman
    index = cell_index(tile_of(pacman.x), tile_of(pacman.y))
    if widened(index) == state.agenda.bare_cell:
        return
    cell, state.agenda.bare_cell = layout.cells[index], index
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
def move_pacman(state: State, layout: Layout, stick: int) -> None:
    """He turns as soon as the way is open from his tile, wherever in the tile he is."""
    pacman = state.pacman
    if pacman.pause_half_steps > 0:
        pacman.pause_half_steps -= 1
        return
    gait = PACMAN_FRIGHT if state.fright_half_steps > 0 else PACMAN_NORMAL
    if not takes_half_step(pacman.patterns, gait):
        return
    state.dots_seen = state.dots_eaten
    exits = cell_at(layout, tile_of(pacman.x), tile_of(pacman.y)).exits
    pacman.facing += includes(exits, stick) * (stick - pacman.facing)
    if includes(exits, pacman.facing) or not is_on_centre(pacman.x, pacman.y, pacman.facing):
        advance(pacman, layout)
        eat_fruit(state, layout)
        eat_dot(state, layout)
