"""The waves of scatter and chase."""

from ghosthouse.jit import kernel, unsigned, widened
from ghosthouse.rules.arcade.levels import WAVE_SWITCHES, Level
from ghosthouse.rules.arcade.state import State
from ghosthouse.rules.common import MAX_GHOSTS
from ghosthouse.rules.common.events import MODE_SWITCH


@kernel
def is_chase(state: State) -> bool:
    return state.wave & 1 != 0


@kernel
def is_last_wave(state: State) -> bool:
    return state.wave == WAVE_SWITCHES


@kernel
def frames_to_switch(state: State, level: Level) -> int:
    """Count the frames that are left of a wave, which must not be the last."""
    return widened(level.wave_frames[unsigned(state.wave)]) - state.wave_frames


@kernel
def signal_reversal(state: State) -> None:
    """Tell every ghost to turn round at its next tile centre, eyes and waiting ones too."""
    for index in range(MAX_GHOSTS):
        state.ghosts[index].must_reverse = True


@kernel
def run_wave_timer(state: State, level: Level) -> None:
    """Switch between scatter and chase on time. The timer stands still during fright."""
    if state.fright_half_steps > 0 or is_last_wave(state):
        return
    state.wave_frames += 1
    if frames_to_switch(state, level) == 0:
        state.wave += 1
        state.events |= MODE_SWITCH
        signal_reversal(state)
