"""Where each ghost aims."""

from ghosthouse.arcade.state import Ghost, State
from ghosthouse.arcade.waves import is_chase
from ghosthouse.core.ghosts import BLINKY, CLYDE, INKY, PINKY
from ghosthouse.core.kernel import kernel, widened
from ghosthouse.core.personalities import Target, clyde_aim, inky_aim, pinky_aim
from ghosthouse.core.steps import tile_of
from ghosthouse.maze.layout import Layout

LAST_UNWRAPPED_COL = 59


@kernel
def pacman_tile(state: State) -> Target:
    return tile_of(state.pacman.x), tile_of(state.pacman.y)


@kernel
def next_tile(ghost: Ghost) -> Target:
    return widened(ghost.next_col), widened(ghost.next_row)


@kernel
def corner(layout: Layout, index: int) -> Target:
    post = layout.posts[index]
    return widened(post.corner_col), widened(post.corner_row)


@kernel
def inky_target(state: State, layout: Layout) -> Target:
    """The arcade keeps the column in a byte, so an aim far to the right wraps to the far left."""
    blinky = next_tile(state.ghosts[BLINKY])
    col, row = inky_aim(pacman_tile(state), state.pacman.facing, state.has_overflow_bug, blinky)
    if col > LAST_UNWRAPPED_COL and layout.has_arcade_quirks:
        col -= 256
    return col, row


@kernel
def hunting_target(state: State, layout: Layout, index: int) -> Target:
    """In scatter each ghost aims at its corner, except Blinky once he is Cruise Elroy."""
    if index == BLINKY and (is_chase(state) or state.elroy > 0):
        return pacman_tile(state)
    if not is_chase(state):
        return corner(layout, index)
    if index == PINKY:
        return pinky_aim(pacman_tile(state), state.pacman.facing, state.has_overflow_bug)
    if index == INKY:
        return inky_target(state, layout)
    return clyde_aim(pacman_tile(state), next_tile(state.ghosts[CLYDE]), corner(layout, CLYDE))


@kernel
def home_pixel(layout: Layout, index: int) -> tuple[int, int]:
    """Eyes make for the mouth of the house, or with no house for where the ghost started."""
    home = layout.mouth if layout.has_house else layout.posts[index].start
    return home.x, home.y


@kernel
def eyes_target(layout: Layout, index: int) -> Target:
    x, y = home_pixel(layout, index)
    return tile_of(x), tile_of(y)
