"""An eaten ghost's way home, and its revival."""

from ghosthouse.arcade.agenda import call_everyone
from ghosthouse.arcade.ghosts import advance
from ghosthouse.arcade.house import glide, glide_towards
from ghosthouse.arcade.speed import takes_half_step
from ghosthouse.arcade.state import (
    ENTERING,
    EYES,
    GHOST_NORMAL,
    HUNTING,
    LEAVING,
    WAITING,
    Ghost,
    State,
)
from ghosthouse.arcade.targets import home_pixel
from ghosthouse.core.geometry import DOWN
from ghosthouse.core.ghosts import BLINKY, MAX_GHOSTS
from ghosthouse.core.kernel import kernel
from ghosthouse.core.steps import tile_of
from ghosthouse.maze.layout import Layout


@kernel
def revive(state: State, ghost: Ghost, activity: int) -> None:
    """A revived ghost is not blue, even if fright goes on."""
    ghost.activity = activity
    ghost.is_blue = ghost.has_decided = False
    call_everyone(state.agenda)


@kernel
def fly_home(state: State, layout: Layout, index: int) -> None:
    ghost = state.ghosts[index]
    advance(state, layout, index)
    home_x, home_y = home_pixel(layout, index)
    if ghost.x == home_x and ghost.y == home_y:
        if layout.has_house:
            ghost.activity = ENTERING
        else:
            revive(state, ghost, HUNTING)


@kernel
def enter_house(state: State, layout: Layout, index: int) -> None:
    """Down, then sideways to the ghost's own place. In the arcade all but Blinky wait there."""
    ghost, post = state.ghosts[index], layout.posts[index]
    if ghost.y < post.revival.y:
        glide(ghost, DOWN)
    else:
        glide_towards(ghost, post.revival.x)
    if ghost.x == post.revival.x and ghost.y >= post.revival.y:
        revive(state, ghost, LEAVING if index == BLINKY or state.is_endless else WAITING)
        ghost.facing = ghost.plan = DOWN
        ghost.has_stepped_out = False
        # Inky aims by Blinky's next tile, which stays in the house until he is out again.
        ghost.next_col, ghost.next_row = tile_of(ghost.x), tile_of(ghost.y - layout.bob_pixels)


@kernel
def eyes_pixels(state: State, ghost: Ghost) -> int:
    """The arcade's eyes take every half-step. In Endless they go at twice a ghost's speed."""
    return 2 * int(takes_half_step(ghost.patterns, GHOST_NORMAL)) if state.is_endless else 1


@kernel
def move_eyes(state: State, layout: Layout) -> None:
    """No tunnel slows eyes. Only the ghost just eaten sits out a freeze."""
    for index in range(MAX_GHOSTS):
        ghost = state.ghosts[index]
        if ghost.activity == ENTERING:
            enter_house(state, layout, index)
        elif ghost.activity == EYES and (state.freeze_half_steps == 0 or index != state.last_eaten):
            for _ in range(eyes_pixels(state, ghost)):
                if ghost.activity == EYES:
                    fly_home(state, layout, index)
