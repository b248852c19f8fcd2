"""One frame of the game. The order of its phases is part of the rules."""

from ghosthouse.arcade.boards import layout_for
from ghosthouse.arcade.collisions import collide
from ghosthouse.arcade.decisions import make_queued_decisions
from ghosthouse.arcade.eyes import move_eyes
from ghosthouse.arcade.fright import count_fright_down, flash
from ghosthouse.arcade.fruit import run_fruit_timers
from ghosthouse.arcade.ghosts import move_hunters
from ghosthouse.arcade.house import move_in_house, release_by_dots, run_idle_timer
from ghosthouse.arcade.lives import lose_life, start_level
from ghosthouse.arcade.pacman import move_pacman
from ghosthouse.arcade.speed import HALF_STEPS_PER_FRAME
from ghosthouse.arcade.state import State
from ghosthouse.arcade.waves import run_wave_timer
from ghosthouse.core.events import LEVEL_CLEARED
from ghosthouse.core.kernel import kernel
from ghosthouse.core.records import Array
from ghosthouse.core.rng import scramble
from ghosthouse.maze.layout import Layout

REVISION = 1
"""Goes up whenever a correction can change a game's course. Replays carry it."""


@kernel
def play_half_step(state: State, layout: Layout, stick: int) -> None:
    """No test falls between Pac-Man's move and the ghosts', so two can swap tiles unharmed."""
    move_eyes(state, layout)
    if state.freeze_half_steps > 0:
        state.freeze_half_steps -= 1
    elif not collide(state):
        move_pacman(state, layout, stick)
        move_hunters(state, layout)
        count_fright_down(state)
        release_by_dots(state, layout)


@kernel
def play_frame(state: State, layout: Layout, stick: int) -> None:
    """Play a frame up to its consequences. If Pac-Man is caught, the state shows how."""
    state.frame += 1
    for _ in range(HALF_STEPS_PER_FRAME):
        if not state.is_caught:
            play_half_step(state, layout, stick)
    run_idle_timer(state)
    if state.freeze_half_steps == 0:
        move_in_house(state, layout)
        flash(state)
    run_wave_timer(state)
    run_fruit_timers(state, layout)
    make_queued_decisions(state, layout)


@kernel
def is_cleared(state: State, layout: Layout) -> bool:
    return state.dots_eaten >= layout.dot_quota


@kernel
def start_game(state: State, layouts: Array[Layout]) -> None:
    start_level(state, layout_for(layouts, state.level))


@kernel
def reseed(state: State, seed: int) -> None:
    state.scrambled_seed = scramble(seed)


@kernel
def is_over(state: State) -> bool:
    return state.lives == 0


@kernel
def step(state: State, layouts: Array[Layout], stick: int) -> int:
    """Advance the game by a frame, and return a mask of its events.

    A cleared board gives way on the frame after the last dot, even if Pac-Man was caught since.
    """
    if is_over(state):
        return 0
    layout = layout_for(layouts, state.level)
    if is_cleared(state, layout):
        state.frame += 1
        state.level += 1
        start_level(state, layout_for(layouts, state.level))
        return LEVEL_CLEARED
    play_frame(state, layout, stick)
    if state.is_caught and not is_cleared(state, layout):
        lose_life(state, layout)
    events = state.events
    state.events = 0
    state.is_caught = False
    return events
