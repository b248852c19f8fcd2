"""Distances between any two nodes in constant time, with or without turning back.

A table of every pair of nodes would take gigabytes on the largest maze. Ours pairs only the
anchors, which are the ends of corridors, and adds the steps along the corridor at either end.
"""

import numpy as np
from numpy.typing import NDArray

from ghosthouse.base.geometry import NO_MOVE
from ghosthouse.jit import (
    Link,
    RecordArray,
    entry_kernel,
    follow,
    kernel,
    link,
    long_kernel,
    new_records,
    unsigned,
    view,
    widened,
)
from ghosthouse.maze.graph.floods import Flood, fewest_steps_to, spread, steps_to
from ghosthouse.maze.graph.graph import (
    FAR_STEPS,
    NOWHERE,
    End,
    Graph,
    Node,
    exits_of,
    neighbour,
    node_at,
)
from ghosthouse.maze.steps import WAYS, includes, is_choice, onward, opposite

_DISTANCE = np.dtype(np.int16)


def measure_routes(graphs: RecordArray) -> NDArray[np.int16]:
    """Fill in the graphs' `routes`. The result holds them all, and must be kept with the graphs."""
    counts = graphs["anchor_count"].astype(np.intp)
    ends = np.cumsum((2 * counts + WAYS) * counts)
    routes, floods = np.zeros(ends[-1], np.int16), new_records(Flood)
    for index, table in enumerate(np.split(routes, ends[:-1])):
        link(view(Graph, graphs, index).routes, table)
        for anchor in range(counts[index]):  # In Python, so that Ctrl-C is seen.
            _measure_anchor(graphs, index, floods, table, anchor)
    return routes


@kernel
def _look_up(routes: Link, slot: int) -> int:
    return widened(follow(routes, _DISTANCE)[unsigned(slot)])


@kernel
def _shortest_slot(graph: Graph, source: int, goal: int) -> int:
    """Index the length of the shortest path from one anchor to another."""
    return unsigned(int(source) * graph.anchor_count + int(goal))


@kernel
def _runner_up_slot(graph: Graph, source: int, goal: int) -> int:
    """Index the length of the shortest path that starts in another direction."""
    return _shortest_slot(graph, int(source) + graph.anchor_count, goal)


@kernel
def _turnaround_slot(graph: Graph, anchor: int, way: int) -> int:
    """Index the steps to the node behind, for a walker who came to an anchor from that way."""
    return _shortest_slot(graph, 2 * graph.anchor_count, int(anchor) * WAYS + way)


@entry_kernel
def _measure_anchor(
    graphs: RecordArray, index: int, floods: RecordArray, routes: NDArray[np.int16], goal: int
) -> None:
    """Measure all routes to one anchor. A walk is as long backwards, so one flood serves."""
    graph, flood = graphs[index], floods[0]
    home = widened(graph.anchor_nodes[goal])
    exits = exits_of(graph, home)
    spread(flood, graph, home, exits, widened(NOWHERE))
    for source in range(graph.anchor_count):
        shortest = runner_up = 0 if source == goal else FAR_STEPS
        for heading in range(WAYS):
            steps = steps_to(flood, graph.anchor_nodes[source], heading)
            shortest, runner_up = min(shortest, steps), min(runner_up, max(shortest, steps))
        routes[_shortest_slot(graph, source, goal)] = shortest
        routes[_runner_up_slot(graph, source, goal)] = runner_up
    for way in range(WAYS):
        if includes(exits, way):
            behind = neighbour(graph, home, way)
            spread(flood, graph, home, onward(exits, opposite(way)), behind)
            routes[_turnaround_slot(graph, goal, way)] = fewest_steps_to(flood, behind)


@kernel
def _share_a_corridor(one: Node, other: Node) -> bool:
    first, second = one.ends[0], other.ends[0]
    return first.anchor == second.anchor and first.way_back == second.way_back


@kernel
def _steps_to_anchor(graph: Graph, node: Node, anchor: int) -> int:
    routes, near, far = graph.routes, node.ends[0], node.ends[1]
    return min(
        int(near.steps) + _look_up(routes, _shortest_slot(graph, near.anchor, anchor)),
        int(far.steps) + _look_up(routes, _shortest_slot(graph, far.anchor, anchor)),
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
        return _look_up(routes, _turnaround_slot(graph, anchor, way_back)) - 1 + int(finish.steps)
    steps = _look_up(routes, _shortest_slot(graph, anchor, finish.anchor))
    if _steps_to_anchor(graph, node_at(graph, behind), finish.anchor) < steps:
        steps = _look_up(routes, _runner_up_slot(graph, anchor, finish.anchor))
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
