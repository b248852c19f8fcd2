"""The graphs of the mazes that a game is played on."""

import threading
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ghosthouse.base.geometry import Direction, Tile
from ghosthouse.jit import RecordArray, new_records, view
from ghosthouse.maze.graph.build import Spot, fill_graph, spots_of
from ghosthouse.maze.graph.graph import NOWHERE, Graph, tile_node
from ghosthouse.maze.graph.routes import measure_routes
from ghosthouse.maze.maze import Maze, info_of
from ghosthouse.maze.text.grid import TileGrid


class TileIndex:
    """The tiles of one graph."""

    def __init__(self, grid: TileGrid, graph: Graph) -> None:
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


class MazeGraphs:
    """Games share an atlas. Its distances are measured when they are first needed."""

    def __init__(
        self,
        mazes: Sequence[Maze],
        has_long_tunnels: bool,
        adjust: Callable[[Maze, set[Spot]], set[Spot]] = lambda maze, spots: spots,
    ) -> None:
        self.mazes = tuple(mazes)
        self.infos = tuple(map(info_of, mazes))
        self.graphs = new_records(Graph, len(mazes))
        for index, info in enumerate(self.infos):
            spots = adjust(mazes[index], spots_of(info, has_long_tunnels))
            fill_graph(self.graphs, index, info, spots, has_long_tunnels)
        self.views = tuple(view(Graph, self.graphs, index) for index in range(len(mazes)))
        self.routes: NDArray[np.int16] = np.zeros(0, np.int16)
        self._measuring = threading.Lock()

    @cached_property
    def tile_indexes(self) -> list[TileIndex]:
        return [
            TileIndex(info.grid, graph) for info, graph in zip(self.infos, self.views, strict=True)
        ]

    @property
    def measured(self) -> RecordArray:
        """The graphs, fit for asking distances of."""
        if not self.routes.size:
            with self._measuring:
                if not self.routes.size:
                    self.routes = measure_routes(self.graphs)
        return self.graphs
