"""A whole position as plain data: what is saved, loaded and checked before kernels see it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

import msgspec
import numpy as np

from ghosthouse.ants.maps.map import Map, water_in
from ghosthouse.ants.maps.torus import Mask
from ghosthouse.ants.settings import (
    DROPPED,
    MAX_HILLS,
    MAX_PLAYERS,
    MAX_TURNS,
    MIN_PLAYERS,
    Food,
    Settings,
    Status,
)
from ghosthouse.base.documents import Format
from ghosthouse.base.errors import GhosthouseError, quoted
from ghosthouse.base.files import MEGABYTE

MAX_AMOUNT = 1_000_000

Amount = Annotated[int, msgspec.Meta(ge=0, le=MAX_AMOUNT)]
Score = Annotated[int, msgspec.Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Turn = Annotated[int, msgspec.Meta(ge=0, le=MAX_TURNS)]
Players = Annotated[int, msgspec.Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)]
HillState = tuple[int, int, int, Literal[0, 1], Annotated[int, msgspec.Meta(ge=-1, le=MAX_TURNS)]]
"""A row, a column, an owner, 1 if it is razed, and the turn when its owner last touched it."""


class FoodDeck(msgspec.Struct, forbid_unknown_fields=True):
    """How far the dealing of food has come. Files keep it under the key `dealer`."""

    budget: Amount = 0
    shuffles: Amount = 0
    dealt: Amount = 0
    owed: list[tuple[int, int, Annotated[int, msgspec.Meta(ge=1, le=MAX_AMOUNT)]]] = []


class Seat(msgspec.Struct, forbid_unknown_fields=True):
    """The hidden state of one player, which a game needs in order to resume exactly."""

    met: list[int] = []
    """The other players, in the order in which it saw them."""
    seen: bytes = b""
    """A bit for each square that it had seen before this turn."""
    last_turn: Turn = 0
    dropped_as: Status | None = None
    was_just_dropped: bool = False


class Position(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """A whole game as plain data. A list with an item for each player may be left empty."""

    map: list[str]
    players: Players
    turn: Turn = 0
    ants: list[tuple[int, int, int]] = []
    food: list[tuple[int, int]] = []
    hills: Annotated[list[HillState], msgspec.Meta(max_length=MAX_HILLS)] = []
    dead: list[tuple[int, int, int]] = []
    hive: list[Amount] = []
    score: list[Score] = []
    dropped: list[int] = []
    dominant: int | Literal["food"] | None = None
    dominant_turns: Amount = 0
    over: bool = False
    settings: Settings = msgspec.field(default_factory=lambda: Settings(food=Food.NONE))
    dealer: FoodDeck = msgspec.field(default_factory=FoodDeck)
    seats: list[Seat] = []


POSITION = Format("ants-position", 1, Position, 20 * MEGABYTE, "a position of Ants")


def checked_map(position: Position) -> Map:
    """Check a position, and return its map. An error's text is a clause for the caller to wrap."""
    water = water_in(position.map)
    check_on_land("food", [*position.food, *position.dealer.owed], water)
    for name in ("ants", "hills", "dead"):
        things = getattr(position, name)
        check_on_land(name, things, water)
        check_players(name, [thing[2] for thing in things], position.players)
    _check_apart("ants and food", [*position.ants, *position.food])
    _check_apart("hills and food", [*position.hills, *position.food])
    _check_apart("hills and owed food", [*position.hills, *position.dealer.owed])
    if len(position.dead) > water.size:
        raise GhosthouseError("it has more dead than squares")
    _check_lists_of_players(position, water)
    hills = sorted((row, col, owner) for row, col, owner, _, _ in position.hills)
    return Map(position.players, water, hills, sorted(position.ants), sorted(position.food))


def check_on_land(name: str, things: Iterable[Sequence[int]], water: Mask) -> None:
    """Raise unless each thing, which starts with its row and column, is on land."""
    rows, cols = (range(side) for side in water.shape)
    for row, col, *_ in things:
        if row not in rows or col not in cols or water[row, col]:
            square = f"row {quoted(row)}, column {quoted(col)}"
            raise GhosthouseError(f"its {name} include {square}, which is not land")


def check_players(name: str, numbers: Iterable[int], players: int) -> None:
    for number in numbers:
        if not 0 <= number < players:
            raise GhosthouseError(
                f"its {name} name player {quoted(number)}, but it has {players} players"
            )


def _check_apart(name: str, things: Iterable[Sequence[int]]) -> None:
    taken = set()
    for row, col, *_ in things:
        if (row, col) in taken:
            raise GhosthouseError(f"two of its {name} share row {row}, column {col}")
        taken.add((row, col))


def _check_lists_of_players(position: Position, water: Mask) -> None:
    for name in ("hive", "score", "seats"):
        if len(getattr(position, name)) not in (0, position.players):
            raise GhosthouseError(f'its "{name}" does not have one item for each player')
    check_players("dropped players", position.dropped, position.players)
    if isinstance(position.dominant, int):
        check_players("dominant players", [position.dominant], position.players)
    for player, seat in enumerate(position.seats):
        check_players("seats", seat.met, position.players)
        if (
            len({player, *seat.met}) != 1 + len(seat.met)
            or len(seat.seen) not in (0, len(np.packbits(water)))
            or seat.dropped_as not in (None, *DROPPED)
        ):
            raise GhosthouseError(f"the seat of player {player} does not fit the rest")
