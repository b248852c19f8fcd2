"""The game of the Essex contest, Ms. Pac-Man vs Ghosts."""

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.geometry import Pixel, Tile
from ghosthouse.game import calls
from ghosthouse.game.actors import Actor, Ghost, Mode, PacMan
from ghosthouse.game.game import Game
from ghosthouse.jit import RecordArray
from ghosthouse.maze.graph.graph import pixel_of
from ghosthouse.maze.graph.maze_graphs import MazeGraphs
from ghosthouse.maze.maze import Maze, MazeChoice
from ghosthouse.rules.settings import Rules, Settings
from ghosthouse.rules.versus import state as rules
from ghosthouse.rules.versus import tick, timers
from ghosthouse.rules.versus.ghosts import is_out
from ghosthouse.rules.versus.lives import graph_index
from ghosthouse.rules.versus.mazes import boards_of, contest_boards
from ghosthouse.rules.versus.position import is_everyone_placed

_SEAT_SHARES = (1 / 3, 2 / 3, 0, 1)
"""How far along the house each ghost sits, from its left seat to its right."""


class _VersusActor(Actor):
    __slots__ = ()
    _game: "Versus"

    @property
    def pixel(self) -> Pixel:
        return Pixel(*pixel_of(self._game._graph.nodes[self._node]))

    @property
    def tile(self) -> Tile:
        return self._game._tile_at(self._node)

    @property
    def _node(self) -> int:
        return int(self._record.node)


class _VersusPacMan(_VersusActor, PacMan):
    __slots__ = ()


class _VersusGhost(_VersusActor, Ghost):
    __slots__ = ()
    _record: rules.Ghost

    @property
    def pixel(self) -> Pixel:
        """The lair is a single node, so ghosts that wait there are given seats."""
        if is_out(self._record):
            return super().pixel
        info = self._game._info
        if not info.house:
            return info.ghost_starts[self._index]
        left, right = min(info.house.seats), max(info.house.seats)
        return Pixel(round(left.x + _SEAT_SHARES[self._index] * (right.x - left.x)), left.y)

    @property
    def tile(self) -> Tile:
        return super().tile if is_out(self._record) else self.pixel.tile

    @property
    def mode(self) -> Mode:
        if not is_out(self._record):
            return Mode.WAITING
        return Mode.FRIGHTENED if self._record.edible_ticks else Mode.CHASE

    @property
    def blue_frames(self) -> int:
        return self._record.edible_ticks

    @property
    def waiting_frames(self) -> int:
        return self._record.lair_ticks

    @property
    def next_tile(self) -> Tile:
        if self.choices or self._game._node_of(self.tile) == self._node:
            return self.tile
        return self._game.neighbours(self).get(self.facing, self.tile)


class Versus(Game):
    """A game under the contest's rules, in which a frame is a tick of 40 ms.

    Args:
        level: the level to start on, from 1 to 16, or to 256 under the 2012 rules.
        seed: varies the ghosts' random reversals, and their turns when they have no orders.
        rules: `versus` for the rules of 2011, or `versus-2012` for those of framework 6.2.
        maze: a `Maze`, "random" for a new one on every level, or None for the contest's four.
        lives: how many Pac-Man starts with, from 1 to 99.
        extra_life: the score that earns the game's one extra life, or None for none.
    """

    __slots__ = ()
    _state: rules.State
    _boards: MazeGraphs

    _State, _PacMan, _Ghost = rules.State, _VersusPacMan, _VersusGhost
    _calls = calls.VERSUS
    _revision = tick.REVISION
    _frames_per_second = timers.TICKS_PER_SECOND

    def __init__(
        self,
        level: int = 1,
        seed: int = 0,
        *,
        rules: str = "versus",
        maze: MazeChoice = None,
        lives: int = 3,
        extra_life: int | None = 10_000,
    ) -> None:
        settings = Settings(
            rules=rules,  # type: ignore[arg-type]
            level=level,
            seed=seed,
            lives=lives,
            extra_life=extra_life,
        )
        if settings.rules == Rules.ARCADE:
            raise GhosthouseError("Versus does not play the arcade's rules. Use Arcade for those.")
        self._start(settings, maze)

    @property
    def over(self) -> bool:
        return self._state.is_over

    @property
    def level_frames_left(self) -> int:
        return timers.level_ticks_left(self._state)

    @staticmethod
    def _boards_of(settings: Settings, maze: Maze | None) -> tuple[MazeGraphs, RecordArray]:
        atlas = boards_of(maze) if maze else contest_boards(settings.rules == Rules.VERSUS_2012)
        return atlas, atlas.graphs

    @property
    def _atlas(self) -> MazeGraphs:
        return self._setup.boards  # type: ignore[no-any-return]

    @property
    def _board(self) -> int:
        return graph_index(self._state.level, len(self._layouts))

    def _apply(self, settings: Settings) -> None:
        self._state.is_2012 = settings.rules == Rules.VERSUS_2012

    def _is_everyone_placed(self) -> bool:
        return is_everyone_placed(self._state, self._graph)

    def _play_until_reset(self, stick: int) -> None:
        tick.move_everyone(self._state, self._graph, stick, tick.REVERSAL_CHANCE)
