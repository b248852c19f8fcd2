"""Marking the squares on which an ant would die, or kill and die, after one move."""

from ghosthouse.ants.bots.memetix.gravity import FAR
from ghosthouse.ants.bots.memetix.workspace import (
    DEATH,
    ENEMY_ANT,
    NOWHERE,
    OWN_ANT,
    SAFE,
    TRADE,
    Workspace,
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
def mark_dangers(work: Workspace) -> None:
    """Mark as SAFE, TRADE or DEATH each square that our ants can reach and an enemy can attack."""
    for row in range(work.torus.rows):
        for col in range(work.torus.cols):
            if work.content[unsigned(square_at(row, col))] == ENEMY_ANT:
                _mark_threats(work, square_at(row, col))
    for index in range(work.ant_count):
        for way in range(OPTIONS):
            square = neighbour(work.torus, work.ants[index], way)
            if work.is_threatened[square] and can_enter(work, square):
                work.is_threatened[square] = False
                work.marks[square] = _outcome(work, square)


@kernel
def _mark_threats(work: Workspace, enemy: int) -> None:
    for way in range(OPTIONS):
        post = neighbour(work.torus, enemy, way)
        if can_enter(work, post):
            for index in range(work.attack.size):
                work.is_threatened[unsigned(around(work.torus, post, work.attack, index))] = True


@kernel
def _outcome(work: Workspace, square: int) -> int:
    """The mark for a square: our ant dies if it may meet an enemy with no more foes than it has."""
    foes, fewest = most_in_range(work, square, widened(ENEMY_ANT)), FAR
    for index in range(work.attack.size):
        post = around(work.torus, square, work.attack, index)
        if _is_within_a_move(work, post, widened(ENEMY_ANT)):
            if work.friends[post] == 0:
                work.friends[post] = most_in_range(work, post, widened(OWN_ANT))
            fewest = min(fewest, work.friends[post])
    if fewest < foes:
        return DEATH
    return TRADE if fewest == foes and not work.accepts_trades else SAFE


@kernel
def _is_within_a_move(work: Workspace, square: int, side: int) -> bool:
    for way in range(OPTIONS):
        if work.content[unsigned(neighbour(work.torus, square, way))] == side:
            return can_enter(work, square)
    return False


@long_kernel
def most_in_range(work: Workspace, centre: int, side: int) -> int:
    """How many ants of one side can be in range at once, when no two may share a square.

    That is the size of a largest matching of ants to squares, which grows an ant at a time.
    """
    count = 0
    for index in range(work.attack.size):
        square = around(work.torus, centre, work.attack, index)
        is_held = work.content[square] == side
        work.holder[square] = square + _HELD if is_held else _EMPTY
        count += is_held
    for index in range(work.attack.size):
        square = around(work.torus, centre, work.attack, index)
        for way in range(STAY):
            ant = neighbour(work.torus, square, way)
            is_outside = work.content[unsigned(ant)] == side and work.holder[ant] == _OUT_OF_RANGE
            if is_outside and _first_step_inside(work, ant) == square:
                count += _make_room(work, ant)
    for index in range(work.attack.size):
        work.holder[around(work.torus, centre, work.attack, index)] = _OUT_OF_RANGE
    return count


@kernel
def _first_step_inside(work: Workspace, ant: int) -> int:
    """The first square in range beside an ant, so that the ant is counted only once."""
    for way in range(STAY):
        square = neighbour(work.torus, ant, way)
        if work.holder[square] != _OUT_OF_RANGE:
            return square
    return NOWHERE


@kernel
def _make_room(work: Workspace, newcomer: int) -> bool:
    """Find the ant a square in range, if need be by moving others on to other squares in range."""
    start_walk(work)
    head = tail = 0
    ant, vacated = newcomer, NOWHERE
    while True:
        for way in range(OPTIONS):
            square = neighbour(work.torus, ant, way)
            is_open = work.holder[square] != _OUT_OF_RANGE and can_enter(work, square)
            if is_open and visit(work, square):
                work.came_from[square] = vacated
                if work.holder[square] == _EMPTY:
                    _shuffle_along(work, square, newcomer)
                    return True
                work.queue[tail] = square
                tail += 1
        if head == tail:
            return False
        vacated = work.queue[head]
        head, ant = head + 1, work.holder[vacated] - _HELD


@kernel
def _shuffle_along(work: Workspace, square: int, newcomer: int) -> None:
    while work.came_from[square] != NOWHERE:
        work.holder[square] = work.holder[work.came_from[square]]
        square = work.came_from[square]
    work.holder[square] = newcomer + _HELD
