"""The 1980 game."""

from ghosthouse.base.geometry import Pixel, Tile
from ghosthouse.game import calls
from ghosthouse.game.actors import Actor, Ghost, Mode, PacMan
from ghosthouse.game.game import Game
from ghosthouse.jit import RecordArray
from ghosthouse.maze.graph.maze_graphs import MazeGraphs
from ghosthouse.maze.maze import Maze, MazeChoice
from ghosthouse.rules.arcade import frame
from ghosthouse.rules.arcade import state as rules
from ghosthouse.rules.arcade.agenda import call_everyone
from ghosthouse.rules.arcade.maze import Boards, board_index, boards_of
from ghosthouse.rules.arcade.position import is_everyone_placed
from ghosthouse.rules.arcade.speed import HALF_STEPS_PER_FRAME
from ghosthouse.rules.arcade.targets import eyes_target, hunting_target
from ghosthouse.rules.arcade.waves import is_chase
from ghosthouse.rules.common.decision import Decision, decision_of
from ghosthouse.rules.settings import Settings

_MODES_OFF_THE_HUNT = {
    rules.EYES: Mode.EYES,
    rules.ENTERING: Mode.EYES,
    rules.ABSENT: Mode.WAITING,
    rules.WAITING: Mode.WAITING,
    rules.LEAVING: Mode.LEAVING,
}


class _ArcadeActor(Actor):
    __slots__ = ()
    _game: "Arcade"

    @property
    def pixel(self) -> Pixel:
        return Pixel(self._record.x, self._record.y)

    @property
    def tile(self) -> Tile:
        return self.pixel.tile

    @property
    def _node(self) -> int:
        return self._game._node_of(self.tile)


class _ArcadePacMan(_ArcadeActor, PacMan):
    __slots__ = ()


class _ArcadeGhost(_ArcadeActor, Ghost):
    __slots__ = ()
    _record: rules.Ghost

    @property
    def mode(self) -> Mode:
        if self._record.activity != rules.HUNTING:
            return _MODES_OFF_THE_HUNT[self._record.activity]
        if self._record.is_blue:
            return Mode.FRIGHTENED
        return Mode.CHASE if is_chase(self._game._state) else Mode.SCATTER

    @property
    def blue(self) -> bool:
        return self._record.is_blue and self.mode != Mode.EYES

    @property
    def blue_frames(self) -> int:
        state = self._game._state
        half_steps = state.fright_half_steps + state.freeze_half_steps
        return -(-half_steps // HALF_STEPS_PER_FRAME) if self.blue else 0

    @property
    def waiting_frames(self) -> int | None:
        return None if self.mode == Mode.WAITING else 0

    @property
    def target(self) -> Tile | None:
        state, mode = self._game._state, self.mode
        layout = self._game._boards.maze_for(state.level)
        if mode == Mode.EYES:
            col, row = eyes_target(layout, self._index)
        elif mode in (Mode.SCATTER, Mode.CHASE):
            col, row = hunting_target(state, layout, self._index)
        else:
            return None
        return Tile(int(col), int(row))

    @property
    def next_tile(self) -> Tile:
        if self._record.activity not in (rules.HUNTING, rules.EYES):
            return self.tile
        grid = self._game._info.grid
        return grid.wrapped(Tile(self._record.next_col, self._record.next_row))

    def _decision(self, aim: Tile | None = None) -> Decision | None:
        layout = self._game._boards.maze_for(self._game._state.level)
        return decision_of(self._record, self.name, layout, aim)

    @property
    def _choosing_node(self) -> int:
        return self._game._node_of(self.next_tile)

    @property
    def _is_last_chance(self) -> bool:
        (x, y), centre = self.pixel, self.next_tile.centre
        return abs(x - centre.x) + abs(y - centre.y) <= HALF_STEPS_PER_FRAME


class Arcade(Game):
    """A game under the arcade's rules, at the first frame after READY!.

    Args:
        level: the level to start on, from 1 to 256.
        seed: varies the turns of blue ghosts, which are the only chance in the game.
        maze: a `Maze`, "random" for a new one on every level, or None for the arcade's.
        lives: how many Pac-Man starts with, from 1 to 99.
        extra_life: the score that earns the game's one extra life, or None for none.
        hard: the cabinet's hard setting, which skips the speeds and timers of the easier levels.
        overflow_bug: whether Pinky and Inky aim too far left while Pac-Man faces up.
        endless: the speeds, timers and collisions of the Endless game.
    """

    __slots__ = ()
    _state: rules.State
    _boards: Boards

    _State, _PacMan, _Ghost = rules.State, _ArcadePacMan, _ArcadeGhost
    _position_bytes = rules.State.ctype.agenda.offset
    _calls = calls.ARCADE
    _revision = frame.REVISION
    _frames_per_second = 60

    def __init__(
        self,
        level: int = 1,
        seed: int = 0,
        *,
        maze: MazeChoice = None,
        lives: int = 3,
        extra_life: int | None = 10_000,
        hard: bool = False,
        overflow_bug: bool = True,
        endless: bool = False,
    ) -> None:
        settings = Settings(
            level=level,
            seed=seed,
            lives=lives,
            extra_life=extra_life,
            hard=hard,
            overflow_bug=overflow_bug,
            endless=endless,
        )
        self._start(settings, maze)

    @property
    def over(self) -> bool:
        return frame.is_over(self._state)

    @property
    def fruit(self) -> Tile | None:
        return self._info.fruit_pixel.tile if self._state.fruit_frames else None

    @staticmethod
    def _boards_of(settings: Settings, maze: Maze | None) -> tuple[Boards, RecordArray]:
        boards = boards_of(maze or Maze.classic())
        return boards, boards.layouts

    @property
    def _atlas(self) -> MazeGraphs:
        return self._boards.atlas

    @property
    def _board(self) -> int:
        return board_index(self._state.level, len(self._layouts))

    @property
    def _is_split_screen(self) -> bool:
        return self._board > 0

    @property
    def _is_between_levels(self) -> bool:
        return frame.is_cleared(self._state, self._boards.maze_for(self._state.level))

    @property
    def _is_fright(self) -> bool:
        return self._state.fright_half_steps > 0

    def _apply(self, settings: Settings) -> None:
        call_everyone(self._state.agenda)
        self._state.is_hard, self._state.has_overflow_bug = settings.hard, settings.overflow_bug
        self._state.is_endless = settings.endless

    def _is_everyone_placed(self) -> bool:
        return is_everyone_placed(self._state, self._info)

    def _play_until_reset(self, stick: int) -> None:
        frame.play_frames(self._state, self._boards.maze_for(self.level), stick, 1)
