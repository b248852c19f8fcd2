"""The spell after an energizer in which ghosts are blue."""

from ghosthouse.arcade.levels import difficulty
from ghosthouse.arcade.state import ABSENT, State
from ghosthouse.arcade.waves import signal_reversal
from ghosthouse.core.ghosts import MAX_GHOSTS
from ghosthouse.core.kernel import kernel

FLASH_BEAT_FRAMES = 14
FLASH_BELOW_HALF_STEPS = 256


@kernel
def start_fright(state: State) -> None:
    """Every ghost turns blue, wherever it is, and the chain of ghost scores starts again."""
    state.fright_half_steps = difficulty(state).fright_half_steps
    state.ghosts_eaten = state.flash_frames = 0
    state.is_flash_white = False
    for index in range(MAX_GHOSTS):
        state.ghosts[index].is_blue = state.ghosts[index].activity != ABSENT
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
    """Fright ends on time, or early once every ghost has been eaten and has revived."""
    if state.fright_half_steps > 0:
        state.fright_half_steps -= 1
        if state.fright_half_steps == 0 or not is_any_blue(state):
            end_fright(state)


@kernel
def flash(state: State) -> None:
    """Near the end, blue and white swap on a beat that began with the energizer."""
    if state.fright_half_steps > 0:
        is_beat = state.flash_frames % FLASH_BEAT_FRAMES == 0
        if is_beat and state.fright_half_steps < FLASH_BELOW_HALF_STEPS:
            state.is_flash_white = not state.is_flash_white
        state.flash_frames += 1
