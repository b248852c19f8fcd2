"""Our reading of Spooks's ghosts, which were children's ideas. None of their code survives.

The nearest ghost chases. Two wait where Pac-Man will run to, and the last guards the energizer.
Everyone runs away when he is about to eat one.
"""

from ghosthouse.bots.common.forecast import steps_for_ghost
from ghosthouse.bots.common.ghost_moves import flee, nearest_energizer, steps_to_energizer
from ghosthouse.bots.common.workspace import Workspace
from ghosthouse.jit import kernel, widened
from ghosthouse.maze.graph.graph import FAR_STEPS, NOWHERE, Graph, exits_of, neighbour, onward_ways
from ghosthouse.maze.graph.routes import distance
from ghosthouse.maze.graph.steering import away_from, onward_towards
from ghosthouse.maze.steps import includes, is_choice, without
from ghosthouse.rules.common import MAX_GHOSTS
from ghosthouse.rules.versus.ghosts import is_edible
from ghosthouse.rules.versus.state import State

THREAT_STEPS = 15
AMBUSH_STEPS = 20
EVERYONE = 2**MAX_GHOSTS - 1


@kernel
def nearest_hunter(state: State, graph: Graph, free: int, goal: int) -> int:
    """Pick the ghost in the mask `free` that is nearest to a goal and not blue."""
    nearest, least = 0, FAR_STEPS + 1
    for index in range(graph.ghost_count):
        steps = steps_for_ghost(state, graph, index, goal)
        if includes(free, index) and not is_edible(state.ghosts[index]) and steps < least:
            nearest, least = index, steps
    return nearest


@kernel
def escape_node(graph: Graph, pacman: int, chaser: int, swerves: bool) -> int:
    """Predict where Pac-Man runs to from the chaser, perhaps taking one other turning."""
    node, ways = pacman, exits_of(graph, pacman)
    for step in range(AMBUSH_STEPS if ways else 0):
        way = away_from(graph, node, ways, chaser)
        if swerves and step > 0 and is_choice(ways):
            way, swerves = away_from(graph, node, without(ways, way), chaser), False
        node = neighbour(graph, node, way)
        ways = onward_ways(graph, node, way)
    return node


@kernel
def goal_of(state: State, graph: Graph, index: int) -> int:
    """Choose the node that a ghost should head for, as chaser, ambusher or guard."""
    pacman = widened(state.pacman.node)
    chaser = nearest_hunter(state, graph, widened(EVERYONE), pacman)
    if index == chaser or distance(graph, state.ghosts[index].node, pacman) <= AMBUSH_STEPS:
        return pacman
    free = without(EVERYONE, chaser)
    for swerves in (False, True):
        hiding_place = escape_node(graph, pacman, state.ghosts[chaser].node, swerves)
        cutter = nearest_hunter(state, graph, free, hiding_place)
        if index == cutter:
            return hiding_place
        free = without(free, cutter)
    energizer = nearest_energizer(state, graph)
    return pacman if energizer == NOWHERE else energizer


@kernel
def spooks(bot: Workspace, graph: Graph, index: int) -> int:
    state, ghost = bot.state, bot.state.ghosts[index]
    if is_edible(ghost) or steps_to_energizer(state, graph) < THREAT_STEPS:
        return flee(state, graph, index)
    goal = goal_of(state, graph, index)
    return onward_towards(graph, widened(ghost.node), widened(ghost.choices), goal)
