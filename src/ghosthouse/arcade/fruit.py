"""The fruit that appears twice a level."""

from ghosthouse.arcade.levels import fruit_points, scaled_dots
from ghosthouse.arcade.score import award
from ghosthouse.arcade.state import State
from ghosthouse.core.events import FRUIT
from ghosthouse.core.kernel import kernel
from ghosthouse.maze.dots import MAX_DOTS
from ghosthouse.maze.layout import Layout

APPEARS_AT_DOTS = (70, 170)
FRUIT_FRAMES = 570  # The arcade's lasts 541 to 600, by the phase of a clock outside the game.
SCORE_FRAMES = 120


@kernel
def eat_fruit(state: State, layout: Layout) -> None:
    """Pac-Man must be on the fruit's very pixel."""
    pacman = state.pacman
    if state.fruit_frames > 0 and pacman.x == layout.fruit.x and pacman.y == layout.fruit.y:
        state.fruit_frames = 0
        state.fruit_score_frames = SCORE_FRAMES
        award(state, FRUIT, fruit_points(state))


@kernel
def show_fruit(state: State, layout: Layout) -> None:
    due_dots = MAX_DOTS + 1
    if state.fruits_shown < len(APPEARS_AT_DOTS):
        due_dots = scaled_dots(layout, APPEARS_AT_DOTS[state.fruits_shown])
        if state.dots_eaten >= due_dots:
            state.fruits_shown += 1
            state.fruit_frames = FRUIT_FRAMES
    state.agenda.fruit_dots = due_dots


@kernel
def run_fruit_timers(state: State, layout: Layout) -> None:
    if state.fruit_frames > 0:
        state.fruit_frames -= 1
    if state.fruit_score_frames > 0:
        state.fruit_score_frames -= 1
    if state.dots_eaten >= state.agenda.fruit_dots:
        show_fruit(state, layout)
