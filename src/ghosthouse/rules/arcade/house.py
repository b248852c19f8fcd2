"""Waiting in the house, the three ways of being released, and leaving."""

from ghosthouse.base.geometry import DOWN, LEFT, RIGHT, UP
from ghosthouse.jit import kernel
from ghosthouse.maze.steps import STEP_X, STEP_Y, tile_of
from ghosthouse.rules.arcade.agenda import call_everyone
from ghosthouse.rules.arcade.levels import Level, difficulty, scaled_dots
from ghosthouse.rules.arcade.maze import ArcadeMaze
from ghosthouse.rules.arcade.state import HUNTING, LEAVING, WAITING, Ghost, State
from ghosthouse.rules.common import CLYDE, INKY, MAX_GHOSTS, PINKY

GLOBAL_PINKY_DOTS = 7
GLOBAL_INKY_DOTS = 17
GLOBAL_END_DOTS = 32


@kernel
def is_waiting(state: State, index: int) -> bool:
    return state.ghosts[index].activity == WAITING


@kernel
def release(state: State, index: int) -> None:
    state.ghosts[index].activity = LEAVING
    call_everyone(state.agenda)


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
def release_by_global_counter(state: State, maze: ArcadeMaze) -> None:
    """The counter must equal each number, and can end only while Clyde waits.

    Hence the trap: once he is out and it has passed 32, dots release nobody ever again.
    """
    dots = state.global_dot_counter
    if is_waiting(state, PINKY) and dots == scaled_dots(maze, GLOBAL_PINKY_DOTS):
        release(state, PINKY)
    if is_waiting(state, INKY) and dots == scaled_dots(maze, GLOBAL_INKY_DOTS):
        release(state, INKY)
    if is_waiting(state, CLYDE) and dots == scaled_dots(maze, GLOBAL_END_DOTS):
        state.uses_global_counter = False
        state.global_dot_counter = 0
        call_everyone(state.agenda)


@kernel
def release_by_dots(state: State, maze: ArcadeMaze) -> None:
    if state.uses_global_counter:
        release_by_global_counter(state, maze)
        return
    for index in range(PINKY, MAX_GHOSTS):
        ghost = state.ghosts[index]
        if ghost.activity == WAITING:
            limit_dots = scaled_dots(maze, difficulty(state).release_dots[index])
            if ghost.dot_counter >= limit_dots:
                release(state, index)


@kernel
def run_idle_timer(state: State, level: Level) -> None:
    """When Pac-Man has not eaten for some seconds, the first ghost in line leaves.

    In Endless, eating makes no difference.
    """
    if state.dots_eaten != state.dots_seen and not state.is_endless:
        state.idle_frames = 0
        return
    state.idle_frames += 1
    if state.idle_frames >= level.idle_frames:
        state.idle_frames = 0
        for index in range(PINKY, MAX_GHOSTS):
            if is_waiting(state, index):
                release(state, index)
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
    """Up from the bottom, down from the top, and otherwise on. It is quicker without branches."""
    is_at_top = ghost.y <= bottom_y - 2 * maze.bob_pixels
    rises = (ghost.y >= bottom_y) | ((ghost.facing == UP) & (not is_at_top))
    ghost.facing = ghost.plan = UP if rises else DOWN
    ghost.y += -1 if rises else 1


@kernel
def leave(state: State, maze: ArcadeMaze, index: int) -> None:
    """Sideways to the door, up through it, then left."""
    ghost, agenda = state.ghosts[index], state.agenda
    if ghost.x != maze.mouth.x:
        glide_towards(ghost, maze.mouth.x)
        return
    glide(ghost, UP)
    if ghost.y <= maze.mouth.y:
        set_out(ghost, LEFT)
        agenda.runs[index].since = agenda.clock
        call_everyone(agenda)


@kernel
def move_in_house(state: State, maze: ArcadeMaze) -> None:
    """Ghosts in the house move a pixel every second frame."""
    moves_now = state.house_moves_next
    state.house_moves_next = not moves_now
    if moves_now:
        for index in range(MAX_GHOSTS):
            ghost = state.ghosts[index]
            if ghost.activity == WAITING:
                bob(ghost, maze, maze.ghost_places[index].revival.y)
            elif ghost.activity == LEAVING:
                leave(state, maze, index)
