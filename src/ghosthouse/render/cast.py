"""Who is where in a scene and how they look, under any rules. Every view draws from this."""

from enum import Enum, auto
from typing import NamedTuple

from ghosthouse.base.geometry import TILE_PIXELS, Pixel
from ghosthouse.game.actors import Ghost
from ghosthouse.game.arcade import Arcade
from ghosthouse.game.game import Game
from ghosthouse.maze.graph.graph import pixel_of
from ghosthouse.render.scenes import FRAMES_PER_SECOND, Scene
from ghosthouse.rules.arcade.collisions import FREEZE_HALF_STEPS
from ghosthouse.rules.arcade.fruit import SCORE_FRAMES
from ghosthouse.rules.arcade.levels import FLASH_BEAT_FRAMES, level_row
from ghosthouse.rules.arcade.state import ABSENT, ENTERING, EYES, WAITING
from ghosthouse.rules.common import GHOST_POINTS

_VERSUS_FLASH_TICKS = 50
_VERSUS_POINTS_TICKS = 20


class Look(Enum):
    NORMAL = auto()
    BLUE = auto()
    WHITE = auto()
    EYES = auto()
    HIDDEN = auto()


class Figure(NamedTuple):
    x: float
    y: float
    facing: int
    gaze: int
    look: Look = Look.NORMAL
    is_waiting: bool = False


class Points(NamedTuple):
    """A score that is shown where it was won."""

    pixel: Pixel
    points: int
    is_for_fruit: bool
    share_gone: float
    """How much of its time on the screen has passed."""


class Cast(NamedTuple):
    pacman: Figure
    ghosts: list[Figure]
    fruit: int | None
    points: list[Points]


def cast_of(scene: Scene, early_ticks: float = 0) -> Cast:
    """A scene's cast, or as it was a fraction of a tick earlier, for a display that is faster."""
    game = scene.game
    cast = _cast(game)
    lag = min(1, scene.lag + early_ticks * game._frames_per_second / FRAMES_PER_SECOND)
    if scene.before is None or lag == 0:
        return cast
    earlier = _cast(scene.before)
    ghosts = [_between(*pair, lag) for pair in zip(cast.ghosts, earlier.ghosts, strict=True)]
    return cast._replace(pacman=_between(cast.pacman, earlier.pacman, lag), ghosts=ghosts)


def _between(now: Figure, earlier: Figure, lag: float) -> Figure:
    """A jump, through a tunnel or to the lair, is not smoothed."""
    dx, dy = earlier.x - now.x, earlier.y - now.y
    if abs(dx) + abs(dy) > TILE_PIXELS:
        return now
    return now._replace(x=now.x + lag * dx, y=now.y + lag * dy)


def _cast(game: Game) -> Cast:
    return _arcade_cast(game) if isinstance(game, Arcade) else _versus_cast(game)


def _arcade_cast(game: Arcade) -> Cast:
    """In a freeze, the score stands in for Pac-Man and the ghost that he has eaten."""
    state, points = game._state, []
    level, is_frozen = level_row(state.level), state.freeze_half_steps > 0
    ghosts = [_arcade_ghost(game, index) for index in range(game._ghost_count)]
    if state.fruit_score_frames and not state.fruit_frames:
        gone = 1 - state.fruit_score_frames / SCORE_FRAMES
        points.append(Points(game._info.fruit_pixel, int(level.fruit_points), True, gone))
    if is_frozen:
        eaten, gone = (
            state.ghosts[state.last_eaten],
            1 - state.freeze_half_steps / FREEZE_HALF_STEPS,
        )
        points.append(
            Points(Pixel(eaten.x, eaten.y), GHOST_POINTS[state.ghosts_eaten - 1], False, gone)
        )
    pacman, look = state.pacman, Look.HIDDEN if is_frozen else Look.NORMAL
    figure = Figure(pacman.x, pacman.y, pacman.facing, pacman.facing, look)
    return Cast(figure, ghosts, int(level.fruit) if state.fruit_frames else None, points)


def _arcade_ghost(game: Arcade, index: int) -> Figure:
    state, ghost, look = game._state, game._state.ghosts[index], Look.NORMAL
    if ghost.activity == ABSENT or (state.freeze_half_steps > 0 and index == state.last_eaten):
        look = Look.HIDDEN
    elif ghost.activity in (EYES, ENTERING):
        look = Look.EYES
    elif ghost.is_blue:
        look = Look.WHITE if state.is_flash_white else Look.BLUE
    return Figure(ghost.x, ghost.y, ghost.facing, ghost.plan, look, ghost.activity == WAITING)


def _versus_cast(game: Game) -> Cast:
    state, pacman, points = game._state, game.pacman, []
    if state.ghosts_eaten and (age := state.frame - state.last_meal_frame) < _VERSUS_POINTS_TICKS:
        pixel = Pixel(*pixel_of(game._graph.nodes[state.last_meal_node]))
        worth = GHOST_POINTS[state.ghosts_eaten - 1]
        points.append(Points(pixel, worth, False, age / _VERSUS_POINTS_TICKS))
    ghosts = [_versus_ghost(ghost, game) for ghost in game.ghosts]
    return Cast(Figure(*pacman.pixel, pacman.facing, pacman.facing), ghosts, None, points)


def _versus_ghost(ghost: Ghost, game: Game) -> Figure:
    """With no house to wait in, a ghost that can't be touched yet is a pair of eyes."""
    look, is_waiting = Look.NORMAL, bool(ghost.waiting_frames)
    if ghost.blue:
        beat = ghost.blue_frames * FRAMES_PER_SECOND // game._frames_per_second // FLASH_BEAT_FRAMES
        look = Look.WHITE if ghost.blue_frames < _VERSUS_FLASH_TICKS and beat % 2 else Look.BLUE
    elif is_waiting and not game._info.house:
        look = Look.EYES
    return Figure(*ghost.pixel, ghost.facing, ghost.facing, look, is_waiting)
