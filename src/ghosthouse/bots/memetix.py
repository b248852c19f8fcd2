"""The Memetix ghosts, who take whichever joint move leaves Pac-Man the least room."""

from ghosthouse.bots.forecast import (
    NOT_REACHED,
    add_to_zone,
    has_energizer,
    open_zone,
    start_node,
    steps_for_ghost,
    ticks_for,
)
from ghosthouse.bots.mind import Mind, is_first_to_choose, pacman_ways
from ghosthouse.core.events import DEATH
from ghosthouse.core.geometry import NO_MOVE
from ghosthouse.core.kernel import kernel, long_kernel, widened
from ghosthouse.core.rng import roll
from ghosthouse.core.steps import WAY_COUNTS, WAYS, WAYS_IN_ORDER, includes
from ghosthouse.maze.dots import has_dot
from ghosthouse.maze.floods import spread, steps_to
from ghosthouse.maze.graph import (
    MAX_NODES,
    NOWHERE,
    Graph,
    exits_of,
    neighbour,
    node_at,
    onward_ways,
)
from ghosthouse.maze.layout import FAR_STEPS
from ghosthouse.maze.routes import distance
from ghosthouse.versus.contacts import CONTACT_STEPS
from ghosthouse.versus.ghosts import is_out
from ghosthouse.versus.state import State
from ghosthouse.versus.tick import play_tick

NODE_VALUE, DOT_VALUE, ENERGIZER_VALUE = 100, 10, 10_000
EDIBLE_WEIGHT = 100_000
NEAR_STEPS = 10

_WORST = 2**62
_LEVEL_CYCLE = 1024


@kernel
def _flood_from_ghosts(mind: Mind, graph: Graph) -> None:
    """A ghost that stands as it did in the last trial keeps its flood."""
    for index in range(graph.ghost_count):
        flood, start = mind.floods[index], start_node(mind.trial, graph, index)
        heading = widened(mind.trial.ghosts[index].facing)
        stance = 1 + (mind.trial.level % _LEVEL_CYCLE * MAX_NODES + start) * (NO_MOVE + 1) + heading
        if mind.flooded_stances[index] != stance:
            mind.flooded_stances[index] = stance
            spread(flood, graph, start, onward_ways(graph, start, heading), widened(NOWHERE))


@kernel
def _blocker(mind: Mind, graph: Graph, node: int, way: int, ticks: int) -> int:
    """The ghost that stops Pac-Man from entering a node at that time, or NOWHERE."""
    blocker, soonest = NOWHERE, ticks + CONTACT_STEPS + 1
    for index in range(graph.ghost_count):
        ghost, is_there = mind.trial.ghosts[index], start_node(mind.trial, graph, index) == node
        for heading in range(WAYS):
            steps = steps_to(mind.floods[index], node, heading)
            if is_there and (ghost.facing == heading or ghost.facing == NO_MOVE):
                steps = 0
            if heading != way and ghost.edible_ticks <= ticks and steps < soonest:
                arrival = ticks_for(ghost, steps)
                if arrival < soonest:
                    blocker, soonest = index, arrival
    return blocker


@kernel
def _flood_from_pacman(mind: Mind, graph: Graph) -> None:
    """Fill in his zone, and each ghost's frontier: where it first blocks him."""
    zone, place = mind.zone, 0
    open_zone(zone, graph, widened(mind.trial.pacman.node))
    for index in range(graph.ghost_count):
        mind.frontiers[index] = NOWHERE
    while place < zone.count:
        node = widened(zone.nodes[place])
        place += 1
        for way in range(0 if has_energizer(mind.trial, graph, node) else WAYS):
            ahead = neighbour(graph, node, way)
            if includes(exits_of(graph, node), way) and zone.ticks[ahead] == NOT_REACHED:
                blocker = _blocker(mind, graph, ahead, way, widened(zone.ticks[node]))
                if blocker == NOWHERE:
                    add_to_zone(zone, ahead, int(zone.ticks[node]) + 1, way, way)
                elif mind.frontiers[blocker] == NOWHERE:
                    mind.frontiers[blocker] = ahead


@kernel
def _edible_term(mind: Mind, graph: Graph, index: int, steps_to_pacman: int) -> int:
    """An edible ghost wants to be out of the zone, and far from the other edible ones."""
    trial, node = mind.trial, mind.trial.ghosts[index].node
    to_frontier = to_fellow = FAR_STEPS
    for other in range(graph.ghost_count):
        if mind.frontiers[other] != NOWHERE:
            to_frontier = min(to_frontier, distance(graph, node, mind.frontiers[other]))
        if other != index and trial.ghosts[other].edible_ticks > 0:
            to_fellow = min(to_fellow, distance(graph, node, trial.ghosts[other].node))
    if mind.zone.ticks[node] != NOT_REACHED:
        exposure = 3 * to_frontier if to_frontier < FAR_STEPS else 0
    else:
        exposure = 2 * (NEAR_STEPS - steps_to_pacman)
    crowding = NEAR_STEPS - to_fellow if to_fellow < FAR_STEPS else 0
    return EDIBLE_WEIGHT * (exposure + crowding)


@long_kernel
def _value(mind: Mind, graph: Graph) -> int:
    """How good the trial position is for Pac-Man."""
    trial, zone = mind.trial, mind.zone
    _flood_from_ghosts(mind, graph)
    _flood_from_pacman(mind, graph)
    value, holds_energizer = NODE_VALUE * int(zone.count), False
    for place in range(zone.count):
        if has_energizer(trial, graph, zone.nodes[place]):
            holds_energizer = True
        elif has_dot(trial, node_at(graph, zone.nodes[place]).dot):
            value += DOT_VALUE
    for index in range(graph.ghost_count):
        ghost = trial.ghosts[index]
        if is_out(ghost) and mind.frontiers[index] == NOWHERE:
            steps = steps_for_ghost(trial, graph, index, trial.pacman.node)
            if ghost.edible_ticks > 0:
                value += _edible_term(mind, graph, index, steps)
            else:
                value += NEAR_STEPS - steps if holds_energizer else steps
    return value + ENERGIZER_VALUE if holds_energizer else value


@kernel
def set_orders(state: State, graph: Graph, joint_move: int) -> None:
    """A joint move is a number with a digit for each ghost, in the base of its count of choices."""
    for index in range(graph.ghost_count):
        ghost = state.ghosts[index]
        count = max(1, int(WAY_COUNTS[ghost.choices]))
        ghost.plan = WAYS_IN_ORDER[ghost.choices, joint_move % count]
        joint_move //= count


@kernel
def best_reply(mind: Mind, graph: Graph, joint_move: int) -> int:
    best = -_WORST
    for way in range(WAYS):
        if includes(pacman_ways(mind.sight, graph), way):
            mind.trial = mind.sight
            set_orders(mind.trial, graph, joint_move)
            play_tick(mind.trial, graph, way, 0.0)
            best = max(best, 0 if mind.trial.events & DEATH else _value(mind, graph))
    return best


@kernel
def joint_move_count(sight: State, graph: Graph) -> int:
    count = 1
    for index in range(graph.ghost_count):
        count *= max(1, int(WAY_COUNTS[sight.ghosts[index].choices]))
    return count


@kernel
def _plan(mind: Mind, graph: Graph) -> None:
    sight = mind.sight
    chosen, least, ties = 0, _WORST, 0
    for joint_move in range(joint_move_count(sight, graph)):
        value = best_reply(mind, graph, joint_move)
        if value <= least:
            ties = ties + 1 if value == least else 1
            if roll(mind.habits.dice, ties) == 0:
                chosen, least = joint_move, value
    set_orders(sight, graph, chosen)


@kernel
def ghosts(mind: Mind, graph: Graph, index: int) -> int:
    if is_first_to_choose(mind.sight, index):
        _plan(mind, graph)
    return mind.sight.ghosts[index].plan
