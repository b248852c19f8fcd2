"""The champion's numbers, and the parts that can be switched off.

A worth, a gain or a loss is measured in enemy ants. `benchmarks/ants_tuning.py` tunes the numbers.
"""

from ctypes import c_double
from typing import Annotated, Any

from ghosthouse.ants.bots.champion.battle import FUTURES
from ghosthouse.base.errors import one_of, yes_or_no
from ghosthouse.jit import Record

Real = Annotated[float, c_double]


class Tuning(Record):
    """A declaration that also holds the values, which `Memory` copies into the record."""

    # What it knows.
    uses_symmetry: Real = 1
    memory_turns: Real = 42
    """For so long, an enemy that has gone out of sight is taken to be where it vanished."""
    learning_rate: Real = 0.39

    # Fights.
    charging_futures: Real = 2.5
    squad_rounds: Real = 2
    ant_worth: Real = 1.9
    crowded_ant_worth: Real = 1.1
    crowd_ants: Real = 8.5
    """An ant is crowded where we outnumber the enemy by so many."""
    scarcity_worth: Real = 5.5
    """Shared among all our ants, so that a small colony takes care."""
    lead_discount: Real = 0.24
    late_discount: Real = 0.2
    siege_discount: Real = 0.1
    intruder_worth: Real = 2.1
    intruder_steps: Real = 5.1
    razer_worth: Real = 2

    # What a step gains.
    raze_gain: Real = 6
    food_gain: Real = 0.8
    food_patience_steps: Real = 12
    """Food so far away pulls half as hard."""
    guard_gain: Real = 0.17
    raid_gain: Real = 0.12
    scout_gain: Real = 0.12
    march_gain: Real = 0.041
    glance_gain: Real = 0.012
    support_gain: Real = 0.024
    press_gain: Real = 0.021
    press_surplus: Real = -1
    trap_loss: Real = 0.3
    room_squares: Real = 38
    """With fewer squares to flee to, an ant starts to feel trapped."""
    escape_steps: Real = 4.2

    # Food and hills.
    food_steps: Real = 29
    food_lag_steps: Real = 4.3
    """Food is given up if an enemy is nearer to it by more than this."""
    alarm_steps: Real = 7.5
    alarm_turns: Real = 3.8
    head_start_steps: Real = 3.9
    """A guard is called back when its lead over an intruder falls below this."""
    sentry_ants: Real = 15
    """With so many ants for each hill, each has a sentry."""
    sentry_steps: Real = 6.2
    raid_steps: Real = 12
    raid_ants: Real = 3.4

    # Scouting. Land that has been out of sight for `stale_turns` has a need of 1.
    scout_worth: Real = 4.4
    stale_turns: Real = 56
    unseen_need: Real = 2.1
    foreign_need: Real = 0.91
    watch_need: Real = 2.3
    watch_steps: Real = 9.1
    watch_turns: Real = 13
    berth_steps: Real = 2.4
    """How far from an enemy a scout's route must stay."""

    # Fronts and sieges.
    front_worth: Real = 1
    patience_steps: Real = 23
    """A site so far away is worth half as much."""
    front_ratio: Real = 0.91
    front_extra_ants: Real = 0.91
    home_front_worth: Real = 2.1
    home_front_steps: Real = 19
    frontier_worth: Real = 0.53
    frontier_squares: Real = 410
    """So many unexplored squares ahead of a scout call for one follower."""
    siege_worth: Real = 0.41
    siege_patience_steps: Real = 51


WITHOUT: dict[str, dict[str, float]] = {
    "forecast": {"charging_futures": FUTURES},
    "learning": {"learning_rate": 0},
    "squads": {"squad_rounds": 0},
    "support": {"support_gain": 0},
    "escape": {"trap_loss": 0},
    "fronts": {"front_worth": 0, "home_front_worth": 0},
    "guards": {"alarm_steps": 0, "sentry_ants": float("inf")},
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
