"""Floods: the steps to each node, by breadth-first search, for a walker who never turns back."""

import ctypes
from typing import Annotated

from ghosthouse.jit import Array, Record, kernel, long_kernel, unsigned
from ghosthouse.maze.graph.graph import FAR_STEPS, MAX_NODES, Graph, neighbour, onward_ways
from ghosthouse.maze.steps import WAY_COUNTS, WAYS, WAYS_IN_ORDER


class Flood(Record):
    """The steps to each slot, which is a node and the heading on which it is reached."""

    steps: Annotated[Array[int], ctypes.c_int16 * (MAX_NODES * WAYS)]
    queue: Annotated[Array[int], ctypes.c_int32 * (MAX_NODES * WAYS)]


@kernel
def slot_of(node: int, heading: int) -> int:
    return unsigned(int(node) * WAYS + heading)


@kernel
def steps_to(flood: Flood, node: int, heading: int) -> int:
    return int(flood.steps[slot_of(node, heading)])


@kernel
def fewest_steps_to(flood: Flood, node: int) -> int:
    fewest = FAR_STEPS
    for heading in range(WAYS):
        fewest = min(fewest, steps_to(flood, node, heading))
    return fewest


@long_kernel
def spread(flood: Flood, graph: Graph, start: int, first_ways: int, goal: int) -> None:
    """Search breadth first, until `goal` or else everywhere. The start counts only on a return."""
    for slot in range(graph.node_count * WAYS):
        flood.steps[unsigned(slot)] = FAR_STEPS
    node, ways, steps = start, first_ways, 1
    taken = queued = 0
    while True:
        for place in range(WAY_COUNTS[unsigned(ways)]):
            way = int(WAYS_IN_ORDER[unsigned(ways), unsigned(place)])
            reached = neighbour(graph, node, way)
            if steps_to(flood, reached, way) == FAR_STEPS:
                flood.steps[slot_of(reached, way)] = steps
                if reached == goal:
                    return
                flood.queue[unsigned(queued)] = slot_of(reached, way)
                queued += 1
        if taken == queued:
            return
        slot = int(flood.queue[unsigned(taken)])
        taken += 1
        node, steps = slot >> 2, int(flood.steps[unsigned(slot)]) + 1
        ways = onward_ways(graph, node, slot & 3)
