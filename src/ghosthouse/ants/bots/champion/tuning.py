"""The champion's numbers, and the parts that can be switched off.

A worth, a gain or a loss is measured in enemy ants. `benchmarks/ants_tuning.py` tunes the numbers.
"""

from ctypes import c_double
from math import inf
from typing import Annotated, Any

from ghosthouse.ants.bots.champion.battle import FUTURES
from ghosthouse.base.errors import one_of, yes_or_no
from ghosthouse.jit import Record

Real = Annotated[float, c_double]


class Tuning(Record):
    """A declaration that also holds the values, which `Memory` copies into the record."""

    # What it knows.
    uses_symmetry: Real = 1
    memory_turns: Real = 31
    """For so long, an enemy that has gone out of sight is taken to be where it vanished."""
    learning_rate: Real = 0.39

    # Fights.
    charging_futures: Real = 4
    squad_rounds: Real = 2
    ant_worth: Real = 1.7
    crowded_ant_worth: Real = 0.98
    crowd_ants: Real = 9.3
    """An ant is crowded where we outnumber the enemy by so many."""
    glut_ants: Real = 30
    """A reserve of so many halves a crowded ant's worth, so that it storms a narrow pass."""
    scarcity_worth: Real = 5.7
    """Shared among all our ants, so that a small colony takes care."""
    lead_discount: Real = 0.33
    """Off an ant's worth, when we hold all the land."""
    intruder_worth: Real = 1.5
    intruder_steps: Real = 6
    razer_worth: Real = 2.3
    """Added to the worth of killing an enemy near one of our hills, and on one."""

    # What a step gains.
    raze_gain: Real = 6
    food_gain: Real = 0.91
    food_patience_steps: Real = 9
    """Food so far away pulls half as hard."""
    guard_gain: Real = 0.17
    raid_gain: Real = 0.13
    scout_gain: Real = 0.098
    march_gain: Real = 0.035
    glance_gain: Real = 0.026
    """For a step that also brings unwatched land into sight."""
    support_gain: Real = 0.02
    press_gain: Real = 0.019
    press_surplus: Real = 0
    """An ant closes in if we outnumber the enemy round it by so many."""
    trap_loss: Real = 0.32
    room_squares: Real = 32
    """With fewer squares to flee to, an ant starts to feel trapped."""
    escape_steps: Real = 5
    """The lead over every enemy that a way of escape must keep."""

    # Food and hills.
    food_steps: Real = 30
    food_lag_steps: Real = 3
    """Food is given up if an enemy is nearer to it by more than this."""
    alarm_steps: Real = 5
    alarm_turns: Real = 2
    """An enemy is an intruder if it is so near to a hill, and was seen so lately."""
    head_start_steps: Real = 4
    """A guard is called back when its lead over an intruder falls below this."""
    sentry_ants: Real = 19
    """With so many ants for each hill, the nearest ant is kept within `sentry_steps` of it."""
    sentry_steps: Real = 9
    raid_steps: Real = 8
    raid_ants: Real = 4

    # Scouting. Land that has been out of sight for `stale_turns` has a need of 1.
    scout_worth: Real = 4.7
    stale_turns: Real = 36
    unseen_need: Real = 2.3
    watch_need: Real = 1.9
    watch_steps: Real = 6
    watch_turns: Real = 15
    """Land so near to our hills gains that much more need, over so many turns."""
    berth_steps: Real = 2
    """How far from an enemy a scout's route must stay."""

    # Fronts and sieges.
    front_worth: Real = 1
    patience_steps: Real = 26
    """A site so far away is worth half as much."""
    front_ratio: Real = 1
    front_extra_ants: Real = 1.3
    """A front wants so many ants for each enemy in it, and so many more."""
    home_front_worth: Real = 2.4
    home_front_steps: Real = 10
    frontier_worth: Real = 0.7
    frontier_squares: Real = 430
    """So many unexplored squares ahead of a scout call for one follower."""
    siege_worth: Real = 0.46
    siege_patience_steps: Real = 29


WITHOUT: dict[str, dict[str, float]] = {
    "forecast": {"charging_futures": FUTURES},
    "learning": {"learning_rate": 0},
    "squads": {"squad_rounds": 0},
    "support": {"support_gain": 0},
    "escape": {"trap_loss": 0},
    "fronts": {"front_worth": 0, "home_front_worth": 0},
    "storming": {"glut_ants": inf},
    "guards": {"alarm_steps": 0, "sentry_ants": inf},
    "memory": {"memory_turns": 0},
    "symmetry": {"uses_symmetry": 0},
}
"""For each part, the numbers that switch it off."""


def tuning_with(parts: dict[str, Any]) -> dict[str, float]:
    """Check the switches that a user gives by name, and return all the numbers."""
    numbers = {name: getattr(Tuning, name) for name in Tuning.__annotations__}
    for given, is_on in parts.items():
        part = one_of("part", given, WITHOUT)
        if not yes_or_no(part, is_on):
            numbers |= WITHOUT[part]
    return numbers
