"""The gravity wells of Memetix, the Ants bot, carried over to Pac-Man.

Whatever he can reach before a ghost pulls him, with the inverse square of its distance. As in Ants,
combat overrules gravity, and chance only breaks ties.
"""

import numpy as np

from ghosthouse.bots.forecast import has_energizer, last_resort, survey
from ghosthouse.bots.mind import Mind, pacman_ways
from ghosthouse.core.kernel import kernel, long_kernel, widened
from ghosthouse.core.rng import roll_word
from ghosthouse.core.steps import WAYS
from ghosthouse.maze.dots import has_dot
from ghosthouse.maze.graph import NOWHERE, Graph, node_at
from ghosthouse.maze.steering import nearest_dot, towards

DOT_WEIGHT, ENERGIZER_WEIGHT, PREY_WEIGHT = 10**7, 10**8, 10**10
HUNTED_TICKS = 25
ESCAPE_TICKS = 50
"""A move that is sure to keep him alive for this long is as safe as any."""


@kernel
def weight_of(mind: Mind, graph: Graph, node: int) -> int:
    """An energizer pulls only when he is hunted, or when little else is left."""
    sight, zone, weight = mind.sight, mind.zone, 0
    if has_energizer(sight, graph, node):
        is_hunted = zone.danger_ticks[sight.pacman.node] < HUNTED_TICKS
        weight = ENERGIZER_WEIGHT if is_hunted or sight.dots_left <= graph.energizer_count else 0
    elif has_dot(sight, node_at(graph, node).dot):
        weight = DOT_WEIGHT
    for index in range(graph.ghost_count):
        ghost = sight.ghosts[index]
        if ghost.node == node and zone.ticks[node] < ghost.edible_ticks:
            weight += PREY_WEIGHT
    return weight


@long_kernel
def gravity(mind: Mind, graph: Graph) -> int:
    sight, zone = mind.sight, mind.zone
    survey(mind, graph)
    pulls, safe_ticks = np.zeros(WAYS, np.int64), np.zeros(WAYS, np.int64)
    for place in range(1, zone.count):
        node = widened(zone.nodes[place])
        way, steps = zone.first_ways[node], widened(zone.ticks[node])
        pulls[way] += weight_of(mind, graph, node) // (steps * steps)
        ticks = ESCAPE_TICKS if has_energizer(sight, graph, node) else zone.danger_ticks[node]
        safe_ticks[way] = max(safe_ticks[way], min(ticks, ESCAPE_TICKS))
    dot = nearest_dot(sight, graph, widened(sight.pacman.node), widened(0))
    if dot != NOWHERE:  # However far off it is, the last dot must pull a little.
        pulls[towards(graph, sight.pacman.node, pacman_ways(sight, graph), dot)] += 1
    best_way, best = last_resort(sight, graph), (0, 0, 0)
    for way in range(WAYS):
        merit = safe_ticks[way], pulls[way], roll_word(mind.habits.dice)
        if safe_ticks[way] > 0 and merit > best:
            best_way, best = way, merit
    return best_way
