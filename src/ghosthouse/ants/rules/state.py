"""`World`: the record of all that changes in a game, and the basic changes to it."""

from ctypes import c_int8
from typing import Annotated

from ghosthouse.ants.rules.squares import SQUARES, STAY, Bits, Bytes, Ints
from ghosthouse.ants.settings import MAX_HILLS, MAX_PLAYERS
from ghosthouse.jit import Array, Byte, Flag, Int, Record, kernel, unsigned

NOBODY = -1
FOOD = MAX_PLAYERS
"""Food can dominate a game as a player can."""
NEWBORN = -1
NO_ORDER = -1


class Ant(Record):
    square: Int
    origin: Int
    """Where it began the last turn, or NEWBORN."""
    owner: Byte
    way: Byte
    is_doomed: Flag


class Hill(Record):
    square: Int
    last_touched: Int
    owner: Byte
    is_razed: Flag
    wins_ties: Flag
    """Set while following a replay, which records where an ant was born and not why."""


class Meal(Record):
    """Food that left the board in the last turn."""

    square: Int
    gatherer: Int


class Colony(Record):
    ants: Int
    hills: Int
    hive: Int
    score: Int
    bonus: Int
    last_turn: Int
    is_dropped: Flag
    was_just_dropped: Flag

    met_count: Int
    numbers: Annotated[Array[int], c_int8 * MAX_PLAYERS]
    """What this player calls each of the players, or NOBODY until they meet."""
    presence: Bits
    sight: Bits
    seen_before: Bits


class World(Record):
    turn: Int
    ending: Int
    dominant: Int
    dominant_turns: Int
    colonies: Annotated[Array[Colony], Colony.ctype * MAX_PLAYERS]

    hill_count: Int
    hills: Annotated[Array[Hill], Hill.ctype * MAX_HILLS]
    ant_count: Int
    ants: Annotated[Array[Ant], Ant.ctype * SQUARES]
    dead_count: Int
    dead: Annotated[Array[Ant], Ant.ctype * SQUARES]
    food_count: Int
    food: Ints
    meal_count: Int
    meals: Annotated[Array[Meal], Meal.ctype * SQUARES]

    presence: Bits
    """Where ants stood for the last battle. Each colony has the same for its own."""
    owner_at: Bytes
    order_at: Bytes
    has_food: Bytes
    arrivals: Bytes
    foes_at: Bytes

    budget: Int
    """Food that is due and not yet dealt, in parts of which `food_turn` make one."""
    shuffles: Int
    dealt: Int
    deck: Ints
    queue_length: Int
    queue: Ints
    owed_at: Ints


@kernel
def add_ant(world: World, square: int, owner: int) -> None:
    ant = world.ants[world.ant_count]
    ant.square, ant.origin, ant.owner, ant.way, ant.is_doomed = square, NEWBORN, owner, STAY, False
    world.ant_count += 1
    world.owner_at[square] = owner
    world.colonies[owner].ants += 1


@kernel
def add_food(world: World, square: int) -> None:
    world.food[world.food_count] = square
    world.food_count += 1
    world.has_food[square] = True


@kernel
def bury_doomed(world: World) -> None:
    """Move doomed ants to the list of the dead. This reorders the live ones."""
    for index in range(world.ant_count - 1, -1, -1):
        ant = world.ants[unsigned(index)]
        if ant.is_doomed:
            world.owner_at[ant.square] = NOBODY
            world.colonies[ant.owner].ants -= 1
            world.dead[world.dead_count] = ant
            world.dead_count += 1
            world.ant_count -= 1
            world.ants[index] = world.ants[world.ant_count]


@kernel
def is_alive(colony: Colony) -> bool:
    return colony.ants > 0 and not colony.is_dropped
