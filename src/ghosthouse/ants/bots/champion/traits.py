"""Describing each move that an enemy could make by a few traits, such as how dangerous it is.

A trait's value is a small number. Most combine two facts, so that a habit can depend on both.
"""

from ghosthouse.ants.bots.champion.land import (
    FAR,
    NONE,
    OPTIONS,
    Walk,
    beside,
    can_enter,
    goes_on,
    in_range,
    start_walk_at,
    steps_to,
    walk_on,
)
from ghosthouse.ants.bots.champion.workspace import LEADERS, TRAITS, Enemy, Option, Workspace
from ghosthouse.ants.rules.squares import STAY, WAYS, Bytes, shifted
from ghosthouse.jit import kernel, long_kernel, unsigned, widened

DANGER, GAP, HEADING, INERTIA, ERRAND, COHESION, COMPANY = range(TRAITS)
"""The traits. COMPANY depends on the moves of others, so it is set when a move is drawn."""

DANGERS = UNEXPOSED, HOPELESS, LOSING, EVEN, WINNING, CRUSHING = range(6)
HEADINGS = STAYING, AWAY, PAST, TOWARDS = range(4)
CROWDS = 4
"""Alone, with a friend, with some, or with many."""

_SOME_FRIENDS, _MANY_FRIENDS = 4, 10
_CROWD_STEPS, _LEADER_STEPS, _NEAR_HILL_STEPS = 6, 3, 8
_GAP_REACH = 4
_GAP_EDGES2 = (5, 8, 9, 10, 13, 17, 20)
_MOST_STILL_TURNS, _MOST_NEIGHBOURS = 5, 3

VALUES = {
    DANGER: (len(DANGERS), CROWDS),
    GAP: (len(_GAP_EDGES2) + 1, CROWDS),
    HEADING: (len(HEADINGS), 2, CROWDS),
    INERTIA: (_MOST_STILL_TURNS + 1 + WAYS + 1,),
    ERRAND: (3, 3, 3),
    COHESION: (_MOST_NEIGHBOURS + 1, 2, 2),
    COMPANY: (2 * LEADERS + 1, 2),
}
"""For each trait, how many values each of its facts has. They combine as an array's indexes do.

The last 2 of a trait is whether the move is exposed.
"""


@long_kernel
def map_threats(work: Workspace) -> None:
    """Count, for each square and side, the ants that could attack it after one move."""
    for index in range(work.ant_count):
        _add_threat(work, work.own_threat, widened(work.ants[index].square))
    for index in range(work.enemy_count):
        if not work.enemies[index].unseen_turns:
            _add_threat(work, work.enemy_threat, widened(work.enemies[index].square))


@kernel
def _add_threat(work: Workspace, threat: Bytes, ant: int) -> None:
    for way in range(OPTIONS):
        post = beside(work.land, ant, way)
        for index in range(work.land.attack.size if can_enter(work.land, post) else 0):
            square = unsigned(in_range(work.land, post, index))
            threat[square] += work.threatened_from[square] != ant
            work.threatened_from[square] = ant


@long_kernel
def describe_options(work: Workspace, index: int) -> None:
    """Find an enemy's options, and their traits if any of them is exposed to our ants."""
    enemy = work.enemies[index]
    enemy.is_in_contact = False
    for way in range(OPTIONS):
        option, square = enemy.options[way], beside(work.land, enemy.square, way)
        option.square = square if can_enter(work.land, square) else NONE
        option.is_exposed = option.square != NONE and work.own_threat[square] > 0
        enemy.is_in_contact |= option.is_exposed and not enemy.unseen_turns
    if enemy.is_in_contact:
        crowd = _look_around(work, enemy, index)
        for way in range(OPTIONS):
            if enemy.options[way].square != NONE:
                _describe(work, enemy, way, crowd)


@kernel
def _look_around(work: Workspace, enemy: Enemy, index: int) -> int:
    """Choose an enemy's leaders, and grade the crowd that it is in."""
    friends = enemy.leader_count = 0
    start_walk_at(work.walk, widened(enemy.square))
    while goes_on(work.walk, _CROWD_STEPS):
        square = walk_on(work.land, work.walk)
        other = work.enemy_at[square]
        if other == NONE or other == index or work.enemies[other].owner != enemy.owner:
            continue
        friends += 1
        is_close = steps_to(work.walk, square) <= _LEADER_STEPS
        can_lead = other < index and work.enemies[other].is_in_contact
        if is_close and can_lead and enemy.leader_count < LEADERS:
            enemy.leaders[enemy.leader_count] = other
            enemy.leader_count += 1
    return (friends > 0) + (friends >= _SOME_FRIENDS) + (friends >= _MANY_FRIENDS)


@kernel
def _describe(work: Workspace, enemy: Enemy, way: int, crowd: int) -> None:
    option = enemy.options[way]
    heading = STAYING if way == STAY else PAST + approach(work.from_ants, enemy, option)
    option.traits[DANGER] = _danger(work, widened(option.square)) * CROWDS + crowd
    option.traits[GAP] = _gap(work, widened(option.square)) * CROWDS + crowd
    option.traits[HEADING] = (heading * 2 + option.is_exposed) * CROWDS + crowd
    option.traits[INERTIA] = _inertia(enemy, way)
    option.traits[ERRAND] = _errand(work, enemy, option)
    option.traits[COHESION] = _cohesion(work, enemy, option) * 2 + option.is_exposed


@kernel
def approach(walk: Walk, enemy: Enemy, option: Option) -> int:
    """1 if a move leads towards where a walk began, -1 if it leads away, and else 0."""
    return max(-1, min(steps_to(walk, enemy.square) - steps_to(walk, option.square), 1))


@kernel
def _danger(work: Workspace, square: int) -> int:
    """How an enemy there would fare if both sides closed in."""
    fewest = FAR
    for index in range(work.land.attack.size):
        stand = in_range(work.land, square, index)
        if steps_to(work.from_ants, stand) <= 1 and can_enter(work.land, stand):
            fewest = min(fewest, work.enemy_threat[stand])
    if fewest == FAR:
        return UNEXPOSED
    return max(HOPELESS, min(EVEN + fewest - work.own_threat[square], CRUSHING))


@kernel
def _gap(work: Workspace, square: int) -> int:
    """Grade the straight distance to our nearest ant."""
    gap2, grade = FAR, 0
    for rows in range(-_GAP_REACH, _GAP_REACH + 1):
        for cols in range(-_GAP_REACH, _GAP_REACH + 1):
            if work.ant_at[unsigned(shifted(work.land.torus, square, rows, cols))] != NONE:
                gap2 = min(gap2, rows * rows + cols * cols)
    for edge2 in _GAP_EDGES2:
        grade += gap2 > edge2
    return grade


@kernel
def _inertia(enemy: Enemy, way: int) -> int:
    """Staying, by how long it has stood; or else going on, turning, going back or setting off."""
    if way == STAY:
        return min(enemy.still_turns, _MOST_STILL_TURNS)
    quarter_turns = WAYS if enemy.last_way == STAY else (way - enemy.last_way) % WAYS
    return _MOST_STILL_TURNS + 1 + quarter_turns


@kernel
def _errand(work: Workspace, enemy: Enemy, option: Option) -> int:
    """Whether a move leads to our hills, whether to its own, and whose hill is close."""
    attacks = 1 + approach(work.from_home, enemy, option)
    returns = 1 + approach(work.from_targets, enemy, option)
    is_at_ours = steps_to(work.from_home, enemy.square) <= _NEAR_HILL_STEPS
    is_at_its_own = steps_to(work.from_targets, enemy.square) <= _NEAR_HILL_STEPS
    return (attacks * 3 + returns) * 3 + (1 if is_at_its_own else 2 * is_at_ours)


@kernel
def _cohesion(work: Workspace, enemy: Enemy, option: Option) -> int:
    """How many of its friends are round a square, and whether one is on it."""
    friends = 0
    for rows in range(-1, 2):
        for cols in range(-1, 2):
            square = shifted(work.land.torus, option.square, rows, cols)
            friends += square != enemy.square and work.enemy_at[unsigned(square)] != NONE
    is_taken = option.square != enemy.square and work.enemy_at[option.square] != NONE
    return min(friends, _MOST_NEIGHBOURS) * 2 + is_taken
