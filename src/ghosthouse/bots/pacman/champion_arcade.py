"""The champion in the arcade, where the ghosts' rules are known and so playouts are exact.

A plan is a seed, from which his turn on each frame follows.
"""

from ghosthouse.bots.common.workspace import Workspace
from ghosthouse.jit import RecordArray, follow, kernel, long_kernel, unsigned, widened
from ghosthouse.jit.rng import random_word, roll_word
from ghosthouse.maze.dots import has_dot
from ghosthouse.maze.graph.graph import NOWHERE, Graph, tile_node
from ghosthouse.maze.graph.routes import distance
from ghosthouse.maze.graph.steering import nearest_dot
from ghosthouse.maze.steps import (
    STEP_X,
    STEP_Y,
    WAY_COUNTS,
    WAYS,
    WAYS_IN_ORDER,
    includes,
    onward,
    tile_of,
)
from ghosthouse.rules.arcade.lives import is_cleared
from ghosthouse.rules.arcade.maze import ArcadeMaze, cell_at, cell_under
from ghosthouse.rules.arcade.state import State
from ghosthouse.rules.common import calls
from ghosthouse.rules.common.events import DEATH, LEVEL_CLEARED
from ghosthouse.rules.common.kernels import pacman_place

PLAYOUTS = 64
"""For each tile that he enters. While none survives, there are up to ten times as many."""
HORIZON_FRAMES = 300
DISCOUNT = 0.992
CLEARING_POINTS = 600
POINTS_PER_STEP_TO_GO = 0.6

_EMERGENCY_FACTOR = 10
_DEATH_POINTS = 10.0**7
_STATE, _MAZE = State.dtype, ArcadeMaze.dtype
_BY_PLAN = -1
_REVERSAL_ODDS, _WANDERING_ODDS = 24, 4


@kernel
def pacman(bot: Workspace, graph: Graph) -> int:
    """Pick a way on each new tile, by playing out the last best plan and some new ones."""
    memory, state = bot.memory, follow(bot.game, _STATE)[0]
    place = pacman_place(state) + (state.lives << 16)
    if place == memory.last_node:
        return widened(memory.last_way)
    mazes, memory.last_node = follow(bot.mazes, _MAZE), place
    ways = _exits(state, mazes[bot.maze_index])
    last_plan = widened(memory.best_plan)
    best, memory.last_way = _playout(bot, graph, mazes, last_plan, widened(_BY_PLAN))
    for number in range(PLAYOUTS * _EMERGENCY_FACTOR):
        if number >= PLAYOUTS and best > -_DEATH_POINTS / 2:
            break
        first = widened(WAYS_IN_ORDER[ways, number % max(WAY_COUNTS[ways], 1)])
        plan = roll_word(memory.dice) >> 1
        points, way = _playout(bot, graph, mazes, plan, first)
        if points > best:
            best, memory.last_way, memory.best_plan = points, way, plan
    return widened(memory.last_way)


@kernel
def _exits(state: State, maze: ArcadeMaze) -> int:
    return widened(cell_under(maze, state.pacman.x, state.pacman.y).exits)


@long_kernel
def _playout(
    bot: Workspace, graph: Graph, mazes: RecordArray, plan: int, first: int
) -> tuple[float, int]:
    """Play a plan out on a copy of the game, and return its points and its first move."""
    game = follow(bot.game, _STATE).copy()
    state, maze, points, weight, frames = game[0], mazes[bot.maze_index], 0.0, 1.0, 0
    way = first = _planned_way(state, maze, plan) if first == _BY_PLAN else first
    place = pacman_place(state)
    while frames < HORIZON_FRAMES:
        score = state.score
        events = calls.step(game, mazes, way)
        if events & DEATH:
            return frames - _DEATH_POINTS, first
        points += weight * (state.score - score)
        if events & LEVEL_CLEARED or is_cleared(state, maze):
            return points + weight * CLEARING_POINTS, first
        if state.freeze_half_steps == 0:
            frames, weight = frames + 1, weight * DISCOUNT
        if pacman_place(state) != place:
            place, way = pacman_place(state), _planned_way(state, maze, plan)
    return points - weight * POINTS_PER_STEP_TO_GO * _steps_to_dot(state, graph), first


@kernel
def _planned_way(state: State, maze: ArcadeMaze, plan: int) -> int:
    """Pick a plan's next turn: mostly onwards and towards a dot, but now and then anywhere."""
    luck, exits = random_word(plan, widened(state.frame)), _exits(state, maze)
    may_reverse = (luck >> 8) % _REVERSAL_ODDS == 0
    ways = exits if may_reverse else onward(exits, widened(state.pacman.facing))
    dotted, col, row = 0, tile_of(state.pacman.x), tile_of(state.pacman.y)
    for way in range(WAYS):
        if includes(ways, way):
            dotted |= has_dot(state, cell_at(maze, col + STEP_X[way], row + STEP_Y[way]).dot) << way
    if dotted and (luck >> 20) % _WANDERING_ODDS:
        ways = dotted
    return widened(WAYS_IN_ORDER[unsigned(ways), ((luck & 0xFF) * WAY_COUNTS[unsigned(ways)]) >> 8])


@kernel
def _steps_to_dot(state: State, graph: Graph) -> int:
    here = tile_node(graph, tile_of(state.pacman.x), tile_of(state.pacman.y))
    dot = nearest_dot(state, graph, here, widened(0))
    return 0 if dot == NOWHERE else distance(graph, here, dot)
