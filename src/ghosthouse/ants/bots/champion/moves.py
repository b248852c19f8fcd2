"""Choosing all our moves together, by trying changes and keeping those that pay.

The measure is the sum of the ants' gains and the battle's worth. No two ants ever share a square.
"""

from math import inf

from ghosthouse.ants.bots.champion.battle import FUTURES, hold, leave
from ghosthouse.ants.bots.champion.land import (
    FAR,
    NONE,
    OPTIONS,
    beside,
    can_enter,
    goes_on,
    start_walk_at,
    steps_to,
    walk_on,
)
from ghosthouse.ants.bots.champion.stakes import POINTS
from ghosthouse.ants.bots.champion.workspace import Ant, Workspace
from ghosthouse.ants.rules.squares import STAY
from ghosthouse.jit import kernel, long_kernel, unsigned, widened
from ghosthouse.jit.rng import roll

STUCK = -2
"""In `mover_to`, for an ant of ours that gets no orders."""

MOST_EFFORT = 12_000_000
"""Of `Battle.effort` in a turn. It stands in for a clock, so that games repeat."""
_SQUADS_EFFORT = MOST_EFFORT * 3 // 4
_LIFTED = -1
_SWEEPS, _SQUAD_SWEEPS = 3, 2
_MOST_PUSHES = 6
_SQUAD_STEPS, _MOST_IN_SQUAD = 5, 10
_CHARGE, _HOLD, _FALL_BACK = 1, 0, -1
_WHIM_POINTS, _FIGHTERS_WHIM_POINTS, _PUSH_POINTS = 600, 3000, 400
"""A pushed ant chooses with some chance in it, and is loth to push another."""


@long_kernel
def choose_moves(work: Workspace) -> None:
    work.gain_points = work.battle.effort = 0
    for index in range(work.ant_count):
        work.ants[index].way = _LIFTED
        _set_way(work, index, widened(STAY))
    for _ in range(_SWEEPS):
        _sweep(work)
    for _ in range(int(work.tuning.squad_rounds)):
        _regroup_all(work)
    _sweep(work)


@kernel
def _sweep(work: Workspace) -> None:
    for index in range(work.ant_count):
        if work.battle.effort < MOST_EFFORT or not work.ants[index].is_fighter:
            work.change_count = 0
            _improve(work, index)


@kernel
def _regroup_all(work: Workspace) -> None:
    """Try each stance for squads that between them cover all the fighters."""
    for index in range(work.ant_count):
        work.ants[index].was_regrouped = False
    first = roll(work.dice, work.ant_count)
    for place in range(work.ant_count):
        ant = work.ants[(first + place) % work.ant_count]
        if ant.is_fighter and not ant.was_regrouped and work.battle.effort < _SQUADS_EFFORT:
            size = _pick_squad(work, ant)
            for stance in (_CHARGE, _HOLD, _FALL_BACK):
                _try_stance(work, size, stance)


@kernel
def _pick_squad(work: Workspace, centre: Ant) -> int:
    """List the fighters near one in `listed`, and return how many they are."""
    size = 0
    start_walk_at(work.walk, widened(centre.square))
    while size < _MOST_IN_SQUAD and goes_on(work.walk, _SQUAD_STEPS):
        square = walk_on(work.land, work.walk)
        index = work.ant_at[square]
        if index != NONE and work.ants[index].is_fighter:
            work.ants[index].was_regrouped |= steps_to(work.walk, square) <= 1
            work.listed[size] = index
            size += 1
    return size


@long_kernel
def _try_stance(work: Workspace, size: int, stance: int) -> None:
    """Have a whole squad charge, hold or fall back. No ant would dare the first step alone."""
    if size < 2:
        return
    work.change_count, before = 0, _total(work)
    for member in range(size):
        index = widened(work.listed[member])
        _push(work, index, _way_for(work, work.ants[index], stance))
    for _ in range(_SQUAD_SWEEPS):
        for member in range(size):
            _improve(work, widened(work.listed[member]))
    if _total(work) <= before:
        _undo(work, widened(0))


@kernel
def _way_for(work: Workspace, ant: Ant, stance: int) -> int:
    """The step that best fits a stance. Of equals, it is one to a free square, or any."""
    best, best_rank = STAY, (-2 * FAR, 0, 0)
    for way in range(OPTIONS if stance != _HOLD else 0):
        square = beside(work.land, ant.square, way)
        if _is_open(work, square):
            is_free = widened(work.mover_to[square] == NONE or way == ant.way)
            rank = -stance * steps_to(work.from_enemies, square), is_free, roll(work.dice, FAR)
            if rank > best_rank:
                best, best_rank = way, rank
    return best


@long_kernel
def _improve(work: Workspace, index: int) -> None:
    """Try each other move for one ant."""
    ant = work.ants[index]
    for way in range(OPTIONS):
        could_pay = way != ant.way and (ant.is_fighter or ant.gains[way] > ant.gains[ant.way])
        if could_pay and _is_open(work, beside(work.land, ant.square, way)):
            start, before = widened(work.change_count), _total(work)
            _push(work, index, way)
            if _total(work) <= before:
                _undo(work, start)


@long_kernel
def _push(work: Workspace, index: int, way: int) -> None:
    """Give an ant a move. One that was going to that square chooses again, and so on.

    If that leads nowhere, nothing changes.
    """
    start = widened(work.change_count)
    _change(work, index, widened(_LIFTED))
    for _ in range(_MOST_PUSHES):
        other = widened(work.mover_to[beside(work.land, work.ants[index].square, way)])
        if other == NONE:
            _change(work, index, way)
            return
        lost_way = work.ants[other].way
        _change(work, other, widened(_LIFTED))
        _change(work, index, way)
        index, way = other, _second_choice(work, work.ants[other], lost_way)
        if way == NONE:
            break
    _undo(work, start)


@kernel
def _second_choice(work: Workspace, ant: Ant, lost_way: int) -> int:
    best, best_rank = NONE, -inf
    for way in range(OPTIONS):
        square = beside(work.land, ant.square, way)
        if way != lost_way and _is_open(work, square):
            rank = POINTS * ant.gains[way] - _PUSH_POINTS * (work.mover_to[square] != NONE)
            rank += roll(work.dice, _FIGHTERS_WHIM_POINTS if ant.is_fighter else _WHIM_POINTS)
            if rank > best_rank:
                best, best_rank = way, rank
    return best


@kernel
def _is_open(work: Workspace, square: int) -> bool:
    return can_enter(work.land, square) and work.mover_to[unsigned(square)] != STUCK


@kernel
def _total(work: Workspace) -> int:
    return work.gain_points * FUTURES + work.battle.worth


@kernel
def _change(work: Workspace, index: int, way: int) -> None:
    change = work.changes[unsigned(work.change_count)]
    change.ant, change.way = index, work.ants[unsigned(index)].way
    work.change_count += 1
    _set_way(work, index, way)


@long_kernel
def _undo(work: Workspace, kept: int) -> None:
    """Take back all but the first so many changes."""
    while work.change_count > kept:
        work.change_count -= 1
        change = work.changes[unsigned(work.change_count)]
        _set_way(work, widened(change.ant), widened(change.way))


@long_kernel
def _set_way(work: Workspace, index: int, way: int) -> None:
    """Put a lifted ant down after a move, or lift one off the board."""
    ant, is_lifting = work.ants[unsigned(index)], way == _LIFTED
    taken_way = ant.way if is_lifting else way
    square = unsigned(beside(work.land, ant.square, taken_way))
    points, stand = int(POINTS * ant.gains[taken_way]), widened(work.battle.stand_at[square])
    ant.way, work.mover_to[square] = way, NONE if is_lifting else index
    work.gain_points += -points if is_lifting else points
    if stand != NONE and is_lifting:
        leave(work.battle, stand)
    elif stand != NONE:
        hold(work.battle, stand)
