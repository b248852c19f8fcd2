"""Hills: where ants are born, and the only source of points."""

from ghosthouse.ants.rules.board import Board
from ghosthouse.ants.rules.state import NOBODY, Colony, Hill, World, add_ant
from ghosthouse.ants.settings import MAX_HILLS
from ghosthouse.jit import kernel, widened
from ghosthouse.jit.rng import WORD_MASK, random_word

HILL_POINTS = 1
"""What each of its own hills is worth to a player, until it is razed or the player is dropped."""
RAZE_POINTS = 2

_NO_HILL = -1


@kernel
def raze_hills(world: World) -> None:
    """Raze each standing hill that has an enemy on it, and note when owners touch theirs."""
    for index in range(world.hill_count):
        hill = world.hills[index]
        visitor = world.owner_at[hill.square]
        if visitor == hill.owner:
            hill.last_touched = world.turn
        elif visitor != NOBODY and not hill.is_razed:
            hill.is_razed = True
            owner = world.colonies[hill.owner]
            owner.hills -= 1
            owner.score -= price_of_hill(owner)
            world.colonies[visitor].score += RAZE_POINTS
            world.dominant_turns = 0


@kernel
def price_of_hill(owner: Colony) -> int:
    """The points lost with a hill. A dropped player has lost them already."""
    return 0 if owner.is_dropped else HILL_POINTS


def drop_colony(colony: Colony) -> None:
    """Put a player out. Its ants stand still, but fight, gather and spawn as before."""
    colony.score -= colony.hills * price_of_hill(colony)
    colony.is_dropped = colony.was_just_dropped = True


@kernel
def spawn_ants(board: Board, world: World) -> None:
    """Turn one stored food into an ant on each free hill, while the hive lasts."""
    for player in range(board.players):
        colony = world.colonies[player]
        while colony.hive > 0:
            index = _next_to_spawn(board, world, player)
            if index == _NO_HILL:
                break
            colony.hive -= 1
            world.hills[index].last_touched = world.turn
            add_ant(world, widened(world.hills[index].square), player)


@kernel
def _next_to_spawn(board: Board, world: World, player: int) -> int:
    chosen, least = _NO_HILL, 0
    for index in range(world.hill_count):
        hill = world.hills[index]
        if hill.owner == player and not hill.is_razed and world.owner_at[hill.square] == NOBODY:
            lot = random_word(widened(board.stream), world.turn * MAX_HILLS + index)
            place = _place_in_line(hill, lot)
            if chosen == _NO_HILL or place < least:
                chosen, least = index, place
    return chosen


@kernel
def _place_in_line(hill: Hill, lot: int) -> int:
    """A hill's sort key for spawning: the longest untouched is first, and lots settle a tie."""
    return hill.last_touched * (WORD_MASK + 2) + (0 if hill.wins_ties else 1 + lot)
