"""The basic moves of a ghost, and the energizer that it has to beware of."""

from ghosthouse.jit import kernel, widened
from ghosthouse.maze.graph.graph import FAR_STEPS, NOWHERE, Graph
from ghosthouse.maze.graph.routes import distance
from ghosthouse.maze.graph.steering import away_from, nearest_dot, towards
from ghosthouse.rules.versus.state import State


@kernel
def head_for(state: State, graph: Graph, index: int, goal: int) -> int:
    ghost = state.ghosts[index]
    return towards(graph, ghost.node, ghost.choices, goal)


@kernel
def chase(state: State, graph: Graph, index: int) -> int:
    return head_for(state, graph, index, state.pacman.node)


@kernel
def flee(state: State, graph: Graph, index: int) -> int:
    ghost = state.ghosts[index]
    return away_from(graph, ghost.node, ghost.choices, state.pacman.node)


@kernel
def nearest_energizer(state: State, graph: Graph) -> int:
    """Find the node of the energizer nearest to Pac-Man, or NOWHERE."""
    first = widened(graph.dot_count - graph.energizer_count)
    return nearest_dot(state, graph, widened(state.pacman.node), first)


@kernel
def steps_to_energizer(state: State, graph: Graph) -> int:
    energizer = nearest_energizer(state, graph)
    return FAR_STEPS if energizer == NOWHERE else distance(graph, state.pacman.node, energizer)
