"""Picking a way, or a dot, by the length of a path. Ties go to whichever is listed first."""

from ghosthouse.base.geometry import NO_MOVE
from ghosthouse.jit import kernel, long_kernel, widened
from ghosthouse.maze.dots import Dotted, has_dot
from ghosthouse.maze.graph.graph import FAR_STEPS, NOWHERE, Graph, neighbour, node_at
from ghosthouse.maze.graph.routes import distance, onward_distance
from ghosthouse.maze.steps import WAYS, includes

TOWARDS, AWAY = 1, -1


@long_kernel
def steer(graph: Graph, node: int, ways: int, goal: int, sense: int) -> int:
    """Pick the way whose next node is nearest to the goal or, going AWAY, farthest from it."""
    best_way, least = NO_MOVE, FAR_STEPS + 1
    for way in range(WAYS):
        if includes(ways, way):
            cost = sense * distance(graph, neighbour(graph, node, way), goal)
            if cost < least:
                best_way, least = way, cost
    return best_way


@kernel
def towards(graph: Graph, node: int, ways: int, goal: int) -> int:
    return steer(graph, widened(node), widened(ways), widened(goal), widened(TOWARDS))


@kernel
def away_from(graph: Graph, node: int, ways: int, threat: int) -> int:
    return steer(graph, widened(node), widened(ways), widened(threat), widened(AWAY))


@long_kernel
def onward_towards(graph: Graph, node: int, ways: int, goal: int) -> int:
    """Pick the way towards a goal, for a walker who can't turn back afterwards."""
    best_way, least = NO_MOVE, FAR_STEPS + 1
    for way in range(WAYS):
        if includes(ways, way):
            steps = onward_distance(graph, neighbour(graph, node, way), way, goal)
            if steps < least:
                best_way, least = way, steps
    return best_way


@long_kernel
def nearest_dot(state: Dotted, graph: Graph, node: int, first: int) -> int:
    """Find the node of the nearest uneaten dot, among `graph.dot_nodes` from `first` on."""
    nearest, least = NOWHERE, FAR_STEPS
    for place in range(first, graph.dot_count):
        candidate = widened(graph.dot_nodes[place])
        if has_dot(state, node_at(graph, candidate).dot):
            steps = distance(graph, node, candidate)
            if steps < least:
                nearest, least = candidate, steps
    return nearest
