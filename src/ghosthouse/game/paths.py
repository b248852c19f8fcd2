"""What a game can say of its maze: legal moves, junctions, distances and paths."""

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import groupby
from typing import TypeVar

import numpy as np

from ghosthouse.base.errors import GhosthouseError, quoted
from ghosthouse.base.geometry import NO_MOVE, Direction, Tile
from ghosthouse.game import queries
from ghosthouse.game.actors import Actor, PacMan
from ghosthouse.game.moves import DIRECTIONS_BY_MASK, MOVES_BY_CODE, Move, move_code
from ghosthouse.maze.graph.graph import FAR_STEPS, NOWHERE, TILE_STEPS, Graph
from ghosthouse.maze.graph.maze_graphs import MazeGraphs
from ghosthouse.maze.graph.steering import AWAY, TOWARDS

Place = Actor | tuple[int, int]
SomePlace = TypeVar("SomePlace", bound=Place)


class Paths(ABC):
    """A place is a tile or an actor. A wall, or a ghost in the house, is a place with no paths."""

    __slots__ = ()

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """Every open tile, in reading order."""
        return tuple(self._atlas.tile_indexes[self._board].nodes)

    @property
    def junctions(self) -> tuple[Tile, ...]:
        """The tiles with three ways out or more, in reading order."""
        return self._atlas.tile_indexes[self._board].junctions

    def neighbours(self, place: Place) -> dict[Direction, Tile]:
        """The tile that each move from a place leads to, through tunnels too."""
        if not isinstance(place, Actor):
            return dict(self._atlas.tile_indexes[self._board].neighbours.get(_checked(place), {}))
        if (node := self._node_of(place)) == NOWHERE:
            return {}
        ways = DIRECTIONS_BY_MASK[self._graph.nodes[node].exits]
        return {way: self._tile_ahead(node, way) for way in ways}

    @property
    def legal_moves(self) -> tuple[Direction, ...]:
        """The ways that are open to Pac-Man now."""
        return DIRECTIONS_BY_MASK[self._graph.nodes[self.pacman._node].exits]

    def distance(self, start: Place, goal: Place, *, facing: Move = None) -> float:
        """The length in tiles of the shortest path, or `math.inf` if there is none.

        With `facing`, the path sets out as a ghost that faces that way would, never turning back.
        """
        steps = self._steps(self._node_of(start), move_code(facing), self._node_of(goal))
        return math.inf if steps == FAR_STEPS else steps / TILE_STEPS

    def path(self, start: Place, goal: Place, *, facing: Move = None) -> list[Tile] | None:
        """The tiles that a shortest path enters, or None if there is none. See `distance`."""
        first, heading, last = self._node_of(start), move_code(facing), self._node_of(goal)
        if (steps := self._steps(first, heading, last)) == FAR_STEPS:
            return None
        nodes = np.full(1 + steps, first, np.intp)
        queries.walk(self._atlas.measured, self._board, nodes, heading, last)
        return [tile for tile, _ in groupby(map(self._tile_at, nodes.tolist()))][1:]

    def nearest(self, places: Iterable[SomePlace], start: Place | None = None) -> SomePlace | None:
        """Whichever has the shortest path from `start` or from Pac-Man. The first wins a tie."""
        return self._extreme(places, start, TOWARDS)

    def farthest(self, places: Iterable[SomePlace], start: Place | None = None) -> SomePlace | None:
        """The opposite of `nearest`. Both give None if no place can be reached."""
        return self._extreme(places, start, AWAY)

    def direction_to(self, goal: Place | None) -> Direction | None:
        """Pac-Man's move on a shortest path to a place, or None if there is none."""
        node = self.pacman._node
        return self._steer(node, self._graph.nodes[node].exits, goal, TOWARDS)

    def direction_from(self, threat: Place | None) -> Direction | None:
        """Pac-Man's move that leads farthest from a place, or None if it can't reach him."""
        node = self.pacman._node
        return self._steer(node, self._graph.nodes[node].exits, threat, AWAY)

    @property
    @abstractmethod
    def pacman(self) -> PacMan:
        """The player."""

    @property
    @abstractmethod
    def _atlas(self) -> MazeGraphs: ...

    @property
    @abstractmethod
    def _board(self) -> int:
        """Which of the game's mazes is in play."""

    @property
    def _graph(self) -> Graph:
        return self._atlas.views[self._board]

    def _tile_at(self, number: int) -> Tile:
        node = self._graph.nodes[number]
        return Tile(node.col, node.row)

    def _tile_ahead(self, node: int, way: int) -> Tile:
        """The next tile whose centre is reached that way, or where the way ends."""
        while (ahead := self._graph.nodes[node].neighbours[way]) != NOWHERE:
            node = ahead
            if self._node_of(self._tile_at(node)) == node:
                break
        return self._tile_at(node)

    def _node_of(self, place: Place) -> int:
        """NOWHERE, for a place with no paths."""
        if isinstance(place, Actor):
            if place._game._graph is not self._graph:
                return self._node_of(place.tile)
            return NOWHERE if (node := place._node) == self._graph.lair else node
        return self._atlas.tile_indexes[self._board].nodes.get(_checked(place), NOWHERE)

    def _steps(self, start: int, heading: int, goal: int) -> int:
        if NOWHERE in (start, goal):
            return FAR_STEPS
        return queries.distance(self._atlas.measured, self._board, start, heading, goal)

    def _steer(self, node: int, ways: int, place: Place | None, sense: int) -> Direction | None:
        goal = NOWHERE if place is None else self._node_of(place)
        if self._steps(node, NO_MOVE, goal) == FAR_STEPS:
            return None
        graphs = self._atlas.measured
        return MOVES_BY_CODE[queries.steer(graphs, self._board, node, ways, goal, sense)]

    def _extreme(
        self, places: Iterable[SomePlace], start: Place | None, sense: int
    ) -> SomePlace | None:
        first = self._node_of(self.pacman if start is None else start)
        best, least = None, FAR_STEPS
        for place in places:
            steps = self._steps(first, NO_MOVE, self._node_of(place))
            if steps < FAR_STEPS and sense * steps < least:
                best, least = place, sense * steps
        return best


def _checked(tile: tuple[int, int]) -> Tile:
    if type(tile) is Tile:
        return tile
    try:
        return Tile(*map(operator.index, tile))
    except TypeError:
        raise GhosthouseError(
            f"{quoted(tile)} is not a place. Use a tile, as (col, row), or an actor."
        ) from None
