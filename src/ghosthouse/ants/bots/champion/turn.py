"""The steps of the champion's turn, in compiled code."""

import numpy as np
from numpy.typing import NDArray

from ghosthouse.ants.bots.champion.fronts import deploy
from ghosthouse.ants.bots.champion.gains import weigh_steps
from ghosthouse.ants.bots.champion.gathering import gather
from ghosthouse.ants.bots.champion.habits import draw_futures, learn
from ghosthouse.ants.bots.champion.hills import guard, raid
from ghosthouse.ants.bots.champion.jobs import IDLE
from ghosthouse.ants.bots.champion.land import (
    ENEMY_HILL,
    NONE,
    OPTIONS,
    OWN_HILL,
    Land,
    Walk,
    finish_walk,
    reach,
    start_walk,
)
from ghosthouse.ants.bots.champion.moves import STUCK, choose_moves
from ghosthouse.ants.bots.champion.scouting import scout
from ghosthouse.ants.bots.champion.stakes import add_posts, add_stands
from ghosthouse.ants.bots.champion.tracking import (
    add_enemy,
    close_ranks,
    infer_trade,
    match_moves,
    move_enemies,
)
from ghosthouse.ants.bots.champion.traits import describe_options, map_threats
from ghosthouse.ants.bots.champion.workspace import MOST_ANTS, Workspace
from ghosthouse.ants.rules.squares import square_at
from ghosthouse.ants.view import ME
from ghosthouse.jit import Array, heavy_entry_kernel, kernel, long_kernel, widened


@heavy_entry_kernel
def observe(workspaces: Array[Workspace], ants: NDArray[np.int64], dead: NDArray[np.int64]) -> None:
    """Take in the living and the dead ants, each as a row, a column and an owner."""
    work = workspaces[0]
    _clear(work)
    for index in range(len(dead)):
        square = square_at(dead[index, 0], dead[index, 1])
        if dead[index, 2] == ME:
            infer_trade(work, square)
        else:
            work.owner_at[square], work.is_dead_at[square] = dead[index, 2], True
    for index in range(len(ants)):
        square = square_at(ants[index, 0], ants[index, 1])
        work.owner_at[square], work.is_dead_at[square] = ants[index, 2], False
        if ants[index, 2] == ME:
            _add_ant(work, square)
    match_moves(work)
    learn(work)
    move_enemies(work)
    for index in range(len(ants)):
        square = square_at(ants[index, 0], ants[index, 1])
        if ants[index, 2] != ME and work.enemy_at[square] == NONE:
            add_enemy(work, square)
    close_ranks(work)
    _measure_distances(work)
    map_threats(work)
    for index in range(work.enemy_count):
        describe_options(work, index)


@heavy_entry_kernel
def decide(workspaces: Array[Workspace]) -> None:
    """Give each ant a job and a move. It is called at most once after each `observe`."""
    work = workspaces[0]
    for place in range(work.home_count):
        guard(work, widened(work.from_home.queue[place]))
    for place in range(work.target_count):
        raid(work, widened(work.from_targets.queue[place]))
    gather(work)
    scout(work)
    deploy(work)
    add_posts(work)
    draw_futures(work)
    for index in range(work.ant_count):
        weigh_steps(work, work.ants[index])
        add_stands(work, work.ants[index])
    choose_moves(work)


@kernel
def _clear(work: Workspace) -> None:
    battle = work.battle
    work.ant_count = battle.post_count = battle.stand_count = battle.worth = 0
    for row in range(work.land.torus.rows):
        for square in range(square_at(row, 0), square_at(row, 0) + work.land.torus.cols):
            work.ant_at[square] = work.enemy_at[square] = work.site_at[square] = NONE
            work.mover_to[square] = battle.post_at[square] = battle.stand_at[square] = NONE
            work.owner_at[square] = work.is_dead_at[square] = 0
            work.own_threat[square] = work.enemy_threat[square] = 0
            work.threatened_from[square] = NONE


@kernel
def _add_ant(work: Workspace, square: int) -> None:
    if work.ant_count == MOST_ANTS:
        work.mover_to[square] = STUCK
        return
    ant = work.ants[work.ant_count]
    ant.square, ant.job, ant.goal = square, IDLE, NONE
    ant.ways, ant.usefulness, ant.wild_squares = 0, 0.0, 0
    for way in range(OPTIONS):
        ant.pulls[way] = 0.0
    work.ant_at[square] = work.ant_count
    work.ant_count += 1


@kernel
def _measure_distances(work: Workspace) -> None:
    start_walk(work.from_ants)
    for index in range(work.ant_count):
        reach(work.from_ants, widened(work.ants[index].square), widened(0))
    finish_walk(work.land, work.from_ants)
    start_walk(work.from_enemies)
    for index in range(work.enemy_count):
        reach(work.from_enemies, widened(work.enemies[index].square), widened(0))
    finish_walk(work.land, work.from_enemies)
    work.home_count = _walk_from_hills(work.land, work.from_home, widened(OWN_HILL))
    work.target_count = _walk_from_hills(work.land, work.from_targets, widened(ENEMY_HILL))


@long_kernel
def _walk_from_hills(land: Land, walk: Walk, kind: int) -> int:
    """Walk from all hills of a kind, and count them. They are the first squares in the queue."""
    start_walk(walk)
    for row in range(land.torus.rows):
        for square in range(square_at(row, 0), square_at(row, 0) + land.torus.cols):
            if land.hill[square] == kind:
                reach(walk, square, widened(0))
    hills = widened(walk.tail)
    finish_walk(land, walk)
    return hills
