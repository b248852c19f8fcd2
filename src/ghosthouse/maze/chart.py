"""A graph as Python's users see it: tile by tile."""

from functools import cached_property

from ghosthouse.core.geometry import Direction, Tile
from ghosthouse.maze.graph import NOWHERE, Graph, tile_node
from ghosthouse.maze.grid import Grid


class Chart:
    """The tiles of one graph."""

    def __init__(self, grid: Grid, graph: Graph) -> None:
        self._grid = grid
        numbers = {
            tile: tile_node(graph, *tile) for tile in sorted(grid.exits, key=lambda t: t[::-1])
        }
        self.nodes = {tile: node for tile, node in numbers.items() if node != NOWHERE}

    @cached_property
    def neighbours(self) -> dict[Tile, dict[Direction, Tile]]:
        return {
            tile: {way: self._beyond(tile, way) for way in sorted(self._grid.exits[tile])}
            for tile in self.nodes
        }

    @cached_property
    def junctions(self) -> tuple[Tile, ...]:
        return tuple(tile for tile, ways in self.neighbours.items() if len(ways) > 2)

    def _beyond(self, tile: Tile, way: Direction) -> Tile:
        """A short tunnel has no nodes on the grid's off-screen tiles."""
        beyond = self._grid.exits[tile][way]
        return beyond if beyond in self.nodes else self._beyond(beyond, way)
