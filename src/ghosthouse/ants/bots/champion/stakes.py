"""Setting up the battle: what each enemy is worth dead, and each of our ants alive."""

from ghosthouse.ants.bots.champion.battle import add_post, add_stand
from ghosthouse.ants.bots.champion.land import (
    ENEMY_HILL,
    NONE,
    OPTIONS,
    OWN_HILL,
    beside,
    can_enter,
    nearness,
)
from ghosthouse.ants.bots.champion.workspace import Ant, Workspace
from ghosthouse.jit import kernel, long_kernel, widened

POINTS = 10_000
"""For an ant. The search counts in whole points, so that its sums are exact."""
_LEAST_WORTH = 0.35
"""Any less, and an ant would die just to let those behind it take a step."""
_SCARCITY_OFFSET_ANTS = 2
"""So that even the last ant has a price."""


@long_kernel
def add_posts(work: Workspace) -> None:
    """List the squares that the enemies in contact could take."""
    for index in range(work.enemy_count):
        for way in range(OPTIONS if work.enemies[index].is_in_contact else 0):
            square = widened(work.enemies[index].options[way].square)
            if square != NONE:
                add_post(work.battle, square, int(POINTS * _worth_of_kill(work, square)))


@long_kernel
def add_stands(work: Workspace, ant: Ant) -> None:
    """List the squares on which an ant could meet an enemy. If it has any, it is a fighter."""
    ant.is_fighter, worth = False, _worth_of_ant(work, ant)
    for way in range(OPTIONS):
        square = beside(work.land, ant.square, way)
        if work.enemy_threat[square] and can_enter(work.land, square):
            prize = work.tuning.raze_gain * (work.land.hill[square] == ENEMY_HILL)  # If it lives.
            add_stand(work.battle, work.land, square, int(POINTS * (worth + prize)))
            ant.is_fighter |= work.battle.stand_at[square] != NONE


@kernel
def _worth_of_kill(work: Workspace, square: int) -> float:
    """One ant, and more the nearer it is to one of our hills."""
    tuning = work.tuning
    near = nearness(work.from_home, square, tuning.intruder_steps)
    is_razing = work.land.hill[square] == OWN_HILL
    return 1 + tuning.intruder_worth * near * near + tuning.razer_worth * is_razing


@kernel
def _worth_of_ant(work: Workspace, ant: Ant) -> float:
    """More than an enemy, but less when it can be spared. Below 1, it is given for a trade."""
    tuning = work.tuning
    crowding = max(0.0, min(ant.surplus / tuning.crowd_ants, 1.0))
    worth = tuning.ant_worth + (tuning.crowded_ant_worth - tuning.ant_worth) * crowding
    worth /= 1 + crowding * work.reserve / tuning.glut_ants
    worth += tuning.scarcity_worth / (work.ant_count + _SCARCITY_OFFSET_ANTS)
    return max(worth * (1 - tuning.lead_discount * work.lead), _LEAST_WORTH)
