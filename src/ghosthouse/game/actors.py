"""Pac-Man and the ghosts. These are live views: they follow their game as it is stepped."""

import ctypes
from abc import ABC, abstractmethod
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from ghosthouse.base.errors import whole_number
from ghosthouse.base.geometry import Direction, Pixel, Tile
from ghosthouse.game.foresight import forecast
from ghosthouse.game.moves import DIRECTIONS, DIRECTIONS_BY_MASK
from ghosthouse.maze.graph.steering import AWAY, TOWARDS
from ghosthouse.rules.common import GHOST_NAMES
from ghosthouse.rules.common.decision import Decision

if TYPE_CHECKING:
    from ghosthouse.game.game import Game
    from ghosthouse.game.paths import Place

MAX_ROUTE_FRAMES = 100_000
_EXPLAINED_FRAMES = 600


class Mode(StrEnum):
    """What a ghost is doing. Each mode equals its own name in lower case."""

    SCATTER = "scatter"
    CHASE = "chase"
    FRIGHTENED = "frightened"
    EYES = "eyes"
    WAITING = "waiting"
    LEAVING = "leaving"


class Actor(ABC):
    """What Pac-Man and a ghost have in common."""

    __slots__ = ("_game", "_record")
    _game: Any
    _record: Any

    @property
    @abstractmethod
    def pixel(self) -> Pixel:
        """Where its middle is. In a tunnel that may be up to 16 pixels outside the maze."""

    @property
    @abstractmethod
    def tile(self) -> Tile:
        """The tile that it counts as being on."""

    @property
    def facing(self) -> Direction:
        """The way that it moves, or last moved."""
        heading: int = self._record.facing
        return DIRECTIONS[heading % len(DIRECTIONS)]  # With no heading, it faces up.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Actor) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> int:
        """Two views of one actor in one game are equal."""
        return ctypes.addressof(self._record)

    @property
    @abstractmethod
    def _node(self) -> int:
        """Where paths to it end."""


class PacMan(Actor):
    """The player."""

    __slots__ = ()

    def __init__(self, game: "Game") -> None:
        self._game = game
        self._record = game._state.pacman

    def __repr__(self) -> str:
        return f"<PacMan at {tuple(self.tile)}, facing {self.facing.name.lower()}>"


class Ghost(Actor):
    """One of the ghosts."""

    __slots__ = ("_index",)

    def __init__(self, game: "Game", index: int) -> None:
        self._game = game
        self._index = index
        self._record = game._state.ghosts[index]

    @property
    def name(self) -> str:
        """`blinky`, `pinky`, `inky` or `clyde`."""
        return GHOST_NAMES[self._index]

    @property
    @abstractmethod
    def mode(self) -> Mode:
        """A ghost in the house is waiting or leaving even when it is blue."""

    @property
    def dangerous(self) -> bool:
        """Whether it is out in the maze and would kill."""
        return self.mode in (Mode.CHASE, Mode.SCATTER)

    @property
    def edible(self) -> bool:
        """Whether it is out in the maze and can be eaten."""
        return self.mode == Mode.FRIGHTENED

    @property
    def blue(self) -> bool:
        """Whether an energizer has turned it blue and it has not been eaten since."""
        return self.blue_frames > 0

    @property
    @abstractmethod
    def blue_frames(self) -> int:
        """How much longer it will be blue."""

    @property
    @abstractmethod
    def waiting_frames(self) -> int | None:
        """How much longer it will wait, or None if that depends on Pac-Man, as in the arcade."""

    @property
    def target(self) -> Tile | None:
        """Where the rules would aim it if it had to decide now, if they aim it anywhere."""
        return None

    @property
    @abstractmethod
    def next_tile(self) -> Tile:
        """The tile of its next turn or centre. In the house, the tile that it is on."""

    @property
    def choices(self) -> tuple[Direction, ...]:
        """Its legal moves at `next_tile`, if it has several and no order has settled the choice."""
        return DIRECTIONS_BY_MASK[int(self._record.choices)]

    def direction_to(self, goal: "Place | None") -> Direction | None:
        """The one of its `choices` that leads nearest to a tile or an actor, if it has any."""
        return self._steer(goal, TOWARDS)

    def direction_from(self, threat: "Place | None") -> Direction | None:
        """The one of its `choices` that leads farthest from a tile or an actor, if it has any."""
        return self._steer(threat, AWAY)

    def explain(self) -> Decision | None:
        """What the arcade's rules have it do at its next junction, and why.

        None in versus play, which has no targets, or if no junction comes within ten seconds.
        """
        return self._decision() or forecast(self._game, _EXPLAINED_FRAMES)[self._index].decision

    def route(self, frames: int = 180) -> list[Tile]:
        """The tiles that it will be on, if Pac-Man carries on and nobody gives it orders."""
        frames = whole_number("frames", frames, 0, MAX_ROUTE_FRAMES)
        return forecast(self._game, frames)[self._index].route

    def __repr__(self) -> str:
        return f"<Ghost {self.name} at {tuple(self.tile)}, {self.mode}>"

    @property
    def _choosing_node(self) -> int:
        """Where its `choices` apply."""
        return self._node

    @property
    def _is_last_chance(self) -> bool:
        """Whether an open choice may be taken in the coming frame."""
        return True

    def _decision(self, aim: Tile | None = None) -> Decision | None:
        """The one that it has made for its next tile, if that is a junction."""
        return None

    def _steer(self, place: "Place | None", sense: int) -> Direction | None:
        game: Game = self._game
        ways = self._record.choices
        return game._steer(self._choosing_node, ways, place, sense) if ways else None
