"""Choosing moves: each ant gets the best square that it can, and no two get the same one."""

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.bots.memetix.combat import OPTIONS
from ghosthouse.ants.bots.memetix.workspace import (
    DEATH,
    FOOD,
    NOWHERE,
    OWN_ANT,
    SAFE,
    Workspace,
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
def score_of(work: Workspace, ant: int, way: int) -> float:
    """Score a move by its danger mark, or else by gravity. Staying also reaches adjacent food."""
    square = neighbour(work.torus, ant, way)
    if not can_enter(work, square) or work.marks[square] == DEATH:
        return DEATH_SCORE
    if work.marks[square] != SAFE:
        return TRADE_SCORE
    score = work.gravity[square]
    for side in range(STAY if way == STAY else 0):
        beside = neighbour(work.torus, ant, side)
        if work.content[beside] == FOOD:
            score = max(score, work.gravity[beside])
    return score


@kernel
def sum_options(work: Workspace, sums: NDArray[np.float64]) -> None:
    """Sum each ant's move scores. The lowest sum chooses first, as it has the fewest good moves."""
    for index in range(work.ant_count):
        for way in range(OPTIONS):
            sums[index] += score_of(work, widened(work.ants[index]), way)


@kernel
def decide_move(work: Workspace, first: int) -> None:
    """Decide an ant's move, and those of the chain of ants that it pushes ahead of it."""
    start_walk(work)
    depth = 0
    _join_chain(work, depth, first)
    while True:
        ant = widened(work.chain[depth])
        way = _best_untried(work, ant, depth > 0)
        if way == _NO_WAY:  # The first ant can always stay, so this is one that was pushed.
            work.way_from[ant] = UNDECIDED
            depth -= 1
            continue
        work.tried[ant] |= 1 << way
        work.way_from[ant] = way
        square = neighbour(work.torus, ant, way)
        if way == STAY or not _is_in_the_way(work, square):
            break
        if work.pulls.pushing and work.stamps[square] != work.stamp:
            depth += 1
            _join_chain(work, depth, square)
    for link in range(depth + 1):
        ant = widened(work.chain[link])
        work.is_claimed[neighbour(work.torus, ant, work.way_from[ant])] = True


@kernel
def _join_chain(work: Workspace, depth: int, ant: int) -> None:
    """Add an ant to the chain being pushed. If it can't make way, it is not tried again."""
    visit(work, ant)
    work.chain[depth], work.tried[ant] = ant, 0


@kernel
def _is_in_the_way(work: Workspace, square: int) -> bool:
    """Whether our ant has yet to leave a square. Ants of the chain count, which forbids swaps."""
    is_waiting = work.way_from[square] == UNDECIDED or work.stamps[square] == work.stamp
    return work.content[square] == OWN_ANT and is_waiting


@kernel
def _best_untried(work: Workspace, ant: int, is_pushed: bool) -> int:
    """An ant's best remaining move. A pushed ant must leave, but never to its death."""
    best, best_rank = _NO_WAY, (DEATH_SCORE, NOWHERE)
    for way in range(OPTIONS):
        square = neighbour(work.torus, ant, way)
        is_open = can_enter(work, square) and not work.is_claimed[unsigned(square)]
        is_barred = is_pushed and (way == STAY or work.marks[square] == DEATH)
        if is_open and not is_barred and not (work.tried[ant] >> way) & 1:
            rank = score_of(work, ant, way), random_word(widened(work.tie_seed), square)
            if rank > best_rank:
                best, best_rank = way, rank
    return best
