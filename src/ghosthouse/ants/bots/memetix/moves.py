"""Giving each ant the best square that it can get, and never two of them the same one."""

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.bots.memetix.combat import OPTIONS
from ghosthouse.ants.bots.memetix.mind import (
    DEATH,
    FOOD,
    NOWHERE,
    OWN_ANT,
    SAFE,
    Mind,
    can_enter,
    start_walk,
    visit,
)
from ghosthouse.ants.rules.squares import STAY, neighbour
from ghosthouse.jit import kernel, long_kernel, unsigned, widened
from ghosthouse.jit.rng import random_word

UNDECIDED = -1
DEATH_SCORE, TRADE_SCORE = -1.0, -0.5
_NO_WAY = -1


@long_kernel
def score_of(mind: Mind, ant: int, way: int) -> float:
    """A mark takes the place of gravity. An ant reaches the food beside it by staying."""
    square = neighbour(mind.torus, ant, way)
    if not can_enter(mind, square) or mind.marks[square] == DEATH:
        return DEATH_SCORE
    if mind.marks[square] != SAFE:
        return TRADE_SCORE
    score = mind.gravity[square]
    for side in range(STAY if way == STAY else 0):
        beside = neighbour(mind.torus, ant, side)
        if mind.content[beside] == FOOD:
            score = max(score, mind.gravity[beside])
    return score


@kernel
def sum_options(mind: Mind, sums: NDArray[np.float64]) -> None:
    """Ants choose in the order of these, lowest first, and so those with few moves go first."""
    for index in range(mind.ant_count):
        for way in range(OPTIONS):
            sums[index] += score_of(mind, widened(mind.ants[index]), way)


@kernel
def settle(mind: Mind, first: int) -> None:
    """Decide an ant's move, and those of the chain of ants that it pushes ahead of it."""
    start_walk(mind)
    depth = 0
    _join_chain(mind, depth, first)
    while True:
        ant = widened(mind.chain[depth])
        way = _best_untried(mind, ant, depth > 0)
        if way == _NO_WAY:  # The first ant can always stay, so this is one that was pushed.
            mind.way_from[ant] = UNDECIDED
            depth -= 1
            continue
        mind.tried[ant] |= 1 << way
        mind.way_from[ant] = way
        square = neighbour(mind.torus, ant, way)
        if way == STAY or not _is_in_the_way(mind, square):
            break
        if mind.pulls.pushing and mind.stamps[square] != mind.stamp:
            depth += 1
            _join_chain(mind, depth, square)
    for link in range(depth + 1):
        ant = widened(mind.chain[link])
        mind.is_claimed[neighbour(mind.torus, ant, mind.way_from[ant])] = True


@kernel
def _join_chain(mind: Mind, depth: int, ant: int) -> None:
    """An ant joins once: if it can't make way for one pusher, nor can it for another."""
    visit(mind, ant)
    mind.chain[depth], mind.tried[ant] = ant, 0


@kernel
def _is_in_the_way(mind: Mind, square: int) -> bool:
    """Whether an ant has yet to leave the square. That includes all of the chain: no swaps."""
    is_waiting = mind.way_from[square] == UNDECIDED or mind.stamps[square] == mind.stamp
    return mind.content[square] == OWN_ANT and is_waiting


@kernel
def _best_untried(mind: Mind, ant: int, is_pushed: bool) -> int:
    """A pushed ant must leave, even for a lower score, but never for a marked square."""
    best, best_rank = _NO_WAY, (DEATH_SCORE, NOWHERE)
    for way in range(OPTIONS):
        square = neighbour(mind.torus, ant, way)
        is_open = can_enter(mind, square) and not mind.is_claimed[unsigned(square)]
        is_barred = is_pushed and (way == STAY or mind.marks[square] != SAFE)
        if is_open and not is_barred and not (mind.tried[ant] >> way) & 1:
            rank = score_of(mind, ant, way), random_word(widened(mind.luck), square)
            if rank > best_rank:
                best, best_rank = way, rank
    return best
