"""The champion in the arcade, where the ghosts' rules are known and a playout is the future."""

from ghosthouse.arcade import frame
from ghosthouse.arcade.state import State
from ghosthouse.bots.mind import Mind
from ghosthouse.core.events import DEATH, LEVEL_CLEARED
from ghosthouse.core.kernel import kernel, long_kernel, unsigned, widened
from ghosthouse.core.pointers import follow
from ghosthouse.core.records import RecordArray
from ghosthouse.core.rng import random_word, roll_word
from ghosthouse.core.steps import (
    STEP_X,
    STEP_Y,
    WAY_COUNTS,
    WAYS,
    WAYS_IN_ORDER,
    includes,
    onward,
    tile_of,
)
from ghosthouse.game import calls
from ghosthouse.maze.dots import has_dot
from ghosthouse.maze.graph import NOWHERE, Graph, tile_node
from ghosthouse.maze.layout import Layout, cell_at, cell_index
from ghosthouse.maze.routes import distance
from ghosthouse.maze.steering import nearest_dot

PLAYOUTS = 64
"""For each tile that he enters. While none survives, there are up to ten times as many."""
HORIZON_FRAMES = 300
DISCOUNT = 0.992
CLEARING_POINTS = 600
POINTS_PER_STEP_TO_GO = 0.6

_EMERGENCY_FACTOR = 10
_DEATH_POINTS = 10.0**7
_LAYOUT = Layout.dtype
_BY_PLAN = -1
_REVERSAL_ODDS, _WANDERING_ODDS = 24, 4


@kernel
def pacman(mind: Mind, graph: Graph) -> int:
    """A plan is a seed, from which each frame's turn follows. The last best is tried again."""
    habits, state = mind.habits, mind.arcade
    place = _place(state) + (state.lives << 16)
    if place == habits.last_node:
        return widened(habits.last_way)
    layouts, habits.last_node = follow(graph.layouts, _LAYOUT), place
    ways = _exits(state, layouts[mind.board])
    best, habits.last_way = _playout(
        mind, graph, layouts, widened(habits.memory), widened(_BY_PLAN)
    )
    for number in range(PLAYOUTS * _EMERGENCY_FACTOR):
        if number >= PLAYOUTS and best > -_DEATH_POINTS / 2:
            break
        first = widened(WAYS_IN_ORDER[ways, number % max(WAY_COUNTS[ways], 1)])
        plan = roll_word(habits.dice) >> 1
        points, way = _playout(mind, graph, layouts, plan, first)
        if points > best:
            best, habits.last_way, habits.memory = points, way, plan
    return widened(habits.last_way)


@kernel
def _place(state: State) -> int:
    return widened(cell_index(tile_of(state.pacman.x), tile_of(state.pacman.y)))


@kernel
def _exits(state: State, layout: Layout) -> int:
    return widened(cell_at(layout, tile_of(state.pacman.x), tile_of(state.pacman.y)).exits)


@long_kernel
def _playout(
    mind: Mind, graph: Graph, layouts: RecordArray, plan: int, first: int
) -> tuple[float, int]:
    """What a plan is worth, and its first move."""
    game: RecordArray = mind.rehearsal  # type: ignore[assignment]
    game[0] = mind.arcade
    state, layout, points, worth, frames = game[0], layouts[mind.board], 0.0, 1.0, 0
    way = first = _planned_way(state, layout, plan) if first == _BY_PLAN else first
    place = _place(state)
    while frames < HORIZON_FRAMES:
        score = state.score
        events = calls.step(game, layouts, way)
        if events & DEATH:
            return frames - _DEATH_POINTS, first
        points += worth * (state.score - score)
        if events & LEVEL_CLEARED or frame.is_cleared(state, layout):
            return points + worth * CLEARING_POINTS, first
        if state.freeze_half_steps == 0:
            frames, worth = frames + 1, worth * DISCOUNT
        if _place(state) != place:
            place, way = _place(state), _planned_way(state, layout, plan)
    return points - worth * POINTS_PER_STEP_TO_GO * _steps_to_dot(state, graph), first


@kernel
def _planned_way(state: State, layout: Layout, plan: int) -> int:
    """Mostly onwards and towards a dot, but now and then anywhere."""
    luck, exits = random_word(plan, widened(state.frame)), _exits(state, layout)
    ways = (
        exits if (luck >> 8) % _REVERSAL_ODDS == 0 else onward(exits, widened(state.pacman.facing))
    )
    dotted, col, row = 0, tile_of(state.pacman.x), tile_of(state.pacman.y)
    for way in range(WAYS):
        if includes(ways, way):
            dotted |= (
                has_dot(state, cell_at(layout, col + STEP_X[way], row + STEP_Y[way]).dot) << way
            )
    if dotted and (luck >> 20) % _WANDERING_ODDS:
        ways = dotted
    return widened(WAYS_IN_ORDER[unsigned(ways), ((luck & 0xFF) * WAY_COUNTS[unsigned(ways)]) >> 8])


@kernel
def _steps_to_dot(state: State, graph: Graph) -> int:
    here = tile_node(graph, tile_of(state.pacman.x), tile_of(state.pacman.y))
    dot = nearest_dot(state, graph, here, widened(0))
    return 0 if dot == NOWHERE else distance(graph, here, dot)
