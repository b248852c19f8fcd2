"""Checking a position from a file before the rules run on it."""

from ghosthouse.maze.graph.graph import Graph, exits_of
from ghosthouse.rules.versus.ghosts import is_out
from ghosthouse.rules.versus.state import Ghost, State


def is_everyone_placed(state: State, graph: Graph) -> bool:
    """Whether each actor is on a node, and each ghost is in the lair just while its timer runs."""
    ghosts = [state.ghosts[index] for index in range(len(state.ghosts))]
    return (
        max(state.pacman.node, state.last_meal_node) < graph.lair
        and (state.is_over or state.lives > 0)
        and all(_is_placed(ghost, graph, index) for index, ghost in enumerate(ghosts))
    )


def _is_placed(ghost: Ghost, graph: Graph, index: int) -> bool:
    if not is_out(ghost):
        return ghost.node == graph.lair and not ghost.choices
    exits = exits_of(graph, ghost.node) if index < graph.ghost_count else 0
    return exits != 0 and not ghost.choices & ~exits
