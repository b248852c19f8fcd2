"""The fruit that appears twice a level."""

from ghosthouse.jit import kernel
from ghosthouse.rules.arcade.levels import fruit_points, has_eaten
from ghosthouse.rules.arcade.maze import ArcadeMaze
from ghosthouse.rules.arcade.state import State, award
from ghosthouse.rules.common.events import FRUIT

APPEARS_AT_DOTS = (70, 170)
FRUIT_FRAMES = 570  # The arcade's lasts 541 to 600, by the phase of a clock outside the game.
SCORE_FRAMES = 120


@kernel
def eat_fruit(state: State, maze: ArcadeMaze) -> None:
    """Eat the fruit if Pac-Man is on its very pixel."""
    pacman = state.pacman
    if state.fruit_frames > 0 and pacman.x == maze.fruit.x and pacman.y == maze.fruit.y:
        state.fruit_frames = 0
        state.fruit_score_frames = SCORE_FRAMES
        award(state, FRUIT, fruit_points(state))


@kernel
def is_fruit_due(state: State, maze: ArcadeMaze) -> bool:
    """Whether enough dots have been eaten for the next of the level's two fruits."""
    if state.fruits_shown == len(APPEARS_AT_DOTS):
        return False
    first_dots, second_dots = APPEARS_AT_DOTS
    return has_eaten(state, maze, second_dots if state.fruits_shown else first_dots)


@kernel
def run_fruit_timers(state: State, maze: ArcadeMaze) -> None:
    """Count down the fruit and its score on the screen, and bring out the next when it is due."""
    if state.fruit_frames > 0:
        state.fruit_frames -= 1
    if state.fruit_score_frames > 0:
        state.fruit_score_frames -= 1
    if is_fruit_due(state, maze):
        state.fruits_shown += 1
        state.fruit_frames = FRUIT_FRAMES
