"""How ghosts move."""

from ghosthouse.base.geometry import NO_MOVE
from ghosthouse.jit import kernel, unsigned
from ghosthouse.maze.graph.graph import Graph, exits_of, neighbour, onward_ways
from ghosthouse.maze.steps import WAYS_IN_ORDER, any_way, includes, is_choice, opposite
from ghosthouse.rules.versus.state import Ghost, State


@kernel
def is_out(ghost: Ghost) -> bool:
    """Whether a ghost is out of the lair."""
    return ghost.lair_ticks == 0


@kernel
def is_edible(ghost: Ghost) -> bool:
    return ghost.edible_ticks > 0


@kernel
def is_resting(ghost: Ghost) -> bool:
    """Whether a ghost sits out this tick. An edible one moves on every other tick."""
    return is_edible(ghost) and ghost.edible_ticks & 1 == 0


@kernel
def take_step(ghost: Ghost, graph: Graph, way: int) -> None:
    ghost.node, ghost.facing = neighbour(graph, ghost.node, way), way


@kernel
def move_ghost(state: State, ghost: Ghost, graph: Graph) -> None:
    """Move a ghost as ordered, or else straight on, or else by any turn but back."""
    ways = onward_ways(graph, ghost.node, ghost.facing)
    if not is_choice(ways):
        take_step(ghost, graph, WAYS_IN_ORDER[unsigned(ways), 0])
    elif includes(ways, ghost.plan):
        take_step(ghost, graph, ghost.plan)
    elif includes(ways, ghost.facing):
        take_step(ghost, graph, ghost.facing)
    else:
        take_step(ghost, graph, any_way(state.dice, ways))


@kernel
def move_ghosts(state: State, graph: Graph) -> None:
    for index in range(graph.ghost_count):
        ghost = state.ghosts[index]
        if is_out(ghost) and not is_resting(ghost):
            move_ghost(state, ghost, graph)


@kernel
def reverse_ghosts(state: State, graph: Graph) -> bool:
    """Turn round each ghost that has a way back, resting or not. Say whether any did.

    `tick.py` decides when this happens.
    """
    has_reversed = False
    for index in range(graph.ghost_count):
        ghost = state.ghosts[index]
        back = opposite(ghost.facing)
        if includes(exits_of(graph, ghost.node), back):
            take_step(ghost, graph, back)
            has_reversed = True
    return has_reversed


@kernel
def run_timers(state: State, graph: Graph) -> None:
    """Count down the edible and lair timers, and let out a ghost whose wait is over."""
    for index in range(graph.ghost_count):
        ghost = state.ghosts[index]
        if is_edible(ghost):
            ghost.edible_ticks -= 1
        if ghost.lair_ticks > 0:
            ghost.lair_ticks -= 1
            if ghost.lair_ticks == 0:
                ghost.node = graph.lair_exits[index]


@kernel
def open_choices(state: State, graph: Graph) -> None:
    """Ask for an order for each ghost that is about to move and has two ways or more."""
    for index in range(graph.ghost_count):
        ghost = state.ghosts[index]
        ways = onward_ways(graph, ghost.node, ghost.facing)
        ghost.choices = ways if is_choice(ways) and not (is_resting(ghost) or state.is_over) else 0
        ghost.plan = NO_MOVE
