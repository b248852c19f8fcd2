"""A maze's characters, and the ways between its tiles."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ghosthouse.base.geometry import Direction, Tile

WALL, DOT, ENERGIZER, FLOOR, DOOR, HOUSE, PACMAN, GHOST = ALPHABET = "#.o -HPG"
OPEN = DOT + ENERGIZER + FLOOR + PACMAN + GHOST

MAX_SIDE_TILES = 64
MAX_GHOSTS = 4
OFF_SCREEN_TILES = 2
"""A tunnel runs on for this many tiles beyond each of its ends."""


@dataclass(frozen=True)
class TileGrid:
    """A maze's characters, in rows of equal length."""

    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def __contains__(self, tile: Tile) -> bool:
        return 0 <= tile.col < self.width and 0 <= tile.row < self.height

    def __getitem__(self, tile: Tile) -> str:
        return self.rows[tile.row][tile.col] if tile in self else WALL

    def find(self, characters: str) -> list[Tile]:
        """List the tiles that hold any of `characters`, in reading order."""
        return [
            Tile(col, row)
            for row, line in enumerate(self.rows)
            for col, character in enumerate(line)
            if character in characters
        ]

    def wrapped(self, tile: Tile) -> Tile:
        """Bring a tile that is past the middle of a tunnel round to the other side."""
        margin = OFF_SCREEN_TILES
        return Tile(
            (tile.col + margin) % (self.width + 2 * margin) - margin,
            (tile.row + margin) % (self.height + 2 * margin) - margin,
        )

    @cached_property
    def exits(self) -> dict[Tile, dict[Direction, Tile]]:
        """For each open tile, the off-screen ones of tunnels too: where each legal move leads."""
        exits: dict[Tile, dict[Direction, Tile]] = {tile: {} for tile in self.find(OPEN)}
        for tile, direction in list(self._passages()):
            neighbour = self.wrapped(tile.ahead(direction))
            exits.setdefault(tile, {})[direction] = neighbour
            exits.setdefault(neighbour, {})[direction.opposite] = tile
        return exits

    def distances_from(self, sources: Iterable[Tile]) -> dict[Tile, int]:
        """Count the steps from the nearest of `sources` to every tile that can be reached."""
        distances = dict.fromkeys(sources, 0)
        frontier = deque(distances)
        while frontier:
            tile = frontier.popleft()
            for neighbour in self.exits[tile].values():
                if neighbour not in distances:
                    distances[neighbour] = distances[tile] + 1
                    frontier.append(neighbour)
        return distances

    def _passages(self) -> Iterator[tuple[Tile, Direction]]:
        """Yield every step that can be made to the right or downwards."""
        for tile in self.find(OPEN):
            for direction, span in ((Direction.RIGHT, self.width), (Direction.DOWN, self.height)):
                ahead = tile.ahead(direction)
                if self[ahead] in OPEN:
                    yield tile, direction
                elif ahead not in self and self[tile.ahead(direction, 1 - span)] in OPEN:
                    for tiles in range(2 * OFF_SCREEN_TILES + 1):
                        yield self.wrapped(tile.ahead(direction, tiles)), direction
