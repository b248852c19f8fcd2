"""Carrying a position into the kernels' record, and reading things out of it."""

import numpy as np

from ghosthouse.ants.maps.map import Map
from ghosthouse.ants.maps.torus import Coords, Mask, Shape
from ghosthouse.ants.rules.food import owe_food
from ghosthouse.ants.rules.hills import HILL_POINTS
from ghosthouse.ants.rules.position import FoodDeck, Position, Seat
from ghosthouse.ants.rules.sight import meet
from ghosthouse.ants.rules.squares import as_coords, from_words, square_at, to_words
from ghosthouse.ants.rules.state import FOOD, NO_ORDER, NOBODY, World, add_ant, add_food
from ghosthouse.ants.settings import Status
from ghosthouse.jit import RecordArray, new_records, view

_DOMINANT_CODES: dict[int | str | None, int] = {None: NOBODY, "food": FOOD}


def new_world(position: Position, layout: Map) -> RecordArray:
    """The record of a checked position, before anyone has looked around."""
    worlds = new_records(World)
    worlds["owner_at"], worlds["order_at"] = NOBODY, NO_ORDER
    worlds["colonies"]["numbers"] = NOBODY
    world = view(World, worlds)
    world.turn, world.dominant_turns = position.turn, position.dominant_turns
    dominant = position.dominant
    world.dominant = dominant if isinstance(dominant, int) else _DOMINANT_CODES[dominant]
    _put_things(world, position)
    _put_dealer(world, position.dealer)
    for player in range(position.players):
        _put_colony(worlds, position, player, layout.shape)
    return worlds


def _put_things(world: World, position: Position) -> None:
    for row, col, owner in position.ants:
        add_ant(world, square_at(row, col), owner)
    for row, col in position.food:
        add_food(world, square_at(row, col))
    world.hill_count, world.dead_count = len(position.hills), len(position.dead)
    for index, (row, col, owner, is_razed, last_touched) in enumerate(sorted(position.hills)):
        hill = world.hills[index]
        hill.square, hill.owner = square_at(row, col), owner
        hill.is_razed, hill.last_touched = bool(is_razed), last_touched
        world.colonies[owner].hills += not is_razed
    for index, (row, col, owner) in enumerate(position.dead):
        world.dead[index].square, world.dead[index].owner = square_at(row, col), owner


def _put_dealer(world: World, dealer: FoodDeck) -> None:
    world.budget, world.shuffles, world.dealt = dealer.budget, dealer.shuffles, dealer.dealt
    for row, col, amount in dealer.owed:
        owe_food(world, square_at(row, col))
        world.owed_at[square_at(row, col)] = amount


def _put_colony(worlds: RecordArray, position: Position, player: int, shape: Shape) -> None:
    colony = view(World, worlds).colonies[player]
    seat = position.seats[player] if position.seats else Seat(last_turn=position.turn)
    colony.is_dropped, colony.last_turn = player in position.dropped, seat.last_turn
    colony.was_just_dropped = colony.is_dropped and seat.was_just_dropped
    colony.hive = position.hive[player] if position.hive else 0
    colony.score = position.score[player] if position.score else HILL_POINTS * colony.hills
    for other in (player, *seat.met):
        meet(colony, other)
    if seat.seen:
        bits = np.unpackbits(np.frombuffer(seat.seen, np.uint8), count=shape[0] * shape[1])
        words = to_words(bits.view(bool).reshape(shape))
        worlds["colonies"]["seen_before"][0, player, : len(words)] = words


def dominant_in(world: World) -> int | str | None:
    """The player that dominates, "food", or None."""
    names = {code: name for name, code in _DOMINANT_CODES.items()}
    return names.get(world.dominant, world.dominant)


def dealer_in(worlds: RecordArray) -> FoodDeck:
    world = view(World, worlds)
    queue = worlds["queue"][0, : world.queue_length]
    owed = as_coords(queue, worlds["owed_at"][0, queue]).tolist()
    return FoodDeck(world.budget, world.shuffles, world.dealt, owed)


def seat_in(worlds: RecordArray, player: int, shape: Shape, dropped_as: Status | None) -> Seat:
    colony = view(World, worlds).colonies[player]
    seen = np.packbits(grid_in(worlds, "seen_before", player, shape)).tobytes()
    met = met_by(worlds, player)[1:]
    return Seat(met, seen, colony.last_turn, dropped_as, colony.was_just_dropped)


def met_by(worlds: RecordArray, player: int) -> list[int]:
    """The players that this one has numbered, in its own order."""
    numbers = worlds["colonies"]["numbers"][0, player].tolist()
    return [numbers.index(number) for number in range(max(numbers) + 1)]


def grid_in(worlds: RecordArray, field: str, player: int, shape: Shape) -> Mask:
    """A colony's `sight` or `seen_before`."""
    return from_words(worlds["colonies"][field][0, player], shape)


def owned_table(things: RecordArray) -> Coords:
    """Ants or hills, sorted."""
    return as_coords(things["square"], things["owner"])
