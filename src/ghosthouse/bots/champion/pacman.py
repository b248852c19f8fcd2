"""The champion in versus play. Of the ways that let him get away, he takes the one that pays best.

The numbers were tuned by matches against the other built-in teams.
"""

import math
from typing import NamedTuple

from ghosthouse.bots.champion.escapes import peril
from ghosthouse.bots.champion.playouts import is_any_edible, playout
from ghosthouse.bots.forecast import danger_ticks, has_energizer
from ghosthouse.bots.ghost_moves import nearest_energizer, steps_to_energizer
from ghosthouse.bots.gravity import gravity
from ghosthouse.bots.mind import Mind, pacman_ways
from ghosthouse.bots.phantom_menace import refuges
from ghosthouse.core.events import DEATH
from ghosthouse.core.geometry import NO_MOVE
from ghosthouse.core.kernel import kernel, widened
from ghosthouse.core.points import DOT_POINTS
from ghosthouse.core.rng import roll_word
from ghosthouse.core.steps import (
    ALL_WAYS,
    WAYS,
    WAYS_IN_ORDER,
    includes,
    is_choice,
    onward,
    opposite,
    without,
)
from ghosthouse.maze.graph import NOWHERE, TILE_STEPS, Graph, energizer_node, neighbour, node_at
from ghosthouse.maze.routes import distance
from ghosthouse.maze.steering import away_from, nearest_dot, towards
from ghosthouse.versus.state import State
from ghosthouse.versus.timers import edible_ticks, level_ticks_left


class Manner(NamedTuple):
    """How he weighs a way, at every junction and once a tile in between."""

    playouts: int
    horizon_ticks: int
    hope: float
    """His later moves are his to choose, so the best playout is this much of a way's worth."""
    bent_points: float
    steadiness_points: float
    dot_price: float


HURRIED = Manner(80, 88, hope=0.9, bent_points=25.0, steadiness_points=28.0, dot_price=0.0)
PATIENT = Manner(
    128, 100, hope=0.8, bent_points=15.0, steadiness_points=22.0, dot_price=1.0 * DOT_POINTS
)
HUNTING_HOPE = 0.4
DEATH_POINTS, RISK_POINTS = 250.0, 200.0

WARY_STEPS = 10
REFUGE_TICKS, HUNTING_REFUGE_TICKS = 34, 5
TAILING_STEPS, LURKING_STEPS, OUT_OF_REACH_STEPS, CALM_TICKS = 4, 20, 75, 30

BEARABLE_PERIL, BOLD_PERIL = 0.01, 0.35
BOLD_LIVES = 3
"""In a hurry, and with so many lives, he takes the greater risk."""
SHELTERLESS_PERIL = 0.02
"""What is held against a way with no refuge, and twice that unless it is the best of them."""

ENERGIZER_POINTS_PER_TICK = 8.5
"""What he holds out for from an energizer, for each tick that ghosts stay edible."""
PATIENCE_TICKS = 512
MOST_PATIENCE_2011, LAST_PATIENCE_2011 = 1.4, 3.0
HURRIED_LEVELS_2011 = 2
HURRIED_LEVEL_TICKS, HURRIED_REACH_STEPS = 1250, 120


@kernel
def pacman(mind: Mind, graph: Graph) -> int:
    sight, facing = mind.sight, widened(mind.sight.pacman.facing)
    is_hunting = is_any_edible(sight, graph)
    ways, best_refuge = refuges(
        mind, graph, widened(HUNTING_REFUGE_TICKS if is_hunting else REFUGE_TICKS)
    )
    if _is_tailing(sight, graph, facing):
        ways = without(ways, facing) or ways
    is_in_corridor = onward(pacman_ways(sight, graph), facing) == 1 << facing
    if is_in_corridor and sight.frame % TILE_STEPS and includes(ways, facing):
        return facing
    pull = gravity(mind, graph) if _is_hurried(sight) else NO_MOVE
    ways = _safest_ways(mind, graph, (ways | 1 << pull) & ALL_WAYS, best_refuge)
    if not is_choice(ways):
        return widened(WAYS_IN_ORDER[ways, 0])
    bent = _way_to_ambush(sight, graph, ways) if pull == NO_MOVE else pull
    if includes(ways, bent) and not is_hunting and _is_uneventful(sight, graph):
        return bent
    return _best_way(mind, graph, ways, bent)


@kernel
def _safest_ways(mind: Mind, graph: Graph, wanted: int, best_refuge: int) -> int:
    """Those that he wants and can bear, or else the one of all that is least perilous."""
    sight, seed = mind.sight, roll_word(mind.habits.dice)
    is_bold = _is_hurried(sight) and sight.lives >= BOLD_LIVES
    bearable, safest, least = 0, 0, math.inf
    for way in range(WAYS):
        if includes(pacman_ways(sight, graph), way):
            risk = peril(mind, graph, way, seed)
            if includes(wanted, way):
                bearable |= (risk <= (BOLD_PERIL if is_bold else BEARABLE_PERIL)) << way
            else:
                risk += SHELTERLESS_PERIL * (1 + (way != best_refuge))
            if risk < least:
                safest, least = 1 << way, risk
    return bearable or safest


@kernel
def _is_hurried(sight: State) -> bool:
    """Under the 2011 rules time is free and so are the dots that he leaves, so he can lie in wait.

    But a match may be cut short, and on the first levels ghosts are easy prey without an ambush.
    """
    return sight.is_2012 or sight.level <= HURRIED_LEVELS_2011


@kernel
def _is_tailing(sight: State, graph: Graph, facing: int) -> bool:
    """Now and then all ghosts turn round, so it is unwise to follow one closely."""
    is_near = False
    for index in range(graph.ghost_count if includes(pacman_ways(sight, graph), facing) else 0):
        ghost, ahead = sight.ghosts[index], neighbour(graph, sight.pacman.node, facing)
        is_near |= ghost.edible_ticks == 0 and distance(graph, ahead, ghost.node) <= TAILING_STEPS
    return is_near


@kernel
def _is_uneventful(sight: State, graph: Graph) -> bool:
    """Whether playouts could tell him nothing."""
    steps = steps_to_energizer(sight, graph)
    if _is_hurried(sight):
        return steps > HURRIED_REACH_STEPS
    is_calm = danger_ticks(sight, graph, widened(sight.pacman.node)) > CALM_TICKS
    return is_calm and steps > OUT_OF_REACH_STEPS


@kernel
def _way_to_ambush(sight: State, graph: Graph, ways: int) -> int:
    """To lurk a little way off an energizer or, once there is none, towards a dot."""
    here = widened(sight.pacman.node)
    goal = nearest_energizer(sight, graph)
    if goal == NOWHERE:
        goal = nearest_dot(sight, graph, here, widened(0))
    if goal == NOWHERE:
        return NO_MOVE
    if node_at(graph, goal).has_energizer and distance(graph, here, goal) < LURKING_STEPS:
        return away_from(graph, here, ways, goal)
    return towards(graph, here, ways, goal)


@kernel
def _best_way(mind: Mind, graph: Graph, ways: int, bent: int) -> int:
    """Every way is tried against the same luck."""
    sight, seed = mind.sight, roll_word(mind.habits.dice)
    manner = HURRIED if _is_hurried(sight) else PATIENT
    prices = DEATH_POINTS, _energizer_price(sight, graph), manner.dot_price
    best_way, best = NO_MOVE, 0.0
    for way in range(WAYS):
        if includes(ways, way):
            points = _worth(mind, graph, way, seed, prices, manner) + manner.bent_points * (
                way == bent
            )
            points -= manner.steadiness_points * (way == opposite(sight.pacman.facing))
            if best_way == NO_MOVE or points > best:
                best_way, best = way, points
    return best_way


@kernel
def _worth(
    mind: Mind,
    graph: Graph,
    way: int,
    seed: int,
    prices: tuple[float, float, float],
    manner: Manner,
) -> float:
    """Some playouts die by his own blunders, so only a way on which most do is feared."""
    total, most, deaths = 0.0, 0.0, 0
    for number in range(manner.playouts):
        mind.trial = mind.sight
        points = playout(
            mind, graph, seed + number, way, manner.horizon_ticks, widened(WARY_STEPS), prices
        )
        total, most = total + points, max(most, points) if number else points
        deaths += mind.trial.events & DEATH != 0
    risk = deaths / manner.playouts
    hope = HUNTING_HOPE if is_any_edible(mind.sight, graph) else manner.hope
    return (1 - hope) * total / manner.playouts + hope * most - RISK_POINTS * risk * risk * risk


@kernel
def _energizer_price(sight: State, graph: Graph) -> float:
    """One that is kept can be used better later, if there is time. The last is also his safety."""
    left = 0
    for index in range(graph.energizer_count):
        left += has_energizer(sight, graph, energizer_node(graph, index))
    ticks, most = level_ticks_left(sight), LAST_PATIENCE_2011 if left == 1 else MOST_PATIENCE_2011
    if _is_hurried(sight):
        ticks, most = max(HURRIED_LEVEL_TICKS - sight.level_ticks, 0), 1.0
    patience = min(ticks / max(left, 1) / PATIENCE_TICKS, most)
    return ENERGIZER_POINTS_PER_TICK * edible_ticks(sight) * patience
