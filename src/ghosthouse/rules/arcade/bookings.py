"""How long hunters and contacts can go unseen by the rules, and catching up with the hunters.

Within `play_frames` a hunter's pixel lags. Its next tile never does, and decisions need no more.
"""

from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.jit import kernel, unsigned
from ghosthouse.maze.steps import STEP_X, STEP_Y, past_centre, tile_of, within_tile
from ghosthouse.rules.arcade.agenda import CONTACTS, LONGEST_WAIT_HALF_STEPS, book, lag_half_steps
from ghosthouse.rules.arcade.ghosts import gait_of
from ghosthouse.rules.arcade.maze import OFF_SCREEN_PIXELS, ArcadeMaze, cell_at, is_on_screen
from ghosthouse.rules.arcade.speed import half_steps_within, take_half_steps
from ghosthouse.rules.arcade.state import ENTERING, EYES, HUNTING, State
from ghosthouse.rules.common import MAX_GHOSTS


@kernel
def catch_up(state: State, index: int) -> None:
    ghost, run = state.ghosts[index], state.agenda.runs[index]
    if ghost.activity == HUNTING:
        pixels = take_half_steps(ghost.patterns, run.gait, lag_half_steps(state.agenda, run))
        ghost.x += pixels * STEP_X[unsigned(ghost.facing)]
        ghost.y += pixels * STEP_Y[unsigned(ghost.facing)]
    run.since = state.agenda.clock


@kernel
def catch_all_up(state: State) -> None:
    for index in range(MAX_GHOSTS):
        catch_up(state, index)


@kernel
def book_hunter(state: State, maze: ArcadeMaze, index: int) -> None:
    """It runs to its next centre, unless its speed changes on the way or it leaves the screen."""
    ghost, run = state.ghosts[index], state.agenda.runs[index]
    pixels = within_tile(-past_centre(ghost.x, ghost.y, ghost.facing))
    x = ghost.x + pixels * STEP_X[unsigned(ghost.facing)]
    y = ghost.y + pixels * STEP_Y[unsigned(ghost.facing)]
    is_slow = cell_at(maze, tile_of(ghost.x), tile_of(ghost.y)).is_slow
    is_steady = is_slow == cell_at(maze, tile_of(x), tile_of(y)).is_slow
    if not (is_steady and is_on_screen(maze, x, y) and ghost.has_stepped_out):
        pixels = 0
    run.since, run.gait = state.agenda.clock + 1, gait_of(state, maze, index)
    book(state.agenda, index, 1 + half_steps_within(ghost.patterns, run.gait, pixels))


@kernel
def book_contacts(state: State, maze: ArcadeMaze) -> None:
    """Eyes move on every half-step. Without any, nothing happens until a hunter is a tile away."""
    pacman, least_pixels = state.pacman, LONGEST_WAIT_HALF_STEPS
    for index in range(MAX_GHOSTS):
        ghost = state.ghosts[index]
        if ghost.activity == HUNTING:
            across = _gap_pixels(ghost.x, pacman.x, maze.width_pixels)
            down = _gap_pixels(ghost.y, pacman.y, maze.height_pixels)
            least_pixels = min(least_pixels, max(across, down))
        elif ghost.activity == EYES or ghost.activity == ENTERING:
            least_pixels = 0
    calm_half_steps = max(least_pixels - TILE_PIXELS, 0) >> 1  # Each can come a pixel nearer.
    book(state.agenda, CONTACTS, 1 + calm_half_steps)


@kernel
def _gap_pixels(one: int, other: int, span_pixels: int) -> int:
    """Along one axis, straight or by way of a tunnel."""
    straight = abs(one - other)
    return min(straight, span_pixels + 2 * OFF_SCREEN_PIXELS - straight)
