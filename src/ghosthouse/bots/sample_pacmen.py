"""The Pac-Men that came with the contest's framework."""

from ghosthouse.bots.mind import Mind, pacman_ways
from ghosthouse.core.geometry import NO_MOVE
from ghosthouse.core.kernel import kernel, widened
from ghosthouse.core.rng import any_way, roll
from ghosthouse.maze.graph import NOWHERE, Graph, onward_ways
from ghosthouse.maze.layout import FAR_STEPS
from ghosthouse.maze.routes import distance
from ghosthouse.maze.steering import away_from, nearest_dot, towards
from ghosthouse.versus.ghosts import is_out

STARTER_FLEES_WITHIN_STEPS = 20


@kernel
def random(mind: Mind, graph: Graph) -> int:
    if mind.sight.is_2012:
        return roll(mind.habits.dice, NO_MOVE + 1)
    return any_way(mind.habits.dice, pacman_ways(mind.sight, graph))


@kernel
def random_nonrev(mind: Mind, graph: Graph) -> int:
    """In the arcade he is on a node for several frames, and a second turn there could be back."""
    pacman = mind.sight.pacman
    if pacman.node != mind.habits.last_node:
        mind.habits.last_node = pacman.node
        mind.habits.last_way = any_way(
            mind.habits.dice, onward_ways(graph, pacman.node, pacman.facing)
        )
    return mind.habits.last_way


@kernel
def nearest_pill(mind: Mind, graph: Graph) -> int:
    sight = mind.sight
    dot = nearest_dot(sight, graph, widened(sight.pacman.node), widened(0))
    if dot == NOWHERE:
        return NO_MOVE
    return towards(graph, sight.pacman.node, pacman_ways(sight, graph), dot)


@kernel
def starter(mind: Mind, graph: Graph) -> int:
    """Away from the first ghost that is near, or after the nearest edible one, or for a dot."""
    sight = mind.sight
    here, ways = sight.pacman.node, pacman_ways(sight, graph)
    prey, least = NOWHERE, FAR_STEPS
    for index in range(graph.ghost_count):
        ghost = sight.ghosts[index]
        steps = distance(graph, here, ghost.node)
        if is_out(ghost) and ghost.edible_ticks == 0 and steps < STARTER_FLEES_WITHIN_STEPS:
            return away_from(graph, here, ways, ghost.node)
        if ghost.edible_ticks > 0 and steps < least:
            prey, least = ghost.node, steps
    return nearest_pill(mind, graph) if prey == NOWHERE else towards(graph, here, ways, prey)
