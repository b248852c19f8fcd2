"""Eyes: an eaten ghost's way home, and its revival."""

from ghosthouse.base.geometry import DOWN
from ghosthouse.jit import kernel
from ghosthouse.maze.steps import tile_of
from ghosthouse.rules.arcade.collisions import is_frozen
from ghosthouse.rules.arcade.ghosts import advance
from ghosthouse.rules.arcade.house import glide, glide_towards
from ghosthouse.rules.arcade.maze import ArcadeMaze
from ghosthouse.rules.arcade.speed import takes_half_step
from ghosthouse.rules.arcade.state import (
    ENTERING,
    EYES,
    GHOST_NORMAL,
    HUNTING,
    LEAVING,
    WAITING,
    Ghost,
    State,
)
from ghosthouse.rules.arcade.targets import home_pixel
from ghosthouse.rules.common import BLINKY, MAX_GHOSTS


@kernel
def is_eyes(ghost: Ghost) -> bool:
    """Whether a ghost has been eaten, and has yet to revive."""
    return ghost.activity == EYES or ghost.activity == ENTERING


@kernel
def revive(ghost: Ghost, activity: int) -> None:
    """Turn eyes back into a ghost. It is not blue, even if fright goes on."""
    ghost.activity = activity
    ghost.is_blue = ghost.has_decided = False


@kernel
def fly_home(state: State, maze: ArcadeMaze, index: int) -> None:
    """Move eyes one pixel through the maze, and notice when they are home."""
    ghost = state.ghosts[index]
    advance(state, maze, index)
    home_x, home_y = home_pixel(maze, index)
    if ghost.x == home_x and ghost.y == home_y:
        if maze.has_house:
            ghost.activity = ENTERING
        else:
            revive(ghost, HUNTING)


@kernel
def enter_house(state: State, maze: ArcadeMaze, index: int) -> None:
    """Move eyes down and then sideways to their seat. In the arcade all but Blinky wait there."""
    ghost, places = state.ghosts[index], maze.ghost_places[index]
    if ghost.y < places.revival.y:
        glide(ghost, DOWN)
    else:
        glide_towards(ghost, places.revival.x)
    if ghost.x == places.revival.x and ghost.y >= places.revival.y:
        revive(ghost, LEAVING if index == BLINKY or state.is_endless else WAITING)
        ghost.facing = ghost.plan = DOWN
        ghost.has_stepped_out = False
        # Inky aims by Blinky's next tile, which stays in the house until he is out again.
        ghost.next_col, ghost.next_row = tile_of(ghost.x), tile_of(ghost.y - maze.bob_pixels)


@kernel
def eyes_pixels(state: State, ghost: Ghost) -> int:
    """Count the pixels that eyes go in this half-step. In Endless it is twice a ghost's speed."""
    return 2 * int(takes_half_step(ghost.patterns, GHOST_NORMAL)) if state.is_endless else 1


@kernel
def move_eyes(state: State, maze: ArcadeMaze) -> None:
    """Move all eyes. No tunnel slows them, and only the ghost just eaten sits out a freeze."""
    for index in range(MAX_GHOSTS):
        ghost = state.ghosts[index]
        if ghost.activity == ENTERING:
            enter_house(state, maze, index)
        elif ghost.activity == EYES and not (is_frozen(state) and index == state.last_eaten):
            for _ in range(eyes_pixels(state, ghost)):
                if ghost.activity == EYES:
                    fly_home(state, maze, index)
