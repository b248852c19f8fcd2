"""Checking a position from a file before the rules run on it."""

from ghosthouse.maze.graph import Graph, exits_of
from ghosthouse.versus.ghosts import is_out
from ghosthouse.versus.state import State


def is_everyone_placed(state: State, graph: Graph) -> bool:
    """Whether each actor is on a node, and each ghost is in the lair just while its timer runs."""
    ghosts = [state.ghosts[index] for index in range(len(state.ghosts))]
    return (
        max(state.pacman.node, state.last_meal_node) < graph.lair
        and (state.is_over or state.lives > 0)
        and all(
            index < graph.ghost_count and ghost.node < graph.lair and exits_of(graph, ghost.node)
            if is_out(ghost)
            else ghost.node == graph.lair
            for index, ghost in enumerate(ghosts)
        )
    )
