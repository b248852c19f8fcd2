"""Who can be where first. Several bots start from this."""

from ghosthouse.bots.mind import Mind, Zone, pacman_ways
from ghosthouse.core.geometry import NO_MOVE
from ghosthouse.core.kernel import kernel, long_kernel, widened
from ghosthouse.core.steps import WAYS, includes
from ghosthouse.maze.dots import has_dot
from ghosthouse.maze.graph import Graph, exits_of, neighbour, node_at
from ghosthouse.maze.layout import FAR_STEPS
from ghosthouse.maze.routes import onward_distance
from ghosthouse.versus.contacts import CONTACT_STEPS
from ghosthouse.versus.ghosts import is_out
from ghosthouse.versus.state import Ghost, State

NOT_REACHED = -1
HORIZON_TICKS = 120
"""Nobody looks further ahead than this."""


@kernel
def start_node(sight: State, graph: Graph, index: int) -> int:
    """Where a ghost is, or will come out."""
    ghost = sight.ghosts[index]
    return widened(ghost.node if is_out(ghost) else graph.lair_exits[index])


@kernel
def ticks_for(ghost: Ghost, steps: int) -> int:
    """How long a ghost takes for some steps, with its wait in the lair and its rests."""
    rests = min(steps - 1 + (int(ghost.edible_ticks) + 1) % 2, int(ghost.edible_ticks) // 2)
    return min(int(ghost.lair_ticks) + steps + max(rests, 0), FAR_STEPS)


@kernel
def steps_for_ghost(sight: State, graph: Graph, index: int, node: int) -> int:
    heading = widened(sight.ghosts[index].facing)
    return onward_distance(graph, start_node(sight, graph, index), heading, widened(node))


@kernel
def killing_ticks(sight: State, graph: Graph, index: int, node: int) -> int:
    """How soon a ghost can be on a node, and no longer blue."""
    ghost = sight.ghosts[index]
    return max(ticks_for(ghost, steps_for_ghost(sight, graph, index, node)), ghost.edible_ticks)


@long_kernel
def danger_ticks(sight: State, graph: Graph, node: int) -> int:
    """How soon any ghost could kill on a node."""
    soonest = FAR_STEPS
    for index in range(graph.ghost_count):
        soonest = min(soonest, killing_ticks(sight, graph, index, node))
    return soonest


@kernel
def has_energizer(sight: State, graph: Graph, number: int) -> bool:
    node = node_at(graph, number)
    return node.has_energizer and has_dot(sight, node.dot)


@kernel
def open_zone(zone: Zone, graph: Graph, start: int) -> None:
    for node in range(graph.node_count):
        zone.ticks[node] = NOT_REACHED
    zone.count = 0
    add_to_zone(zone, start, 0, NO_MOVE, NO_MOVE)


@kernel
def add_to_zone(zone: Zone, node: int, ticks: int, first_way: int, last_way: int) -> None:
    zone.ticks[node], zone.first_ways[node], zone.last_ways[node] = ticks, first_way, last_way
    zone.nodes[zone.count] = node
    zone.count += 1


@long_kernel
def survey(mind: Mind, graph: Graph) -> None:
    """Fill in the mind's zone. It ends at an energizer, where everything changes."""
    sight, zone = mind.sight, mind.zone
    open_zone(zone, graph, widened(sight.pacman.node))
    zone.danger_ticks[sight.pacman.node] = danger_ticks(sight, graph, widened(sight.pacman.node))
    place = 0
    while place < zone.count:
        node = widened(zone.nodes[place])
        ticks, first_way = int(zone.ticks[node]) + 1, widened(zone.first_ways[node])
        place += 1
        if ticks > HORIZON_TICKS or has_energizer(sight, graph, node):
            continue
        for way in range(WAYS):
            ahead = neighbour(graph, node, way)
            if includes(exits_of(graph, node), way) and zone.ticks[ahead] == NOT_REACHED:
                zone.danger_ticks[ahead] = danger_ticks(sight, graph, ahead)
                if ticks + CONTACT_STEPS < zone.danger_ticks[ahead]:
                    add_to_zone(zone, ahead, ticks, way if ticks == 1 else first_way, way)


@kernel
def is_safe_step(sight: State, graph: Graph, way: int) -> bool:
    return danger_ticks(sight, graph, neighbour(graph, sight.pacman.node, way)) > 1 + CONTACT_STEPS


@kernel
def last_resort(sight: State, graph: Graph) -> int:
    """With nowhere safe, the step that puts off the end for longest."""
    return last_resort_among(sight, graph, pacman_ways(sight, graph))


@kernel
def last_resort_among(sight: State, graph: Graph, ways: int) -> int:
    best_way, latest = NO_MOVE, -1
    for way in range(WAYS):
        if includes(ways, way):
            ticks = danger_ticks(sight, graph, neighbour(graph, sight.pacman.node, way))
            if ticks > latest:
                best_way, latest = way, ticks
    return best_way
