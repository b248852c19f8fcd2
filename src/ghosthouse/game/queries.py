"""The kernels behind a game's questions about paths. They take graphs that have been measured."""

import numpy as np
from numpy.typing import NDArray

from ghosthouse.jit import RecordArray, entry_kernel
from ghosthouse.maze.graph import routes, steering
from ghosthouse.maze.graph.graph import neighbour, onward_ways


@entry_kernel
def distance(graphs: RecordArray, board: int, start: int, heading: int, goal: int) -> int:
    return routes.onward_distance(graphs[board], start, heading, goal)


@entry_kernel
def steer(graphs: RecordArray, board: int, node: int, ways: int, goal: int, sense: int) -> int:
    return steering.steer(graphs[board], node, ways, goal, sense)


@entry_kernel
def walk(graphs: RecordArray, board: int, nodes: NDArray[np.intp], heading: int, goal: int) -> None:
    """Fill in a shortest path, of which `nodes` has the length and the first node."""
    graph, node = graphs[board], nodes[0]
    for taken in range(1, len(nodes)):
        heading = steering.onward_towards(graph, node, onward_ways(graph, node, heading), goal)
        node = nodes[taken] = neighbour(graph, node, heading)
