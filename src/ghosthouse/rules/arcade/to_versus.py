"""Translating an arcade game into a versus one, which is what built-in bots think in."""

from ghosthouse.base.geometry import LEFT, NO_MOVE, TILE_PIXELS
from ghosthouse.jit import kernel
from ghosthouse.maze.graph.graph import (
    STEP_PIXELS,
    Graph,
    exits_of,
    neighbour,
    node_at,
    pixel_of,
    tile_node,
)
from ghosthouse.maze.steps import includes, opposite, past_centre, tile_of
from ghosthouse.rules.arcade.speed import HALF_STEPS_PER_FRAME
from ghosthouse.rules.arcade.state import HUNTING, LEAVING, Ghost, State
from ghosthouse.rules.catalogue import ARCADE, VERSUS
from ghosthouse.rules.versus import state as versus

# A tick is the time that Pac-Man takes for a step: in the arcade, about two frames.
_HALF_STEPS_PER_TICK = 2 * HALF_STEPS_PER_FRAME
_UNKNOWN_WAIT_TICKS = 40
_FRAME_RATE, _TICK_RATE = ARCADE.frames_per_second, VERSUS.frames_per_second


@kernel
def _node_under(ghost: Ghost, graph: Graph) -> int:
    node = tile_node(graph, tile_of(ghost.x), tile_of(ghost.y))
    beyond = past_centre(ghost.x, ghost.y, ghost.facing)
    way = int(ghost.facing) if beyond > 0 else opposite(int(ghost.facing))
    for _ in range((abs(beyond) + 1) // STEP_PIXELS):
        if includes(exits_of(graph, node), way):
            node = neighbour(graph, node, way)
    return node


@kernel
def _ticks_indoors(ghost: Ghost, graph: Graph, index: int) -> int:
    """Estimate when a ghost will be out. One that is leaving goes a pixel a tick."""
    x, y = pixel_of(node_at(graph, graph.lair_exits[index]))
    pixels = abs(ghost.x - x) + abs(ghost.y - y)
    if ghost.activity == LEAVING:
        return 1 + pixels
    return _UNKNOWN_WAIT_TICKS + pixels // TILE_PIXELS


@kernel
def _see_ghost(state: State, graph: Graph, seen: versus.Ghost, index: int) -> None:
    ghost = state.ghosts[index]
    seen.choices, seen.plan = ghost.choices, NO_MOVE
    seen.node, seen.facing, seen.lair_ticks, seen.edible_ticks = graph.lair, LEFT, 0, 0
    if ghost.activity != HUNTING:
        seen.lair_ticks = _ticks_indoors(ghost, graph, index)
        return
    seen.node, seen.facing = _node_under(ghost, graph), ghost.facing
    if ghost.is_blue:
        seen.edible_ticks = (state.fright_half_steps // _HALF_STEPS_PER_TICK) | 1  # Not resting.


@kernel
def to_versus(state: State, graph: Graph, holder: versus.VersusHolder, is_for_team: bool) -> None:
    """Write an arcade state into a versus one, as nearly as it fits.

    Pac-Man can turn anywhere in his tile, so he counts as being at its centre.

    A ghost chooses a tile ahead, so its team is shown it there.
    """
    seen = holder.state
    seen.frame = int(state.frame) * _TICK_RATE // _FRAME_RATE
    seen.level, seen.lives, seen.ghosts_eaten = state.level, state.lives, state.ghosts_eaten
    seen.dots_left = state.dots_left
    for byte in range((graph.dot_count + 7) >> 3):
        seen.dots[byte] = state.dots[byte]
    seen.pacman.node = tile_node(graph, tile_of(state.pacman.x), tile_of(state.pacman.y))
    seen.pacman.facing = state.pacman.facing
    for index in range(graph.ghost_count):
        ghost = state.ghosts[index]
        _see_ghost(state, graph, seen.ghosts[index], index)
        if is_for_team and ghost.choices:
            seen.ghosts[index].node = tile_node(graph, ghost.next_col, ghost.next_row)
