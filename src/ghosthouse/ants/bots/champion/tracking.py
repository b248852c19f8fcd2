"""Following each enemy from turn to turn, and remembering those that go out of sight."""

from ghosthouse.ants.bots.champion.land import (
    NONE,
    OPTIONS,
    beside,
    goes_on,
    is_in_sight,
    pop,
    reach,
    start_walk,
    start_walk_at,
    steps_to,
    walk_on,
)
from ghosthouse.ants.bots.champion.workspace import MOST_ANTS, Workspace
from ghosthouse.ants.rules.squares import STAY
from ghosthouse.jit import kernel, long_kernel, widened

_MOST_STRAY_STEPS = 12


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
                work.reached_by[square], work.first_ways[square] = mover, way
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
        old_way, enemy.way = enemy.way, work.first_ways[square]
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
    """Keep an enemy that is not in sight on a hidden square, as near as can be to its last."""
    enemy = work.enemies[index]
    was_at, enemy.square = enemy.square, NONE
    enemy.unseen_turns += 1
    enemy.still_turns, enemy.last_way = 0, STAY
    if enemy.unseen_turns > work.tuning.memory_turns:
        return
    for way in range(STAY, -1, -1):
        square = beside(work.land, was_at, way)
        is_hidden = not (is_in_sight(work.land, square) or work.land.is_water[square])
        if is_hidden and work.enemy_at[square] == NONE:
            enemy.square = square
            work.enemy_at[square] = index
            return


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
