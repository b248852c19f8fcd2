"""What a bot draws on the maze, for the overlay to show."""

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from numbers import Real

from ghosthouse.base.errors import GhosthouseError, each_of, one_of, quoted, whole_number
from ghosthouse.base.geometry import Tile

COLOURS = ("white", "yellow", "green", "red", "pink", "cyan", "orange", "blue", "grey")
MAX_TILES = 20_000
MAX_COORDINATE = 10**6


@dataclass
class Drawing:
    """What a `Marks` holds."""

    tiles: list[tuple[Tile, str]] = field(default_factory=list)
    paths: list[tuple[list[Tile], str]] = field(default_factory=list)
    heat: dict[Tile, float] = field(default_factory=dict)
    room: int = MAX_TILES
    aims: dict[str, Tile] = field(default_factory=dict)
    """By ghost: the target that a personality last chose."""
    pending: Callable[[], None] | None = None
    """Draws a built-in bot's marks, which are worked out only if someone looks."""

    def finish(self) -> None:
        """Draw whatever is pending."""
        draw, self.pending = self.pending, None
        if draw:
            self.wipe()
            draw()

    def wipe(self) -> None:
        if self.room < MAX_TILES:
            self.tiles, self.paths, self.heat, self.room = [], [], {}, MAX_TILES


class Marks:
    """What a bot draws on. It is wiped each time that the bot is asked, and holds 20,000 tiles."""

    def __init__(self) -> None:
        self._drawing = Drawing()

    def tile(self, tile: tuple[int, int], colour: str = "white") -> None:
        """Ring a tile."""
        colour = one_of("colour", colour, COLOURS)
        self._drawing.tiles += [(checked, colour) for checked in self._admit([tile])]

    def path(self, tiles: Iterable[tuple[int, int]] | None, colour: str = "white") -> None:
        """Join some tiles with a line."""
        colour = one_of("colour", colour, COLOURS)
        if checked := self._admit(() if tiles is None else tiles):
            self._drawing.paths.append((checked, colour))

    def heat(self, values: Mapping[tuple[int, int], float]) -> None:
        """Shade tiles, from red for the lowest value to green for the highest."""
        if not isinstance(values, Mapping):
            raise GhosthouseError(f"heat takes a dict from tiles to numbers, not {quoted(values)}.")
        for tile, value in zip(self._admit(values), values.values(), strict=False):
            if not isinstance(value, Real):
                raise GhosthouseError(f"{quoted(value)} is not a number. Give one for each tile.")
            with suppress(OverflowError):  # Too great a number is as good as infinite.
                if math.isfinite(value):
                    self._drawing.heat[tile] = float(value)

    def _admit(self, tiles: Iterable[tuple[int, int]]) -> list[Tile]:
        admitted = list(map(checked_tile, islice(each_of("Tiles", tiles), self._drawing.room)))
        self._drawing.room -= len(admitted)
        return admitted


def drawing_of(marks: Marks) -> Drawing:
    """Get at what has been drawn. This is for the package's own code, and is not public."""
    return marks._drawing


def checked_tile(tile: tuple[int, int]) -> Tile:
    """Check a tile that a user gave, on the maze or off it."""
    try:
        return Tile(*(whole_number("", part, -MAX_COORDINATE, MAX_COORDINATE) for part in tile))
    except (TypeError, ValueError):
        raise GhosthouseError(
            f"{quoted(tile)} is not a tile. Give two whole numbers, (col, row)."
        ) from None
