"""A game of Ants, as Python sees it."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec
import numpy as np

from ghosthouse.ants.maps.map import Map, Owned, read_map
from ghosthouse.ants.maps.supply import Supply, first_food, supply_for
from ghosthouse.ants.maps.torus import Coords, Mask, Square
from ghosthouse.ants.rules import worlds
from ghosthouse.ants.rules.board import Board, new_board
from ghosthouse.ants.rules.ending import CUTOFFS, PLAYING, check_ending
from ghosthouse.ants.rules.hills import drop_colony
from ghosthouse.ants.rules.orders import BLOCKED, REASONS, take_orders
from ghosthouse.ants.rules.position import POSITION, FoodDeck, Position, checked_map
from ghosthouse.ants.rules.squares import as_coords
from ghosthouse.ants.rules.state import Colony, World, is_alive
from ghosthouse.ants.rules.turn import play_turn, prepare_world
from ghosthouse.ants.settings import DROPPED, Food, Settings, Setup, Status
from ghosthouse.ants.view import Answer, Sighting, View, order_lines
from ghosthouse.base.errors import GhosthouseError, one_of, quoted, unknown_name, whole_number
from ghosthouse.jit import RecordArray, view


class Rejection(NamedTuple):
    """An order line that was skipped, trimmed and in lower case, and the reason."""

    line: str
    reason: str


class Game:
    """A game of Ants with no fog: the referee's view. Start one with `from_map`."""

    def __init__(self, position: Position, *, is_new: bool = False) -> None:
        if not isinstance(position, Position):
            raise GhosthouseError("Start a game with Game.from_map(text) or Game.load(path).")
        self._settings, self._map = position.settings, checked_map(position)
        self._supply = supply_for(self._map, self._settings)
        if is_new:
            position = msgspec.structs.replace(position, dealer=self._first_deal(self._supply))
        if position.dealer.dealt > len(self._supply.sets):
            raise GhosthouseError("more food has been dealt than its deck holds")
        self._map.water.flags.writeable = False
        self._boards = new_board(self._map.water, position.players, self._settings, self._supply)
        self._adopt(worlds.new_world(position, self._map))
        self._dropped_as = {
            player: (position.seats and position.seats[player].dropped_as) or Status.CRASHED
            for player in position.dropped
        }
        prepare_world(self._boards, self._worlds, is_new)
        if position.over:
            self._check_ending()

    @classmethod
    def from_map(
        cls,
        text: str,
        seed: int = 0,
        scenario: bool = False,
        food: bool | Literal["symmetric", "random", "none"] = True,
        **settings: Any,
    ) -> "Game":
        """Start a game on the text of a map file.

        A scenario has the map's own ants and food. Otherwise each hill starts with one ant.
        """
        return start_game(read_map(text), settings_from(seed=seed, food=food, **settings), scenario)

    @classmethod
    def from_position(cls, position: Mapping[str, Any]) -> "Game":
        """Carry on from what `position()` returned, or from one that was written by hand."""
        try:
            return cls(msgspec.convert(position, Position))
        except (msgspec.ValidationError, GhosthouseError) as error:
            raise GhosthouseError(f"The position is wrong: {str(error).rstrip('.')}.") from None

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Game":
        """Carry on from a file that `save` wrote."""
        position = POSITION.load(Path(path))
        try:
            return cls(position)
        except GhosthouseError as error:
            raise POSITION.damaged(Path(path), str(error)) from None

    def position(self) -> dict[str, Any]:
        """The whole game as lists, numbers and text. The food to come is part of it."""
        return msgspec.json.decode(msgspec.json.encode(self._position()), type=dict[str, Any])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `position()` to a file."""
        POSITION.save(Path(path), self._position())

    def copy(self) -> "Game":
        """A game that goes on exactly as this one would."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _dropped_as=dict(self._dropped_as))
        twin._adopt(self._worlds.view(np.uint8).copy().view(self._worlds.dtype))
        return twin

    def step(self, orders: Sequence[Answer]) -> list[list[Rejection]]:
        """Play a turn with each player's orders, and return the lines that were rejected.

        Orders are lines such as "o 3 4 n", or `Order`s. Once the game is over this does nothing.
        """
        if not isinstance(orders, list | tuple) or len(orders) != self.players:
            raise GhosthouseError(
                f"step takes a list of orders for each of the {self.players} players, "
                f"not {quoted(orders)}."
            )
        texts = [_text_of(answer) for answer in orders]  # A mistake here must change nothing.
        if self._world.ending != PLAYING:
            return [[] for _ in texts]
        rejections = [self._take(player, text) for player, text in enumerate(texts)]
        play_turn(self._boards, self._worlds)
        return rejections

    def drop(self, player: int, status: str = "crashed") -> None:
        """Put a player out for good, from the next `step` on, as if its bot had failed."""
        colony, reason = self._colony(player), Status(one_of("status", status, DROPPED))
        if not (colony.is_dropped or self.over):
            drop_colony(colony)
            self._dropped_as[int(player)] = reason

    def view(self, player: int) -> View:
        """What a player can see, with the players numbered as it knows them."""
        numbers = np.array(self._colony(player).numbers, np.int64)
        sight, seen_before = (
            worlds.grid_in(self._worlds, field, player, self._map.shape)
            for field in ("sight", "seen_before")
        )

        def shown(things: Coords, is_known: Mask | bool = False) -> Coords:
            things = things[sight[things[:, 0], things[:, 1]] | is_known]
            things[:, 2:] = numbers[things[:, 2:]]
            return things

        dead = self._dead()
        sighting = Sighting(
            water=np.argwhere(self.water & sight & ~seen_before),
            hills=shown(self._hills()),
            ants=shown(self._ants()),
            food=shown(self._food()),
            dead=shown(dead, dead[:, -1] == player),
        )
        return View(self._setup, self.turn + 1, sighting, self.water & (sight | seen_before))

    @property
    def players(self) -> int:
        """How many play."""
        return self._map.players

    @property
    def water(self) -> Mask:
        """Indexed by (row, col): true for water. Its shape is the board's."""
        return self._map.water

    @property
    def turn(self) -> int:
        """How many turns have been played."""
        return self._world.turn

    @property
    def ants(self) -> list[Owned]:
        """The row, column and owner of each live ant, sorted."""
        return _tuples(self._ants())

    @property
    def dead(self) -> list[Owned]:
        """The ants that died in the last turn, where they fell."""
        return _tuples(self._dead())

    @property
    def hills(self) -> list[Owned]:
        """The hills that are standing."""
        return _tuples(self._hills())

    @property
    def food(self) -> list[Square]:
        """The row and column of each piece of food, sorted."""
        return _tuples(self._food())

    @property
    def hives(self) -> list[int]:
        """Each player's store of food."""
        return [colony.hive for colony in self._colonies]

    @property
    def scores(self) -> list[int]:
        """Each player's score, with a lone survivor's bonus once the game is over."""
        return [colony.score + colony.bonus for colony in self._colonies]

    @property
    def alive(self) -> list[bool]:
        """For each player, whether it has an ant and has not been dropped."""
        return [is_alive(colony) for colony in self._colonies]

    @property
    def status(self) -> list[str]:
        """For each player: survived, eliminated, timeout, crashed or invalid."""
        return [
            self._dropped_as.get(player, Status.SURVIVED if lives else Status.ELIMINATED).value
            for player, lives in enumerate(self.alive)
        ]

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._world.ending != PLAYING

    @property
    def cutoff(self) -> str | None:
        """Why the game ended, in the contest's words."""
        return CUTOFFS[self._world.ending]

    def __str__(self) -> str:
        return str(Map(self.players, self.water, self.hills, self.ants, self.food))

    def __repr__(self) -> str:
        return f"<ants.Game turn {self.turn}, scores {self.scores}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._position() == other._position()

    __hash__ = None  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_position, (self.position(),)

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, _: object) -> "Game":
        return self.copy()

    def _adopt(self, records: RecordArray) -> None:
        self._worlds, self._world = records, view(World, records)
        self._colonies = [self._world.colonies[player] for player in range(self.players)]

    def _first_deal(self, supply: Supply) -> FoodDeck:
        in_sight, more = first_food(self._map, self._settings, supply)
        owed = [(row, col, amount) for (row, col), amount in Counter(in_sight).items()]
        return FoodDeck(budget=more * supply.turn, owed=owed)

    def _take(self, player: int, text: str) -> list[Rejection]:
        if not text or self._colonies[player].is_dropped:
            return []
        raw = np.frombuffer(f"{text}\n".encode(errors="replace"), np.uint8)
        verdicts = np.zeros(len(raw), np.int8)
        if not take_orders(self._boards, self._worlds, player, raw, verdicts):
            return []
        lines, rejected = text.split("\n"), np.flatnonzero(verdicts)
        if self._settings.strict and (verdicts[rejected] != BLOCKED).any():
            self.drop(player, Status.INVALID)
        return [Rejection(lines[at].strip().lower(), REASONS[verdicts[at]]) for at in rejected]

    def _check_ending(self) -> None:
        """End the game now if it is over, as it may be before its first turn."""
        check_ending(view(Board, self._boards), self._world)

    def _colony(self, player: int) -> Colony:
        return self._colonies[whole_number("player", player, 0, self.players - 1)]

    @property
    def _setup(self) -> Setup:
        told = {"rows": self._map.shape[0], "cols": self._map.shape[1]}
        return Setup(*(told.get(name) or getattr(self._settings, name) for name in Setup._fields))

    @property
    def _last_turns(self) -> list[int]:
        return [colony.last_turn for colony in self._colonies]

    def _records(self, field: str) -> RecordArray:
        """The part that is in use of one of the world's lists."""
        return self._worlds[field][0, : getattr(self._world, f"{field.removesuffix('s')}_count")]

    def _ants(self) -> Coords:
        return worlds.owned_table(self._records("ants"))

    def _dead(self) -> Coords:
        return worlds.owned_table(self._records("dead"))

    def _food(self) -> Coords:
        return as_coords(self._records("food"))

    def _hills(self) -> Coords:
        hills = self._records("hills")
        return worlds.owned_table(hills[~hills["is_razed"]])

    def _position(self) -> Position:
        hills = self._records("hills")
        facts = (hills[name] for name in ("square", "owner", "is_razed", "last_touched"))
        return Position(
            map=Map(self.players, self.water, [], [], []).rows(),
            players=self.players,
            turn=self.turn,
            ants=self.ants,
            food=self.food,
            hills=_tuples(as_coords(*facts)),
            dead=self.dead,
            hive=self.hives,
            score=[colony.score for colony in self._colonies],
            dropped=sorted(self._dropped_as),
            dominant=worlds.dominant_in(self._world),  # type: ignore[arg-type]
            dominant_turns=self._world.dominant_turns,
            over=self.over,
            settings=self._settings,
            dealer=worlds.dealer_in(self._worlds),
            seats=[
                worlds.seat_in(self._worlds, player, self._map.shape, self._dropped_as.get(player))
                for player in range(self.players)
            ],
        )


def settings_from(*, food: object = True, **given: Any) -> Settings:
    """Settings as users write them."""
    for name in given:
        if name not in Settings.__struct_fields__:
            raise unknown_name("setting", name, list(Settings.__struct_fields__))
    if isinstance(food, bool):
        food = Food.SYMMETRIC if food else Food.NONE
    return Settings(food=Food(one_of("kind of food", food, Food)), **given)


def start_game(layout: Map, settings: Settings, scenario: bool = False) -> Game:
    """A new game on a map that has been read."""
    for player in range(0 if scenario else layout.players):
        if not layout.hills_of(player):
            raise GhosthouseError(
                f"Player {player} has no hill. Draw a {player} on the map, or play a scenario."
            )
    position = Position(
        map=layout.rows(),
        players=layout.players,
        ants=layout.ants if scenario else layout.hills,
        food=layout.food if scenario else [],
        hills=[(*hill, 0, 0) for hill in layout.hills],
        settings=settings,
    )
    return Game(position, is_new=True)


def _text_of(answer: Any) -> str:
    if type(answer) is list and answer and type(answer[0]) is str:
        try:
            return "\n".join(answer)  # Lines need no looking at, and most orders are lines.
        except TypeError:
            pass
    return "\n".join(order_lines(answer))


def _tuples(things: Coords) -> list[Any]:
    return [tuple(thing) for thing in things.tolist()]
