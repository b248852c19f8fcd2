"""What a game can say of its maze: legal moves, junctions, distances and paths."""

import math
from collections.abc import Iterable
from typing import TypeVar

from ghosthouse.base.errors import each_of
from ghosthouse.base.geometry import NO_MOVE, Direction, Tile
from ghosthouse.game.actors import Actor, PacMan, Place, checked_place, node_of, steer
from ghosthouse.game.moves import DIRECTIONS_BY_MASK, Move, move_code
from ghosthouse.maze.graph.graph import FAR_STEPS, NOWHERE, TILE_STEPS
from ghosthouse.maze.graph.steering import AWAY, TOWARDS
from ghosthouse.rules.common.engine import PACMAN, Engine

SomePlace = TypeVar("SomePlace", bound=Place)


class Paths:
    """The part of `Game` that finds paths.

    A place is a tile or an actor. A wall, or a ghost in the house, is a place with no paths.
    """

    __slots__ = ("_engine",)
    _engine: Engine

    @property
    def pacman(self) -> PacMan:
        """The player."""
        return PacMan(self._engine, PACMAN)

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """Every open tile, in reading order."""
        return tuple(self._engine.pathfinder.nodes)

    @property
    def junctions(self) -> tuple[Tile, ...]:
        """The tiles with three ways out or more, in reading order."""
        return self._engine.pathfinder.junctions

    def neighbours(self, place: Place) -> dict[Direction, Tile]:
        """The tile that each move from a place leads to, through tunnels too."""
        pathfinder = self._engine.pathfinder
        if not isinstance(place, Actor):
            return dict(pathfinder.neighbours.get(checked_place(place), {}))
        if (node := node_of(place, pathfinder)) == NOWHERE:
            return {}
        ways = DIRECTIONS_BY_MASK[pathfinder.graph.nodes[node].exits]
        return {way: pathfinder.tile_ahead(node, way) for way in ways}

    @property
    def legal_moves(self) -> tuple[Direction, ...]:
        """The ways that are open to Pac-Man now."""
        node = self._engine.node_of(PACMAN)
        return DIRECTIONS_BY_MASK[self._engine.pathfinder.graph.nodes[node].exits]

    def distance(self, start: Place, goal: Place, facing: Move = None) -> float:
        """The length in tiles of the shortest path, or `math.inf` if there is none.

        With `facing`, the path sets out as a ghost that faces that way would, never turning back.
        """
        finder = self._engine.pathfinder
        steps = finder.steps(node_of(start, finder), move_code(facing), node_of(goal, finder))
        return math.inf if steps == FAR_STEPS else steps / TILE_STEPS

    def path(self, start: Place, goal: Place, facing: Move = None) -> list[Tile] | None:
        """The tiles that a shortest path enters, or None if there is none. See `distance`."""
        finder = self._engine.pathfinder
        return finder.path(node_of(start, finder), move_code(facing), node_of(goal, finder))

    def nearest_dot(self, start: Place | None = None) -> Tile | None:
        """The nearest dot, or else energizer. It equals `nearest` of those, and is much faster."""
        engine, finder = self._engine, self._engine.pathfinder
        node = node_of(self.pacman if start is None else start, finder)
        if node != NOWHERE:
            node = engine.setup.code.nearest_dot(
                engine.records, engine.graphs, engine.maze_index, node
            )
        return None if node == NOWHERE else finder.tile_at(node)

    def nearest(self, places: Iterable[SomePlace], start: Place | None = None) -> SomePlace | None:
        """Whichever has the shortest path from `start` or from Pac-Man. The first wins a tie."""
        return self._extreme(places, start, TOWARDS)

    def farthest(self, places: Iterable[SomePlace], start: Place | None = None) -> SomePlace | None:
        """The opposite of `nearest`. Both give None if no place can be reached."""
        return self._extreme(places, start, AWAY)

    def direction_to(self, goal: Place | None) -> Direction | None:
        """Pac-Man's move on a shortest path to a place, or None if there is none."""
        return self._steer(goal, TOWARDS)

    def direction_from(self, threat: Place | None) -> Direction | None:
        """Pac-Man's move that leads farthest from a place, or None if it can't reach him."""
        return self._steer(threat, AWAY)

    def _steer(self, place: Place | None, sense: int) -> Direction | None:
        finder, node = self._engine.pathfinder, self._engine.node_of(PACMAN)
        return steer(finder, node, finder.graph.nodes[node].exits, place, sense)

    def _extreme(
        self, places: Iterable[SomePlace], start: Place | None, sense: int
    ) -> SomePlace | None:
        finder = self._engine.pathfinder
        first = node_of(self.pacman if start is None else start, finder)
        best, least = None, FAR_STEPS
        for place in each_of("Places", places):
            steps = finder.steps(first, NO_MOVE, node_of(place, finder))
            if steps < FAR_STEPS and sense * steps < least:
                best, least = place, sense * steps
        return best
