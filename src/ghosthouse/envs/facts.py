"""What observations and masks ask of a game, answered for either rule set.

Timers are shares of the longest that they can be. Rules that lack one give 0.
"""

from typing import Any

from ghosthouse.base.geometry import NO_MOVE, TILE_PIXELS
from ghosthouse.game.either import by_rules
from ghosthouse.jit import kernel, unsigned, widened
from ghosthouse.maze.graph.graph import Graph, exits_of, neighbour, node_at, onward_ways, pixel_of
from ghosthouse.maze.steps import (
    ALL_WAYS,
    STEP_X,
    STEP_Y,
    WAYS_IN_ORDER,
    cell_index,
    includes,
    is_choice,
    tile_of,
)
from ghosthouse.rules.arcade import state as arcade
from ghosthouse.rules.arcade.collisions import FREEZE_HALF_STEPS
from ghosthouse.rules.arcade.fruit import FRUIT_FRAMES
from ghosthouse.rules.arcade.levels import HALF_STEPS_PER_SECOND, WAVE_SWITCHES, difficulty
from ghosthouse.rules.arcade.maze import ArcadeMaze, cell_at
from ghosthouse.rules.arcade.waves import is_chase
from ghosthouse.rules.versus import state as versus
from ghosthouse.rules.versus.ghosts import is_out
from ghosthouse.rules.versus.timers import LEVEL_TICKS_2012, level_ticks_left

_FRIGHT_HALF_STEPS = 6 * HALF_STEPS_PER_SECOND
_WAVE_FRAMES = 1200
_IDLE_FRAMES = 240
_ELROY_STAGES = 2
_EDIBLE_TICKS, _LAIR_TICKS = 200, 100
_HOUSE_DOTS = 60
_LEAST_FRAMES_PER_TILE = 6
"""At the highest speed."""

Timers = tuple[float, float, float, float, float, float, float, float]
TIMER_NAMES = (
    "chase", "wave_time", "fright_time", "freeze_time", "fruit_time", "idle_time", "elroy",
    "level_time",
)  # fmt: skip


@kernel
def share(amount: int, most: int) -> float:
    return min(amount, most) * (1 / most)


@kernel
def _arcade_timers(state: arcade.State) -> Timers:
    wave_left = _WAVE_FRAMES
    if state.wave < WAVE_SWITCHES:
        wave_left = difficulty(state).wave_frames[unsigned(state.wave)] - state.wave_frames
    return (
        1.0 * is_chase(state),
        share(wave_left, _WAVE_FRAMES),
        share(state.fright_half_steps, _FRIGHT_HALF_STEPS),
        share(state.freeze_half_steps, FREEZE_HALF_STEPS),
        share(state.fruit_frames, FRUIT_FRAMES),
        share(state.idle_frames, _IDLE_FRAMES),
        share(state.elroy, _ELROY_STAGES),
        0.0,
    )


@kernel
def _versus_timers(state: versus.State) -> Timers:
    fright = 0
    for index in range(len(state.ghosts)):
        fright = max(fright, state.ghosts[index].edible_ticks)
    level_time = share(max(level_ticks_left(state), 0), LEVEL_TICKS_2012)
    return 1.0, 0.0, share(fright, _EDIBLE_TICKS), 0.0, 0.0, 0.0, 0.0, level_time


@kernel
def _arcade_wait(state: arcade.State, ghost: arcade.Ghost) -> float:
    """The dots that a waiting ghost has counted."""
    dots = state.global_dot_counter if state.uses_global_counter else ghost.dot_counter
    return 1 - share(dots, _HOUSE_DOTS) if ghost.activity == arcade.WAITING else 0.0


@kernel
def _arcade_ways_ahead(state: arcade.State, layout: ArcadeMaze, frames: int) -> int:
    pacman, facing = state.pacman, widened(state.pacman.facing)
    col, row = tile_of(pacman.x), tile_of(pacman.y)
    exits = ways = widened(cell_at(layout, col, row).exits)
    reach = (frames + 1) * TILE_PIXELS // _LEAST_FRAMES_PER_TILE if frames > 1 else 0
    x, y = pacman.x + reach * STEP_X[facing], pacman.y + reach * STEP_Y[facing]
    for _ in range(abs(tile_of(x) - col) + abs(tile_of(y) - row)):
        if not includes(exits, facing) or cell_at(layout, col, row).is_tunnel_end:
            break
        col, row = col + STEP_X[facing], row + STEP_Y[facing]
        exits = widened(cell_at(layout, col, row).exits)
        ways |= exits
    return ways


@kernel
def _versus_ways_ahead(state: versus.State, graph: Graph, ticks: int) -> int:
    node, facing = widened(state.pacman.node), widened(state.pacman.facing)
    ways = exits_of(graph, node)
    for _ in range(ticks - 1):
        if includes(exits_of(graph, node), facing):
            node = neighbour(graph, node, facing)
            ways |= exits_of(graph, node)
    return ways


@kernel
def _arcade_orders_ahead(state: arcade.State, layout: ArcadeMaze, ghost: Any, frames: int) -> int:
    """A choice stays open for a whole tile, so only a long step can miss one."""
    if frames >= _LEAST_FRAMES_PER_TILE and ghost.activity == arcade.HUNTING:
        return ALL_WAYS
    return widened(ghost.choices)


@kernel
def _versus_orders_ahead(state: versus.State, graph: Graph, ghost: Any, ticks: int) -> int:
    if ticks == 1:
        return widened(ghost.choices)
    if not is_out(ghost):
        return ALL_WAYS if ghost.lair_ticks < ticks else 0
    node, facing = widened(ghost.node), widened(ghost.facing)
    for _ in range(ticks):
        ways = onward_ways(graph, node, facing)
        if is_choice(ways):
            return ways
        facing = widened(WAYS_IN_ORDER[unsigned(ways), 0])
        if facing == NO_MOVE:
            break
        node = neighbour(graph, node, facing)
    return 0


timers = by_rules(_arcade_timers, _versus_timers)
pixel = by_rules(
    lambda state, layout, actor: (widened(actor.x), widened(actor.y)),
    lambda state, graph, actor: pixel_of(node_at(graph, actor.node)),
)
blue_time = by_rules(
    lambda state, ghost: share(state.fright_half_steps * ghost.is_blue, _FRIGHT_HALF_STEPS),
    lambda state, ghost: share(ghost.edible_ticks, _EDIBLE_TICKS),
)
wait_time = by_rules(_arcade_wait, lambda state, ghost: share(ghost.lair_ticks, _LAIR_TICKS))
has_fruit = by_rules(lambda state: state.fruit_frames > 0, lambda state: False)
pacman_place = by_rules(
    lambda state: widened(cell_index(tile_of(state.pacman.x), tile_of(state.pacman.y))),
    lambda state: widened(state.pacman.node),
)
ways_ahead = by_rules(_arcade_ways_ahead, _versus_ways_ahead)
"""The ways that open to Pac-Man if he goes straight on for so many frames, the first included."""
orders_ahead = by_rules(_arcade_orders_ahead, _versus_orders_ahead)
"""The orders that a ghost could take within so many frames."""
