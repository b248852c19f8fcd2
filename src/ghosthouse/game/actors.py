"""Pac-Man and the ghosts. These are live views: they follow their game as it is stepped."""

from enum import StrEnum
from typing import TYPE_CHECKING

from ghosthouse.arcade import state as rules
from ghosthouse.arcade.targets import eyes_target, hunting_target
from ghosthouse.arcade.waves import is_chase
from ghosthouse.core.geometry import Direction, Pixel, Tile

if TYPE_CHECKING:
    from ghosthouse.game.arcade import Arcade

_DIRECTIONS = tuple(Direction)
_DIRECTIONS_BY_MASK = [tuple(way for way in Direction if mask >> way & 1) for mask in range(16)]


class Mode(StrEnum):
    """What a ghost is doing. Each mode equals its own name in lower case."""

    SCATTER = "scatter"
    CHASE = "chase"
    FRIGHTENED = "frightened"
    EYES = "eyes"
    WAITING = "waiting"
    LEAVING = "leaving"


_MODES_OFF_THE_HUNT = {
    rules.EYES: Mode.EYES,
    rules.ENTERING: Mode.EYES,
    rules.WAITING: Mode.WAITING,
    rules.LEAVING: Mode.LEAVING,
}


class _Actor:
    __slots__ = ("_record",)
    _record: rules.PacMan | rules.Ghost

    @property
    def pixel(self) -> Pixel:
        """Where its middle is. In a tunnel that may be up to 16 pixels outside the maze."""
        return Pixel(self._record.x, self._record.y)

    @property
    def tile(self) -> Tile:
        """The tile that it counts as being on."""
        return self.pixel.tile

    @property
    def facing(self) -> Direction:
        """The way that it moves, or last moved."""
        return _DIRECTIONS[self._record.facing]


class PacMan(_Actor):
    """The player."""

    __slots__ = ()

    def __init__(self, game: "Arcade") -> None:
        self._record = game._state.pacman

    def __repr__(self) -> str:
        return f"<PacMan at {tuple(self.tile)}, facing {self.facing.name.lower()}>"


class Ghost(_Actor):
    """One of the ghosts."""

    __slots__ = ("_game", "_index")
    _record: rules.Ghost

    def __init__(self, game: "Arcade", index: int) -> None:
        self._game = game
        self._index = index
        self._record = game._state.ghosts[index]

    @property
    def name(self) -> str:
        """`blinky`, `pinky`, `inky` or `clyde`."""
        return rules.GHOST_NAMES[self._index]

    @property
    def mode(self) -> Mode:
        """A ghost in the house is waiting or leaving even when it is blue."""
        if self._record.activity != rules.HUNTING:
            return _MODES_OFF_THE_HUNT[self._record.activity]
        if self._record.is_blue:
            return Mode.FRIGHTENED
        return Mode.CHASE if is_chase(self._game._state) else Mode.SCATTER

    @property
    def blue(self) -> bool:
        """Whether an energizer has turned it blue and it has not been eaten since."""
        return self._record.is_blue and self.mode != Mode.EYES

    @property
    def target(self) -> Tile | None:
        """Where it would aim if it had to decide now. None when frightened or in the house."""
        state, mode = self._game._state, self.mode
        layout = self._game._boards.layout_for(state.level)
        if mode == Mode.EYES:
            col, row = eyes_target(layout, self._index)
        elif mode in (Mode.SCATTER, Mode.CHASE):
            col, row = hunting_target(state, layout, self._index)
        else:
            return None
        return Tile(int(col), int(row))

    @property
    def next_tile(self) -> Tile:
        """The tile whose centre it will reach next. In the house, the tile that it is on."""
        if self._record.activity not in (rules.HUNTING, rules.EYES):
            return self.tile
        grid = self._game._plan.grid
        return grid.wrapped(Tile(self._record.next_col, self._record.next_row))

    @property
    def choices(self) -> tuple[Direction, ...]:
        """Its legal moves at `next_tile`, if it has several and no order has settled the choice."""
        return _DIRECTIONS_BY_MASK[self._record.choices]

    def __repr__(self) -> str:
        return f"<Ghost {self.name} at {tuple(self.tile)}, {self.mode}>"
