"""`Game`: the public face of a game of Ants."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

import msgspec
import numpy as np

from ghosthouse.ants.maps.map import Map, Owned, read_map
from ghosthouse.ants.maps.torus import Coords, Mask, Square, as_tuples
from ghosthouse.ants.rules.ending import CUTOFFS, PLAYING
from ghosthouse.ants.rules.engine import Engine
from ghosthouse.ants.rules.hills import drop_colony
from ghosthouse.ants.rules.orders import BLOCKED, REASONS, take_orders
from ghosthouse.ants.rules.position import POSITION, Position
from ghosthouse.ants.rules.state import is_alive
from ghosthouse.ants.rules.turn import play_turn
from ghosthouse.ants.settings import DROPPED, Food, Settings, Status
from ghosthouse.ants.view import Answer, Sighting, View, order_lines
from ghosthouse.base.errors import (
    GhosthouseError,
    one_of,
    quoted,
    unknown_name,
    whole_number,
    yes_or_no,
)
from ghosthouse.base.files import file_path
from ghosthouse.base.wording import complaint


class Rejection(NamedTuple):
    """An order line that was skipped, trimmed and in lower case, and the reason."""

    line: str
    reason: str


class Game:
    """A game of Ants with no fog: the referee's view. Start one with `from_map`."""

    def __init__(self, position: Position, *, is_new: bool = False) -> None:
        if not isinstance(position, Position):
            raise GhosthouseError("Start a game with Game.from_map(text) or Game.load(path).")
        self._engine = Engine(position, yes_or_no("is_new", is_new))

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
        except msgspec.ValidationError as error:
            raise GhosthouseError(f"The position is wrong: {complaint(error)}.") from None
        except (IndexError, UnicodeError):  # What msgspec makes of an array, and of broken text.
            raise GhosthouseError(
                "The position is wrong: it may hold only dicts, lists, numbers and Unicode text."
            ) from None
        except GhosthouseError as error:
            raise GhosthouseError(f"The position is wrong: {str(error).rstrip('.')}.") from None

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Game":
        """Carry on from a file that `save` wrote."""
        position = POSITION.load(file := file_path("path", path))
        try:
            return cls(position)
        except GhosthouseError as error:
            raise POSITION.damaged(file, str(error)) from None

    def position(self) -> dict[str, Any]:
        """The whole game as lists, numbers and text. The food to come is part of it."""
        text = msgspec.json.encode(self._engine.position())
        return msgspec.json.decode(text, type=dict[str, Any])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `position()` to a file."""
        POSITION.save(file_path("path", path), self._engine.position())

    def copy(self) -> "Game":
        """A game that goes on exactly as this one would."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _engine=self._engine.copy())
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
        rejections = give_orders(self, orders)
        if self._engine.world.ending == PLAYING:
            play_turn(self._engine.boards, self._engine.worlds)
        return rejections

    def drop(self, player: int, status: str = "crashed") -> None:
        """Put a player out for good, from the next `step` on, as if its bot had failed."""
        colony = self._engine.colonies[whole_number("player", player, 0, self.players - 1)]
        reason = Status(one_of("status", status, DROPPED))
        if not (colony.is_dropped or self.over):
            drop_colony(colony)
            self._engine.dropped_as[int(player)] = reason

    def view(self, player: int) -> View:
        """What a player can see, with the players numbered as it knows them."""
        engine, seat = self._engine, whole_number("player", player, 0, self.players - 1)
        numbers = np.array(engine.colonies[seat].numbers, np.int64)
        sight, seen_before = engine.mask("sight", player), engine.mask("seen_before", player)

        def shown(things: Coords, is_known: Mask | bool = False) -> Coords:
            things = things[sight[things[:, 0], things[:, 1]] | is_known]
            things[:, 2:] = numbers[things[:, 2:]]
            return things

        water, dead = np.argwhere(self.water & sight & ~seen_before), engine.coords("dead")
        hills, ants, food = engine.coords("hills"), engine.coords("ants"), engine.coords("food")
        known_dead = shown(dead, dead[:, -1] == player)
        sighting = Sighting(water, shown(hills), shown(ants), shown(food), known_dead)
        return View(engine.setup, self.turn + 1, sighting, self.water & (sight | seen_before))

    @property
    def players(self) -> int:
        """How many play."""
        return self._engine.map.players

    @property
    def water(self) -> Mask:
        """Indexed by (row, col): true for water. Its shape is the board's."""
        return self._engine.map.water

    @property
    def turn(self) -> int:
        """How many turns have been played."""
        return self._engine.world.turn

    @property
    def ants(self) -> list[Owned]:
        """The row, column and owner of each live ant, sorted."""
        return as_tuples(self._engine.coords("ants"))

    @property
    def dead(self) -> list[Owned]:
        """The ants that died in the last turn, where they fell."""
        return as_tuples(self._engine.coords("dead"))

    @property
    def hills(self) -> list[Owned]:
        """The hills that are standing."""
        return as_tuples(self._engine.coords("hills"))

    @property
    def food(self) -> list[Square]:
        """The row and column of each piece of food, sorted."""
        return as_tuples(self._engine.coords("food"))

    @property
    def hives(self) -> list[int]:
        """Each player's store of food."""
        return [colony.hive for colony in self._engine.colonies]

    @property
    def scores(self) -> list[int]:
        """Each player's score, with a lone survivor's bonus once the game is over."""
        return [colony.score + colony.bonus for colony in self._engine.colonies]

    @property
    def alive(self) -> list[bool]:
        """For each player, whether it has an ant and has not been dropped."""
        return [is_alive(colony) for colony in self._engine.colonies]

    @property
    def status(self) -> list[str]:
        """For each player: survived, eliminated, timeout, crashed or invalid."""
        statuses = (Status.SURVIVED if lives else Status.ELIMINATED for lives in self.alive)
        return [self._engine.dropped_as.get(seat, own).value for seat, own in enumerate(statuses)]

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._engine.world.ending != PLAYING

    @property
    def cutoff(self) -> str | None:
        """Why the game ended, in the contest's words."""
        return CUTOFFS[self._engine.world.ending]

    def __str__(self) -> str:
        return str(Map(self.players, self.water, self.hills, self.ants, self.food))

    def __repr__(self) -> str:
        return f"<ants.Game turn {self.turn}, scores {self.scores}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._engine.position() == engine_of(other).position()

    __hash__ = None  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_position, (self.position(),)

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, _: object) -> "Game":
        return self.copy()


def engine_of(game: Game) -> Engine:
    """Get at the inside of a game. This is for the package's own code, and is not public."""
    return game._engine  # noqa: SLF001


def give_orders(game: Game, orders: Sequence[Answer]) -> list[list[Rejection]]:
    """Take each player's orders for the coming turn. A later drop does not undo them."""
    texts = [_text_of(answer) for answer in orders]  # A mistake here must change nothing.
    if not engine_of(game).takes_orders():
        return [[] for _ in texts]
    return [_take(game, player, text) for player, text in enumerate(texts)]


def _take(game: Game, player: int, text: str) -> list[Rejection]:
    engine = engine_of(game)
    if not text or (colony := engine.colonies[player]).is_dropped:
        return []
    raw = np.frombuffer(f"{text}\n".encode(errors="replace"), np.uint8)
    verdicts = np.zeros(len(raw), np.int8)
    if not take_orders(engine.boards, engine.worlds, player, raw, verdicts):
        return []
    lines, rejected = text.split("\n"), np.flatnonzero(verdicts)
    if engine.settings.strict and is_alive(colony) and (verdicts[rejected] != BLOCKED).any():
        game.drop(player, Status.INVALID)
    return [Rejection(lines[at].strip().lower(), REASONS[verdicts[at]]) for at in rejected]


def settings_from(*, food: object = True, **given: Any) -> Settings:
    """Check settings as users write them, and build `Settings`."""
    for name in given:
        if name not in Settings.__struct_fields__:
            raise unknown_name("setting", name, list(Settings.__struct_fields__))
    if isinstance(food, bool):
        food = Food.SYMMETRIC if food else Food.NONE
    return Settings(food=Food(one_of("kind of food", food, Food)), **given)


def start_game(ants_map: Map, settings: Settings, scenario: bool = False) -> Game:
    """Start a game on a map that has been read."""
    scenario = yes_or_no("scenario", scenario)
    for player in range(0 if scenario else ants_map.players):
        if not ants_map.hills_of(player):
            raise GhosthouseError(
                f"Player {player} has no hill. Draw a {player} on the map, or play a scenario."
            )
    position = Position(
        map=ants_map.rows(),
        players=ants_map.players,
        ants=ants_map.ants if scenario else ants_map.hills,
        food=ants_map.food if scenario else [],
        hills=[(*hill, 0, 0) for hill in ants_map.hills],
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
