"""Our reading of Spooks's ghosts, which were children's ideas. None of their code survives.

The nearest ghost chases. Two wait where Pac-Man will run to, and the last guards the energizer.
Everyone runs away when he is about to eat one.
"""

from ghosthouse.bots.forecast import steps_for_ghost
from ghosthouse.bots.ghost_moves import flee, nearest_energizer, steps_to_energizer
from ghosthouse.bots.mind import Mind
from ghosthouse.core.ghosts import MAX_GHOSTS
from ghosthouse.core.kernel import kernel, widened
from ghosthouse.core.steps import includes, is_choice, without
from ghosthouse.maze.graph import NOWHERE, Graph, exits_of, neighbour, onward_ways
from ghosthouse.maze.layout import FAR_STEPS
from ghosthouse.maze.routes import distance
from ghosthouse.maze.steering import away_from, onward_towards
from ghosthouse.versus.state import State

SCARY_STEPS = 15
AMBUSH_STEPS = 20
EVERYONE = 2**MAX_GHOSTS - 1


@kernel
def nearest_hunter(sight: State, graph: Graph, free: int, goal: int) -> int:
    """Of the ghosts in the mask `free`, the one that is not blue and has the least far to go."""
    nearest, least = 0, FAR_STEPS + 1
    for index in range(graph.ghost_count):
        steps = steps_for_ghost(sight, graph, index, goal)
        if includes(free, index) and sight.ghosts[index].edible_ticks == 0 and steps < least:
            nearest, least = index, steps
    return nearest


@kernel
def ambush(graph: Graph, pacman: int, chaser: int, swerves: bool) -> int:
    """Where Pac-Man gets to if he runs from the chaser, perhaps taking one other turning."""
    node, ways = pacman, exits_of(graph, pacman)
    for step in range(AMBUSH_STEPS if ways else 0):
        way = away_from(graph, node, ways, chaser)
        if swerves and step > 0 and is_choice(ways):
            way, swerves = away_from(graph, node, without(ways, way), chaser), False
        node = neighbour(graph, node, way)
        ways = onward_ways(graph, node, way)
    return node


@kernel
def post(sight: State, graph: Graph, index: int) -> int:
    """Where a ghost should be."""
    pacman = widened(sight.pacman.node)
    chaser = nearest_hunter(sight, graph, widened(EVERYONE), pacman)
    if index == chaser or distance(graph, sight.ghosts[index].node, pacman) <= AMBUSH_STEPS:
        return pacman
    free = without(EVERYONE, chaser)
    for swerves in (False, True):
        hiding_place = ambush(graph, pacman, sight.ghosts[chaser].node, swerves)
        cutter = nearest_hunter(sight, graph, free, hiding_place)
        if index == cutter:
            return hiding_place
        free = without(free, cutter)
    energizer = nearest_energizer(sight, graph)
    return pacman if energizer == NOWHERE else energizer


@kernel
def spooks(mind: Mind, graph: Graph, index: int) -> int:
    sight, ghost = mind.sight, mind.sight.ghosts[index]
    if ghost.edible_ticks > 0 or steps_to_energizer(sight, graph) < SCARY_STEPS:
        return flee(sight, graph, index)
    goal = post(sight, graph, index)
    return onward_towards(graph, widened(ghost.node), widened(ghost.choices), goal)
