"""Memetix's weights, and the record that holds its memory and its kernels' scratch space."""

from ctypes import c_double, c_int32, c_uint32
from dataclasses import dataclass, fields
from typing import Annotated, Any

from ghosthouse.ants.rules.squares import SQUARES, Bytes, Disc, Ints, Torus
from ghosthouse.base.errors import GhosthouseError, one_of, quoted, whole_number, yes_or_no
from ghosthouse.jit import Array, Flag, Int, Record, kernel, unsigned

_MOST = 100_000

UNSEEN, WATER, LAND, FOOD, OWN_ANT, ENEMY_ANT = range(6)
NO_HILL, OWN_HILL, ENEMY_HILL = range(3)
SAFE, TRADE, DEATH = range(3)
NOWHERE = -1

Score = Annotated[float, c_double]
Scores = Annotated[Array[float], c_double * SQUARES]


@dataclass(frozen=True, kw_only=True)
class Weights:
    """Memetix's settings. An attractor adds weight / (steps + falloff_steps)^2 to a square."""

    # Second-hand, from one reader's notes on the author's table.
    enemy_hill: float = 16
    food: float = 8
    unexplored: float = 3
    own_hill: float = 3
    enemy_ant: float = 1

    # From the author's account.
    expiry_turns: int = 3
    alarm_steps: int = 4
    own_hill_ants: int = 4
    enemy_ant_ants: int = 4
    growth_turns: int = 10
    idle_ants: int = 32
    late_idle_ants: int = 16
    late_percent: int = 10

    # Ours, tuned by matches.
    expired: float = 0.05
    falloff_steps: int = 1
    enemy_hill_ants: int = 1000
    food_ants: int = 1

    mud: bool = True
    trades: bool = True
    pushing: bool = True

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type is bool:
                yes_or_no(field.name, value)
            elif field.type is int:
                whole_number(field.name, value, 1, _MOST)
            elif not _is_weight(value):
                raise GhosthouseError(
                    f"{field.name} must be a number from 0 to {_MOST:,}, not {quoted(value)}."
                )


def _is_weight(value: object) -> bool:
    return type(value) is not bool and isinstance(value, int | float) and 0 <= value <= _MOST


def weights_from(given: dict[str, Any]) -> Weights:
    """Check the weights that a user gives by name."""
    names = [field.name.replace("_", "-") for field in fields(Weights)]
    return Weights(**{one_of("weight", key, names).replace("-", "_"): given[key] for key in given})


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
    stood: Ints  # For how many turns an ant of ours has stood here.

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
    """Begin a graph search in which no square has been visited."""
    work.stamp += 1


@kernel
def visit(work: Workspace, square: int) -> bool:
    """Mark a square as visited, and return whether it is new to this search."""
    is_new = work.stamps[unsigned(square)] != work.stamp
    work.stamps[unsigned(square)] = work.stamp
    return is_new
