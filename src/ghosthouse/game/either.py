"""Kernels that work under both rule sets. Which one runs is settled when its caller is compiled."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.extending import overload

from ghosthouse.jit import kernel
from ghosthouse.jit.compiler import OPTIONS
from ghosthouse.rules.arcade import frame
from ghosthouse.rules.arcade.maze import board_index
from ghosthouse.rules.arcade.state import HUNTING
from ghosthouse.rules.arcade.state import State as ArcadeState
from ghosthouse.rules.common import MAX_GHOSTS
from ghosthouse.rules.versus import ghosts, tick
from ghosthouse.rules.versus.lives import graph_index
from ghosthouse.rules.versus.state import State as VersusState

State = ArcadeState | VersusState

_VERSUS_FIELD = "is_2012"


def by_rules(in_arcade: Callable[..., Any], in_versus: Callable[..., Any]) -> Callable[..., Any]:
    """Join two kernels that take a state first, or an array of states."""

    def either(state: Any, *rest: object) -> Any:
        record = state[0] if isinstance(state, np.ndarray) else state
        return (in_versus if hasattr(record, _VERSUS_FIELD) else in_arcade)(state, *rest)

    def compiled(state: Any, *rest: object) -> Callable[..., Any]:
        record = state.dtype if isinstance(state, numba.types.Array) else state
        return in_versus if _VERSUS_FIELD in record.fields else in_arcade

    overload(either, jit_options=OPTIONS, strict=False)(compiled)
    return either


start_game = by_rules(frame.start_game, tick.start_game)
hold = by_rules(frame.hold, tick.hold)
reseed = by_rules(frame.reseed, tick.reseed)
is_over = by_rules(frame.is_over, tick.is_over)
board_in_play = by_rules(
    lambda state, board_count: board_index(state.level, board_count),
    lambda state, board_count: graph_index(state.level, board_count),
)
is_out = by_rules(
    lambda state, ghost: ghost.activity == HUNTING, lambda state, ghost: ghosts.is_out(ghost)
)
is_blue = by_rules(lambda state, ghost: ghost.is_blue, lambda state, ghost: ghost.edible_ticks > 0)


@kernel
def has_choices(state: State) -> bool:
    """Whether any ghost could take an order."""
    ways = 0
    for index in range(MAX_GHOSTS):
        ways |= int(state.ghosts[index].choices)
    return ways != 0
