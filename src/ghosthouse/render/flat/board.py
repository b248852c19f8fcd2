"""The maze, and everything in it."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ghosthouse.arcade.levels import level_row
from ghosthouse.core.points import GHOST_POINTS
from ghosthouse.arcade.state import ABSENT, ENTERING, EYES, State
from ghosthouse.core.geometry import LEFT, RIGHT, TILE_PIXELS
from ghosthouse.game.arcade import Arcade
from ghosthouse.maze.grid import ENERGIZER
from ghosthouse.maze.maze import Plan
from ghosthouse.render import scenes
from ghosthouse.render.art import palette, sprites
from ghosthouse.render.art.letters import small_number
from ghosthouse.render.art.sheets import tinted
from ghosthouse.render.flat.canvas import Canvas
from ghosthouse.render.flat.garbage import garbled_walls
from ghosthouse.render.flat.walls import wall_pixels
from ghosthouse.render.scenes import Phase, Scene

ENERGIZER_BLINK_FRAMES = 10

# Frames into a cleared board.
_FLASHING_FRAME, _DARK_FRAME = 120, 216
_WALL_FLASH_FRAMES = 12
_FOLDING_POSE_FRAMES = 7.5
_DOT_CORNER_PIXELS = 3
_DOT_PIXELS = ((0, 0), (1, 0), (0, 1), (1, 1))


def draw_board(canvas: Canvas, scene: Scene) -> None:
    """Draw a scene's maze on a canvas of the maze's size."""
    game, phase = scene.game, scene.phase
    if phase == Phase.CLEARED and scene.frame >= _FLASHING_FRAME:
        _draw_flashing_walls(canvas, scene)
        return
    canvas.pixels[:] = _walls(game)
    is_still = phase not in (Phase.PLAY, Phase.DYING)
    clock = game.frame if is_still else game.frame + scene.frame
    _draw_dots(canvas, game, is_still or clock // ENERGIZER_BLINK_FRAMES % 2 == 0)
    if phase == Phase.DYING and scene.frame >= scenes.GHOSTS_VANISH_FRAME:
        _draw_death(canvas, game._state, scene.frame)
    elif phase not in (Phase.PLAYER, Phase.SWAP, Phase.GAME_OVER):
        _draw_fruit(canvas, game)
        _draw_actors(canvas, game._state, clock, is_chomping=not is_still)


def _walls(game: Arcade) -> palette.Pixels:
    is_garbled = game._boards.is_split_screen(game.level)
    return garbled_walls(game._plan) if is_garbled else wall_pixels(game._plan)


def _draw_flashing_walls(canvas: Canvas, scene: Scene) -> None:
    if scene.frame < _DARK_FRAME:
        walls = tinted(_walls(scene.game), palette.BLACK, palette.PINK)
        is_white = (scene.frame - _FLASHING_FRAME) // _WALL_FLASH_FRAMES % 2 == 0
        canvas.pixels[:] = tinted(walls, palette.WHITE, palette.BLUE) if is_white else walls
        _draw_pacman(canvas, scene.game._state, is_chomping=False)


@lru_cache(maxsize=32)
def _dot_corners(plan: Plan) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """The top left (x, y) of each dot's tile, and which of the dots are energizers."""
    corners = np.array(plan.dot_tiles, np.intp).reshape(-1, 2) * TILE_PIXELS
    return corners, np.array([plan.grid[tile] == ENERGIZER for tile in plan.dot_tiles], bool)


def _draw_dots(canvas: Canvas, game: Arcade, are_energizers_lit: bool) -> None:
    corners, is_energizer = _dot_corners(game._plan)
    present = game._dots_present()
    xs, ys = (corners.compress(present & ~is_energizer, axis=0) + _DOT_CORNER_PIXELS).T
    for dx, dy in _DOT_PIXELS:
        canvas.pixels[dy:, dx:][ys, xs] = palette.PEACH
    if are_energizers_lit:
        for left, top in corners[present & is_energizer].tolist():
            canvas.stamp(sprites.prop("energizer"), left, top)


def _draw_fruit(canvas: Canvas, game: Arcade) -> None:
    state, pixel = game._state, game._plan.fruit_pixel
    if state.fruit_frames:
        canvas.place(sprites.fruit(level_row(state.level).fruit), *pixel)
    elif state.fruit_score_frames:
        canvas.place(small_number(level_row(state.level).fruit_points, palette.PINK), *pixel)


def _draw_actors(canvas: Canvas, state: State, clock: int, is_chomping: bool) -> None:
    """In a freeze, the score stands in for Pac-Man and the ghost that he has eaten."""
    is_frozen = state.freeze_half_steps > 0
    if not is_frozen:
        _draw_pacman(canvas, state, is_chomping)
    for index in reversed(range(len(state.ghosts))):
        if not (is_frozen and index == state.last_eaten):
            _draw_ghost(canvas, state, index, clock)
    if is_frozen:
        eaten, points = state.ghosts[state.last_eaten], GHOST_POINTS[state.ghosts_eaten - 1]
        canvas.place(small_number(points, palette.CYAN), eaten.x, eaten.y)


def _draw_pacman(canvas: Canvas, state: State, is_chomping: bool) -> None:
    pacman = state.pacman
    # Offset so that he stands at a wall with his mouth half open, whichever way he faces.
    travel = pacman.x if pacman.facing in (LEFT, RIGHT) else pacman.y - 1
    canvas.place(sprites.chomping(pacman.facing, travel if is_chomping else 0), pacman.x, pacman.y)


def _draw_ghost(canvas: Canvas, state: State, index: int, clock: int) -> None:
    ghost = state.ghosts[index]
    if ghost.activity in (EYES, ENTERING):
        canvas.place(sprites.eyes(ghost.plan), ghost.x, ghost.y)
    elif ghost.is_blue:
        canvas.place(sprites.blue_ghost(state.is_flash_white, clock), ghost.x, ghost.y)
    elif ghost.activity != ABSENT:
        canvas.place(sprites.ghost(index, ghost.plan, clock), ghost.x, ghost.y)


def _draw_death(canvas: Canvas, state: State, frame: int) -> None:
    pacman = state.pacman
    if frame < scenes.FOLDING_FRAME:
        _draw_pacman(canvas, state, is_chomping=False)
    elif frame < scenes.BURST_FRAME:
        pose = int((frame - scenes.FOLDING_FRAME) / _FOLDING_POSE_FRAMES)
        canvas.place(sprites.folding(min(pose, sprites.FOLDING_POSES - 1)), pacman.x, pacman.y)
    elif frame < scenes.BLANK_FRAME:
        canvas.place(sprites.burst(3 + (frame - scenes.BURST_FRAME) // 5), pacman.x, pacman.y)
