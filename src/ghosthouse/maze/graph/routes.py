"""Distances between any two nodes in constant time, with or without turning back.

A table of every pair of nodes would take gigabytes on the largest maze. Ours pairs only the
anchors, which are the ends of corridors, and adds the steps along the corridor at either end.
"""

import numpy as np
from numpy.typing import NDArray

from ghosthouse.base.geometry import NO_MOVE
from ghosthouse.jit import Link, follow, kernel, long_kernel, unsigned, widened
from ghosthouse.maze.graph.graph import FAR_STEPS, End, Graph, Node, exits_of, neighbour, node_at
from ghosthouse.maze.steps import WAYS, includes, is_choice, opposite

_DISTANCE = np.dtype(np.int16)


def table_size(anchor_counts: NDArray[np.intp]) -> NDArray[np.intp]:
    return (2 * anchor_counts + WAYS) * anchor_counts


@kernel
def _look_up(routes: Link, slot: int) -> int:
    return widened(follow(routes, _DISTANCE)[unsigned(slot)])


@kernel
def shortest_slot(graph: Graph, source: int, goal: int) -> int:
    """Index the length of the shortest path from one anchor to another."""
    return unsigned(int(source) * graph.anchor_count + int(goal))


@kernel
def runner_up_slot(graph: Graph, source: int, goal: int) -> int:
    """Index the length of the shortest path that starts in another direction."""
    return shortest_slot(graph, int(source) + graph.anchor_count, goal)


@kernel
def turnaround_slot(graph: Graph, anchor: int, way: int) -> int:
    """Index the steps to the node behind, for a walker who came to an anchor from that way."""
    return shortest_slot(graph, 2 * graph.anchor_count, int(anchor) * WAYS + way)


@kernel
def _share_a_corridor(one: Node, other: Node) -> bool:
    first, second = one.ends[0], other.ends[0]
    return first.anchor == second.anchor and first.way_back == second.way_back


@kernel
def _steps_to_anchor(graph: Graph, node: Node, anchor: int) -> int:
    routes, near, far = graph.routes, node.ends[0], node.ends[1]
    return min(
        int(near.steps) + _look_up(routes, shortest_slot(graph, near.anchor, anchor)),
        int(far.steps) + _look_up(routes, shortest_slot(graph, far.anchor, anchor)),
    )


@kernel
def distance(graph: Graph, source: int, goal: int) -> int:
    """Count the steps of the shortest path, or FAR_STEPS if there is none."""
    start, finish = node_at(graph, source), node_at(graph, goal)
    near, far = finish.ends[0], finish.ends[1]
    steps = min(
        _steps_to_anchor(graph, start, near.anchor) + int(near.steps),
        _steps_to_anchor(graph, start, far.anchor) + int(far.steps),
        FAR_STEPS,
    )
    if _share_a_corridor(start, finish):
        return min(steps, abs(int(start.ends[0].steps) - int(near.steps)))
    return steps


@kernel
def _steps_onward(graph: Graph, anchor: int, way_back: int, finish: End) -> int:
    """Count the steps from an anchor to a node by one of its ends, not going `way_back`."""
    routes = graph.routes
    behind = neighbour(graph, graph.anchor_nodes[anchor], way_back)
    if finish.anchor == anchor and finish.way_back == way_back:
        return _look_up(routes, turnaround_slot(graph, anchor, way_back)) - 1 + int(finish.steps)
    steps = _look_up(routes, shortest_slot(graph, anchor, finish.anchor))
    if _steps_to_anchor(graph, node_at(graph, behind), finish.anchor) < steps:
        steps = _look_up(routes, runner_up_slot(graph, anchor, finish.anchor))
    return steps + int(finish.steps)


@long_kernel
def onward_distance(graph: Graph, source: int, heading: int, goal: int) -> int:
    """Count the steps of a walker who turns back only at a dead end. NO_MOVE is no heading."""
    start, finish, back = node_at(graph, source), node_at(graph, goal), opposite(heading)
    if heading == NO_MOVE or not (includes(start.exits, back) and is_choice(start.exits)):
        return distance(graph, source, goal)
    side = 1 if start.ends[0].way_there == back else 0
    ahead = start.ends[side]
    lead = int(ahead.steps)
    if _share_a_corridor(start, finish) and finish.ends[side].steps <= lead:
        return lead - int(finish.ends[side].steps)
    anchor_node = widened(graph.anchor_nodes[ahead.anchor])
    if not is_choice(exits_of(graph, anchor_node)):
        return min(lead + distance(graph, anchor_node, goal), FAR_STEPS)
    anchor, way_back = widened(ahead.anchor), widened(ahead.way_back) if lead else back
    return min(
        lead + _steps_onward(graph, anchor, way_back, finish.ends[0]),
        lead + _steps_onward(graph, anchor, way_back, finish.ends[1]),
        FAR_STEPS,
    )
