"""Splitting a maze file, ours or Berkeley's `.lay`, into its heading and its grid."""

import difflib
import re
from dataclasses import dataclass, field

from ghosthouse.base.documents import NewerVersionError
from ghosthouse.base.errors import GhosthouseError, quoted
from ghosthouse.base.geometry import Tile
from ghosthouse.maze.text.grid import (
    ALPHABET,
    ENERGIZER,
    FLOOR,
    GHOST,
    MAX_GHOSTS,
    MAX_SIDE_TILES,
    OPEN,
    PACMAN,
    WALL,
    TileGrid,
)

VERSION = 1
MAX_CHARACTERS = 100_000
KEYS = ("version", "name", "hue", "no-up", "slow")

_LAY_WALL = "%"

_LAY_TO_OURS = str.maketrans("%1234", WALL + 4 * GHOST)
_ANY_CASE = str.maketrans("Ohpg", "oHPG")
_SPAN = r"([0-9]{1,3})(?:-([0-9]{1,3}))?"
_TILES = re.compile(rf"{_SPAN},{_SPAN}")


@dataclass
class MazeText:
    """A maze's text, taken apart. It remembers where each part stood, for the sake of errors."""

    source: str
    values: dict[str, tuple[int, str]] = field(default_factory=dict)
    """The line number and the value of each key in the heading."""
    first_line: int = 1
    indent: int = 0

    def read(self, text: str) -> TileGrid:
        """Note the heading of `text`, and return its grid."""
        if len(text) > MAX_CHARACTERS:
            raise self.error(None, f"over {MAX_CHARACTERS:,} characters. Is this a maze?")
        lines = [line.rstrip() for line in text.removeprefix("\ufeff").rstrip().splitlines()]
        for self.first_line, line in enumerate(lines, start=1):
            if line and (line.lstrip().startswith(_LAY_WALL) or not self._read_heading(line)):
                return self._read_grid(lines[self.first_line - 1 :])
        raise self.error(None, "there is no grid. Draw one with # for walls and P for Pac-Man.")

    def value(self, key: str) -> str:
        """Look up the value of a key, which is empty if it is not given."""
        return self.values.get(key, (0, ""))[1]

    def hue(self) -> int | None:
        """Read the walls' colour, in degrees."""
        line, value = self.values.get("hue", (0, ""))
        if value and not (re.fullmatch(r"[0-9]{1,3}", value) and int(value) <= 360):
            raise self.error(line, f"{quoted(value)} is no hue. Write a number from 0 to 360.")
        return int(value) if value else None

    def tiles(self, key: str, grid: TileGrid) -> frozenset[Tile]:
        """Read the tiles that a key lists, as in `slow: 0-4,14 23,14`."""
        line, value = self.values.get(key, (0, ""))
        tiles: set[Tile] = set()
        for word in set(re.sub(r"\s*,\s*", ",", value).replace(";", " ").split()):
            if not (match := _TILES.fullmatch(word)):
                raise self.error(line, f"{quoted(word)} is not a tile. Write col,row, as in 12,11.")
            col, last_col, row, last_row = match.groups()
            for tile in (Tile(c, r) for c in _span(col, last_col) for r in _span(row, last_row)):
                if grid[tile] not in OPEN:
                    raise self.error(line, f"{tile.col},{tile.row} is not floor. Count from 0,0.")
                tiles.add(tile)
        return frozenset(tiles)

    def error(self, place: Tile | int | None, message: str) -> GhosthouseError:
        """Make an error at a tile, on a line, or in the maze as a whole."""
        if isinstance(place, Tile):
            where = f", line {self.first_line + place.row}, column {self.indent + place.col + 1}"
        else:
            where = f", line {place}" if place else ""
        return GhosthouseError(f"{self.source}{where}: {message}")

    def _read_heading(self, line: str) -> bool:
        key, colon, value = (part.strip() for part in line.partition(":"))
        if not colon or WALL in key:
            is_title = WALL not in line and bool(set(line.translate(_ANY_CASE)) - set(ALPHABET))
            if self.values or not is_title:
                return False
            key, value = "name", line.strip()
        key = key.lower()
        if key not in KEYS:
            nearest = " or ".join(difflib.get_close_matches(key, KEYS, n=1) or KEYS)
            raise self.error(self.first_line, f"unknown key {quoted(key)}. Try {nearest}.")
        if key in self.values and key != "name":
            raise self.error(self.first_line, f"{key} is given twice. Keep one line for it.")
        if key == "version":
            self._check_version(value)
        self.values[key] = (self.first_line, value)
        return True

    def _check_version(self, value: str) -> None:
        if not re.fullmatch(r"[1-9][0-9]{0,5}", value):
            raise self.error(self.first_line, f"{quoted(value)} is no version. Write {VERSION}.")
        if int(value) > VERSION:
            raise NewerVersionError(
                f"{self.source} comes from a newer Ghosthouse: it is a version {value} maze, and "
                f"this release reads up to version {VERSION}. Upgrade to open it."
            )

    def _read_grid(self, lines: list[str]) -> TileGrid:
        self.indent = min(len(line) - len(line.lstrip(" ")) for line in lines if line)
        rows = _lay_rows(lines) if _is_lay(lines) else [line[self.indent :] for line in lines]
        rows = [row.translate(_ANY_CASE) for row in rows]
        width = max(map(len, rows))
        if max(width, len(rows)) > MAX_SIDE_TILES:
            limit = f"The limit is {MAX_SIDE_TILES} x {MAX_SIDE_TILES}."
            raise self.error(None, f"the grid is {width} x {len(rows)} tiles. {limit}")
        for row, line in enumerate(rows):
            for col, character in enumerate(line):
                if character not in ALPHABET:
                    cause = f"unknown character {quoted(character)}. Use # . o - H P G or a space."
                    raise self.error(Tile(col, row), cause)
        grid = TileGrid(tuple(row.ljust(width) for row in rows))
        return _without_unplayable(grid) if _is_lay(lines) else grid


def _span(first: str, last: str | None) -> range:
    low, high = sorted((int(first), int(last or first)))
    return range(low, high + 1)


def _is_lay(lines: list[str]) -> bool:
    """Whether some lines, from the grid's first on, are in Berkeley's format."""
    return lines[0].lstrip().startswith(_LAY_WALL) and not any(WALL in line for line in lines)


def _lay_rows(lines: list[str]) -> list[str]:
    """Convert to our characters. Like Berkeley, strip lines and take the width from the first."""
    rows = [line.strip().translate(_LAY_TO_OURS) for line in lines]
    return [row[: len(rows[0])].ljust(len(rows[0]), WALL) for row in rows]


def _without_unplayable(grid: TileGrid) -> TileGrid:
    """Drop what Berkeley's game ignores and ours would refuse.

    That is an energizer out of reach, a ghost that is walled in, and any ghost after the fourth.
    """
    reachable = grid.distances_from(grid.find(PACMAN))
    ghosts = [tile for tile in grid.find(GHOST) if grid.exits[tile]][:MAX_GHOSTS]

    def mark(tile: Tile) -> str:
        is_idle = tile not in {GHOST: ghosts, ENERGIZER: reachable}.get(grid[tile], [tile])
        return FLOOR if is_idle else grid[tile]

    cols, rows = range(grid.width), range(grid.height)
    return TileGrid(tuple("".join(mark(Tile(col, row)) for col in cols) for row in rows))
