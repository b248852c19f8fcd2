"""The ghost teams that came with the contest's framework. Some changed in its version 6.2."""

from ghosthouse.bots.ghost_moves import chase, flee, head_for, steps_to_energizer
from ghosthouse.bots.mind import Mind
from ghosthouse.core.geometry import NO_MOVE
from ghosthouse.core.ghosts import BLINKY, CLYDE, PINKY
from ghosthouse.core.kernel import kernel
from ghosthouse.core.rng import any_way, has_luck, roll
from ghosthouse.core.steps import WAYS, includes
from ghosthouse.maze.graph import Graph, energizer_node, neighbour, node_at
from ghosthouse.maze.routes import distance
from ghosthouse.versus.ghosts import is_out
from ghosthouse.versus.state import State

CONSISTENCY = 0.9
THREAT_STEPS = 15
CROWDED_MEAN_STEPS = 30
CLOSE_STEPS = 10
STEPS_TO_LAIR = -1
SITES_2011, SITES_2012 = (0, 1, 2, 3), (0, 2, 1, 3)

_FARTHEST = 2**62


@kernel
def is_threatened(sight: State, graph: Graph, index: int) -> bool:
    return sight.ghosts[index].edible_ticks > 0 or steps_to_energizer(sight, graph) < THREAT_STEPS


@kernel
def mostly_chase(mind: Mind, graph: Graph, index: int) -> int:
    if has_luck(mind.habits.dice, CONSISTENCY):
        return chase(mind.sight, graph, index)
    return any_way(mind.habits.dice, mind.sight.ghosts[index].choices)


@kernel
def chase_through_walls(sight: State, graph: Graph, index: int, is_euclidean: bool) -> int:
    ghost, pacman = sight.ghosts[index], node_at(graph, sight.pacman.node)
    best_way, least = NO_MOVE, _FARTHEST
    for way in range(WAYS):
        if includes(ghost.choices, way):
            ahead = node_at(graph, neighbour(graph, ghost.node, way))
            dx, dy = int(ahead.x) - int(pacman.x), int(ahead.y) - int(pacman.y)
            cost = dx * dx + dy * dy if is_euclidean else abs(dx) + abs(dy)
            if cost < least:
                best_way, least = way, cost
    return best_way


@kernel
def is_crowded(sight: State, graph: Graph) -> bool:
    """The framework's distance to the lair is -1, so ghosts that wait there make a crowd."""
    total_steps = pairs = 0
    for index in range(graph.ghost_count):
        for other_index in range(index):
            ghost, other = sight.ghosts[index], sight.ghosts[other_index]
            is_split = is_out(ghost) != is_out(other)
            total_steps += STEPS_TO_LAIR if is_split else distance(graph, ghost.node, other.node)
            pairs += 1
    return total_steps < CROWDED_MEAN_STEPS * pairs


@kernel
def random(mind: Mind, graph: Graph, index: int) -> int:
    if mind.sight.is_2012:
        return roll(mind.habits.dice, NO_MOVE + 1)
    return any_way(mind.habits.dice, mind.sight.ghosts[index].choices)


@kernel
def aggressive(mind: Mind, graph: Graph, index: int) -> int:
    if mind.sight.is_2012:
        return chase(mind.sight, graph, index)
    return mostly_chase(mind, graph, index)


@kernel
def legacy(mind: Mind, graph: Graph, index: int) -> int:
    """Blinky goes by path, Pinky as the crow flies, Inky by city blocks, and the last by chance."""
    if index == BLINKY:
        return chase(mind.sight, graph, index)
    if index == CLYDE:
        return roll(mind.habits.dice, NO_MOVE + 1 if mind.sight.is_2012 else WAYS)
    return chase_through_walls(mind.sight, graph, index, index == PINKY)


@kernel
def legacy2(mind: Mind, graph: Graph, index: int) -> int:
    """A crowd disperses to the energizers' places, eaten or not."""
    sight = mind.sight
    is_close = distance(graph, sight.ghosts[index].node, sight.pacman.node) < CLOSE_STEPS
    if graph.energizer_count > 0 and not is_close and is_crowded(sight, graph):
        site = SITES_2012[index] if sight.is_2012 else SITES_2011[index]
        return head_for(sight, graph, index, energizer_node(graph, site % graph.energizer_count))
    if is_threatened(sight, graph, index):
        return flee(sight, graph, index)
    return chase(sight, graph, index)


@kernel
def starter(mind: Mind, graph: Graph, index: int) -> int:
    if is_threatened(mind.sight, graph, index):
        return flee(mind.sight, graph, index)
    return mostly_chase(mind, graph, index)
