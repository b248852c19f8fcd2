"""Following each enemy from turn to turn, and remembering those that go out of sight."""

from ghosthouse.ants.bots.champion.land import (
    NONE,
    OPTIONS,
    beside,
    goes_on,
    in_range,
    is_in_sight,
    pop,
    reach,
    start_walk,
    start_walk_at,
    steps_to,
    walk_on,
)
from ghosthouse.ants.bots.champion.workspace import MOST_ANTS, Enemy, Workspace
from ghosthouse.ants.rules.squares import STAY
from ghosthouse.jit import kernel, long_kernel, lowest_bit, widened

_MOST_STRAY_STEPS = 12


@long_kernel
def infer_trade(work: Workspace, grave: int) -> None:
    """If our ant died unwatched, and just one enemy could have killed it, that one died too."""
    if is_in_sight(work.land, grave):
        return
    killers, owner, post = 0, 0, NONE
    for index in range(work.enemy_count):
        enemy = work.enemies[index]
        square = _option_in_range(work, enemy, grave) if enemy.is_in_contact else NONE
        if square != NONE:
            killers, owner, post = killers + 1, widened(enemy.owner), square
    if killers == 1 and not is_in_sight(work.land, post):
        work.owner_at[post], work.is_dead_at[post] = owner, True


@kernel
def _option_in_range(work: Workspace, enemy: Enemy, target: int) -> int:
    """A square from which an enemy could have attacked another, or NONE."""
    for way in range(STAY, -1, -1):
        for index in range(work.land.attack.size):
            if in_range(work.land, target, index) == enemy.options[way].square:
                return widened(enemy.options[way].square)
    return NONE


@long_kernel
def match_moves(work: Workspace) -> None:
    """Set each enemy's `way` to a move that explains what is in sight now, or else to NONE.

    Ants have no names, so this is a matching of old squares to new ones, with few moves.
    """
    for index in range(work.enemy_count):
        enemy = work.enemies[index]
        enemy.way = NONE
        if work.owner_at[enemy.square] == enemy.owner and work.enemy_at[enemy.square] == NONE:
            enemy.way, work.enemy_at[enemy.square] = STAY, index
    for index in range(work.enemy_count):
        if work.enemies[index].way == NONE:
            _find_square(work, index)


@kernel
def _find_square(work: Workspace, first: int) -> None:
    """Match an enemy to a square, if need be by supposing that others moved on to make room."""
    start_walk(work.walk)
    mover = first
    while True:
        enemy = work.enemies[mover]
        for way in range(OPTIONS):
            square = beside(work.land, enemy.square, way)
            if work.owner_at[square] == enemy.owner and reach(work.walk, square, widened(0)):
                work.reached_by[square], work.first_ways[square] = mover, 1 << way
                if work.enemy_at[square] == NONE:
                    _shuffle_along(work, square)
                    return
        if work.walk.head == work.walk.tail:
            return
        mover = widened(work.enemy_at[pop(work.walk)])


@kernel
def _shuffle_along(work: Workspace, square: int) -> None:
    while True:
        enemy = work.enemies[work.reached_by[square]]
        old_way, enemy.way = enemy.way, lowest_bit(work.first_ways[square])
        work.enemy_at[square] = work.reached_by[square]
        if old_way == NONE:
            return
        square = beside(work.land, enemy.square, old_way)


@long_kernel
def move_enemies(work: Workspace) -> None:
    """Make the matched moves. Those that died or are forgotten lose their square."""
    for index in range(work.enemy_count):
        enemy = work.enemies[index]
        if enemy.way == NONE:
            _slip_into_fog(work, index)
            continue
        enemy.square = beside(work.land, enemy.square, enemy.way)
        enemy.still_turns = enemy.still_turns + 1 if enemy.way == STAY else 0
        enemy.last_way, enemy.unseen_turns = enemy.way, 0
        if work.is_dead_at[enemy.square]:
            work.enemy_at[enemy.square], enemy.square = NONE, NONE


@kernel
def _slip_into_fog(work: Workspace, index: int) -> None:
    """Keep an enemy that is not in sight on a hidden square, one step from its last.

    It may go further through other enemies: when a column walks off, its tail seems to vanish.
    """
    enemy = work.enemies[index]
    was_at, enemy.square = enemy.square, NONE
    enemy.unseen_turns += 1
    enemy.still_turns, enemy.last_way = 0, STAY
    if enemy.unseen_turns > work.tuning.memory_turns:
        return
    start_walk_at(work.walk, widened(was_at))
    while goes_on(work.walk, _MOST_STRAY_STEPS):
        square = widened(work.walk.queue[work.walk.head])
        if work.enemy_at[square] == NONE and not is_in_sight(work.land, square):
            enemy.square, work.enemy_at[square] = square, index
            return
        if square == was_at or work.enemy_at[square] != NONE:
            walk_on(work.land, work.walk)
        else:
            pop(work.walk)


@long_kernel
def add_enemy(work: Workspace, square: int) -> None:
    """Take in an enemy that has come into sight. It may be one that we remember nearby."""
    start_walk_at(work.walk, square)
    index = widened(work.enemy_count)
    while goes_on(work.walk, _MOST_STRAY_STEPS):
        near = walk_on(work.land, work.walk)
        other = work.enemy_at[near]
        if other != NONE and work.enemies[other].unseen_turns >= max(steps_to(work.walk, near), 1):
            index, work.enemy_at[near] = widened(other), NONE
            break
    if index < MOST_ANTS:
        enemy = work.enemies[index]
        enemy.square, enemy.owner = square, work.owner_at[square]
        enemy.unseen_turns, enemy.still_turns, enemy.last_way = 0, 0, STAY
        work.enemy_at[square] = index
        work.enemy_count = max(work.enemy_count, index + 1)


@long_kernel
def close_ranks(work: Workspace) -> None:
    """Drop the enemies that have lost their square from the list."""
    kept = 0
    for index in range(work.enemy_count):
        enemy, slot = work.enemies[index], work.enemies[kept]
        if enemy.square != NONE:
            slot.square, slot.owner, slot.last_way = enemy.square, enemy.owner, enemy.last_way
            slot.unseen_turns, slot.still_turns = enemy.unseen_turns, enemy.still_turns
            work.enemy_at[slot.square] = kept
            kept += 1
    work.enemy_count = kept
