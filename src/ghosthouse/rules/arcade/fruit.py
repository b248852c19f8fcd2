"""The fruit that appears twice a level."""

from ghosthouse.jit import kernel
from ghosthouse.maze.dots import MAX_DOTS
from ghosthouse.rules.arcade.levels import fruit_points, scaled_dots
from ghosthouse.rules.arcade.maze import ArcadeMaze
from ghosthouse.rules.arcade.state import State, award
from ghosthouse.rules.common.events import FRUIT

APPEARS_AT_DOTS = (70, 170)
FRUIT_FRAMES = 570  # The arcade's lasts 541 to 600, by the phase of a clock outside the game.
SCORE_FRAMES = 120


@kernel
def eat_fruit(state: State, maze: ArcadeMaze) -> None:
    """Pac-Man must be on the fruit's very pixel."""
    pacman = state.pacman
    if state.fruit_frames > 0 and pacman.x == maze.fruit.x and pacman.y == maze.fruit.y:
        state.fruit_frames = 0
        state.fruit_score_frames = SCORE_FRAMES
        award(state, FRUIT, fruit_points(state))


@kernel
def show_fruit(state: State, maze: ArcadeMaze) -> None:
    due_dots = MAX_DOTS + 1
    if state.fruits_shown < len(APPEARS_AT_DOTS):
        due_dots = scaled_dots(maze, APPEARS_AT_DOTS[state.fruits_shown])
        if state.dots_eaten >= due_dots:
            state.fruits_shown += 1
            state.fruit_frames = FRUIT_FRAMES
    state.agenda.fruit_dots = due_dots


@kernel
def run_fruit_timers(state: State, maze: ArcadeMaze) -> None:
    if state.fruit_frames > 0:
        state.fruit_frames -= 1
    if state.fruit_score_frames > 0:
        state.fruit_score_frames -= 1
    if state.dots_eaten >= state.agenda.fruit_dots:
        show_fruit(state, maze)
