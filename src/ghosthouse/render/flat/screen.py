"""A whole 2D frame."""

import numpy as np

from ghosthouse.core.geometry import TILE_PIXELS
from ghosthouse.maze.maze import Plan
from ghosthouse.render.art.palette import CYAN, RED, YELLOW
from ghosthouse.render.flat.board import draw_board
from ghosthouse.render.flat.canvas import SCREEN_HEIGHT, SCREEN_WIDTH, Canvas
from ghosthouse.render.flat.hud import FOOTER_ROWS, HEADER_ROWS, Hud, draw_footer, draw_header
from ghosthouse.render.flat.intermissions import draw_intermission
from ghosthouse.render.scenes import ACTS_AFTER_LEVELS, Phase, Scene

_HEADER_PIXELS, _FOOTER_PIXELS = HEADER_ROWS * TILE_PIXELS, FOOTER_ROWS * TILE_PIXELS
_PLAYER_NAMES = ("PLAYER ONE", "PLAYER TWO")


def draw_scene(scene: Scene, hud: Hud | None = None) -> Canvas:
    """Draw 224 x 288 pixels, or more if the maze needs them."""
    game, plan = scene.game, scene.game._plan
    hud = hud or Hud((game.score,))
    maze_width, maze_height = plan.grid.width * TILE_PIXELS, plan.grid.height * TILE_PIXELS
    width = max(SCREEN_WIDTH, maze_width)
    height = max(SCREEN_HEIGHT, maze_height + _HEADER_PIXELS + _FOOTER_PIXELS)
    canvas = Canvas(np.zeros((height, width), np.uint8))
    column = canvas.part((width - SCREEN_WIDTH) // 2, 0, SCREEN_WIDTH, height)
    draw_header(column, hud, 0 if hud.is_demo or scene.phase != Phase.PLAY else game.frame)
    draw_footer(column.part(0, height - _FOOTER_PIXELS, SCREEN_WIDTH, _FOOTER_PIXELS), scene)
    if scene.phase == Phase.INTERMISSION:
        draw_intermission(column, ACTS_AFTER_LEVELS[game.level], scene.frame)
        return canvas
    top = (height + _HEADER_PIXELS - _FOOTER_PIXELS - maze_height) // 2
    draw_board(canvas.part((width - maze_width) // 2, top, maze_width, maze_height), scene)
    _draw_banners(canvas, top / TILE_PIXELS, plan, scene.phase, hud)
    return canvas


def _draw_banners(canvas: Canvas, top_row: float, plan: Plan, phase: Phase, hud: Hud) -> None:
    """Banners go in the corridors above and below the house, or with no house above the maze."""
    upper_row = top_row + (plan.house.mouth.tile.row if plan.house else plan.grid.height)
    lower_row = top_row + (plan.fruit_pixel.tile.row if plan.house else -1)
    if phase in (Phase.PLAYER, Phase.SWAP) or (phase == Phase.GAME_OVER and len(hud.scores) > 1):
        canvas.centre(_PLAYER_NAMES[hud.player], upper_row, CYAN)
    if phase == Phase.GAME_OVER:
        canvas.centre("GAME  OVER", lower_row, RED)
    elif phase in (Phase.PLAYER, Phase.SWAP, Phase.READY):
        canvas.centre("READY!", lower_row, YELLOW)
