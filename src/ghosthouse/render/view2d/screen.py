"""Drawing a whole 2D frame: the scores, the maze and the banners."""

import numpy as np

from ghosthouse.base.geometry import TILE_PIXELS
from ghosthouse.maze.maze import MazeInfo
from ghosthouse.render.art.palette import CYAN, RED, WHITE, YELLOW
from ghosthouse.render.art.sheets import lettering
from ghosthouse.render.scenes import ACTS_AFTER_LEVELS, Phase, Scene, cast_of
from ghosthouse.render.view2d.board import draw_board
from ghosthouse.render.view2d.canvas import SCREEN_HEIGHT, SCREEN_WIDTH, Canvas
from ghosthouse.render.view2d.hud import FOOTER_ROWS, HEADER_ROWS, Hud, draw_footer, draw_header
from ghosthouse.render.view2d.intermissions import draw_intermission

_HEADER_PIXELS, _FOOTER_PIXELS = HEADER_ROWS * TILE_PIXELS, FOOTER_ROWS * TILE_PIXELS
_MARKER_RISE_PIXELS = 12
_PLAYER_NAMES = ("PLAYER ONE", "PLAYER TWO")


Banner = tuple[str, int]
"""Its text and colour."""


class SceneCanvas(Canvas):
    """A 2D picture that keeps its scene, so that the 3D view can draw that instead."""

    def __init__(self, scene: Scene, hud: Hud, panel_width: int = 0) -> None:
        width, height = screen_size(scene.engine.info)
        super().__init__(np.zeros((height, width + panel_width), np.uint8))
        self.scene, self.hud, self.screen_width = scene, hud, width
        self.has_maze = scene.phase != Phase.INTERMISSION


def draw_scene(scene: Scene, hud: Hud | None = None) -> SceneCanvas:
    """Draw a scene on 224 x 288 pixels, or more if the maze needs them."""
    game, info = scene.game, scene.engine.info
    hud = hud or Hud((game.score,))
    canvas = SceneCanvas(scene, hud)
    width, height = canvas.width, canvas.height
    column = canvas.part((width - SCREEN_WIDTH) // 2, 0, SCREEN_WIDTH, height)
    draw_header(column, hud, 0 if hud.is_demo or scene.phase != Phase.PLAY else scene.clock)
    draw_footer(column.part(0, height - _FOOTER_PIXELS, SCREEN_WIDTH, _FOOTER_PIXELS), scene)
    if not canvas.has_maze:
        draw_intermission(column, ACTS_AFTER_LEVELS[game.level], scene.frame)
        return canvas
    box = left, top, _, _ = maze_box(info)
    draw_board(canvas.part(*box), scene)
    if hud.marker and scene.phase in (Phase.READY, Phase.PLAY):
        ghost, sign = cast_of(scene).ghosts[hud.marker.ghost], lettering(hud.marker.sign, WHITE)
        canvas.place(sign, left + round(ghost.x), top + round(ghost.y) - _MARKER_RISE_PIXELS)
    draw_banners(canvas, info, scene.phase, hud)
    return canvas


def screen_size(info: MazeInfo) -> tuple[int, int]:
    """Give the width and height of the picture for a maze."""
    height = info.grid.height * TILE_PIXELS + _HEADER_PIXELS + _FOOTER_PIXELS
    return max(SCREEN_WIDTH, info.grid.width * TILE_PIXELS), max(SCREEN_HEIGHT, height)


def maze_box(info: MazeInfo) -> tuple[int, int, int, int]:
    """Give the left, top, width and height of the maze within its picture."""
    screen_width, screen_height = screen_size(info)
    width, height = info.grid.width * TILE_PIXELS, info.grid.height * TILE_PIXELS
    top = (screen_height + _HEADER_PIXELS - _FOOTER_PIXELS - height) // 2
    return (screen_width - width) // 2, top, width, height


def banners(phase: Phase, hud: Hud) -> tuple[Banner | None, Banner | None]:
    """Choose the upper banner, such as PLAYER ONE, and the lower, such as READY!."""
    is_turn = phase in (Phase.PLAYER, Phase.SWAP)
    is_named = is_turn or (phase == Phase.GAME_OVER and len(hud.scores) > 1)
    upper = (_PLAYER_NAMES[hud.player], CYAN) if is_named else None
    if hud.is_paused:
        return upper, ("PAUSED", CYAN)
    if phase == Phase.GAME_OVER:
        return upper, ("GAME  OVER", RED)
    return upper, ("READY!", YELLOW) if is_turn or phase == Phase.READY else None


def draw_banners(canvas: Canvas, info: MazeInfo, phase: Phase, hud: Hud) -> None:
    """Draw the banners above and below the house, or around a maze that has none."""
    _, top, _, _ = maze_box(info)
    top_row = top / TILE_PIXELS
    house, has_room = info.house, top_row > HEADER_ROWS + 1
    if house:
        rows = house.mouth.tile.row, info.fruit_pixel.tile.row
    elif has_room:
        rows = info.grid.height, -1
    else:
        rows = info.grid.height // 3, info.grid.height // 2
    for banner, row in zip(banners(phase, hud), rows, strict=True):
        if banner:
            text, colour = banner
            canvas.centre(text, top_row + row, colour)
