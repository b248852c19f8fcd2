"""What a bot draws on the maze, for the overlay to show."""

import math
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from numbers import Real

from ghosthouse.base.errors import GhosthouseError, one_of, quoted, whole_number
from ghosthouse.base.geometry import Tile

COLOURS = ("white", "yellow", "green", "red", "pink", "cyan", "orange", "blue", "grey")
MAX_TILES = 20_000
MAX_COORDINATE = 10**6


class Marks:
    """A bot's marks are wiped each time that it is asked. Any past 20,000 tiles are dropped."""

    def __init__(self) -> None:
        self._tiles: list[tuple[Tile, str]] = []
        self._paths: list[tuple[list[Tile], str]] = []
        self._heat: dict[Tile, float] = {}
        self._aims: dict[str, Tile] = {}
        """By ghost: the target that a personality last chose."""
        self._room = MAX_TILES
        self._sketcher: Callable[[], None] | None = None
        """A built-in bot's marks are worked out only if someone looks."""

    def tile(self, tile: tuple[int, int], colour: str = "white") -> None:
        """Ring a tile."""
        colour = one_of("colour", colour, COLOURS)
        self._tiles += [(checked, colour) for checked in self._admit([tile])]

    def path(self, tiles: Iterable[tuple[int, int]] | None, colour: str = "white") -> None:
        """Join some tiles with a line."""
        colour = one_of("colour", colour, COLOURS)
        if checked := self._admit(() if tiles is None else tiles):
            self._paths.append((checked, colour))

    def heat(self, values: Mapping[tuple[int, int], float]) -> None:
        """Shade tiles, from red for the lowest value to green for the highest."""
        for tile, value in zip(self._admit(values), values.values(), strict=False):
            if not isinstance(value, Real):
                raise GhosthouseError(f"{quoted(value)} is not a number. Give one for each tile.")
            if math.isfinite(value):
                self._heat[tile] = float(value)

    def _develop(self) -> None:
        sketcher, self._sketcher = self._sketcher, None
        if sketcher:
            self._wipe()
            sketcher()

    def _wipe(self) -> None:
        if self._room < MAX_TILES:
            self._tiles, self._paths, self._heat, self._room = [], [], {}, MAX_TILES

    def _admit(self, tiles: Iterable[tuple[int, int]]) -> list[Tile]:
        admitted = list(map(checked_tile, islice(tiles, self._room)))
        self._room -= len(admitted)
        return admitted


def checked_tile(tile: tuple[int, int]) -> Tile:
    """A tile that a user gave, on the maze or off it."""
    try:
        return Tile(*(whole_number("", part, -MAX_COORDINATE, MAX_COORDINATE) for part in tile))
    except (TypeError, ValueError):
        raise GhosthouseError(
            f"{quoted(tile)} is not a tile. Give two whole numbers, (col, row)."
        ) from None
