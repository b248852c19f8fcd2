"""The four personalities: where each ghost aims."""

from ghosthouse.arcade.state import BLINKY, CLYDE, INKY, PINKY, State
from ghosthouse.arcade.waves import is_chase
from ghosthouse.core.geometry import UP
from ghosthouse.core.kernel import kernel
from ghosthouse.core.steps import STEP_X, STEP_Y, tile_of
from ghosthouse.maze.layout import Layout

Target = tuple[int, int]

PINKY_LEAD_TILES = 4
INKY_LEAD_TILES = 2
CLYDE_SHY_TILES = 8
LAST_UNWRAPPED_COL = 59


@kernel
def distance2(col: int, row: int, target: Target) -> int:
    """The square of the distance in a straight line, through walls and ignoring tunnels."""
    target_col, target_row = target
    dcol, drow = col - target_col, row - target_row
    return dcol * dcol + drow * drow


@kernel
def ahead_of_pacman(state: State, tiles: int) -> Target:
    """When he faces up, an overflow in the arcade's sums shifts the aim as far to the left."""
    pacman = state.pacman
    dcol, drow = STEP_X[pacman.facing], STEP_Y[pacman.facing]
    if pacman.facing == UP and state.has_overflow_bug:
        dcol = -1
    return tile_of(pacman.x) + tiles * dcol, tile_of(pacman.y) + tiles * drow


@kernel
def corner(layout: Layout, index: int) -> Target:
    post = layout.posts[index]
    return post.corner_col, post.corner_row


@kernel
def blinky_target(state: State) -> Target:
    """Blinky aims at Pac-Man."""
    return ahead_of_pacman(state, 0)


@kernel
def pinky_target(state: State) -> Target:
    """Pinky aims four tiles ahead of him."""
    return ahead_of_pacman(state, PINKY_LEAD_TILES)


@kernel
def inky_target(state: State, layout: Layout) -> Target:
    """Inky doubles the line from Blinky's next tile to two tiles ahead of Pac-Man.

    The arcade keeps the column in a byte, so an aim far to the right wraps to the far left.
    """
    pivot_col, pivot_row = ahead_of_pacman(state, INKY_LEAD_TILES)
    blinky = state.ghosts[BLINKY]
    col, row = 2 * pivot_col - blinky.next_col, 2 * pivot_row - blinky.next_row
    if col > LAST_UNWRAPPED_COL and layout.has_arcade_quirks:
        col -= 256
    return col, row


@kernel
def clyde_target(state: State, layout: Layout) -> Target:
    """Clyde aims at Pac-Man from eight tiles or more away, and at his own corner when nearer."""
    clyde = state.ghosts[CLYDE]
    pacman_tile = blinky_target(state)
    if distance2(clyde.next_col, clyde.next_row, pacman_tile) >= CLYDE_SHY_TILES**2:
        return pacman_tile
    return corner(layout, CLYDE)


@kernel
def hunting_target(state: State, layout: Layout, index: int) -> Target:
    """In scatter each ghost aims at its corner, except Blinky once he is Cruise Elroy."""
    if index == BLINKY and (is_chase(state) or state.elroy > 0):
        return blinky_target(state)
    if not is_chase(state):
        return corner(layout, index)
    if index == PINKY:
        return pinky_target(state)
    if index == INKY:
        return inky_target(state, layout)
    return clyde_target(state, layout)


@kernel
def home_pixel(layout: Layout, index: int) -> tuple[int, int]:
    """Eyes make for the mouth of the house, or with no house for where the ghost started."""
    home = layout.mouth if layout.has_house else layout.posts[index].start
    return home.x, home.y


@kernel
def eyes_target(layout: Layout, index: int) -> Target:
    x, y = home_pixel(layout, index)
    return tile_of(x), tile_of(y)
