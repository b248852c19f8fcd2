"""How ghosts move outside the house, and how fast, Cruise Elroy included.

A **hunter** is a ghost that is out in the maze, blue or not. A **gait** is one of its speeds.
"""

from ghosthouse.jit import kernel, pick, unsigned
from ghosthouse.maze.steps import STEP_X, STEP_Y, is_on_centre, opposite, tile_of
from ghosthouse.rules.arcade.decisions import queue_decision
from ghosthouse.rules.arcade.house import is_waiting
from ghosthouse.rules.arcade.levels import difficulty, scaled_dots
from ghosthouse.rules.arcade.maze import ArcadeMaze, cell_at, cell_under, wrapped
from ghosthouse.rules.arcade.speed import takes_half_step
from ghosthouse.rules.arcade.state import GHOST_BLUE, GHOST_NORMAL, GHOST_TUNNEL, HUNTING, State
from ghosthouse.rules.common import BLINKY, CLYDE


@kernel
def pass_centre(state: State, maze: ArcadeMaze, index: int) -> None:
    """Take the planned way from a tile's centre, and queue the decision for the next tile."""
    ghost = state.ghosts[index]
    col, row = tile_of(ghost.x), tile_of(ghost.y)
    if not cell_at(maze, col, row).is_tunnel_end:
        queue_decision(state, index)
    if ghost.must_reverse:
        ghost.must_reverse = False
        ghost.plan = opposite(ghost.facing)
    ghost.facing = ghost.plan
    ghost.choices, ghost.has_decided = 0, False
    ghost.next_col, ghost.next_row = col + STEP_X[ghost.facing], row + STEP_Y[ghost.facing]


@kernel
def advance(state: State, maze: ArcadeMaze, index: int) -> None:
    """Move one pixel. Ghosts turn only on tile centres, so they never cut corners."""
    ghost = state.ghosts[index]
    if is_on_centre(ghost.x, ghost.y, ghost.facing):
        pass_centre(state, maze, index)
    ghost.x = wrapped(ghost.x + STEP_X[unsigned(ghost.facing)], maze.width_pixels)
    ghost.y = wrapped(ghost.y + STEP_Y[unsigned(ghost.facing)], maze.height_pixels)
    ghost.has_stepped_out = True


@kernel
def update_elroy(state: State, maze: ArcadeMaze) -> None:
    """Speed Blinky up twice as the dots run out, but not while Clyde waits in the house."""
    dots_to_go = maze.dot_quota - state.dots_eaten
    if dots_to_go > state.dots_eaten + 1:  # For speed: no level's limit is above half the dots.
        return
    if state.ghosts[BLINKY].activity != HUNTING or is_waiting(state, CLYDE):
        return
    level = difficulty(state)
    if dots_to_go <= scaled_dots(maze, level.elroy_1_dots):
        state.elroy = 2 if dots_to_go <= scaled_dots(maze, level.elroy_2_dots) else 1


@kernel
def gait_of(state: State, maze: ArcadeMaze, index: int) -> int:
    """Pick the speed in force for a hunter: tunnel, blue, Elroy or normal, in that order."""
    ghost = state.ghosts[index]
    is_slowed = cell_under(maze, ghost.x, ghost.y).is_slow
    own_gait = GHOST_NORMAL + pick(index == BLINKY, state.elroy, 0)
    return pick(is_slowed, GHOST_TUNNEL, pick(ghost.is_blue, GHOST_BLUE, own_gait))


@kernel
def move_hunter(state: State, maze: ArcadeMaze, index: int) -> None:
    """Move a hunter by a pixel, if its speed takes this half-step."""
    if takes_half_step(state.ghosts[index].patterns, gait_of(state, maze, index)):
        advance(state, maze, index)
