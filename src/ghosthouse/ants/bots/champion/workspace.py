"""The record that holds the champion's memory and its kernels' scratch space."""

from ctypes import c_double, c_int8, c_int32
from typing import Annotated

from ghosthouse.ants.bots.champion.battle import Battle
from ghosthouse.ants.bots.champion.land import OPTIONS, Land, Walk
from ghosthouse.ants.bots.champion.tuning import Real, Tuning
from ghosthouse.ants.rules.squares import Bytes, Ints
from ghosthouse.ants.settings import MAX_PLAYERS
from ghosthouse.jit import Array, Byte, Flag, Int, Long, Record
from ghosthouse.jit.rng import Dice

MOST_ANTS = 2048
"""Of ours, and again of enemies. Any more of ours stand still, and any more enemies are ignored."""
MOST_SITES, MOST_OFFERS = 128, 64
MOST_CHANGES = 4096
"""Well over what trying one stance for the largest squad can make."""
TRAITS, MOST_TRAIT_VALUES = 7, 32
"""`traits.VALUES` says how many each one uses."""
LEADERS = 3

WALKS = ("walk", "from_ants", "from_enemies", "from_home", "from_targets")

ByOption = Annotated[Array[float], c_double * OPTIONS]


class Ant(Record):
    square: Int
    job: Byte
    goal: Int
    steps_to_food: Int
    ways: Byte
    """The ways that lead to its goal, as a bit mask."""
    usefulness: Real
    """What its job is worth. It changes to a job that is worth more."""
    pulls: ByOption
    """How much unwatched land lies each way."""
    wild_squares: Int
    """How much of that land has never been seen."""
    surplus: Int
    """By how many we outnumber the enemy round it."""
    gains: ByOption
    is_fighter: Flag
    way: Byte
    """Its move, so far."""
    was_regrouped: Flag


class Option(Record):
    """A move that an enemy could make."""

    square: Int
    is_exposed: Flag
    """Whether one of our ants could attack it there."""
    traits: Annotated[Array[int], c_int8 * TRAITS]
    odds: Real


class Enemy(Record):
    square: Int
    owner: Byte
    unseen_turns: Int
    still_turns: Int
    last_way: Byte
    way: Byte
    """The move that it was seen to make, or is imagined to make in one future."""
    is_in_contact: Flag
    has_front: Flag
    leader_count: Int
    leaders: Annotated[Array[int], c_int32 * LEADERS]
    """Its neighbours whose moves are drawn before its own."""
    options: Annotated[Array[Option], Option.ctype * OPTIONS]


class Habit(Record):
    """How a player feels about moves that have one value of one trait."""

    odds: Real
    surprise: Real
    """The sum of the squared errors so far. The more there is, the slower the odds change."""


class Habits(Record):
    of: Annotated[Array[Habit], Habit.ctype * (TRAITS * MOST_TRAIT_VALUES)]


class Offer(Record):
    """An ant that could go to a site. For food, it may instead be other food on the way."""

    bidder: Int
    steps: Int
    ways: Byte
    is_food: Flag


class Site(Record):
    """A place that wants ants."""

    square: Int
    job: Byte
    worth: Real
    wanted: Real
    """How many ants it pays in full."""
    taken: Int
    """How many are coming."""
    arrival_steps: Int
    has_sequel: Flag
    """Whether the ant that comes for this food is counted on for more afterwards."""
    next_offer: Int
    offer_count: Int
    offers: Annotated[Array[Offer], Offer.ctype * MOST_OFFERS]
    """The nearest first."""


class Change(Record):
    """An ant, and the move that it had before."""

    ant: Int
    way: Byte


class Workspace(Record):
    tuning: Tuning

    # What lasts from one turn to the next.
    land: Land
    enemy_count: Int
    enemies: Annotated[Array[Enemy], Enemy.ctype * MOST_ANTS]
    habits: Annotated[Array[Habits], Habits.ctype * MAX_PLAYERS]

    dice: Dice
    lead: Real
    """From 0 to 1, by how much more of the land we hold than the enemy does."""
    reserve: Int
    """By how many our besiegers outnumber all the enemies that we know of."""

    ant_count: Int
    ants: Annotated[Array[Ant], Ant.ctype * MOST_ANTS]
    ant_at: Ints
    enemy_at: Ints
    owner_at: Bytes
    """Of the enemies in sight, and those that have just died there. Elsewhere it is 0."""
    is_dead_at: Bytes

    walk: Walk
    """This one, and the next three fields, are for any step of the turn to use."""
    listed: Ints
    reached_by: Ints
    first_ways: Bytes
    """As a bit mask."""

    from_ants: Walk
    from_enemies: Walk
    from_home: Walk
    """From our hills."""
    from_targets: Walk
    """From the enemy's."""
    home_count: Int
    target_count: Int
    """The hills themselves are the first squares in those two walks."""

    own_threat: Bytes
    enemy_threat: Bytes
    """How many ants of that side could attack a square after one move."""
    threatened_from: Ints
    """The last ant that was counted for a square, so that none is counted twice."""

    site_at: Ints
    site_count: Int
    sites: Annotated[Array[Site], Site.ctype * MOST_SITES]

    battle: Battle
    mover_to: Ints
    """The ant whose move ends on a square."""
    gain_points: Long
    change_count: Int
    changes: Annotated[Array[Change], Change.ctype * MOST_CHANGES]
