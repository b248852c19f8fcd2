"""What many ghost teams ask and do."""

from ghosthouse.core.kernel import kernel, widened
from ghosthouse.maze.graph import NOWHERE, Graph
from ghosthouse.maze.layout import FAR_STEPS
from ghosthouse.maze.routes import distance
from ghosthouse.maze.steering import away_from, nearest_dot, towards
from ghosthouse.versus.state import State


@kernel
def head_for(sight: State, graph: Graph, index: int, goal: int) -> int:
    ghost = sight.ghosts[index]
    return towards(graph, ghost.node, ghost.choices, goal)


@kernel
def chase(sight: State, graph: Graph, index: int) -> int:
    return head_for(sight, graph, index, sight.pacman.node)


@kernel
def flee(sight: State, graph: Graph, index: int) -> int:
    ghost = sight.ghosts[index]
    return away_from(graph, ghost.node, ghost.choices, sight.pacman.node)


@kernel
def nearest_energizer(sight: State, graph: Graph) -> int:
    """Pac-Man's nearest, or NOWHERE."""
    first = widened(graph.dot_count - graph.energizer_count)
    return nearest_dot(sight, graph, widened(sight.pacman.node), first)


@kernel
def steps_to_energizer(sight: State, graph: Graph) -> int:
    energizer = nearest_energizer(sight, graph)
    return FAR_STEPS if energizer == NOWHERE else distance(graph, sight.pacman.node, energizer)
