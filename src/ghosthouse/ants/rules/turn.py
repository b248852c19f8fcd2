"""A turn, and the start of a game."""

from ghosthouse.ants.rules.battle import resolve_battles
from ghosthouse.ants.rules.board import Board
from ghosthouse.ants.rules.ending import check_ending, count_dominance, is_hill_under_attack
from ghosthouse.ants.rules.food import deal_food, gather_food, place_food, shuffle_deck
from ghosthouse.ants.rules.hills import raze_hills, spawn_ants
from ghosthouse.ants.rules.orders import move_ants
from ghosthouse.ants.rules.sight import look_around
from ghosthouse.ants.rules.state import World, is_alive
from ghosthouse.jit import Array, entry_kernel, kernel


@entry_kernel
def play_turn(boards: Array[Board], worlds: Array[World]) -> None:
    """Play out the orders that have been taken."""
    board, world = boards[0], worlds[0]
    _begin_turn(board, world)
    move_ants(board, world)
    resolve_battles(board, world)
    is_stalled = is_hill_under_attack(world)
    raze_hills(world)
    spawn_ants(board, world)
    gather_food(board, world)
    world.budget += board.food_rate * board.players
    deal_food(board, world)
    place_food(world)
    look_around(board, world)
    count_dominance(board, world, is_stalled)
    check_ending(board, world)


@entry_kernel
def prepare_world(boards: Array[Board], worlds: Array[World], is_new: bool) -> None:
    """Work out the deck and sight for a loaded position. A new game also gets its first food."""
    board, world = boards[0], worlds[0]
    shuffle_deck(board, world)
    if is_new:
        deal_food(board, world)
        place_food(world)
        world.budget = 0
    look_around(board, world)


@kernel
def _begin_turn(board: Board, world: World) -> None:
    world.turn += 1
    world.dead_count = world.meal_count = 0
    for player in range(board.players):
        colony = world.colonies[player]
        if is_alive(colony) or colony.was_just_dropped:
            colony.last_turn = world.turn
