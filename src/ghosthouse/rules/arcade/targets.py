"""Where each ghost aims: in scatter, in chase and as eyes."""

from ghosthouse.jit import kernel, widened
from ghosthouse.maze.steps import tile_of
from ghosthouse.rules.arcade.maze import ArcadeMaze
from ghosthouse.rules.arcade.state import Ghost, State
from ghosthouse.rules.arcade.waves import is_chase
from ghosthouse.rules.common import BLINKY, CLYDE, INKY, PINKY
from ghosthouse.rules.common.personalities import Target, clyde_aim, inky_aim, pinky_aim

LAST_UNWRAPPED_COL = 59


@kernel
def pacman_tile(state: State) -> Target:
    return tile_of(state.pacman.x), tile_of(state.pacman.y)


@kernel
def next_tile(ghost: Ghost) -> Target:
    return widened(ghost.next_col), widened(ghost.next_row)


@kernel
def corner(maze: ArcadeMaze, index: int) -> Target:
    """Look up a ghost's target in scatter."""
    places = maze.ghost_places[index]
    return widened(places.corner_col), widened(places.corner_row)


@kernel
def inky_target(state: State, maze: ArcadeMaze) -> Target:
    """Find Inky's target in chase.

    The arcade keeps the column in a byte, so an aim far to the right wraps to the far left.
    """
    blinky = next_tile(state.ghosts[BLINKY])
    col, row = inky_aim(pacman_tile(state), state.pacman.facing, state.has_overflow_bug, blinky)
    if col > LAST_UNWRAPPED_COL and maze.has_arcade_quirks:
        col -= 256
    return col, row


@kernel
def hunting_target(state: State, maze: ArcadeMaze, index: int) -> Target:
    """Find a hunter's target. In scatter that is its corner, except for Cruise Elroy."""
    if index == BLINKY and (is_chase(state) or state.elroy > 0):
        return pacman_tile(state)
    if not is_chase(state):
        return corner(maze, index)
    if index == PINKY:
        return pinky_aim(pacman_tile(state), state.pacman.facing, state.has_overflow_bug)
    if index == INKY:
        return inky_target(state, maze)
    return clyde_aim(pacman_tile(state), next_tile(state.ghosts[CLYDE]), corner(maze, CLYDE))


@kernel
def home_pixel(maze: ArcadeMaze, index: int) -> tuple[int, int]:
    """Find where eyes go: the mouth of the house, or with no house the ghost's start."""
    home = maze.mouth if maze.has_house else maze.ghost_places[index].start
    return home.x, home.y


@kernel
def eyes_target(maze: ArcadeMaze, index: int) -> Target:
    x, y = home_pixel(maze, index)
    return tile_of(x), tile_of(y)
