"""How Pac-Man moves and eats."""

from ghosthouse.jit import kernel
from ghosthouse.maze.dots import has_dot, take_dot
from ghosthouse.maze.graph.graph import Graph, exits_of, node_ahead, node_at
from ghosthouse.maze.steps import includes
from ghosthouse.rules.common import DOT_POINTS, ENERGIZER_POINTS
from ghosthouse.rules.common.events import DOT, ENERGIZER
from ghosthouse.rules.versus.editions import edible_ticks
from ghosthouse.rules.versus.ghosts import is_out
from ghosthouse.rules.versus.state import PacMan, State


@kernel
def move_pacman(pacman: PacMan, graph: Graph, stick: int) -> None:
    """Move Pac-Man as asked, or else straight on, or else not at all."""
    facing = stick if includes(exits_of(graph, pacman.node), stick) else int(pacman.facing)
    pacman.node, pacman.facing = node_ahead(graph, pacman.node, facing), facing


@kernel
def frighten_ghosts(state: State, graph: Graph) -> None:
    """Make the ghosts edible, except those in the lair."""
    state.ghosts_eaten = 0
    for index in range(graph.ghost_count):
        if is_out(state.ghosts[index]):
            state.ghosts[index].edible_ticks = edible_ticks(state)


@kernel
def eat_dot(state: State, graph: Graph) -> None:
    node = node_at(graph, state.pacman.node)
    if not has_dot(state, node.dot):
        return
    take_dot(state, node.dot)
    if node.has_energizer:
        state.score += ENERGIZER_POINTS
        state.events |= ENERGIZER
        frighten_ghosts(state, graph)
    else:
        state.score += DOT_POINTS
        state.events |= DOT
