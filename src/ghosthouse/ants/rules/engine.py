"""The bridge between Python and the kernels' records: loading, reading and saving a game."""

from collections import Counter
from functools import cached_property
from typing import Literal

import msgspec
import numpy as np

from ghosthouse.ants.maps.map import Map
from ghosthouse.ants.maps.supply import first_food, supply_for
from ghosthouse.ants.maps.torus import Coords, Mask, Shape, as_tuples
from ghosthouse.ants.rules.board import Board, new_board
from ghosthouse.ants.rules.ending import PLAYING, check_ending, ending_of
from ghosthouse.ants.rules.food import owe_food
from ghosthouse.ants.rules.hills import HILL_POINTS
from ghosthouse.ants.rules.position import FoodDeck, Position, Seat, checked_map
from ghosthouse.ants.rules.sight import meet
from ghosthouse.ants.rules.squares import as_coords, from_words, square_at, to_words
from ghosthouse.ants.rules.state import FOOD, NO_ORDER, NOBODY, World, add_ant, add_food
from ghosthouse.ants.rules.turn import prepare_world
from ghosthouse.ants.settings import Setup, Status
from ghosthouse.base.errors import GhosthouseError
from ghosthouse.jit import RecordArray, new_records, view

_DOMINANT_CODES: dict[int | str | None, int] = {None: NOBODY, "food": FOOD}


class Engine:
    """One game's records, and typed ways to read them. `Game` is its public face."""

    def __init__(self, position: Position, is_new: bool) -> None:
        self.settings, self.map = position.settings, checked_map(position)
        self.supply = supply_for(self.map, self.settings)
        if is_new:
            position = msgspec.structs.replace(position, dealer=self._first_deck())
        if position.dealer.dealt > len(self.supply.sets):
            raise GhosthouseError("more food has been dealt than its deck holds")
        self.map.water.flags.writeable = False
        self.boards = new_board(self.map.water, position.players, self.settings, self.supply)
        self.use_records(_new_world(position, self.map))
        self.dropped_as = {
            player: (position.seats and position.seats[player].dropped_as) or Status.CRASHED
            for player in position.dropped
        }
        prepare_world(self.boards, self.worlds, is_new)
        if position.over:
            self.check_ending()

    def use_records(self, worlds: RecordArray) -> None:
        self.worlds, self.world = worlds, view(World, worlds)
        self.colonies = [self.world.colonies[player] for player in range(self.map.players)]

    def copy(self) -> "Engine":
        twin = object.__new__(Engine)
        vars(twin).update(vars(self), dropped_as=dict(self.dropped_as))
        twin.use_records(self.worlds.view(np.uint8).copy().view(self.worlds.dtype))
        return twin

    def check_ending(self) -> None:
        """End the game now if it is over, as it may be before its first turn."""
        check_ending(view(Board, self.boards), self.world)

    def takes_orders(self) -> bool:
        """Whether orders count in the coming turn. None do if a drop has just decided the game."""
        if self.world.ending != PLAYING:
            return False
        if self.dropped_as and any(self.per_player("was_just_dropped")):
            return ending_of(view(Board, self.boards), self.world) == PLAYING
        return True

    @cached_property
    def setup(self) -> Setup:
        told = {"rows": self.map.shape[0], "cols": self.map.shape[1]}
        return Setup(*(told.get(name) or getattr(self.settings, name) for name in Setup._fields))

    def per_player(self, field: str) -> list[int]:
        """One `Colony` field, such as "score", for every player."""
        return [getattr(colony, field) for colony in self.colonies]

    def records(self, field: str) -> RecordArray:
        """The items in use of one of the world's lists, such as "ants" or "food"."""
        return self.worlds[field][0, : getattr(self.world, f"{field.removesuffix('s')}_count")]

    def coords(self, field: Literal["hills", "ants", "food", "dead"]) -> Coords:
        """Where the things of one kind are, sorted. Razed hills are left out."""
        things = self.records(field)
        if field == "hills":
            things = things[~things["is_razed"]]
        fields = (things,) if field == "food" else (things["square"], things["owner"])
        return as_coords(*fields)

    def mask(self, field: Literal["sight", "seen_before"], player: int) -> Mask:
        return from_words(self.worlds["colonies"][field][0, player], self.map.shape)

    def met_by(self, player: int) -> list[int]:
        """The players that this one has seen, in the order in which it numbers them."""
        numbers = self.worlds["colonies"]["numbers"][0, player].tolist()
        return [numbers.index(number) for number in range(max(numbers) + 1)]

    def position(self) -> Position:
        world, hills = self.world, self.records("hills")
        hill_fields = (hills[name] for name in ("square", "owner", "is_razed", "last_touched"))
        queue = self.worlds["queue"][0, : world.queue_length]
        owed = as_coords(queue, self.worlds["owed_at"][0, queue]).tolist()
        names = {code: name for name, code in _DOMINANT_CODES.items()}
        return Position(
            map=Map(self.map.players, self.map.water, [], [], []).rows(),
            players=self.map.players,
            turn=world.turn,
            ants=as_tuples(self.coords("ants")),
            food=as_tuples(self.coords("food")),
            hills=as_tuples(as_coords(*hill_fields)),
            dead=as_tuples(self.coords("dead")),
            hive=self.per_player("hive"),
            score=self.per_player("score"),
            dropped=sorted(self.dropped_as),
            dominant=names.get(world.dominant, world.dominant),  # type: ignore[arg-type]
            dominant_turns=world.dominant_turns,
            over=world.ending != PLAYING,
            settings=self.settings,
            dealer=FoodDeck(world.budget, world.shuffles, world.dealt, owed),
            seats=[self._seat(player) for player in range(self.map.players)],
        )

    def _seat(self, player: int) -> Seat:
        colony, dropped_as = self.colonies[player], self.dropped_as.get(player)
        met, seen = self.met_by(player)[1:], np.packbits(self.mask("seen_before", player)).tobytes()
        return Seat(met, seen, colony.last_turn, dropped_as, colony.was_just_dropped)

    def _first_deck(self) -> FoodDeck:
        in_sight, more = first_food(self.map, self.settings, self.supply)
        owed = [(row, col, amount) for (row, col), amount in Counter(in_sight).items()]
        return FoodDeck(budget=more * self.supply.turn, owed=owed)


def _new_world(position: Position, ants_map: Map) -> RecordArray:
    """Build the `World` record of a checked position. Sight is not worked out yet."""
    worlds = new_records(World)
    worlds["owner_at"], worlds["order_at"] = NOBODY, NO_ORDER
    worlds["colonies"]["numbers"] = NOBODY
    world = view(World, worlds)
    world.turn, world.dominant_turns = position.turn, position.dominant_turns
    dominant = position.dominant
    world.dominant = dominant if isinstance(dominant, int) else _DOMINANT_CODES[dominant]
    _put_things(world, position)
    _put_deck(world, position.dealer)
    for player in range(position.players):
        _put_colony(worlds, position, player, ants_map.shape)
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


def _put_deck(world: World, dealer: FoodDeck) -> None:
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
