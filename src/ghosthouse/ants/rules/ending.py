"""When a game ends, and the count of turns for which one side has dominated it."""

from ghosthouse.ants.rules.board import Board
from ghosthouse.ants.rules.hills import HILL_POINTS, RAZE_POINTS, price_of_hill
from ghosthouse.ants.rules.state import FOOD, NOBODY, Colony, World, is_alive
from ghosthouse.jit import kernel, long_kernel

PLAYING, EXTERMINATION, LONE_SURVIVOR, FOOD_NOT_GATHERED = range(4)
HILLS_NOT_RAZED, RANK_STABILIZED, TURN_LIMIT = range(4, 7)
CUTOFFS = {
    PLAYING: None,
    EXTERMINATION: "extermination",
    LONE_SURVIVOR: "lone survivor",
    FOOD_NOT_GATHERED: "food not being gathered",
    HILLS_NOT_RAZED: "ants not razing hills",
    RANK_STABILIZED: "rank stabilized",
    TURN_LIMIT: "turn limit reached",
}

DOMINANT_PERCENT = 85
DOMINANT_TURNS = 150


@kernel
def is_hill_under_attack(world: World) -> bool:
    """Whether an ant has just died on a standing hill that is not the dominant player's."""
    for index in range(world.hill_count):
        hill = world.hills[index]
        if not hill.is_razed and hill.owner != world.dominant:
            for corpse in range(world.dead_count):
                if world.dead[corpse].square == hill.square:
                    return True
    return False


@kernel
def count_dominance(board: Board, world: World, is_stalled: bool) -> None:
    dominant = _dominant(board, world)
    if dominant == NOBODY:
        world.dominant_turns = 0
    elif dominant != world.dominant:
        world.dominant_turns = 1
    elif not is_stalled:
        world.dominant_turns += 1
    world.dominant = dominant


@kernel
def _dominant(board: Board, world: World) -> int:
    total = world.food_count
    for player in range(board.players):
        total += _size(world.colonies[player])
    if 100 * world.food_count >= DOMINANT_PERCENT * total:
        return FOOD
    for player in range(board.players):
        if 100 * _size(world.colonies[player]) >= DOMINANT_PERCENT * total:
            return player
    return NOBODY


@kernel
def _size(colony: Colony) -> int:
    """A colony's size for dominance. As in the contest, the hive counts once per standing hill."""
    return colony.ants + colony.hive * colony.hills


@long_kernel
def ending_of(board: Board, world: World) -> int:
    """The first reason to stop, or PLAYING."""
    if board.has_early_endings:
        alive = 0
        for player in range(board.players):
            alive += is_alive(world.colonies[player])
        if alive <= 1:
            return LONE_SURVIVOR if alive else EXTERMINATION
        if world.dominant_turns >= DOMINANT_TURNS:
            return FOOD_NOT_GATHERED if world.dominant == FOOD else HILLS_NOT_RAZED
        if not _can_ranks_change(board, world):
            return RANK_STABILIZED
    return TURN_LIMIT if world.turn >= board.turns else PLAYING


@kernel
def _can_ranks_change(board: Board, world: World) -> bool:
    standing = 0
    for player in range(board.players):
        standing += world.colonies[player].hills
    for player in range(board.players):
        colony = world.colonies[player]
        if is_alive(colony) and colony.hills > 0:
            best = colony.score + RAZE_POINTS * (standing - colony.hills)
            for other in range(board.players):
                if other != player and _can_gain_on(world.colonies[other], colony.score, best):
                    return True
    return False


@kernel
def _can_gain_on(rival: Colony, score: int, best: int) -> bool:
    worst = rival.score - HILL_POINTS * rival.hills
    return (score < rival.score and best >= worst) or (score == rival.score and best > worst)


@kernel
def check_ending(board: Board, world: World) -> None:
    """End the game if it is over. A lone survivor scores for every hill still standing."""
    world.ending = ending_of(board, world)
    for player in range(board.players):
        colony = world.colonies[player]
        colony.was_just_dropped = False
        if world.ending == LONE_SURVIVOR and is_alive(colony):
            for other in range(board.players):
                if other != player:
                    loser = world.colonies[other]
                    colony.bonus += RAZE_POINTS * loser.hills
                    loser.bonus -= price_of_hill(loser) * loser.hills
