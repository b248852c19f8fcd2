"""Marking the squares on which an ant would die, or kill and die, after one move."""

from ghosthouse.ants.bots.memetix.gravity import FAR
from ghosthouse.ants.bots.memetix.mind import (
    DEATH,
    ENEMY_ANT,
    NOWHERE,
    OWN_ANT,
    SAFE,
    TRADE,
    Mind,
    can_enter,
    start_walk,
    visit,
)
from ghosthouse.ants.rules.squares import STAY, around, neighbour, square_at
from ghosthouse.jit import kernel, long_kernel, unsigned, widened

OPTIONS = STAY + 1
_OUT_OF_RANGE, _EMPTY = 0, 1
"""`holder` has these, or else the square that an ant came from plus _HELD."""
_HELD = 2


@kernel
def mark_dangers(mind: Mind) -> None:
    """Look at every square that one of our ants can be on and an enemy can reach out to."""
    for row in range(mind.torus.rows):
        for col in range(mind.torus.cols):
            if mind.content[unsigned(square_at(row, col))] == ENEMY_ANT:
                _mark_threats(mind, square_at(row, col))
    for index in range(mind.ant_count):
        for way in range(OPTIONS):
            square = neighbour(mind.torus, mind.ants[index], way)
            if mind.is_threatened[square] and can_enter(mind, square):
                mind.is_threatened[square] = False
                mind.marks[square] = _outcome(mind, square)


@kernel
def _mark_threats(mind: Mind, enemy: int) -> None:
    for way in range(OPTIONS):
        post = neighbour(mind.torus, enemy, way)
        if can_enter(mind, post):
            for index in range(mind.attack.size):
                mind.is_threatened[unsigned(around(mind.torus, post, mind.attack, index))] = True


@kernel
def _outcome(mind: Mind, square: int) -> int:
    """Our ant dies if it could meet an enemy that has no more opponents than it has itself."""
    foes, fewest = most_in_range(mind, square, widened(ENEMY_ANT)), FAR
    for index in range(mind.attack.size):
        post = around(mind.torus, square, mind.attack, index)
        if _is_within_a_move(mind, post, widened(ENEMY_ANT)):
            if mind.friends[post] == 0:
                mind.friends[post] = most_in_range(mind, post, widened(OWN_ANT))
            fewest = min(fewest, mind.friends[post])
    if fewest < foes:
        return DEATH
    return TRADE if fewest == foes and not mind.accepts_trades else SAFE


@kernel
def _is_within_a_move(mind: Mind, square: int, side: int) -> bool:
    for way in range(OPTIONS):
        if mind.content[unsigned(neighbour(mind.torus, square, way))] == side:
            return can_enter(mind, square)
    return False


@long_kernel
def most_in_range(mind: Mind, centre: int, side: int) -> int:
    """How many ants of one side can be in range at once, when no two may share a square.

    That is the size of a largest matching of ants to squares, which grows an ant at a time.
    """
    count = 0
    for index in range(mind.attack.size):
        square = around(mind.torus, centre, mind.attack, index)
        is_held = mind.content[square] == side
        mind.holder[square] = square + _HELD if is_held else _EMPTY
        count += is_held
    for index in range(mind.attack.size):
        square = around(mind.torus, centre, mind.attack, index)
        for way in range(STAY):
            ant = neighbour(mind.torus, square, way)
            is_outside = mind.content[unsigned(ant)] == side and mind.holder[ant] == _OUT_OF_RANGE
            if is_outside and _first_step_inside(mind, ant) == square:
                count += _make_room(mind, ant)
    for index in range(mind.attack.size):
        mind.holder[around(mind.torus, centre, mind.attack, index)] = _OUT_OF_RANGE
    return count


@kernel
def _first_step_inside(mind: Mind, ant: int) -> int:
    """An ant may be beside several squares in range, and must be counted from only one."""
    for way in range(STAY):
        square = neighbour(mind.torus, ant, way)
        if mind.holder[square] != _OUT_OF_RANGE:
            return square
    return NOWHERE


@kernel
def _make_room(mind: Mind, newcomer: int) -> bool:
    """Find the ant a square in range, if need be by moving others on to other squares in range."""
    start_walk(mind)
    head = tail = 0
    ant, vacated = newcomer, NOWHERE
    while True:
        for way in range(OPTIONS):
            square = neighbour(mind.torus, ant, way)
            is_open = mind.holder[square] != _OUT_OF_RANGE and can_enter(mind, square)
            if is_open and visit(mind, square):
                mind.came_from[square] = vacated
                if mind.holder[square] == _EMPTY:
                    _shuffle_along(mind, square, newcomer)
                    return True
                mind.queue[tail] = square
                tail += 1
        if head == tail:
            return False
        vacated = mind.queue[head]
        head, ant = head + 1, mind.holder[vacated] - _HELD


@kernel
def _shuffle_along(mind: Mind, square: int, newcomer: int) -> None:
    while mind.came_from[square] != NOWHERE:
        mind.holder[square] = mind.holder[mind.came_from[square]]
        square = mind.came_from[square]
    mind.holder[square] = newcomer + _HELD
