"""Contacts: when Pac-Man and a ghost meet, and what comes of it."""

from ghosthouse.jit import kernel
from ghosthouse.maze.graph.graph import NOWHERE, Graph, neighbour, node_at
from ghosthouse.maze.steps import WAYS
from ghosthouse.rules.common import GHOST_POINTS
from ghosthouse.rules.common.events import GHOST_EATEN
from ghosthouse.rules.versus.editions import eaten_lair_ticks
from ghosthouse.rules.versus.ghosts import is_edible, is_out
from ghosthouse.rules.versus.lives import lose_life, send_to_lair
from ghosthouse.rules.versus.state import State

CONTACT_STEPS = 2


@kernel
def are_in_contact(graph: Graph, one: int, other: int) -> bool:
    """Whether a path of two steps or fewer joins two nodes. It may go through a tunnel."""
    first, second = node_at(graph, one), node_at(graph, other)
    dx, dy = abs(int(first.x) - int(second.x)), abs(int(first.y) - int(second.y))
    if CONTACT_STEPS < dx < graph.span_x - CONTACT_STEPS:
        return False
    if CONTACT_STEPS < dy < graph.span_y - CONTACT_STEPS:
        return False
    for way in range(WAYS):
        between = neighbour(graph, one, way)
        for other_way in range(WAYS):
            if between != NOWHERE and between == neighbour(graph, other, other_way):
                return True
        if between == other:
            return True
    return False


@kernel
def eat_ghost(state: State, graph: Graph, index: int) -> None:
    state.ghosts_eaten = min(state.ghosts_eaten + 1, len(GHOST_POINTS))
    state.score += GHOST_POINTS[state.ghosts_eaten - 1]
    state.events |= GHOST_EATEN
    state.last_meal_node, state.last_meal_frame = state.ghosts[index].node, state.frame
    send_to_lair(state, graph, index, eaten_lair_ticks(state))


@kernel
def settle_contacts(state: State, graph: Graph) -> None:
    """Eat each edible ghost that Pac-Man touches, or die by any other, in ghost order."""
    for index in range(graph.ghost_count):
        ghost = state.ghosts[index]
        if is_out(ghost) and are_in_contact(graph, state.pacman.node, ghost.node):
            if is_edible(ghost):
                eat_ghost(state, graph, index)
            elif not state.is_invincible:
                lose_life(state, graph)
                return
