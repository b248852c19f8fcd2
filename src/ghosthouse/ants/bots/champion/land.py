"""What the champion knows of each square, and breadth-first walks over it."""

from ctypes import c_int32, c_uint16
from typing import Annotated

from ghosthouse.ants.rules.squares import SQUARES, STAY, WAYS, Bytes, Disc, Ints, Torus, around
from ghosthouse.jit import Array, Int, Record, kernel, pick, unsigned, widened

OPTIONS = STAY + 1
"""An ant can step four ways, or stay."""
NONE = -1
FAR = 2 * SQUARES
NEVER = -(10**6)
"""The turn in which a square was last seen, until it is."""
NO_HILL, OWN_HILL, ENEMY_HILL = range(3)


class Land(Record):
    torus: Torus
    attack: Disc
    neighbours: Annotated[Array[int], c_uint16 * (SQUARES * OPTIONS)]
    """For each square, where each of the options leads."""
    turn: Int
    last_seen: Ints
    is_water: Bytes
    """Seen, or inferred from symmetry. An unknown square is taken for land."""
    has_food: Bytes
    hill: Bytes
    hill_ever_seen: Bytes
    """Even if it has been razed since."""
    never_had_hill: Bytes
    """Seen without one so early that none can have been razed there."""


class Walk(Record):
    """A breadth-first search. It is the bulk of a turn's work."""

    head: Int
    tail: Int
    steps: Ints
    """FAR for a square that has not been reached."""
    queue: Annotated[Array[int], c_int32 * (SQUARES + 1)]
    """`walk_on` writes one place past the tail."""


@kernel
def beside(land: Land, square: int, way: int) -> int:
    """As `neighbour`, but from a table, as walks ask for it so often."""
    return widened(land.neighbours[unsigned(square * OPTIONS + way)])


@kernel
def can_enter(land: Land, square: int) -> bool:
    return not (land.is_water[unsigned(square)] | land.has_food[unsigned(square)])


@kernel
def is_in_sight(land: Land, square: int) -> bool:
    return land.last_seen[unsigned(square)] == land.turn


@kernel
def start_walk(walk: Walk) -> None:
    for place in range(walk.tail):
        walk.steps[unsigned(walk.queue[unsigned(place)])] = FAR
    walk.head = walk.tail = 0


@kernel
def start_walk_at(walk: Walk, square: int) -> None:
    start_walk(walk)
    reach(walk, square, widened(0))


@kernel
def reach(walk: Walk, square: int, steps: int) -> bool:
    """Queue a square if it is new to the walk, and say whether it was."""
    if walk.steps[unsigned(square)] != FAR:
        return False
    walk.steps[unsigned(square)] = steps
    walk.queue[unsigned(walk.tail)] = square
    walk.tail += 1
    return True


@kernel
def goes_on(walk: Walk, most_steps: float) -> bool:
    """Whether a square is left that is no further than so many steps."""
    is_left = walk.head < walk.tail
    return is_left and walk.steps[unsigned(walk.queue[unsigned(walk.head)])] <= most_steps


@kernel
def pop(walk: Walk) -> int:
    walk.head += 1
    return widened(walk.queue[unsigned(walk.head - 1)])


@kernel
def walk_on(land: Land, walk: Walk) -> int:
    """Take the nearest square that is left, and queue the land beside it."""
    square = pop(walk)
    steps, tail = steps_to(walk, square) + 1, widened(walk.tail)
    for way in range(WAYS):  # As `reach` does, but with no jump for the processor to guess.
        beyond = beside(land, square, way)
        known = steps_to(walk, beyond)
        is_new = (known == FAR) & (land.is_water[unsigned(beyond)] == 0)
        walk.steps[unsigned(beyond)] = pick(is_new, steps, known)
        walk.queue[unsigned(tail)] = beyond
        tail += is_new
    walk.tail = tail
    return square


@kernel
def start_walk_round(land: Land, walk: Walk, square: int) -> None:
    """Start a walk that leaves out the square itself."""
    start_walk_at(walk, square)
    walk_on(land, walk)


@kernel
def finish_walk(land: Land, walk: Walk) -> None:
    while walk.head < walk.tail:
        walk_on(land, walk)


@kernel
def steps_to(walk: Walk, square: int) -> int:
    return widened(walk.steps[unsigned(square)])


@kernel
def ways_back(land: Land, walk: Walk, square: int) -> int:
    """The ways from a square that lead nearer to where the walk began, as a bit mask."""
    ways = 0
    for way in range(WAYS):
        ways |= (steps_to(walk, beside(land, square, way)) < steps_to(walk, square)) << way
    return ways


@kernel
def nearness(walk: Walk, square: int, most_steps: float) -> float:
    """1 where a walk began, falling to 0 at so many steps from there."""
    return max(0.0, 1 - steps_to(walk, square) / most_steps)


@kernel
def faded(worth: float, steps: int, patience_steps: float) -> float:
    """What a thing is worth from a distance. At `patience_steps` it is worth half."""
    return worth / (1 + steps / patience_steps)


@kernel
def in_range(land: Land, square: int, index: int) -> int:
    """One of the `land.attack.size` squares that an ant can attack."""
    return widened(around(land.torus, square, land.attack, index))
