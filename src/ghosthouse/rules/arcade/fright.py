"""Fright: the time after an energizer in which ghosts are blue."""

from ghosthouse.jit import kernel
from ghosthouse.rules.arcade.levels import difficulty
from ghosthouse.rules.arcade.state import ABSENT, HUNTING, LEAVING, State
from ghosthouse.rules.arcade.waves import signal_reversal
from ghosthouse.rules.common import MAX_GHOSTS


@kernel
def start_fright(state: State) -> None:
    """Turn every ghost blue, wherever it is, and start the chain of ghost scores again.

    Endless spares those that are waiting or on their way home.
    """
    state.fright_half_steps = difficulty(state).fright_half_steps
    state.ghosts_eaten = state.flash_frames = 0
    state.is_flash_white = False
    for index in range(MAX_GHOSTS):
        ghost = state.ghosts[index]
        is_about = ghost.activity == HUNTING or ghost.activity == LEAVING
        ghost.is_blue = is_about or (ghost.activity != ABSENT and not state.is_endless)
    signal_reversal(state)


@kernel
def end_fright(state: State) -> None:
    state.fright_half_steps = state.flash_frames = 0
    state.is_flash_white = False
    for index in range(MAX_GHOSTS):
        state.ghosts[index].is_blue = False


@kernel
def is_any_blue(state: State) -> bool:
    found = False
    for index in range(MAX_GHOSTS):
        found |= state.ghosts[index].is_blue
    return found


@kernel
def count_fright_down(state: State) -> None:
    """End fright on time, or early once every ghost has been eaten and has revived."""
    if state.fright_half_steps > 0:
        state.fright_half_steps -= 1
        if state.fright_half_steps == 0 or not is_any_blue(state):
            end_fright(state)


@kernel
def flash(state: State) -> None:
    """Swap blue and white near the end of fright, on a beat that began with the energizer."""
    if state.fright_half_steps > 0:
        is_beat = state.flash_frames % difficulty(state).flash_beat_frames == 0
        if is_beat and state.fright_half_steps < difficulty(state).flash_half_steps:
            state.is_flash_white = not state.is_flash_white
        state.flash_frames += 1
