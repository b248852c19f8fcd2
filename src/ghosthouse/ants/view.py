"""What a bot is shown, and what it answers with. Nothing here needs compiled code."""

import random
from collections.abc import Callable, Iterable
from functools import cached_property
from numbers import Integral
from typing import NamedTuple

from ghosthouse.ants.maps import torus
from ghosthouse.ants.maps.map import Map, Owned
from ghosthouse.ants.maps.torus import STEPS, Coords, Mask, Square, as_tuples
from ghosthouse.ants.settings import MAX_PLAYERS, Setup
from ghosthouse.base.errors import GhosthouseError, each_of, quoted

ME = 0
"""Every bot is player 0 to itself."""
_FOG = "?"
_NOT_A_SQUARE = (TypeError, LookupError, ValueError)
"""What working with a bad square raises. Catching these costs a good one nothing."""


class Order(NamedTuple):
    """Move the ant on this square one step "n", "e", "s" or "w"."""

    row: int
    col: int
    direction: str

    def __str__(self) -> str:
        return f"o {self.row} {self.col} {self.direction}"


class Sighting(NamedTuple):
    """What a player sees in one turn, in the protocol's order. Water is listed only once."""

    water: Coords
    hills: Coords
    ants: Coords
    food: Coords
    dead: Coords


class View:
    """All that one player knows at the start of a turn. A square is a tuple (row, col)."""

    def __init__(self, setup: Setup, turn: int, sighting: Sighting, water: Mask) -> None:
        self._setup, self._sighting = setup, sighting
        self.turn = turn
        """The turn that orders are wanted for, from 1."""
        self.water = water
        """Indexed by square: true for all the water that has been seen so far."""
        self.rows, self.cols, self.turns = setup.rows, setup.cols, setup.turns
        self.view_radius2, self.attack_radius2 = setup.view_radius2, setup.attack_radius2
        self.gather_radius2, self.turn_ms = setup.gather_radius2, setup.turn_ms

    @cached_property
    def my_ants(self) -> list[Square]:
        """Where the player's own ants are, row by row."""
        return as_tuples(_mine(self._sighting.ants))

    @cached_property
    def my_hills(self) -> list[Square]:
        """The player's own standing hills, if they are in sight."""
        return as_tuples(_mine(self._sighting.hills))

    @cached_property
    def enemy_ants(self) -> dict[Square, int]:
        """The owner of each enemy in sight. Enemies are numbered from 1 as they are met."""
        return _theirs(self._sighting.ants)

    @cached_property
    def enemy_hills(self) -> dict[Square, int]:
        """The owner of each standing enemy hill in sight."""
        return _theirs(self._sighting.hills)

    @cached_property
    def food(self) -> list[Square]:
        """The food in sight."""
        return as_tuples(self._sighting.food)

    @cached_property
    def dead(self) -> list[Owned]:
        """The row, column and owner of last turn's dead: those in sight, and all one's own."""
        return as_tuples(self._sighting.dead)

    @cached_property
    def visible(self) -> Mask:
        """Indexed by square: true for what is in sight now."""
        return torus.covered(_mine(self._sighting.ants), self.view_radius2, self._setup.shape)

    @cached_property
    def rng(self) -> random.Random:
        """Random numbers for this turn, which repeat when the game's seed does."""
        return random.Random(f"{self._setup.player_seed} {self.turn} {self.my_ants[:1]}")

    def ahead(self, square: Square, direction: str) -> Square:
        """The square one step that way."""
        if not (isinstance(direction, str) and direction in STEPS):
            raise GhosthouseError(f'{quoted(direction)} is not "n", "e", "s" or "w".')
        rows, cols = STEPS[direction]
        try:
            return (square[0] + rows) % self.rows, (square[1] + cols) % self.cols
        except _NOT_A_SQUARE:
            raise _not_squares(square) from None

    def distance(self, start: Square, end: Square) -> int:
        """The steps from one square to another if there were no water."""
        try:
            return sum(torus.gaps(start, end, self._setup.shape))
        except _NOT_A_SQUARE:
            raise _not_squares(start, end) from None

    def distance2(self, start: Square, end: Square) -> int:
        """The squared straight distance, to compare with a radius."""
        try:
            return torus.distance2(start, end, self._setup.shape)
        except _NOT_A_SQUARE:
            raise _not_squares(start, end) from None

    def towards(self, start: Square, end: Square) -> list[str]:
        """The directions that shorten `distance`, whatever is in the way."""
        apart = self.distance(start, end)
        return [way for way in STEPS if self.distance(self.ahead(start, way), end) < apart]

    def is_free(self, square: Square) -> bool:
        """Whether a square has no water, food or ant, as far as the player can tell."""
        try:
            row, col = square[0] % self.rows, square[1] % self.cols
            return not self.water[row, col] and (row, col) not in self._occupied
        except _NOT_A_SQUARE:
            raise _not_squares(square) from None

    @cached_property
    def _occupied(self) -> set[Square]:
        return {*self.my_ants, *self.enemy_ants, *self.food}

    def __str__(self) -> str:
        hills, ants = as_tuples(self._sighting.hills), as_tuples(self._sighting.ants)
        picture = Map(MAX_PLAYERS, self.water, hills, ants, self.food).rows()
        return "\n".join(
            "".join(mark if is_known else _FOG for mark, is_known in zip(row, known, strict=True))
            for row, known in zip(picture, self.visible | self.water, strict=True)
        )


def setup_of(view: View) -> Setup:
    """Get a view's setup. Like `sighting_of`, this is for the package's own code."""
    return view._setup  # noqa: SLF001


def sighting_of(view: View) -> Sighting:
    return view._sighting  # noqa: SLF001


Answer = Iterable[Order | tuple[int, int, str] | str] | str | None
Bot = Callable[[View], Answer]
"""A bot: a function from what its player can see to orders."""


def order_lines(answer: Answer) -> list[str]:
    """A Python bot's answer as the lines of the protocol."""
    if answer is None:
        return []
    if isinstance(answer, str):
        return [answer]
    if isinstance(answer, tuple) and answer and isinstance(answer[0], Integral):
        return [_line(answer)]
    return [each if isinstance(each, str) else _line(each) for each in each_of("Orders", answer)]


def _line(order: object) -> str:
    try:
        if isinstance(order, tuple | list):
            return str(Order(*order))
    except (TypeError, ValueError):  # It has not three parts, or a number too long to write.
        pass
    raise GhosthouseError(
        f'{quoted(order)} is not an order. Use Order(row, col, "n") or the line "o row col n".'
    )


def _not_squares(*given: object) -> GhosthouseError:
    shown = " and ".join(map(quoted, given))
    return GhosthouseError(f"A square is two whole numbers, (row, col). Check {shown}.")


def _mine(things: Coords) -> Coords:
    return things[things[:, -1] == ME, :-1]


def _theirs(things: Coords) -> dict[Square, int]:
    return {(row, col): owner for row, col, owner in things.tolist() if owner != ME}
