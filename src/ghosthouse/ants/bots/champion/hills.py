"""The most urgent jobs: guarding our hills, and raiding those that the enemy has left open."""

from ghosthouse.ants.bots.champion.jobs import GUARD, IDLE, RAID, URGENT
from ghosthouse.ants.bots.champion.land import (
    NONE,
    goes_on,
    start_walk_at,
    steps_to,
    walk_on,
    ways_back,
)
from ghosthouse.ants.bots.champion.sites import employ
from ghosthouse.ants.bots.champion.workspace import Ant, Workspace
from ghosthouse.jit import kernel, long_kernel

_HOPELESS_STEPS = 8
"""An ant that is so far behind an enemy is not called back."""


@long_kernel
def guard(work: Workspace, hill: int) -> None:
    """Pair the enemies near a hill with our nearest ants, and call back those that must hurry."""
    walk, tuning = work.walk, work.tuning
    guards, paired = _list_guards(work, hill), 0
    if guards and work.ant_count >= tuning.sentry_ants * work.home_count:
        sentry = work.ants[work.listed[0]]
        if steps_to(walk, sentry.square) >= tuning.sentry_steps:
            _call_back(work, sentry, hill)
    for place in range(walk.head):
        square = walk.queue[place]
        if paired < guards and _is_intruder(work, square):
            ant = work.ants[work.listed[paired]]
            head_start = steps_to(walk, square) - steps_to(walk, ant.square)
            if -_HOPELESS_STEPS <= head_start < tuning.head_start_steps:
                _call_back(work, ant, hill)
            paired += 1


@kernel
def _list_guards(work: Workspace, hill: int) -> int:
    """Walk out from a hill, list our ants near it, and return how many they are."""
    count = 0
    start_walk_at(work.walk, hill)
    while goes_on(work.walk, work.tuning.alarm_steps + _HOPELESS_STEPS):
        work.listed[count] = work.ant_at[walk_on(work.land, work.walk)]
        count += work.listed[count] != NONE
    return count


@kernel
def _is_intruder(work: Workspace, square: int) -> bool:
    """This and `_call_back` use the walk from the hill that `_list_guards` has made."""
    if work.enemy_at[square] == NONE or steps_to(work.walk, square) > work.tuning.alarm_steps:
        return False
    return work.enemies[work.enemy_at[square]].unseen_turns <= work.tuning.alarm_turns


@kernel
def _call_back(work: Workspace, ant: Ant, hill: int) -> None:
    if ant.job == IDLE:
        is_there = steps_to(work.walk, ant.square) <= 1
        ways = 0 if is_there else ways_back(work.land, work.walk, ant.square)
        employ(ant, GUARD, hill, ways, URGENT)


@long_kernel
def raid(work: Workspace, hill: int) -> None:
    """Send a few ants to an enemy hill, if they are nearer to it than any enemy that we know of."""
    raiders = 0
    start_walk_at(work.walk, hill)
    while raiders < work.tuning.raid_ants and goes_on(work.walk, work.tuning.raid_steps):
        square = walk_on(work.land, work.walk)
        if work.enemy_at[square] != NONE:
            return
        if work.ant_at[square] != NONE and work.ants[work.ant_at[square]].job == IDLE:
            ways = ways_back(work.land, work.walk, square)
            employ(work.ants[work.ant_at[square]], RAID, hill, ways, URGENT)
            raiders += 1
