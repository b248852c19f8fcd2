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
    width, height = screen_size(plan)
    canvas = Canvas(np.zeros((height, width), np.uint8))
    column = canvas.part((width - SCREEN_WIDTH) // 2, 0, SCREEN_WIDTH, height)
    draw_header(column, hud, 0 if hud.is_demo or scene.phase != Phase.PLAY else scene.clock)
    draw_footer(column.part(0, height - _FOOTER_PIXELS, SCREEN_WIDTH, _FOOTER_PIXELS), scene)
    if scene.phase == Phase.INTERMISSION:
        draw_intermission(column, ACTS_AFTER_LEVELS[game.level], scene.frame)
        return canvas
    draw_board(canvas.part(*maze_box(plan)), scene)
    _, top, _, _ = maze_box(plan)
    _draw_banners(canvas, top / TILE_PIXELS, plan, scene.phase, hud)
    return canvas


def screen_size(plan: Plan) -> tuple[int, int]:
    """The width and height of a maze's picture."""
    height = plan.grid.height * TILE_PIXELS + _HEADER_PIXELS + _FOOTER_PIXELS
    return max(SCREEN_WIDTH, plan.grid.width * TILE_PIXELS), max(SCREEN_HEIGHT, height)


def maze_box(plan: Plan) -> tuple[int, int, int, int]:
    """The left, top, width and height of the maze within its picture."""
    screen_width, screen_height = screen_size(plan)
    width, height = plan.grid.width * TILE_PIXELS, plan.grid.height * TILE_PIXELS
    top = (screen_height + _HEADER_PIXELS - _FOOTER_PIXELS - height) // 2
    return (screen_width - width) // 2, top, width, height


def _draw_banners(canvas: Canvas, top_row: float, plan: Plan, phase: Phase, hud: Hud) -> None:
    """Banners go in the corridors above and below the house, or with no house above the maze."""
    upper_row = top_row + (plan.house.mouth.tile.row if plan.house else plan.grid.height)
    lower_row = top_row + (plan.fruit_pixel.tile.row if plan.house else -1)
    if phase in (Phase.PLAYER, Phase.SWAP) or (phase == Phase.GAME_OVER and len(hud.scores) > 1):
        canvas.centre(_PLAYER_NAMES[hud.player], upper_row, CYAN)
    if hud.is_paused:
        canvas.centre("PAUSED", lower_row, CYAN)
    elif phase == Phase.GAME_OVER:
        canvas.centre("GAME  OVER", lower_row, RED)
    elif phase in (Phase.PLAYER, Phase.SWAP, Phase.READY):
        canvas.centre("READY!", lower_row, YELLOW)
