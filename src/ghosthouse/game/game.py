"""The one face of both rule sets."""

import copy
import random
from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Self, cast

import numpy as np
from numpy.typing import NDArray

from ghosthouse.base.errors import MAX_SEED, GhosthouseError, whole_number
from ghosthouse.base.geometry import NO_MOVE, Tile
from ghosthouse.game import either
from ghosthouse.game.actors import Ghost, PacMan
from ghosthouse.game.calls import Calls
from ghosthouse.game.marks import Marks
from ghosthouse.game.moves import Move, move_code, order_codes
from ghosthouse.game.paths import Paths, Place
from ghosthouse.game.setup import Setup, source_of
from ghosthouse.game.text import board_text, status_text
from ghosthouse.jit import Record, RecordArray
from ghosthouse.maze.graph.graph import NOWHERE
from ghosthouse.maze.maze import Maze, MazeChoice, MazeInfo, MazeSeries, MazeSource
from ghosthouse.maze.text.grid import DOT, ENERGIZER
from ghosthouse.rules.common import GHOST_POINTS
from ghosthouse.rules.common.events import EVENTS_BY_MASK, LEVEL_CLEARED, Events
from ghosthouse.rules.common.positions import Position, check_dots, fill_position
from ghosthouse.rules.common.state import Moves, give_order
from ghosthouse.rules.settings import Settings


class Game(Paths):
    """A game under any rules, as a bot sees it. To start one, use `Arcade` or `Versus`."""

    __slots__ = ("__weakref__", "_layouts", "_marks", "_records", "_rng", "_setup", "_state")

    _setup: Setup
    _State: ClassVar[type[Record]]
    _PacMan: ClassVar[type[PacMan]]
    _Ghost: ClassVar[type[Ghost]]
    _calls: ClassVar[Calls]
    _position_bytes: ClassVar[int | None] = None
    """How much of the state record matters to the game, if not all."""
    _revision: ClassVar[int]
    _frames_per_second: ClassVar[int]

    def step(self, direction: Move = None, ghosts: Iterable[Move] | None = None) -> Events:
        """Play one frame, and return what happened in it. Once the game is over, nothing does.

        Args:
            direction: the way the stick is held, or None if it is released.
            ghosts: an order for each ghost, which counts if it is among that ghost's `choices`.
                None, or any other direction, leaves the ghost to the rules.
        """
        stick = move_code(direction)
        if ghosts is not None:
            self._give_orders(order_codes(ghosts, self._ghost_count))
        return EVENTS_BY_MASK[self._step(stick)]

    def copy(self) -> Self:
        """Fork the game. Given the same moves, the copy plays on exactly as the original does."""
        fork = object.__new__(type(self))
        fork._hold(self._setup, self._rng, self._state)
        return fork

    def reseed(self, seed: int) -> None:
        """Change the luck that is to come, so that copies can try out different futures."""
        either.reseed(self._state, whole_number("seed", seed, 0, MAX_SEED))

    @property
    def rules(self) -> str:
        """`arcade`, `versus` or `versus-2012`."""
        return self._setup.settings.rules.value

    @property
    def rng(self) -> random.Random:
        """Seeded random numbers for a bot. The rules never draw on them, and copies share them."""
        return self._rng

    @property
    def marks(self) -> Marks:
        """For a bot to draw on. The overlay shows what it draws on the game that it is given."""
        if not hasattr(self, "_marks"):
            self._marks = Marks()
        return self._marks

    @property
    def pacman(self) -> PacMan:
        """The player."""
        return self._PacMan(self)

    @property
    def ghosts(self) -> tuple[Ghost, ...]:
        """Blinky, Pinky, Inky and Clyde, or as many of them as the maze has."""
        return tuple([self._Ghost(self, index) for index in range(self._ghost_count)])

    @property
    def score(self) -> int:
        """Unlike the score on the screen, it does not roll over at a million."""
        return int(self._state.score)

    @property
    def lives(self) -> int:
        """The lives that are left, the one in play included."""
        return int(self._state.lives)

    @property
    def level(self) -> int:
        """Counted from 1."""
        return int(self._state.level)

    @property
    def frame(self) -> int:
        """How many frames or ticks have been played, over all lives and levels."""
        return int(self._state.frame)

    @property
    @abstractmethod
    def over(self) -> bool:
        """Whether the game has ended."""

    @property
    def level_frames_left(self) -> int | None:
        """How long this level may yet last, or None if it has no limit."""
        return None

    @property
    def next_ghost_points(self) -> int:
        """What the next ghost to be eaten is worth, until an energizer starts the chain again."""
        return GHOST_POINTS[int(self._state.ghosts_eaten) % len(GHOST_POINTS)]

    @property
    def dots_left(self) -> int:
        """How many dots are on the board, energizers included."""
        return int(self._state.dots_left)

    @property
    def dots(self) -> tuple[Tile, ...]:
        """The small dots on the board, in reading order."""
        return self._tiles_left(DOT)

    @property
    def energizers(self) -> tuple[Tile, ...]:
        """The energizers on the board, in reading order."""
        return self._tiles_left(ENERGIZER)

    def nearest_dot(self, start: Place | None = None) -> Tile | None:
        """As `nearest`, of the dots and then the energizers, and much faster."""
        node = self._node_of(self.pacman if start is None else start)
        if node != NOWHERE:
            node = self._calls.nearest_dot(self._records, self._atlas.measured, self._board, node)
        return None if node == NOWHERE else self._tile_at(node)

    @property
    def fruit(self) -> Tile | None:
        """Where the fruit is, while there is one."""
        return None

    @property
    def maze(self) -> Maze:
        """The maze of this level."""
        return cast(Maze, self._boards.mazes[self._board])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._bytes() == other._bytes() and self._boards.infos == other._boards.infos

    __hash__ = None  # type: ignore[assignment]

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        fork = self.copy()
        fork._rng = copy.copy(self._rng)
        return fork

    def __getstate__(self) -> tuple[Settings, MazeSource, random.Random, bytes]:
        return self._settings, self._setup.source, self._rng, self._bytes()

    def __setstate__(self, pickled: tuple[Settings, MazeSource, random.Random, bytes]) -> None:
        settings, source, rng, position = pickled
        state = self._record_bytes(position)
        level = self._State.ctype.from_buffer_copy(state).level
        self._hold(self._set_up(settings, source, level), rng, state)

    def __str__(self) -> str:
        return board_text(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {status_text(self)}>"

    def _repr_png_(self) -> bytes:
        from ghosthouse.render.export.pictures import portrait

        return portrait(self)

    # What each rule set supplies.

    @staticmethod
    @abstractmethod
    def _boards_of(settings: Settings, maze: Maze | None) -> tuple[Any, RecordArray]:
        """The `boards` and `layouts` of a setup."""

    @abstractmethod
    def _apply(self, settings: Settings) -> None:
        """Put the settings that only these rules have in the state."""

    @abstractmethod
    def _is_everyone_placed(self) -> bool: ...

    @abstractmethod
    def _play_until_reset(self, stick: int) -> None:
        """As `step`, but stop before actors go back to the start. Only a picture can follow."""

    # The rest serves the package's upper layers.

    def _set_up(self, settings: Settings, source: MazeSource, level: int) -> Setup:
        maze = source[level] if isinstance(source, MazeSeries) else source
        return Setup(settings, source, *self._boards_of(settings, maze))

    def _start(self, settings: Settings, maze: MazeChoice | MazeSeries) -> None:
        setup = self._set_up(settings, source_of(maze, settings), settings.level)
        self._hold(setup, random.Random(settings.seed), self._State.ctype())
        state = self._state
        state.level, state.lives = settings.level, settings.lives
        state.extra_life_score = settings.extra_life or 0
        self._apply(settings)
        self.reseed(settings.seed)
        self._calls.start(self._records, self._layouts)

    def _restore(self, position: Position) -> None:
        fill_position(self._state, position)
        self._apply(self._settings)
        self._change_maze()
        check_dots(self._state, len(self._info.dot_tiles))
        if not self._is_everyone_placed():
            raise GhosthouseError("the start position has someone off the floor")

    def _step(self, stick: int) -> int:
        events = self._calls.hold(self._records, self._layouts, stick, 1)
        if events & LEVEL_CLEARED:
            self._begin_level()
        return events

    def _begin_level(self) -> None:
        """Kernels know of one maze at a time. Whoever calls them calls this after a level ends."""
        if self._change_maze():
            self._calls.start(self._records, self._layouts)

    def _change_maze(self) -> bool:
        """Take up the maze of the level, and say whether it is another."""
        settings, source, _, _ = self._setup
        if not isinstance(source, MazeSeries) or source[self.level] == self.maze:
            return False
        self._setup = self._set_up(settings, source, self.level)
        self._layouts = self._setup.layouts
        return True

    def _become(self, other: "Game") -> None:
        """Take another moment of the same game, in place, so that views of the actors follow."""
        self._setup, self._layouts, self._records[:] = other._setup, other._layouts, other._records

    def _hold(self, setup: Setup, rng: random.Random, state: object) -> None:
        # Two views of one copy of the state: `_records` is for kernels and `_state` for Python.
        self._setup, self._rng = setup, rng
        self._layouts = setup.layouts
        self._state: Any = self._State.ctype.from_buffer_copy(state)
        self._records: RecordArray = np.frombuffer(self._state, self._State.dtype)

    @property
    def _settings(self) -> Settings:
        return self._setup.settings

    @property
    def _boards(self) -> Any:
        return self._setup.boards

    @property
    def _info(self) -> MazeInfo:
        return cast(MazeInfo, self._setup.boards.infos[self._board])

    @property
    def _is_split_screen(self) -> bool:
        return False

    @property
    def _is_between_levels(self) -> bool:
        """Whether the coming frame only sets up the next board, so that no move matters."""
        return False

    @property
    def _is_fright(self) -> bool:
        return any(ghost.blue for ghost in self.ghosts)

    @property
    def _ghost_count(self) -> int:
        return len(self._setup.boards.infos[0].ghost_starts)

    def _play_moves(self, moves: Moves) -> None:
        while len(moves):
            moves = moves[self._calls.play_moves(self._records, self._layouts, moves) :]
            self._begin_level()

    def _give_orders(self, codes: list[int]) -> list[int]:
        """Return the orders that counted, with NO_MOVE for every other ghost."""
        ghosts = self._state.ghosts
        return [
            code if code != NO_MOVE and give_order(ghosts[index], code) else NO_MOVE
            for index, code in enumerate(codes)
        ]

    def _dots_present(self) -> NDArray[np.bool_]:
        """Whether each of the info's `dot_tiles` is still on the board."""
        packed = np.frombuffer(self._state.dots, np.uint8)
        return np.unpackbits(packed, count=len(self._info.dot_tiles), bitorder="little").view(bool)

    def _bytes(self) -> bytes:
        return bytes(self._state)[: self._position_bytes]

    @classmethod
    def _record_bytes(cls, position: bytes) -> bytes:
        """A whole state record, from what `_bytes` gave."""
        return position.ljust(cls._State.dtype.itemsize, b"\0")

    def _tiles_left(self, kind: str) -> tuple[Tile, ...]:
        info = self._info
        tiles = (info.dot_tiles[number] for number in self._dots_present().nonzero()[0].tolist())
        return tuple(tile for tile in tiles if info.grid.rows[tile.row][tile.col] == kind)
