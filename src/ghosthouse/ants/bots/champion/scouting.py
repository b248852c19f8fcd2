"""Exploring and patrolling. Each unwatched square pulls the nearest ant that is free to come."""

from ghosthouse.ants.bots.champion.jobs import IDLE, SCOUT
from ghosthouse.ants.bots.champion.land import (
    NEVER,
    NONE,
    beside,
    goes_on,
    is_in_sight,
    pop,
    reach,
    start_walk,
    steps_to,
)
from ghosthouse.ants.bots.champion.sites import employ
from ghosthouse.ants.bots.champion.workspace import Ant, Workspace
from ghosthouse.ants.rules.squares import WAYS
from ghosthouse.jit import kernel, long_kernel, unsigned, widened

_SCOUT_STEPS = 50


@long_kernel
def scout(work: Workspace) -> None:
    """Add up the pulls on each idle ant, and make it a scout until a better job turns up."""
    walk = work.walk
    start_walk(walk)
    for index in range(work.ant_count):
        ant = work.ants[index]
        if ant.job == IDLE:
            reach(walk, widened(ant.square), widened(0))
            work.reached_by[ant.square] = index
    while goes_on(walk, _SCOUT_STEPS):
        square = pop(walk)
        _pull(work, square)
        is_clear = steps_to(work.from_enemies, square) > work.tuning.berth_steps
        if is_clear or steps_to(walk, square) == 0:
            _pass_on(work, square)
    for index in range(work.ant_count):
        if work.ants[index].job == IDLE:
            _follow_pull(work, work.ants[index])


@kernel
def _pass_on(work: Workspace, square: int) -> None:
    """Tell the squares beyond this one which ant is nearest, and by which first steps."""
    steps, ant = steps_to(work.walk, square) + 1, work.reached_by[unsigned(square)]
    for way in range(WAYS):
        beyond = beside(work.land, square, way)
        if work.land.is_water[unsigned(beyond)]:
            continue
        ways = 1 << way if steps == 1 else work.first_ways[unsigned(square)]
        if reach(work.walk, beyond, steps):
            work.reached_by[unsigned(beyond)], work.first_ways[unsigned(beyond)] = ant, ways
        elif steps_to(work.walk, beyond) == steps and work.reached_by[unsigned(beyond)] == ant:
            work.first_ways[unsigned(beyond)] |= ways


@kernel
def _pull(work: Workspace, square: int) -> None:
    if is_in_sight(work.land, square):
        return
    ant, steps = work.ants[unsigned(work.reached_by[unsigned(square)])], steps_to(work.walk, square)
    ant.wild_squares += work.land.last_seen[unsigned(square)] == NEVER
    pull = _need_to_see(work, square) / (steps * steps)
    for way in range(WAYS):
        if work.first_ways[unsigned(square)] >> way & 1:
            ant.pulls[way] += pull


@kernel
def _need_to_see(work: Workspace, square: int) -> float:
    """It grows with the time that food has had to appear, and fastest round our hills."""
    tuning, last_seen = work.tuning, work.land.last_seen[unsigned(square)]
    turns = work.land.turn - last_seen
    need = tuning.unseen_need if last_seen == NEVER else min(turns / tuning.stale_turns, 1.0)
    if steps_to(work.from_home, square) <= tuning.watch_steps:
        return need + tuning.watch_need * min(turns / tuning.watch_turns, 1.0)
    return need


@kernel
def _follow_pull(work: Workspace, ant: Ant) -> None:
    best = 0
    for way in range(WAYS):
        if ant.pulls[way] > ant.pulls[best]:
            best = way
    if ant.pulls[best] > 0:
        employ(ant, SCOUT, NONE, 1 << best, work.tuning.scout_worth * ant.pulls[best])
