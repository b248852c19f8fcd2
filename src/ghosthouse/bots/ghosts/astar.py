"""Four ghosts that think alike: each plans a path by A*, and keeps to it for some seconds."""

import heapq

from ghosthouse.base.geometry import NO_MOVE, UP
from ghosthouse.bots.common.ghost_moves import head_for
from ghosthouse.bots.common.workspace import Route, Workspace
from ghosthouse.jit import kernel, long_kernel, widened
from ghosthouse.jit.rng import roll
from ghosthouse.maze.dots import has_dot
from ghosthouse.maze.graph.graph import (
    FAR_STEPS,
    TILE_STEPS,
    Graph,
    exits_of,
    neighbour,
    node_at,
    tile_node,
)
from ghosthouse.maze.graph.routes import distance
from ghosthouse.maze.steps import STEP_X, STEP_Y, WAYS, includes, opposite
from ghosthouse.rules.catalogue import VERSUS
from ghosthouse.rules.versus.ghosts import is_edible
from ghosthouse.rules.versus.state import State

EMPTY_COST, DOT_COST, ENERGIZER_COST, PORTAL_COST = 1, 2, 3, 4
"""What it costs to enter a tile, so cleared corridors attract them."""

_TRIES_FOR_A_HIDEOUT = 20
_MOST_LIVES = 1000
_TICKS_PER_SECOND = VERSUS.frames_per_second


@kernel
def replanning_ticks(level: int) -> int:
    """Time a route: 7.5 s, less 0.2 for each later level, and 2 once that is under 2.5."""
    tenths = 75 - 2 * (level - 1)
    return (tenths if tenths >= 25 else 20) * _TICKS_PER_SECOND // 10


@kernel
def _is_through_portal(graph: Graph, number: int, way: int) -> bool:
    here, there = node_at(graph, number), node_at(graph, neighbour(graph, number, way))
    return bool(there.x != here.x + STEP_X[way] or there.y != here.y + STEP_Y[way])


@kernel
def _step_cost(state: State, graph: Graph, number: int) -> int:
    """Price a step, in quarters. All that a tile costs above an empty one falls on one node."""
    node, cost = node_at(graph, number), EMPTY_COST
    if has_dot(state, node.dot):
        cost = ENERGIZER_COST if node.has_energizer else DOT_COST
    for way in range(WAYS):
        if includes(node.exits, way) and _is_through_portal(graph, number, way):
            cost = PORTAL_COST
    return EMPTY_COST + (cost - EMPTY_COST) * TILE_STEPS


@kernel
def _estimate(graph: Graph, number: int, goal: int) -> int:
    here, there = node_at(graph, number), node_at(graph, goal)
    return abs(int(here.x) - int(there.x)) + abs(int(here.y) - int(there.y))


@long_kernel
def _search(bot: Workspace, graph: Graph, start: int, first_ways: int, goal: int) -> bool:
    """Run A*, avoiding portals. Leave in `zone.last_ways` how each node was reached."""
    came_by = bot.zone.last_ways
    for number in range(graph.node_count):
        came_by[number] = NO_MOVE
    frontier = [(0, 0, start, widened(UP))]
    while frontier:
        _, cost, number, last_way = heapq.heappop(frontier)
        if came_by[number] != NO_MOVE:
            continue
        came_by[number] = last_way
        if number == goal:
            return True
        for way in range(WAYS):
            ways = first_ways if number == start else exits_of(graph, number)
            if includes(ways, way) and not _is_through_portal(graph, number, way):
                ahead = neighbour(graph, number, way)
                total = cost + _step_cost(bot.state, graph, ahead)
                heapq.heappush(frontier, (total + _estimate(graph, ahead, goal), total, ahead, way))
    return False


@kernel
def _hideout(bot: Workspace, graph: Graph, start: int) -> int:
    """Pick a random tile to flee to, among those that can be reached."""
    for _ in range(_TRIES_FOR_A_HIDEOUT):
        node = node_at(graph, roll(bot.memory.dice, graph.lair))
        goal = tile_node(graph, node.col, node.row)
        if 0 < distance(graph, start, goal) < FAR_STEPS:
            return goal
    return start


@kernel
def _plan(bot: Workspace, graph: Graph, index: int, route: Route) -> None:
    """Plan a route. If only a portal leads to the goal, it is one step on the shortest way."""
    state, ghost = bot.state, bot.state.ghosts[index]
    start, pacman = widened(ghost.node), node_at(graph, state.pacman.node)
    route.life = _life(state)
    route.is_flight = is_edible(ghost)
    route.due_frame = state.frame + replanning_ticks(state.level)
    goal = tile_node(graph, pacman.col, pacman.row)
    if route.is_flight:
        goal = _hideout(bot, graph, start)
    for number in range(graph.node_count):
        route.ways[number] = NO_MOVE
    route.ways[start] = head_for(state, graph, index, goal)
    if _search(bot, graph, start, widened(ghost.choices), goal):
        while goal != start:
            way = bot.zone.last_ways[goal]
            goal = neighbour(graph, goal, opposite(way))
            route.ways[goal] = way


@kernel
def _life(state: State) -> int:
    """Make a number that changes with each death and level."""
    return state.level * _MOST_LIVES + state.lives


@kernel
def _forget_routes_of_eaten_ghosts(bot: Workspace, graph: Graph) -> None:
    for index in range(graph.ghost_count):
        if bot.state.ghosts[index].lair_ticks > 0:
            bot.routes[index].life = 0


@kernel
def astar(bot: Workspace, graph: Graph, index: int) -> int:
    """Follow a route. Plan anew at its end, when fright starts or stops, or on a chase timer."""
    ghost, route = bot.state.ghosts[index], bot.routes[index]
    _forget_routes_of_eaten_ghosts(bot, graph)
    is_stale = route.is_flight != is_edible(ghost) or route.life != _life(bot.state)
    is_due = not route.is_flight and bot.state.frame >= route.due_frame
    if is_stale or is_due or not includes(ghost.choices, route.ways[ghost.node]):
        _plan(bot, graph, index, route)
    way = route.ways[ghost.node]
    route.ways[ghost.node] = NO_MOVE
    return way
