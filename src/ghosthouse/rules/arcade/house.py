"""The ghost house: waiting in it, the three ways of being released, and leaving."""

from ghosthouse.base.geometry import DOWN, LEFT, RIGHT, UP
from ghosthouse.jit import kernel, widened
from ghosthouse.maze.steps import STEP_X, STEP_Y, tile_of
from ghosthouse.rules.arcade.levels import Level, difficulty, scaled_dots
from ghosthouse.rules.arcade.maze import ArcadeMaze
from ghosthouse.rules.arcade.state import HUNTING, LEAVING, WAITING, Ghost, State
from ghosthouse.rules.common import CLYDE, INKY, MAX_GHOSTS, PINKY

GLOBAL_LIMIT_DOTS = (0, 7, 17, 32)
"""By ghost. Clyde's does not release him, but hands back to the personal counters."""


@kernel
def is_waiting(state: State, index: int) -> bool:
    return state.ghosts[index].activity == WAITING


@kernel
def credit_dot(state: State) -> None:
    """Add a dot to the global counter, or else to the first ghost in line if Clyde is waiting."""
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
def counted_dots(state: State, ghost: Ghost) -> int:
    """Read the counter that a waiting ghost goes by: the global one after a death, or its own."""
    return state.global_dot_counter if state.uses_global_counter else ghost.dot_counter


@kernel
def limit_dots(state: State, maze: ArcadeMaze, index: int) -> int:
    """Look up the count of dots that a waiting ghost is waiting for."""
    if state.uses_global_counter:
        return scaled_dots(maze, GLOBAL_LIMIT_DOTS[index])
    return scaled_dots(maze, difficulty(state).release_dots[index])


@kernel
def release_by_dots(state: State, maze: ArcadeMaze) -> None:
    """Release each waiting ghost whose counter has reached its limit.

    The global counter must equal the limit, and can end only while Clyde waits. Hence the trap:
    once he is out and it has passed 32, dots release nobody ever again.
    """
    for index in range(PINKY, MAX_GHOSTS):
        ghost = state.ghosts[index]
        if ghost.activity == WAITING:
            surplus_dots = counted_dots(state, ghost) - limit_dots(state, maze, index)
            if not state.uses_global_counter:
                if surplus_dots >= 0:
                    ghost.activity = LEAVING
            elif surplus_dots == 0 and index == CLYDE:
                state.uses_global_counter, state.global_dot_counter = False, 0
            elif surplus_dots == 0:
                ghost.activity = LEAVING


@kernel
def idle_frames_left(state: State, level: Level) -> int:
    """Count the frames until the idle timer releases a ghost."""
    return widened(level.idle_frames) - state.idle_frames


@kernel
def run_idle_timer(state: State, level: Level) -> None:
    """Release the first ghost in line when Pac-Man has not eaten for some seconds.

    In Endless, eating makes no difference.
    """
    if state.dots_eaten != state.dots_seen and not state.is_endless:
        state.idle_frames = 0
        return
    state.idle_frames += 1
    if idle_frames_left(state, level) <= 0:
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
def bob(ghost: Ghost, maze: ArcadeMaze, bottom_y: int) -> None:
    """Move a waiting ghost up and down on its seat. Branches would slow a batch of games by 3%."""
    is_at_top = ghost.y <= bottom_y - 2 * maze.bob_pixels
    rises = (ghost.y >= bottom_y) | ((ghost.facing == UP) & (not is_at_top))
    ghost.facing = ghost.plan = UP if rises else DOWN
    ghost.y += -1 if rises else 1


@kernel
def leave(ghost: Ghost, maze: ArcadeMaze) -> None:
    """Move a released ghost sideways to the door and up through it. It sets out to the left."""
    if ghost.x != maze.mouth.x:
        glide_towards(ghost, maze.mouth.x)
        return
    glide(ghost, UP)
    if ghost.y <= maze.mouth.y:
        set_out(ghost, LEFT)


@kernel
def move_in_house(state: State, maze: ArcadeMaze) -> None:
    """Move the ghosts in the house, by a pixel on every second frame."""
    moves_now = state.house_moves_next
    state.house_moves_next = not moves_now
    if moves_now:
        for index in range(MAX_GHOSTS):
            ghost = state.ghosts[index]
            if ghost.activity == WAITING:
                bob(ghost, maze, maze.ghost_places[index].revival.y)
            elif ghost.activity == LEAVING:
                leave(ghost, maze)
