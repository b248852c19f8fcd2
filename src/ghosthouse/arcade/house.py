"""Waiting in the house, the three ways of being released, and leaving."""

from ghosthouse.arcade.levels import difficulty, scaled_dots
from ghosthouse.arcade.state import HUNTING, LEAVING, WAITING, Ghost, State
from ghosthouse.core.geometry import DOWN, LEFT, RIGHT, UP
from ghosthouse.core.ghosts import CLYDE, INKY, MAX_GHOSTS, PINKY
from ghosthouse.core.kernel import kernel
from ghosthouse.core.steps import STEP_X, STEP_Y, tile_of
from ghosthouse.maze.layout import Layout

GLOBAL_PINKY_DOTS = 7
GLOBAL_INKY_DOTS = 17
GLOBAL_END_DOTS = 32


@kernel
def is_waiting(state: State, index: int) -> bool:
    return state.ghosts[index].activity == WAITING


@kernel
def credit_dot(state: State) -> None:
    """After a death only the global counter counts. Otherwise nobody does unless Clyde waits."""
    if state.uses_global_counter:
        state.global_dot_counter += 1
    elif is_waiting(state, CLYDE):
        if not is_waiting(state, INKY):
            state.ghosts[CLYDE].dot_counter += 1
        elif not is_waiting(state, PINKY):
            state.ghosts[INKY].dot_counter += 1
        else:
            state.ghosts[PINKY].dot_counter += 1


@kernel
def release_by_global_counter(state: State, layout: Layout) -> None:
    """The counter must equal each number, and can end only while Clyde waits.

    Hence the trap: once he is out and it has passed 32, dots release nobody ever again.
    """
    dots = state.global_dot_counter
    if is_waiting(state, PINKY) and dots == scaled_dots(layout, GLOBAL_PINKY_DOTS):
        state.ghosts[PINKY].activity = LEAVING
    if is_waiting(state, INKY) and dots == scaled_dots(layout, GLOBAL_INKY_DOTS):
        state.ghosts[INKY].activity = LEAVING
    if is_waiting(state, CLYDE) and dots == scaled_dots(layout, GLOBAL_END_DOTS):
        state.uses_global_counter = False
        state.global_dot_counter = 0


@kernel
def release_by_dots(state: State, layout: Layout) -> None:
    if state.uses_global_counter:
        release_by_global_counter(state, layout)
        return
    for index in range(PINKY, MAX_GHOSTS):
        ghost = state.ghosts[index]
        if ghost.activity == WAITING:
            limit_dots = scaled_dots(layout, difficulty(state).release_dots[index])
            if ghost.dot_counter >= limit_dots:
                ghost.activity = LEAVING


@kernel
def run_idle_timer(state: State) -> None:
    """When Pac-Man has not eaten for some seconds, the first ghost in line leaves.

    In Endless, eating makes no difference.
    """
    if state.dots_eaten != state.dots_seen and not state.is_endless:
        state.idle_frames = 0
        return
    state.idle_frames += 1
    if state.idle_frames >= difficulty(state).idle_frames:
        state.idle_frames = 0
        for index in range(PINKY, MAX_GHOSTS):
            if is_waiting(state, index):
                state.ghosts[index].activity = LEAVING
                return


@kernel
def glide(ghost: Ghost, direction: int) -> None:
    """Move a pixel with no regard for walls or tile centres."""
    ghost.facing = ghost.plan = direction
    ghost.x += STEP_X[direction]
    ghost.y += STEP_Y[direction]


@kernel
def glide_towards(ghost: Ghost, x: int) -> None:
    glide(ghost, RIGHT if ghost.x < x else LEFT)


@kernel
def set_out(ghost: Ghost, direction: int) -> None:
    """Start hunting from where the ghost stands, bound for the centre of its own tile."""
    ghost.activity, ghost.has_decided = HUNTING, False
    ghost.facing = ghost.plan = direction
    ghost.next_col, ghost.next_row = tile_of(ghost.x), tile_of(ghost.y)


@kernel
def bob(ghost: Ghost, layout: Layout, bottom_y: int) -> None:
    if ghost.y >= bottom_y:
        glide(ghost, UP)
    elif ghost.y <= bottom_y - 2 * layout.bob_pixels:
        glide(ghost, DOWN)
    else:
        glide(ghost, UP if ghost.facing == UP else DOWN)


@kernel
def leave(ghost: Ghost, layout: Layout) -> None:
    """Sideways to the door, up through it, then left."""
    if ghost.x != layout.mouth.x:
        glide_towards(ghost, layout.mouth.x)
        return
    glide(ghost, UP)
    if ghost.y <= layout.mouth.y:
        set_out(ghost, LEFT)


@kernel
def move_in_house(state: State, layout: Layout) -> None:
    """Ghosts in the house move a pixel every second frame."""
    moves_now = state.house_moves_next
    state.house_moves_next = not moves_now
    if moves_now:
        for index in range(MAX_GHOSTS):
            ghost = state.ghosts[index]
            if ghost.activity == WAITING:
                bob(ghost, layout, layout.posts[index].revival.y)
            elif ghost.activity == LEAVING:
                leave(ghost, layout)
