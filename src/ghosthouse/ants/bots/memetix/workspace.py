"""What Memetix knows, and the room that it thinks in."""

from ctypes import c_double, c_int32, c_uint32
from typing import Annotated

from ghosthouse.ants.rules.squares import SQUARES, Bytes, Disc, Ints, Torus
from ghosthouse.jit import Array, Flag, Int, Record, kernel, unsigned

UNSEEN, WATER, LAND, FOOD, OWN_ANT, ENEMY_ANT = range(6)
NO_HILL, OWN_HILL, ENEMY_HILL = range(3)
SAFE, TRADE, DEATH = range(3)
NOWHERE = -1

Score = Annotated[float, c_double]
Scores = Annotated[Array[float], c_double * SQUARES]


class Pulls(Record):
    """The `Weights` that kernels use."""

    enemy_hill: Score
    food: Score
    unexplored: Score
    own_hill: Score
    enemy_ant: Score
    expired: Score
    falloff_steps: Int
    expiry_turns: Int
    alarm_steps: Int
    own_hill_ants: Int
    enemy_ant_ants: Int
    enemy_hill_ants: Int
    food_ants: Int
    mud: Flag
    pushing: Flag


class SearchResult(Record):
    """What the latest search met."""

    own_ants: Int
    enemies: Int
    own_steps: Int
    enemy_steps: Int
    squares: Int
    """How much of the trail is nearer than the last own ant."""


class Workspace(Record):
    torus: Torus
    attack: Disc
    pulls: Pulls
    turn: Int
    tie_seed: Annotated[int, c_uint32]
    accepts_trades: Flag

    # Memory, by square.
    content: Bytes
    hill: Bytes
    last_seen: Ints
    stood: Ints

    ant_count: Int
    ants: Ints
    gravity: Scores
    marks: Bytes
    way_from: Bytes
    """The order for the ant on each square."""

    # A square has been visited by the latest walk if it bears that walk's stamp.
    stamp: Int
    stamps: Ints
    found: SearchResult
    trail: Ints
    trail_steps: Ints
    queue: Annotated[Array[int], c_int32 * (2 * SQUARES)]
    delay: Ints
    ant_steps: Ints
    remote_pull: Scores

    holder: Ints
    came_from: Ints
    friends: Bytes
    is_threatened: Bytes

    is_claimed: Bytes
    tried: Bytes
    chain: Ints


@kernel
def is_land(work: Workspace, square: int) -> bool:
    """Whether the square is known to be land, whatever is on it."""
    return work.content[unsigned(square)] >= LAND


@kernel
def can_enter(work: Workspace, square: int) -> bool:
    content = work.content[unsigned(square)]
    return content != WATER and content != FOOD


@kernel
def start_walk(work: Workspace) -> None:
    work.stamp += 1


@kernel
def visit(work: Workspace, square: int) -> bool:
    """Stamp a square, and say whether this walk had yet to do so."""
    is_new = work.stamps[unsigned(square)] != work.stamp
    work.stamps[unsigned(square)] = work.stamp
    return is_new
