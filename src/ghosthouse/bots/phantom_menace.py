"""Our reading of PhantomMenace, of 2011. None of its code survives."""

from ghosthouse.bots.forecast import has_energizer, is_safe_step, last_resort
from ghosthouse.bots.ghost_moves import flee, steps_to_energizer
from ghosthouse.bots.mind import Mind, Pickup, is_first_to_choose, pacman_ways
from ghosthouse.bots.taxis import NO_TAXI, dispatch, least_lateness
from ghosthouse.core.kernel import kernel, widened
from ghosthouse.core.steps import includes
from ghosthouse.maze.graph import NOWHERE, Graph
from ghosthouse.maze.layout import FAR_STEPS
from ghosthouse.maze.routes import distance
from ghosthouse.maze.steering import nearest_dot, onward_towards, towards
from ghosthouse.versus.state import State

FIRM_HORIZON_TICKS = 45
WARY_STEPS = 20
"""The ghosts keep away while he is this near to an energizer."""

SAFE_TICKS = 55
"""He goes about his meals while he is sure to live this long."""
COVERED_PENALTY_TICKS = 20
OVERSTRETCHED_TICKS = 15
PREY_MARGIN_TICKS = 10


@kernel
def ghosts(mind: Mind, graph: Graph, index: int) -> int:
    """Each goes to its pickup, and from there, or if it has none, for Pac-Man."""
    sight, ghost = mind.sight, mind.sight.ghosts[index]
    if is_first_to_choose(sight, index):
        dispatch(mind, graph, widened(FIRM_HORIZON_TICKS))
    if ghost.edible_ticks > 0 or steps_to_energizer(sight, graph) < WARY_STEPS:
        return flee(sight, graph, index)
    goal = widened(sight.pacman.node)
    for place in range(mind.pickup_count):
        pickup = mind.pickups[place]
        if pickup.taxi == index and pickup.node != ghost.node:
            goal = pickup.node
    return onward_towards(graph, widened(ghost.node), widened(ghost.choices), goal)


@kernel
def refuge_ticks(sight: State, graph: Graph, pickup: Pickup, ample_ticks: int) -> int:
    """How long he can expect to live by running to a pickup.

    One that a taxi could make still gives hope if the firm needs that taxi elsewhere.
    """
    late_ticks = least_lateness(pickup, graph)
    if late_ticks > 0:
        is_energizer = has_energizer(sight, graph, pickup.node)
        return ample_ticks if is_energizer else pickup.deadline_ticks + late_ticks
    ticks = pickup.deadline_ticks + late_ticks // 2 - COVERED_PENALTY_TICKS
    if pickup.taxi == NO_TAXI or pickup.late_ticks[pickup.taxi] > 0:
        ticks += OVERSTRETCHED_TICKS
    return min(ticks, ample_ticks - 1)


@kernel
def next_meal(sight: State, graph: Graph) -> int:
    """The nearest ghost that will still be blue when he gets there, or else the nearest dot."""
    here = widened(sight.pacman.node)
    meal, least = nearest_dot(sight, graph, here, widened(0)), FAR_STEPS
    for index in range(graph.ghost_count):
        ghost = sight.ghosts[index]
        steps = distance(graph, here, ghost.node)
        if steps < min(least, ghost.edible_ticks - PREY_MARGIN_TICKS):
            meal, least = ghost.node, steps
    return meal


@kernel
def refuges(mind: Mind, graph: Graph, ample_ticks: int) -> tuple[int, int]:
    """The first steps towards refuges that are good for so long, and the step to the best."""
    sight = mind.sight
    dispatch(mind, graph, ample_ticks)
    best_way, longest, safe_ways = last_resort(sight, graph), -FAR_STEPS, 0
    for place in range(mind.pickup_count):
        pickup = mind.pickups[place]
        if is_safe_step(sight, graph, pickup.first_way):
            ticks = refuge_ticks(sight, graph, pickup, ample_ticks)
            safe_ways |= int(ticks >= ample_ticks) << pickup.first_way
            if ticks > longest:
                best_way, longest = pickup.first_way, ticks
    return safe_ways, best_way


@kernel
def pacman(mind: Mind, graph: Graph) -> int:
    """He heads for his next meal if a refuge lies that way too, and else for the best refuge."""
    sight = mind.sight
    safe_ways, best_way = refuges(mind, graph, widened(SAFE_TICKS))
    meal = next_meal(sight, graph)
    if meal == NOWHERE:
        return best_way
    way = towards(graph, sight.pacman.node, pacman_ways(sight, graph), meal)
    return way if includes(safe_ways, way) else best_way
