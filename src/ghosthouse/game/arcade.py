"""The 1980 game."""

from collections.abc import Iterable
from typing import Self, cast

import numpy as np
from msgspec.structs import asdict
from numpy.typing import NDArray

from ghosthouse.arcade import calls
from ghosthouse.arcade.boards import Boards, boards_of
from ghosthouse.arcade.decisions import give_order
from ghosthouse.arcade.frame import play_frame
from ghosthouse.arcade.position import Position, restore_position
from ghosthouse.arcade.settings import Settings
from ghosthouse.arcade.state import State
from ghosthouse.core.errors import GhosthouseError, quoted
from ghosthouse.core.events import EVENTS_BY_MASK, Events
from ghosthouse.core.geometry import NO_MOVE, Direction, Tile
from ghosthouse.core.records import RecordArray
from ghosthouse.game.actors import Ghost, PacMan
from ghosthouse.game.text import board_text, status_text
from ghosthouse.maze.grid import DOT, ENERGIZER
from ghosthouse.maze.landmarks import MAX_GHOSTS
from ghosthouse.maze.maze import Maze, Plan

Move = Direction | int | None

_MOVE_CODES: dict[Move, int] = {None: NO_MOVE} | {way: int(way) for way in Direction}


class Arcade:
    """A game under the arcade's rules, at the first frame after READY!.

    Args:
        level: the level to start on, from 1 to 256.
        seed: varies the turns of blue ghosts, which are the only chance in the game.
        maze: a `Maze`, or None for the arcade's.
        lives: how many Pac-Man starts with, from 1 to 99.
        extra_life: the score that earns the game's one extra life, or None for none.
        hard: the cabinet's hard setting, which skips the speeds and timers of the easier levels.
        overflow_bug: whether Pinky and Inky aim too far left while Pac-Man faces up.
    """

    __slots__ = ("__weakref__", "_boards", "_layouts", "_records", "_settings", "_state")

    def __init__(
        self,
        level: int = 1,
        seed: int = 0,
        *,
        maze: Maze | None = None,
        lives: int = 3,
        extra_life: int | None = 10_000,
        hard: bool = False,
        overflow_bug: bool = True,
    ) -> None:
        settings = Settings(level, seed, lives, extra_life, hard, overflow_bug)
        if not isinstance(maze, Maze | None):
            raise GhosthouseError(
                f"maze must be a Maze, not {quoted(maze)}. Use Maze.load or Maze.from_text."
            )
        self._hold(settings, boards_of(maze or Maze.classic()), State.ctype())
        state = self._state
        state.level, state.lives = settings.level, settings.lives
        state.extra_life_score = settings.extra_life or 0
        state.is_hard, state.has_overflow_bug = settings.hard, settings.overflow_bug
        calls.start(self._records, self._layouts, settings.seed)

    def step(self, direction: Move = None, ghosts: Iterable[Move] | None = None) -> Events:
        """Play one frame, and return what happened in it. Once the game is over, nothing does.

        Args:
            direction: the way the stick is held, or None if it is released.
            ghosts: an order for each ghost, which counts if it is among that ghost's `choices`.
                None, or any other direction, leaves the ghost to the rules.
        """
        try:
            stick = _MOVE_CODES[direction]
        except (KeyError, TypeError):
            raise _not_a_move(direction) from None
        if ghosts is not None:
            self._give_orders(ghosts)
        return EVENTS_BY_MASK[calls.step(self._records, self._layouts, stick)]

    def copy(self) -> Self:
        """Fork the game. Given the same moves, the copy plays on exactly as the original does."""
        fork = object.__new__(type(self))
        fork._hold(self._settings, self._boards, self._state)
        return fork

    @property
    def pacman(self) -> PacMan:
        """The player."""
        return PacMan(self)

    @property
    def ghosts(self) -> tuple[Ghost, ...]:
        """Blinky, Pinky, Inky and Clyde, or as many of them as the maze has."""
        return tuple([Ghost(self, index) for index in range(self._boards.ghost_count)])

    @property
    def score(self) -> int:
        """Unlike the score on the screen, it does not roll over at a million."""
        return self._state.score

    @property
    def lives(self) -> int:
        """The lives that are left, the one in play included."""
        return self._state.lives

    @property
    def level(self) -> int:
        """Counted from 1."""
        return self._state.level

    @property
    def frame(self) -> int:
        """How many frames have been played, over all lives and levels."""
        return self._state.frame

    @property
    def over(self) -> bool:
        """Whether the last life has been lost."""
        return self._state.lives == 0

    @property
    def dots_left(self) -> int:
        """How many dots are on the board, energizers included."""
        return self._state.dots_left

    @property
    def dots(self) -> tuple[Tile, ...]:
        """The small dots on the board, in reading order."""
        return self._tiles_left(DOT)

    @property
    def energizers(self) -> tuple[Tile, ...]:
        """The energizers on the board, in reading order."""
        return self._tiles_left(ENERGIZER)

    @property
    def fruit(self) -> Tile | None:
        """Where the fruit is, while there is one."""
        return self._plan.fruit_pixel.tile if self._state.fruit_frames else None

    @property
    def maze(self) -> Maze:
        """The maze that the game was started with."""
        return self._boards.maze

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Arcade):
            return NotImplemented
        return self._bytes() == other._bytes() and self._boards.plans == other._boards.plans

    __hash__ = None  # type: ignore[assignment]

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[Settings, Maze, bytes]:
        return self._settings, self.maze, self._bytes()

    def __setstate__(self, pickled: tuple[Settings, Maze, bytes]) -> None:
        settings, maze, state = pickled
        self._hold(settings, boards_of(maze), state)

    def __str__(self) -> str:
        return board_text(self)

    def __repr__(self) -> str:
        return f"<Arcade: {status_text(self)}>"

    def _repr_png_(self) -> bytes:
        from ghosthouse.render.export.stills import portrait  # Only Jupyter pays for the import.

        return portrait(self)

    # The rest serves the package's upper layers.

    @classmethod
    def _resume(cls, settings: Settings, maze: Maze | None, position: Position | None) -> Self:
        """Start a game from its settings, and then from a stored position if there is one."""
        game = cls(maze=maze, **asdict(settings))
        if position is not None:
            restore_position(game._state, game._boards, position)
        return game

    @property
    def _plan(self) -> Plan:
        return self._boards.plan_for(self._state.level)

    def _dots_present(self) -> NDArray[np.bool_]:
        """Whether each of the plan's `dot_tiles` is still on the board."""
        packed = np.frombuffer(cast(bytes, self._state.dots), np.uint8)
        return np.unpackbits(packed, count=len(self._plan.dot_tiles), bitorder="little").view(bool)

    def _give_orders(self, ghosts: Iterable[Move]) -> list[int]:
        """Return the orders that counted, with NO_MOVE for every other ghost."""
        count = self._boards.ghost_count
        orders = list(ghosts) if isinstance(ghosts, Iterable) else None
        if orders is None or len(orders) not in (count, MAX_GHOSTS):
            raise GhosthouseError(
                f"ghosts must be a list of {count} moves, one for each ghost, not {quoted(ghosts)}."
            )
        codes = [move_code(order) for order in orders] + [NO_MOVE] * (MAX_GHOSTS - len(orders))
        for index, code in enumerate(codes):
            if not give_order(self._state.ghosts[index], code):
                codes[index] = NO_MOVE
        return codes

    def _play_until_caught(self, direction: Move, ghosts: Iterable[Move] | None) -> None:
        """As `step` on a fatal frame, but stop at the catch. Only a picture can follow."""
        if ghosts is not None:
            self._give_orders(ghosts)
        play_frame(self._state, self._boards.layout_for(self.level), move_code(direction))

    def _hold(self, settings: Settings, boards: Boards, state: State | bytes) -> None:
        # Two views of one copy of the state: `_records` is for kernels and `_state` for Python.
        self._settings = settings
        self._boards = boards
        self._layouts = boards.layouts
        own = State.ctype.from_buffer_copy(state)
        self._state: State = own
        self._records: RecordArray = np.frombuffer(own, State.dtype)

    def _bytes(self) -> bytes:
        return bytes(cast(bytes, self._state))

    def _tiles_left(self, kind: str) -> tuple[Tile, ...]:
        plan = self._plan
        tiles = (plan.dot_tiles[number] for number in self._dots_present().nonzero()[0].tolist())
        return tuple(tile for tile in tiles if plan.grid.rows[tile.row][tile.col] == kind)


def move_code(move: Move) -> int:
    """Check a move, and return it as kernels know it."""
    try:
        return _MOVE_CODES[move]
    except (KeyError, TypeError):
        raise _not_a_move(move) from None


def _not_a_move(move: object) -> GhosthouseError:
    return GhosthouseError(
        f"{quoted(move)} is not a move. Use Direction.UP, RIGHT, DOWN or LEFT, or None for no move."
    )
