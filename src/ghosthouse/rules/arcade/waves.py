"""The waves of scatter and chase."""

from ghosthouse.jit import kernel, unsigned
from ghosthouse.rules.arcade.levels import WAVE_SWITCHES, Level
from ghosthouse.rules.arcade.state import State
from ghosthouse.rules.common import MAX_GHOSTS
from ghosthouse.rules.common.events import MODE_SWITCH


@kernel
def is_chase(state: State) -> bool:
    return state.wave & 1 != 0


@kernel
def signal_reversal(state: State) -> None:
    """Every ghost turns round at its next tile centre: eyes too, and ghosts yet to come out."""
    for index in range(MAX_GHOSTS):
        state.ghosts[index].must_reverse = True


@kernel
def run_wave_timer(state: State, level: Level) -> None:
    """The timer stands still during fright, and after the last switch chase is for ever."""
    if state.fright_half_steps > 0 or state.wave == WAVE_SWITCHES:
        return
    state.wave_frames += 1
    if state.wave_frames == level.wave_frames[unsigned(state.wave)]:
        state.wave += 1
        state.events |= MODE_SWITCH
        signal_reversal(state)
