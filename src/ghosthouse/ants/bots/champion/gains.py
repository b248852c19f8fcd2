"""What each of an ant's steps gains, apart from the kills and losses of this turn."""

from ghosthouse.ants.bots.champion.jobs import GATHER, GUARD, IDLE, RAID, SCOUT
from ghosthouse.ants.bots.champion.land import (
    ENEMY_HILL,
    NONE,
    OPTIONS,
    OWN_HILL,
    beside,
    can_enter,
    faded,
    goes_on,
    in_range,
    pop,
    reach,
    start_walk_at,
    steps_to,
    walk_on,
)
from ghosthouse.ants.bots.champion.workspace import Ant, Workspace
from ghosthouse.ants.rules.squares import STAY, WAYS
from ghosthouse.jit import kernel, long_kernel, widened

_NEAR_ENEMY_STEPS, _SURPLUS_STEPS, _ROOM_STEPS = 7, 8, 10
_ENOUGH_SUPPORTERS = 2
_BLOCKED_HILL_LOSS = 0.5
"""No ant is born on a hill while one stands there."""


@long_kernel
def weigh_steps(work: Workspace, ant: Ant) -> None:
    is_near_enemy = steps_to(work.from_enemies, ant.square) <= _NEAR_ENEMY_STEPS
    ant.surplus = _surplus_near(work, ant) if is_near_enemy else 0
    _weigh_job(work, ant)
    for way in range(OPTIONS):
        square = beside(work.land, ant.square, way)
        if work.land.hill[square] == ENEMY_HILL:
            ant.gains[way] += work.tuning.raze_gain
        elif work.land.hill[square] == OWN_HILL:
            is_on_route = ant.ways >> way & 1  # Another route is better, but there may be none.
            ant.gains[way] -= ant.gains[way] / 2 if is_on_route else _BLOCKED_HILL_LOSS
        if is_near_enemy and can_enter(work.land, square):
            ant.gains[way] += _support(work, ant, square) + _footing(work, ant, square)


@kernel
def _weigh_job(work: Workspace, ant: Ant) -> None:
    """A step towards the goal gains, and any other loses. Land that needs watching breaks ties."""
    gain, strongest = _gain_of_job(work, ant), 0.0
    for way in range(WAYS):
        strongest = max(strongest, ant.pulls[way])
    for way in range(WAYS):
        pull = ant.pulls[way] / strongest if strongest else 0.0
        if ant.job == SCOUT:
            ant.gains[way] = gain * (2 * pull - 1)
        else:
            ant.gains[way] = gain if ant.ways >> way & 1 else -gain
            ant.gains[way] += work.tuning.glance_gain * pull
    ant.gains[STAY] = 0.0


@kernel
def _gain_of_job(work: Workspace, ant: Ant) -> float:
    tuning = work.tuning
    if ant.job == GATHER:
        return faded(tuning.food_gain, ant.steps_to_food, tuning.food_patience_steps)
    if ant.job == GUARD:
        return tuning.guard_gain
    if ant.job == RAID:
        return tuning.raid_gain
    if ant.job == SCOUT:
        return tuning.scout_gain
    return 0.0 if ant.job == IDLE else tuning.march_gain


@kernel
def _surplus_near(work: Workspace, ant: Ant) -> int:
    """By how many we outnumber the enemy round an ant."""
    surplus = 0
    start_walk_at(work.walk, widened(ant.square))
    while goes_on(work.walk, _SURPLUS_STEPS):
        square = walk_on(work.land, work.walk)
        surplus += widened(work.ant_at[square] != NONE) - widened(work.enemy_at[square] != NONE)
    return surplus


@kernel
def _support(work: Workspace, ant: Ant, square: int) -> float:
    """The gain for keeping close to friends."""
    friends = 0
    for index in range(work.land.attack.size):
        near = in_range(work.land, square, index)
        friends += work.ant_at[near] != NONE and near != ant.square
    return work.tuning.support_gain * min(friends, _ENOUGH_SUPPORTERS)


@kernel
def _footing(work: Workspace, ant: Ant, square: int) -> float:
    """The gain for pressing the enemy. An ant that is outnumbered keeps a way of escape instead."""
    tuning = work.tuning
    if ant.surplus >= tuning.press_surplus:
        closer = steps_to(work.from_enemies, ant.square) - steps_to(work.from_enemies, square)
        return tuning.press_gain * closer
    return -tuning.trap_loss * max(0.0, 1 - _room(work, square) / tuning.room_squares)


@long_kernel
def _room(work: Workspace, start: int) -> int:
    """How many squares an ant could flee to from here, keeping its distance all the way."""
    walk = work.walk
    start_walk_at(walk, start)
    while walk.tail < work.tuning.room_squares and goes_on(walk, _ROOM_STEPS):
        square = pop(walk)
        steps = steps_to(walk, square) + 1
        for way in range(WAYS):
            beyond = beside(work.land, square, way)
            is_ahead = steps_to(work.from_enemies, beyond) - steps >= work.tuning.escape_steps
            if is_ahead and not work.land.is_water[beyond]:
                reach(walk, beyond, steps)
    return widened(walk.tail)
