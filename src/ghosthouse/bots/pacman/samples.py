"""The Pac-Men that came with the contest's framework."""

from ghosthouse.base.geometry import NO_MOVE
from ghosthouse.bots.common.workspace import Workspace, pacman_ways
from ghosthouse.jit import kernel, widened
from ghosthouse.jit.rng import roll
from ghosthouse.maze.graph.graph import FAR_STEPS, NOWHERE, Graph, onward_ways
from ghosthouse.maze.graph.routes import distance
from ghosthouse.maze.graph.steering import away_from, nearest_dot, towards
from ghosthouse.maze.steps import any_way
from ghosthouse.rules.versus.editions import edition
from ghosthouse.rules.versus.ghosts import is_edible, is_out

STARTER_FLEES_WITHIN_STEPS = 20


@kernel
def random(bot: Workspace, graph: Graph) -> int:
    if edition(bot.state).has_neutral_move:
        return roll(bot.memory.dice, NO_MOVE + 1)
    return any_way(bot.memory.dice, pacman_ways(bot.state, graph))


@kernel
def random_nonrev(bot: Workspace, graph: Graph) -> int:
    """Take any way but back. Choose once a node, as in the arcade a second turn could be back."""
    pacman, memory = bot.state.pacman, bot.memory
    if pacman.node != memory.last_node:
        memory.last_node = pacman.node
        memory.last_way = any_way(memory.dice, onward_ways(graph, pacman.node, pacman.facing))
    return memory.last_way


@kernel
def nearest_pill(bot: Workspace, graph: Graph) -> int:
    state = bot.state
    dot = nearest_dot(state, graph, widened(state.pacman.node), widened(0))
    if dot == NOWHERE:
        return NO_MOVE
    return towards(graph, state.pacman.node, pacman_ways(state, graph), dot)


@kernel
def starter(bot: Workspace, graph: Graph) -> int:
    """Flee the first ghost that is near, or hunt the nearest edible one, or go for a dot."""
    state = bot.state
    here, ways = state.pacman.node, pacman_ways(state, graph)
    prey, least = NOWHERE, FAR_STEPS
    for index in range(graph.ghost_count):
        ghost = state.ghosts[index]
        steps = distance(graph, here, ghost.node)
        if is_out(ghost) and not is_edible(ghost) and steps < STARTER_FLEES_WITHIN_STEPS:
            return away_from(graph, here, ways, ghost.node)
        if is_edible(ghost) and steps < least:
            prey, least = ghost.node, steps
    return nearest_pill(bot, graph) if prey == NOWHERE else towards(graph, here, ways, prey)
